import Basics

/// A command line that cannot be understood.
package struct UsageError: Error {
  package let message: String

  package init(_ message: String) { self.message = message }
}

extension UsageError {
  package init(unknown word: String, among known: [String]) {
    let help = Suggestion.nearest(to: word, among: known).map { $0 + " " } ?? ""
    self.init("Unknown argument '\(word.excerpt)'. \(help)See --help.")
  }
}
