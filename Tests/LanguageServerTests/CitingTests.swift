import Testing

@testable import BookModel
@testable import LanguageServer

struct CitingTests {
  @Test(arguments: ["plain2020", "a/b", "a.", "a--b", "é:ü", "a;b", "[a]", "1"])
  func everySyntaxReadsTheCitationsThatItWrites(key: String) {
    for syntax in Syntaxes.all {
      let key = CitationKey.escaped(key, isAllowed: syntax.allows)
      let quote = syntax.quotation(of: #"@x [@x] \cite{x} [cite:@x] ` $ % // <!-- ="#)
      let text = SourceText("\(quote) \(syntax.citation(of: key, page: 3)).")
      #expect(syntax.scan(text).citations.map(\.key) == [key], "\(syntax)")
    }
  }

  @Test func positionsCountUTF16AndAnyLineEnd() throws {
    let positions = Positions(in: SourceText("a\r\nb\r😀é\nc"))
    #expect(try positions.offset(of: ["line": 2, "character": 2]) == 9)
    #expect(try positions.offset(of: ["line": 0, "character": 99]) == 1)
    #expect(positions.range(of: 11..<12)["start"] == ["line": 2, "character": 3])
  }

  @Test(arguments: [
    ("(doi:10.1000/a(1)).", "doi:10.1000/a(1)"),
    ("<https://doi.org/10.1000/a>", "https://doi.org/10.1000/a"),
    ("ISBN-13: 978 0 14 044926 6 2nd", "ISBN-13: 978 0 14 044926 6"),
    ("3 080442957X.", "080442957X"),
  ])
  func aNumberIsFoundWithItsLabel(line: String, number: String) {
    let text = SourceText(line)
    #expect(BookNumber.all(in: 0..<text.count, of: text).map { text[$0.range] } == [number])
  }
}
