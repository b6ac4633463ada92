import TestSupport
import Testing

@testable import LanguageServer

struct PandocSyntaxTests {
  private func scan(_ text: String) -> Scan { PandocSyntax().scan(SourceText(text)) }

  @Test(
    arguments: [
      ("[see @one, p. 3; -@two]", ["one", "two"]), ("As @one says.", ["one"]),
      ("@one:two.", ["one:two"]),
      ("@{a/b.} and @lée2020", ["a/b.", "lée2020"]), ("ann@example.org", []), (#"\@one"#, []),
      ("`@one` and $x @two$", []), ("From $5 to @one, or $6", ["one"]), ("<!-- @one -->", []),
      ("```\n@one\n```\n@two", ["two"]), ("<https://example.org/@one>", []), ("@fig-map", []),
    ] as [(String, [String])])
  func citationsAreFoundInProseAlone(text: String, keys: [String]) {
    #expect(scan(text).citations.map(\.key) == keys)
  }

  @Test func aBareKeyMayBeAHandleUnlessALocatorFollows() {
    #expect(
      scan("@one, [@two] and @three [p. 3]").citations.map(\.isCertain) == [false, true, true])
  }

  @Test func theFrontMatterNamesBibliographies() {
    #expect(
      scan("---\nbibliography: [a.bib, \"b c.bib\"]\n---\n").bibliographies == ["a.bib", "b c.bib"])
  }

  @Test func everyRangeHoldsItsKey() {
    var dice = SeededRandom(seed: 1)
    let pieces = ["@", "é", "key", "[", "]", "{", "}", " ", "\n", "`", "$", "<", ">", "\\", ";"]
    for _ in 0..<3000 {
      let text = SourceText((0..<12).map { _ in dice.pick(pieces) }.joined())
      for citation in PandocSyntax().scan(text).citations {
        #expect(text[citation.range] == citation.key)
      }
    }
  }
}
