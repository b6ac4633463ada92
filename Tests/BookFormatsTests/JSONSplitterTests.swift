import TestSupport
import Testing

@testable import Basics
@testable import BookFormats
@testable import JSON

struct JSONSplitterTests {
  private func elements(_ bytes: [UInt8], pieceSize: Int = 4) throws -> [JSONSplitter.Value] {
    var splitter = JSONSplitter(try TextFile(bytes: bytes, pieceSize: pieceSize))
    var values: [JSONSplitter.Value] = []
    try splitter.forEachElement { values.append(try $0.value()) }
    try splitter.expectEnd()
    return values
  }

  @Test(arguments: 0..<100 as Range<UInt64>)
  func eachElementIsWhatTheWholeDocumentHolds(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    let values = (0..<random.int(0...6)).map { _ -> JSON in
      let text = JSON.string(random.text() + random.pick(["]", "}", "\\", "[{"]))
      return random.pick([text, -12, true, [], [text, [text]], [random.text(): ["a": text]]])
    }
    let read = try elements(JSON.array(values).bytes, pieceSize: random.int(4...30))
    #expect(read == values.map(JSONSplitter.Value.parsed))
  }

  @Test func aFaultyElementSpoilsOnlyItself() throws {
    let read = try elements(Array(#"[{"a":tru}, {"b":1},]"#.utf8))
    #expect(read.count == 2 && read.last == .parsed(["b": 1]))
    #expect(
      read.first == .unusable("It is not valid JSON: expected a value at byte 5 of the record."))
  }

  @Test(arguments: ["[", #"[{"a":"b"#, #"["a\"#, "[1 2]", "[,]", "[1]]"])
  func aBrokenOutlineIsRefused(text: String) {
    let failure = #expect(throws: Failure.self) { try elements(Array(text.utf8)) }
    #expect(failure?.kind == .badFile)
  }
}
