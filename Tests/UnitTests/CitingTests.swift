import Testing

@testable import Basics
@testable import BookFormats
@testable import BookModel
@testable import LanguageServer

struct CitingTests {
  @Test(arguments: [
    (#"Andr{\'{e}} \"o \c c \k{a} {\L}\'od\'z"#, "André ö ç ą Łódź"), (#"\~{}a\^{}"#, "~a^"),
    (#"``A''--\enquote{\emph{b} c}"#, "“A”–“b c”"), (#"$\alpha_2$ and \$5"#, "α2 and $5"),
    (#"{\noopsort{x}}The {\TeX}book, {\it new}"#, "The TeXbook, new"),
    (#"\TeX book \LaTeX{} book"#, "TeXbook LaTeX book"), ("US$ 5\\", "US$ 5"),
    (#"\url{a~b_c} Vi\d{\^e}t"#, "a~b_c Việt"), ("a\n b\n\nc}}", "a b\n\nc"),
  ])
  func texIsRead(tex: String, text: String) { #expect(TeX.plainText(tex) == text) }

  @Test func escapedTextReadsBack() {
    var dice = SeededRandom(seed: 1)
    for _ in 0..<2000 {
      let text = String(
        (0..<8).compactMap { _ in ##"ab #$%&_{}\~^<>`'-"é"##.randomElement(using: &dice) })
      #expect(TeX.plainText(TeX.escaped(text)) == text.singleSpaced)
    }
  }

  @Test(arguments: ["a<b", "_<_", "a_3C_<", "😀", "^|"])
  func anEscapedKeyReadsBack(key: String) {
    let escaped = CitationKey.escaped(key, isAllowed: CitationKey.suitsBibTeX)
    #expect(escaped.unicodeScalars.allSatisfy(CitationKey.suitsBibTeX))
    #expect(CitationKey.unescaped(escaped) == key)
  }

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
