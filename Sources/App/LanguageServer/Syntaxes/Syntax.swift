/// How a markup language cites. The scanners are written here, since the real parsers are whole
/// programs in other languages, and none reads a citation that is still being typed.
protocol Syntax: Sendable {
  /// Protocol names of the language, and endings of its files. The first is the usual ending.
  var names: [String] { get }
  func scan(_ text: SourceText) -> Scan
  /// Whether a key may hold `scalar`, in the most permissive of the language's forms.
  func allows(_ scalar: Unicode.Scalar) -> Bool
  /// What to put in place of a key. With `replacesMark`, the `@` before it must go too.
  func spelling(of key: String, in form: Citation.Form) -> (text: String, replacesMark: Bool)
  func citation(of key: String, page: Int?) -> String
  /// In quotation marks, with nothing that the language would act on.
  func quotation(of text: String) -> String
}

extension Syntax {
  func spelling(of key: String, in form: Citation.Form) -> (text: String, replacesMark: Bool) {
    (key, false)
  }

  func replacement(of citation: Citation, by key: String) -> (range: Range<Int>, text: String) {
    let (text, replacesMark) = spelling(of: key, in: citation.form)
    return (citation.range.lowerBound - (replacesMark ? 1 : 0)..<citation.range.upperBound, text)
  }
}

enum Syntaxes {
  static let all: [any Syntax] = [PandocSyntax(), LaTeXSyntax(), TypstSyntax(), OrgSyntax()]

  static func named(_ name: String?) -> (any Syntax)? {
    all.first { $0.names.contains(name?.lowercased() ?? "") }
  }
}
