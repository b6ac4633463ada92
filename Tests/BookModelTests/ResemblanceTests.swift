import Testing

@testable import Basics
@testable import BookModel
@testable import JSON

struct ResemblanceTests {
  private func compare(_ one: String, _ other: String) throws -> String? {
    let profiles = try [one, other].map { members in
      let author = members.contains("authors") ? "" : #", "authors": ["Ana Ruiz"]"#
      return BookProfile(try Schema.book.decode(JSON(parsing: "{\"title\": \(members)\(author)}")))
    }
    let (found, back) = (
      profiles[0].resemblance(to: profiles[1]), profiles[1].resemblance(to: profiles[0])
    )
    #expect(found?.kind == back?.kind && found?.evidence == back?.evidence)
    return found.map { $0.kind.rawValue + ($0.evidence == .similarTitle ? "?" : "") }
  }

  @Test(arguments: [
    (#""Fen (Marsh, #2)""#, #""FEN: A Novel""#, "sameEdition"),
    (#""Ash: A Life""#, #""Ash", "subtitle": "a life""#, "sameEdition"),
    (#""Salt & Ash""#, #""Salt and Ash""#, "sameEdition"),
    (#""Hobbit, The""#, #""The Hobbit""#, "sameEdition"),
    (#""Rivers, Vol. II""#, #""Rivers", "extra": {"Volume": "2"}"#, "sameEdition"),
    (
      #""Ash", "authors": ["TR Vale"]"#, #""Ash", "authors": ["Vale, T. R.", "Bo Moss"]"#,
      "sameEdition"
    ),
    (
      #""Ash", "published": "1956", "publisher": "Elm""#,
      #""Ash", "published": "1980", "publisher": "Elm Books""#, "sameEdition"
    ),
    (#""Ash: A Life""#, #""Ash""#, "sameEdition?"),
    (#""Ash""#, #""Ash", "authors": ["A. Ruiz"]"#, "sameEdition?"),
    (#""Mort (Discworld, #4)""#, #""Mort", "series": "Death", "seriesIndex": 1"#, "sameEdition?"),
    (#""Ash", "isbn": "9781000000016""#, #""Ash", "isbn": "9780140449266""#, "sameWork"),
    (#""Ash", "language": "en""#, #""Ash", "language": "es""#, "sameWork"),
    (
      #""Ash", "published": "1956", "publisher": "Elm""#,
      #""Ash", "published": "1980", "publisher": "Oak""#, "sameWork"
    ),
  ])
  func booksThatAreOne(one: String, other: String, expected: String) throws {
    #expect(try compare(one, other) == expected)
  }

  @Test(arguments: [
    (#""Ash""#, #""Ash", "authors": ["Alba Ruiz"]"#), (#""Ash""#, #""Ash", "authors": []"#),
    (#""Ash: North""#, #""Ash: South""#), (#""Ash""#, #""Ash: 2""#), (#""Ash""#, #""Ash II""#),
    (#""A Fire""#, #""The Fire""#), (#""Book 1""#, #""Part 1""#), (#""?""#, #""!""#),
    (#""Rivers""#, #""Rivers (Volume 2)""#), (#""Rivers: Book One""#, #""Rivers: Book Two""#),
    (#""Fen (Fen, #1)""#, #""Fen (Fen, #2)""#), (#""Fen: Secrets (Fen, #3.5)""#, #""Fen""#),
    (#""Ash", "pages": 700"#, #""Ash: A Coda", "pages": 90"#),
    (#""Rivers 1", "isbn": "9781000000016""#, #""Rivers 2", "isbn": "9781000000016""#),
    (#""Ash", "identifiers": {"shelf": "3"}"#, #""Birch", "identifiers": {"shelf": "3"}"#),
  ])
  func booksThatDiffer(one: String, other: String) throws {
    #expect(try compare(one, other) == nil)
  }

  @Test(arguments: [
    ("William H. Press", "Press"), ("Press, Frank", "Press"), ("Beacon Press", nil),
    ("J. Paul Getty Museum", nil), ("Oxford University Press", nil),
  ])
  func peopleAndOrganizations(name: String, family: String?) {
    let parsed = PersonName(name)
    #expect((parsed.isOrganization ? nil : parsed.family) == family)
  }
}
