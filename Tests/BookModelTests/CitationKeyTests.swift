import Testing

@testable import BookModel

struct CitationKeyTests {
  @Test(arguments: ["a<b", "_<_", "a_3C_<", "😀", "^|"])
  func anEscapedKeyReadsBack(key: String) {
    let escaped = CitationKey.escaped(key, isAllowed: CitationKey.suitsBibTeX)
    #expect(escaped.unicodeScalars.allSatisfy(CitationKey.suitsBibTeX))
    #expect(CitationKey.unescaped(escaped) == key)
  }
}
