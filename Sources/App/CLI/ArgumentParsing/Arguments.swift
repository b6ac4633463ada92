import Basics

/// A command line, as its options and the words between them.
///
/// Parsed here because swift-argument-parser is not part of the toolchain.
package struct Arguments: Sendable {
  package private(set) var operands: [String] = []
  /// By each option's name. A switch has "true" or "false".
  private var values: [String: [String]] = [:]
  private var typedFlags: [String: String] = [:]

  /// After `--` every word is an operand. With `leavingUnknown`, words that are not among `options`
  /// stay in `operands`, to be parsed again with other options.
  package init(_ words: [String], options: [Option], leavingUnknown: Bool = false) throws {
    var rest = words[...]
    while let word = rest.popFirst() {
      if word == "--" {
        operands += (leavingUnknown ? [word] : []) + rest
        return
      }
      let (flag, attached) = Self.parts(of: word)
      guard let option = options.first(where: { $0.spellings.contains(flag) }) else {
        guard leavingUnknown || !Self.isFlag(word) else {
          throw UsageError(unknown: flag, among: options.flatMap(\.spellings))
        }
        operands.append(word)
        continue
      }
      typedFlags[option.name] = flag
      guard option.placeholder != nil else {
        guard attached == nil else { throw UsageError("\(flag) takes no value.") }
        values[option.name] = [String(flag == option.flag)]
        continue
      }
      // A forgotten value must not swallow the next flag.
      let isNextAValue = rest.first.map { !$0.hasPrefix("--") } ?? false
      guard let value = attached ?? (isNextAValue ? rest.popFirst() : nil), !value.isEmpty else {
        throw UsageError("\(flag) needs a value: \(option.usage)")
      }
      guard option.isRepeatable || values[option.name] == nil else {
        throw UsageError("\(flag) is given twice.")
      }
      values[option.name, default: []].append(value)
    }
  }

  package func all(_ option: Option) -> [String] { values[option.name] ?? [] }
  package subscript(option: Option) -> String? { all(option).last }
  /// As it was typed, or else as help shows it.
  package func flag(of option: Option) -> String { typedFlags[option.name] ?? option.flag }
  package func has(_ option: Option) -> Bool { values[option.name] != nil }

  /// A lone dash stands for stdin, and `-33.87,151.21` is a place.
  package static func isFlag(_ word: String) -> Bool {
    word.utf8.first == UInt8(ascii: "-") && word.utf8.dropFirst().first.map { !$0.isDigit } ?? false
  }

  private static func parts(of word: String) -> (flag: String, value: String?) {
    if word == "-h" { return ("--help", nil) }
    if word.hasPrefix("-n"), Int(word.dropFirst(2)) != nil {
      return ("-n", String(word.dropFirst(2)))
    }
    guard let sign = word.unicodeScalars.firstIndex(of: "=") else { return (word, nil) }
    let scalars = word.unicodeScalars
    return (String(scalars[..<sign]), String(scalars[sign...].dropFirst()))
  }
}
