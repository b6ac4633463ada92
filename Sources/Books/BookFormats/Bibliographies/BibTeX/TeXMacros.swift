import Basics
import BookModel

/// The commands that a bibliography's `@preamble` defines.
struct TeXMacros {
  struct Macro {
    let arguments: Int
    let body: [Unicode.Scalar]
  }

  private static let maxMacros = 10_000
  /// In characters.
  private static let maxBody = 2_000

  private(set) var byName: [String: Macro] = [:]

  /// Takes in `\newcommand`, its kin and `\def`. The first definition stands.
  mutating func read(preamble: String) {
    var rest = Array(preamble.unicodeScalars)[...]
    while let scalar = rest.popFirst(), byName.count < Self.maxMacros {
      guard scalar == "\\",
        ["newcommand", "providecommand", "renewcommand", "DeclareRobustCommand", "def", "gdef"]
          .contains(rest.takeCommandName())
      else { continue }
      _ = rest.take { $0.isSpace || $0 == "*" || $0 == "{" }
      guard rest.take("\\"), case let name = rest.takeCommandName(), name.first?.isLetter == true
      else { continue }
      let parameters = rest.take { $0.isSpace || "}[]#123456789".unicodeScalars.contains($0) }
      guard rest.first == "{", case let body = rest.takeArgument(), body.count <= Self.maxBody,
        byName[name] == nil
      else { continue }
      byName[name] = Macro(
        arguments: parameters.compactMap { Int(String($0)) }.max() ?? 0, body: Array(body))
    }
  }

  /// Of those that `texts` use, directly or not. A document that defines one itself keeps its own.
  func definitions(usedIn texts: [String]) -> [String] {
    guard !byName.isEmpty else { return [] }
    var used = Set<String>()
    var pending = texts.filter { $0.has("\\") }.map { Array($0.unicodeScalars)[...] }
    while var rest = pending.popLast(), used.count < 50 {
      while let scalar = rest.popFirst() {
        guard scalar == "\\", case let name = rest.takeCommandName(), let macro = byName[name],
          used.insert(name).inserted
        else { continue }
        pending.append(macro.body[...])
      }
    }
    return used.sorted().prefix(50).compactMap { name in
      byName[name].map {
        "\\providecommand{\\\(name)}\($0.arguments > 0 ? "[\($0.arguments)]" : ""){\(String(String.UnicodeScalarView($0.body)))}"
      }
    }
  }
}

extension ArraySlice<Unicode.Scalar> {
  mutating func take(_ scalar: Unicode.Scalar) -> Bool { first == scalar && popFirst() != nil }

  mutating func take(while fits: (Unicode.Scalar) -> Bool) -> Self {
    let taken = prefix(while: fits)
    self = self[taken.endIndex...]
    return taken
  }

  /// After a backslash: the letters, or else one character.
  mutating func takeCommandName() -> String {
    let letters = take { $0.isASCII && UInt8($0.value).lowercased.isLowercaseLetter }
    return letters.isEmpty
      ? popFirst().map(String.init) ?? "" : String(String.UnicodeScalarView(letters))
  }

  /// What is in the braces that come next, or else one command or character.
  mutating func takeArgument() -> Self {
    _ = take(while: \.isSpace)
    let start = self
    guard take("{") else {
      if popFirst() == "\\" { _ = takeCommandName() }
      return start[..<startIndex]
    }
    var (depth, isEscaped) = (1, false)
    let group = take { scalar in
      if !isEscaped { depth += scalar == "{" ? 1 : scalar == "}" ? -1 : 0 }
      isEscaped = scalar == "\\" && !isEscaped
      return depth > 0
    }
    _ = take("}")
    return group
  }
}
