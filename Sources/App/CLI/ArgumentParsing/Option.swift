/// What a shell can offer for a value.
package enum ShellCompletion: Sendable, Equatable {
  case nothing
  case choices([String])
  case files
  /// Names that only the program can list, such as the user's tags.
  case names(of: String)
}

/// A flag such as `--offline`, or one with a value such as `--tag NAME`. Parsing, help, completions
/// and the man page all come from it.
package struct Option: Sendable {
  /// Without its dashes.
  package var name: String
  /// As the `n` of `-n`.
  package var letter: Character?
  /// Nil for a switch.
  package let placeholder: String?
  package var help: String
  package var completion: ShellCompletion
  package var isRepeatable = false
  /// Whether a switch has an opposite, `--no-NAME`.
  package var isNegatable = false

  package init(
    _ name: String, _ placeholder: String? = nil, _ help: String,
    completion: ShellCompletion = .nothing, letter: Character? = nil
  ) {
    self.name = name
    self.letter = letter
    self.placeholder = placeholder
    self.help = help
    self.completion = completion
  }

  package var flag: String { "--" + name }
  package var spellings: [String] {
    [flag, isNegatable ? "--no-" + name : nil, letter.map { "-\($0)" }].compactMap(\.self)
  }

  package func withHelp(_ help: String) -> Option {
    var option = self
    option.help = help
    return option
  }

  /// As help shows it.
  package var usage: String {
    (isNegatable ? "--[no-]" + name : flag) + (letter.map { ", -\($0)" } ?? "")
      + (placeholder.map { " " + $0 } ?? "")
  }
}
