import TestSupport
import Testing

@testable import BookFiles

struct PassageTests {
  @Test(arguments: [
    ("regis-\nters", "registers"), ("regis\u{AD}\n\n ters", "registers"), ("über‐\nall", "überall"),
    ("Anglo-\nSaxon", "Anglo- Saxon"), ("1914-\nto", "1914- to"), ("a -\nb", "a - b"),
    ("-\na", "- a"),
  ])
  func lineEnds(page: String, line: String) { #expect(PassageWords.line(from: page) == line) }

  @Test func tokensHaveAPhraseExactlyWhenTheWordsDo() {
    var dice = SeededRandom(seed: 1)
    func text(_ counts: ClosedRange<Int>) -> String {
      (0..<Int.random(in: counts, using: &dice))
        .compactMap { _ in ["a", "of", "the", "word", "words", "東"].randomElement(using: &dice) }
        .joined(separator: " ")
    }
    for _ in 0..<2_000 {
      let (page, phrase) = (text(1...20), text(1...3))
      let tokens = " \(PassageWords.indexText(of: page)) "
      #expect(
        tokens.contains(" \(PassageWords.phrase(of: phrase)) ")
          == " \(page) ".contains(" \(phrase) "),
        "\(phrase) in \(page)")
    }
  }
}
