import TestSupport
import Testing

@testable import BookFormats
@testable import Database

struct CSVTests {
  private func rows(
    _ bytes: some Sequence<UInt8>, separator: Unicode.Scalar = ",", pieceSize: Int = 5
  ) throws -> [CSVReader.Row] {
    let file = try TextFile(bytes: Array(bytes), pieceSize: pieceSize)
    var reader = CSVReader(file, separator: UInt8(ascii: separator))
    var rows: [CSVReader.Row] = []
    while let row = try reader.next() { rows.append(row) }
    return rows
  }

  @Test(arguments: 0..<200 as Range<UInt64>)
  func whatIsWrittenIsReadBack(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    let separator: Unicode.Scalar = random.pick([",", ";", "\t"])
    let table = (0..<random.int(1...8)).map { _ in
      (0..<random.int(1...6)).map { _ in random.text() }
    }
    let written = table.flatMap { CSVWriter.line($0, separator: UInt8(ascii: separator)) }
    let text = "\u{FEFF}" + String(decoding: written, as: UTF8.self)
    let littleEndian = text.utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] }
    let bigEndian = text.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 0xFF)] }

    for bytes in [Array(text.utf8), littleEndian, bigEndian] {
      let read = try rows(bytes, separator: separator, pieceSize: random.int(4...40))
      #expect(read.allSatisfy { $0.fault == nil })
      // As bytes, since equal strings may differ in how their accents are composed.
      #expect(
        read.map { $0.cells.map { Array($0.utf8) } } == table.map { $0.map { Array($0.utf8) } })
    }
  }

  @Test(arguments: 0..<200 as Range<UInt64>)
  func anyTextGivesTheSameRowsHoweverItIsCutUp(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    let bytes = (0..<random.int(0...80)).map { _ in random.pick(Array("\"\"\",, \r\nab".utf8)) }
    #expect(try rows(bytes, pieceSize: random.int(4...9)) == rows(bytes, pieceSize: 1000))
  }

  @Test(arguments: [
    ("a,b\rc,d\r\ne,f", [["a", "b"], ["c", "d"], ["e", "f"]]),
    (#"a, "b, c" ,"#, [["a", "b, c", ""]]),
    (#"7" single,="012""#, [[#"7" single"#, #"="012""#]]),
    (#""Surely" you jest,b"#, [[#""Surely" you jest"#, "b"]]),
    ("\"a\n\"\"b\"\"\",c\n", [["a\n\"b\"", "c"]]),
  ])
  func looseQuotingIsRead(text: String, cells: [[String]]) throws {
    #expect(try rows(text.utf8).map(\.cells) == cells)
  }

  @Test(arguments: ["\"a,b\nc,d\ne,f", "\"a,b\nc,\"d\"\ne,f"])
  func anUnclosedQuoteSpoilsOnlyItsRow(text: String) throws {
    let read = try rows(text.utf8)
    #expect(read.map(\.fault) == [.unclosedQuote, nil, nil])
    #expect(read.dropFirst().map(\.cells) == [["c", "d"], ["e", "f"]])
  }

  @Test func encodingsAreToldApart() throws {
    let western =
      Array("El ".utf8) + [0x93, 0x61, 0xF1, 0x6F, 0x94] + " de la muerte de las palabras".utf8
    #expect(try rows(western).first?.cells == ["El “año” de la muerte de las palabras"])
    #expect(try rows(Array("año".utf8) + [0xE2, 0x61]).first?.cells == ["año\u{FFFD}a"])
  }

  @Test(arguments: 0..<100 as Range<UInt64>)
  func protectionFromFormulasIsUndone(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    let text = String((0..<random.int(0...5)).map { _ in random.pick(Array("''=+-@\t \"a")) })
    let cell = FormulaGuard.protect(text)
    #expect(!["=", "+", "-", "@", "\t"].contains(cell.drop { $0 == " " }.first))
    #expect(FormulaGuard.text(in: cell) == text)
  }
}
