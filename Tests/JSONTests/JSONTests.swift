import Foundation
import TestSupport
import Testing

@testable import JSON

struct JSONTests {
  private func value(_ random: inout SeededRandom, depth: Int = 0) -> JSON {
    switch random.int(0...(depth < 4 ? 6 : 4)) {
    case 0: .null
    case 1: .bool(random.int(0...1) == 0)
    case 2: .integer(random.int(.min ... .max))
    case 3: JSON(Double.random(in: -1e6...1e6, using: &random))
    case 4: .string(random.text())
    case 5: .array((0..<random.int(0...4)).map { _ in value(&random, depth: depth + 1) })
    default:
      .object(
        (0..<random.int(0...4)).map {
          .init("\($0)" + random.text(), value(&random, depth: depth + 1))
        })
    }
  }

  @Test(arguments: 1...5 as ClosedRange<UInt64>)
  func whatIsWrittenIsOneLineAndReadsBack(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    for _ in 0..<1000 {
      let value = value(&random)
      #expect(try JSON(parsing: value.bytes) == value)
      #expect(
        !value.text.unicodeScalars.contains {
          "\n\r\0\u{85}\u{2028}\u{2029}".unicodeScalars.contains($0)
        })
    }
  }

  @Test func stringsAgreeWithFoundationBothWays() throws {
    var random = SeededRandom(seed: 6)
    for _ in 0..<2000 {
      let texts = [random.text()]
      #expect(try JSONDecoder().decode([String].self, from: Data(JSON(texts).bytes)) == texts)
      #expect(try JSON(parsing: Array(JSONEncoder().encode(texts))) == JSON(texts))
    }
  }

  @Test func damagedTextIsRefusedOrStable() throws {
    var random = SeededRandom(seed: 7)
    var refused = 0
    for _ in 0..<5000 {
      var bytes = value(&random).bytes
      bytes[random.int(0...bytes.count - 1)] = UInt8(random.int(0...255))
      guard let parsed = try? JSON(parsing: bytes) else {
        refused += 1
        continue
      }
      #expect(try JSON(parsing: parsed.bytes) == parsed)
    }
    #expect((1..<5000).contains(refused))
  }

  @Test(arguments: [0, 7, -1, 10, -1090, Int.max, Int.min])
  func integersAreWrittenInDecimal(number: Int) {
    #expect(JSON.integer(number).text == String(number))
  }

  @Test(arguments: ["0", "-0", "1.50", "1e400", "1E+2", "123456789012345678901234567890"])
  func numbersKeepTheirSpelling(text: String) throws {
    #expect(try JSON(parsing: text).text == text)
  }

  @Test(arguments: [
    "", "01", "1.", ".5", "+1", "-", "1e", "NaN", "tru", "[1,]", "{\"a\":1,}", "{a:1}", "'a'",
    "\"\n\"", #""\x""#, #""\u12""#, "\"open", "1 2", "[1}", "\0",
  ])
  func whatIsNotJSONIsRefused(text: String) {
    #expect(throws: JSONError.self) { try JSON(parsing: text) }
  }

  @Test func surrogateEscapesPairUpOrAreReplaced() throws {
    #expect(try JSON(parsing: #""\ud83d\ude00 \ud83d\u0041 \ude00""#) == "😀 \u{FFFD}A \u{FFFD}")
  }

  @Test func nestingStopsAt64() throws {
    func nested(_ depth: Int) -> String {
      String(repeating: "[", count: depth) + String(repeating: "]", count: depth)
    }
    #expect(try JSON(parsing: nested(64)).text == nested(64))
    #expect(#expect(throws: JSONError.self) { try JSON(parsing: nested(65)) }?.limit == 64)
  }
}
