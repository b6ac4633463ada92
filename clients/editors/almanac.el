;;; almanac.el --- Add books and see the weather  -*- lexical-binding: t -*-

;;; Commentary:

;; M-x almanac-add-book and M-x almanac-weather.
;; Put (load "/path/to/almanac.el") in your init file.

;;; Code:

(require 'jsonrpc)

(defvar almanac--connection nil)

(defun almanac--program ()
  "Return the path of the almanac program."
  (let ((name (or (getenv "ALMANAC_BIN") "almanac")))
    (or (executable-find name)
        (user-error "Cannot run %s.  Put it on your PATH, or set ALMANAC_BIN" name))))

(defun almanac--connect ()
  "Return the connection to Almanac, starting it if need be."
  (unless (and almanac--connection (jsonrpc-running-p almanac--connection))
    (setq almanac--connection
          (make-instance
           'jsonrpc-process-connection
           :name "almanac"
           :process (lambda ()
                      (make-process :name "almanac"
                                    :command (list (almanac--program))
                                    :connection-type 'pipe
                                    :coding 'utf-8-emacs-unix
                                    :stderr (get-buffer-create "*almanac stderr*")
                                    :noquery t)))))
  almanac--connection)

(defun almanac--request (method params describe)
  "Call METHOD with PARAMS, and show what DESCRIBE makes of the result."
  (jsonrpc-async-request
   (almanac--connect) method params
   :success-fn (lambda (result) (message "%s" (funcall describe result)))
   :error-fn (jsonrpc-lambda (&key message data &allow-other-keys)
               ;; Every error that Almanac sends has data.
               (message "%s" (if data message "Almanac stopped. See the buffer *almanac events*.")))
   ;; Almanac bounds its own waits, and says which service was slow.
   :timeout nil))

(defun almanac-add-book (isbn)
  "Add the book that has this ISBN."
  (interactive "sISBN: ")
  (almanac--request
   :addBook (list :isbn isbn)
   (jsonrpc-lambda (&key book created &allow-other-keys)
     (concat (if (eq created t) "Added " "You already have ") (plist-get book :title)))))

(defun almanac-weather (&optional city)
  "Show the weather of CITY, or of the first saved one."
  (interactive "sCity (default the first saved): ")
  (almanac--request
   :forecast (list :city (unless (equal city "") city) :hours 0 :days 0)
   (jsonrpc-lambda (&key city current units attribution &allow-other-keys)
     (format "%s: %s %s%s, %s (%s)"
             (plist-get city :name) (plist-get current :icon)
             (or (plist-get current :temperature) "?") (plist-get units :temperature)
             (plist-get current :description) (plist-get attribution :text)))))

(provide 'almanac)
;;; almanac.el ends here
