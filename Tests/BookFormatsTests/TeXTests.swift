import TestSupport
import Testing

@testable import Basics
@testable import BookFormats
@testable import BookModel

struct TeXTests {
  @Test(arguments: [
    (#"Andr{\'{e}} \"o \c c \k{a} {\L}\'od\'z"#, "André ö ç ą Łódź"), (#"\~{}a\^{}"#, "~a^"),
    (#"``A''--\enquote{\emph{b} c}"#, "“A”–“b c”"), (#"$\alpha_2$ and \$5"#, "α₂ and $5"),
    (#"{\noopsort{x}}The {\TeX}book, {\it new}"#, "The TeXbook, new"),
    (#"\TeX book \LaTeX{} book"#, "TeXbook LaTeX book"), ("US$ 5\\", "US$ 5"),
    (#"$\frac{1}{2}$ $\frac{a+b}c$ $\sqrt2$ $x^{n+1}y^k$ 9$^\circ$"#, "1/2 (a+b)/c √2 xⁿ⁺¹y^k 9°"),
    (#"{$\Bbb C^2$} $n\log n$ $\mathcal{O}$ a\foo\baz b"#, "ℂ² n log n O a foo baz b"),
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

  @Test(arguments: [true, false])
  func richTextReadsBack(isClassic: Bool) {
    var dice = SeededRandom(seed: 3)
    for _ in 0..<2000 {
      let text = String(
        (0..<8).compactMap { _ in "aB <i>$&{\\éŁßőα≤—Ж".randomElement(using: &dice) }
      ).singleSpaced
      let rich = RichText(parts: [.open(.italic), .text(text), .close(.italic)])
      #expect(RichText(markup: rich.markup).plain == text)
      let tex = TeXEncoder(isClassic: isClassic).rich(rich) { _, _ in dice.int(0...1) == 0 }
      #expect(TeX.plainText(tex) == text, "\(tex)")
    }
  }

  @Test(arguments: [
    ("A and {B and C} and D", ["A", "{B and C}", "D"]), ("Sand and Anders", ["Sand", "Anders"]),
    ("A\n  and B", ["A", "B"]), ("A AND B", ["A", "B"]),
  ])
  func aListIsSplitOutsideBraces(tex: String, parts: [String]) {
    #expect(TeX.split(tex, at: [" and "]) == parts)
  }

  @Test func brokenTeXGivesTextAboutAsLongAsItself() {
    var dice = SeededRandom(seed: 2)
    let pieces = ["{", "}", "\\", "$", "\\'", "\\emph", "\\url", "~", "a", " ", "^", "%", "--"]
    for _ in 0..<2000 {
      let tex = (0..<dice.int(0...12)).map { _ in dice.pick(pieces) }.joined()
      #expect(TeX.plainText(tex).unicodeScalars.count <= 2 * tex.unicodeScalars.count, "\(tex)")
    }
  }
}
