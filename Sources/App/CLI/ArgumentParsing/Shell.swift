/// The shells that complete Almanac's command line. Each script only passes the words so far to
/// `almanac __complete SHELL -- WORD…`, which answers with a choice and its meaning on each line,
/// or with `filesAnswer`.
package enum Shell: String, CaseIterable {
  case bash, zsh, fish

  package static let completingCommand = "__complete"
  package static let filesAnswer = ":files"

  package var script: String {
    let ask = "\(Self.completingCommand) \(rawValue) --"
    let files = Self.filesAnswer
    return switch self {
    case .bash:
      #"""
      _almanac() {
        local choice
        COMPREPLY=()
        while IFS=$'\t' read -r choice _; do
          case $choice in
            \#(files)) compopt -o default 2>/dev/null ;;
            *=) compopt -o nospace 2>/dev/null; COMPREPLY+=("$choice") ;;
            *[\ \!\"\#\$\&\'\(\)\*\;\<\>\?\[\\\`\{\|\~]*) COMPREPLY+=("$(printf %q "$choice")") ;;
            *) COMPREPLY+=("$choice") ;;
          esac
        done < <("${COMP_WORDS[0]/#\~\//$HOME/}" \#(ask) "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
      }
      complete -F _almanac almanac

      """#
    case .zsh:
      #"""
      #compdef almanac

      _almanac() {
        local choice meaning
        local -a choices keys
        while IFS=$'\t' read -r choice meaning; do
          if [[ $choice == \#(files) ]]; then
            compset -P '-*='
            _files
            return
          fi
          meaning=${${choice//\\/\\\\}//:/\\:}${meaning:+:$meaning}
          if [[ $choice == *= ]]; then keys+=("$meaning"); else choices+=("$meaning"); fi
        done < <(${~words[1]} \#(ask) "${(@)words[2,CURRENT]}" 2>/dev/null)
        _describe almanac choices -- keys -S ''
      }

      if [[ $funcstack[1] == _almanac ]]; then _almanac "$@"; else compdef _almanac almanac; fi

      """#
    case .fish:
      #"""
      function __almanac_complete
          set -l words (commandline -opc)
          set -l current (commandline -ct)
          set -l choices ($words[1] \#(ask) $words[2..] "$current" 2>/dev/null)
          if test "$choices" = \#(files)
              __fish_complete_path "$current"
          else
              string join \n -- $choices
          end
      end
      complete --command almanac --no-files --arguments '(__almanac_complete)'

      """#
    }
  }

  /// The words as the program would get them, and how much of the last the shell will not replace.
  /// Bash breaks words at `=`, and every shell leaves the quoting in the word being typed.
  package func words(from typed: [String]) -> (words: [String], keptPrefix: String) {
    var words: [String] = []
    var isJoining = false
    var kept = ""
    for word in typed.map(Self.unquoted) {
      let isSign = self == .bash && word == "="
      if isSign || isJoining, let last = words.popLast() {
        words.append(last + word)
        kept = isSign ? last + word : last
      } else {
        words.append(word)
        kept = ""
      }
      isJoining = isSign
    }
    return (words, kept)
  }

  private static func unquoted(_ word: String) -> String {
    guard let quote = word.first, "\"'".contains(quote) else { return word.filter { $0 != "\\" } }
    return word.filter { $0 != quote }
  }
}
