;; Runs $STEPS in Emacs, and writes the message that each shows to $SHOWN.  -*- lexical-binding: t -*-
(load (expand-file-name "almanac.el" (getenv "EDITORS")) nil t)

(let (last (shown ""))
  (advice-add 'message :after
              (lambda (format &rest arguments)
                (when (equal format "%s") (setq last (car arguments)))))
  (pcase-dolist (`(,name ,argument) (json-parse-string (getenv "STEPS") :array-type 'list))
    (setq last nil)
    (condition-case refusal
        (funcall (if (equal name "AddBook") 'almanac-add-book 'almanac-weather) argument)
      (user-error (setq last (error-message-string refusal))))
    (while (not last) (accept-process-output nil 0.01))
    (setq shown (concat shown last "\n")))
  (write-region shown nil (getenv "SHOWN")))
