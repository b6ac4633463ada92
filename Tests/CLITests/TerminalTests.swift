import TestSupport
import Testing

@testable import BookFormats
@testable import CLI

struct TerminalTests {
  private func plain(_ lines: [Text]) -> [String] { lines.map { $0.rendered(withStyles: false) } }

  @Test(arguments: [
    ("abc", 3), ("e\u{301}", 1), ("猫", 2), ("ｱ", 1), ("한", 2), ("📚", 2), ("☀️", 2), ("🇯🇵", 2),
    ("👩‍👩‍👧", 2),
  ])
  func widthIsInColumns(text: String, width: Int) { #expect(Text(text).width == width) }

  @Test func onlyStylesAreEscapeSequences() {
    let text: Text = "\("a\u{1B}[31m\u{9B}\u{202E}b\r\n", .bold)c"
    #expect(text.rendered(withStyles: true) == "\u{1B}[0;1ma[31mb  \u{1B}[0mc")
  }

  @Test func aWideCharacterIsNeverCutInHalf() {
    #expect(plain([2, 3, 4, 6].map(Text("吾輩は").truncated)) == ["…", "吾…", "吾…", "吾輩は"])
    #expect(plain(Text("ab 吾輩は cd").wrapped(to: 5)) == ["ab", "吾輩", "は cd"])
  }

  @Test func layoutFitsAnyWidthAndWrappingLosesNothing() {
    var random = SeededRandom(seed: 1)
    let pieces = ["a", "word", " ", "猫", "📚", "e\u{301}", "\u{200B}", "\t", "unbrokenunbroken"]
    func text() -> Text {
      Text(
        (0..<Int.random(in: 0...12, using: &random)).compactMap { _ in
          pieces.randomElement(using: &random)
        }.joined())
    }
    for width in -1...60 {
      let (whole, columns) = (
        text(),
        [Table.Column("id"), .init("title", minWidth: 20), .init("tag", minWidth: 5, rank: 1)]
      )
      let wrapped = whole.wrapped(to: width)
      #expect(
        plain(wrapped).joined().filter { $0 != " " } == plain([whole]).joined().filter { $0 != " " }
      )
      let table = Table(columns, rows: [[text(), text(), text()], [text()]]).lines(width: width)
      #expect((wrapped + table).allSatisfy { $0.width <= max(2, width) })
    }
  }

  @Test func aTableCutsCellsBeforeItDropsColumns() {
    let table = Table(
      [
        .init("id", alignsRight: true), .init("title", minWidth: 6), .init("empty"),
        .init("year", rank: 1),
      ],
      rows: [["7", "Middlemarch", "", "1871"]])
    #expect(plain(table.lines(width: 80)) == ["ID  TITLE        YEAR", " 7  Middlemarch  1871"])
    #expect(plain(table.lines(width: 16)).last == " 7  Middl…  1871")
    #expect(plain(table.lines(width: 15)).last == " 7  Middlemarch")
  }

  @Test(arguments: [-1, 0, 0.001, 0.5, 1, 7, .infinity, .nan])
  func chartsTakeAnyNumber(share: Double) {
    #expect(Chart.bar(share, width: 10, .plain).width <= 10)
    #expect(Chart.gauge(from: share, to: 0.5, width: 10, .plain).width == 10)
    let curve = Chart.curve(through: [(0, share), (share, 1)], width: 6, height: 2) { _ in .plain }
    #expect(curve.map(\.width) == [6, 6])
  }

  @Test func chartsShowTheirValues() {
    #expect(
      plain([0, 0.001, 0.55, 1].map { Chart.bar($0, width: 4, .plain) }) == [
        "", "▏", "██▎", "████",
      ])
    #expect(
      plain(Chart.curve(through: [(0, 0), (1, 1)], width: 2, height: 1) { _ in .plain }) == ["⡠⠊"])
  }
}
