import Basics
import TestSupport
import Testing

@testable import BookFormats

struct MarkdownPageTests {
  private static let uid = "0195949b-1c00-7000-8000-000000000001"

  private func updated(_ page: String?, rating: String? = "4", text: String) throws -> String {
    let uid = try #require(UID(Self.uid))
    var page = try page.map { try #require(MarkdownPage(Array($0.utf8))) } ?? MarkdownPage(uid: uid)
    page.update(
      properties: [("tags", #"["attic","sf"]"#)] + (rating.map { [("rating", $0)] } ?? []),
      text: text)
    return String(utf8: page.bytes)
  }

  /// As Almanac 1.1 wrote it, with one checksum of all that follows it.
  private func unmarkedPage(_ body: String) -> String {
    let rest = "almanac-uid: \(Self.uid)\nrating: 4\n---\n\n" + body
    var hash = StableHash()
    for byte in rest.utf8 { hash.add(byte: byte) }
    return "---\nalmanac-checksum: \"\(String(hash.mixed | 1 << 63, radix: 16))\"\n" + rest
  }

  @Test(arguments: 1...30 as ClosedRange<UInt64>)
  func linesWrittenAnywhereSurviveEveryUpdate(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    var text = "# Ash\n"
    var page = try seed % 2 == 0 ? unmarkedPage(text) : updated(nil, text: text)
    for round in 1...6 {
      var lines = page.split(separator: "\n", omittingEmptySubsequences: false)
      let body = try #require(lines.lastIndex(of: "---")) + 1
      lines.insert("Mine \(round).", at: random.int(body...lines.count))
      text += "\n> Quote \(round).\n"
      page = try updated(lines.joined(separator: "\n"), text: text)

      let found = page.pieces(between: "\n")
      for number in 1...round {
        #expect(found.count { $0 == "Mine \(number)." } == 1)
        #expect(found.count { $0 == "> Quote \(number)." } == 1)
      }
      #expect(try updated(page, text: text) == page)
    }
  }

  @Test func aRemovedQuoteLeavesAPageThatWasOnlyAddedTo() throws {
    for page in [unmarkedPage("# Ash\n\n> Old.\n"), try updated(nil, text: "# Ash\n\n> Old.\n")] {
      let new = try updated(page + "\nMine.\n", rating: "5", text: "# Ash\n")
      #expect(!new.contains("Old.") && new.contains("rating: 5") && new.hasSuffix("\nMine.\n"))
    }
  }

  @Test func aChecksumThatStandsTwiceGoesInOneUpdate() throws {
    let page = unmarkedPage("# Ash\n").replacing("rating", with: "almanac-checksum: 1\nrating")
    let new = try updated(page, text: "# Ash\n")
    #expect(!new.contains("almanac-checksum:") && new.contains("rating: 4\n"))
    #expect(try updated(new, text: "# Ash\n") == new)
  }

  @Test(arguments: ["---\r\n---\r", "---\n---", "---\r\n---\r\nMine.\r"])
  func aLastLineWithNoLineFeedIsNotJoinedToTheNext(page: String) throws {
    let new = try updated(page, text: "# Ash\n")
    #expect(try updated(new, text: "# Ash\n") == new)
  }

  @Test func aPropertyFollowsTheBookUntilTheUserEditsIt() throws {
    let page = try updated(nil, text: "# Ash\n")
    #expect(try !updated(page, rating: nil, text: "# Ash\n").contains("rating"))
    let edited = page.replacing("rating: 4", with: "rating: 1")
    #expect(try updated(edited, rating: "5", text: "# Ash\n").contains("rating: 1\n"))
  }

  @Test func aListThatObsidianRespelledIsNoEdit() throws {
    let respelled = try updated(nil, text: "# Ash\n")
      .replacing(#"tags: ["attic","sf"]"#, with: "tags:\n  - attic\n  - sf")
    #expect(try updated(respelled, text: "# Ash\n") == respelled)
    var page = try #require(MarkdownPage(Array(respelled.utf8)))
    page.update(properties: [("tags", #"["loft"]"#)], text: "# Ash\n")
    #expect(!String(utf8: page.bytes).contains("attic"))
  }
}
