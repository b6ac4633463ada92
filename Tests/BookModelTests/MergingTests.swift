import Testing

@testable import Basics
@testable import BookModel
@testable import JSON

func book(_ members: String) throws -> Book {
  try Schema.book.decode(JSON(parsing: "{\"title\": \"T\", \(members)}"))
}

struct MergingTests {
  @Test(arguments: [
    (#""pages": 1"#, #""pages": 2, "review": "r""#, false, #""pages": 1, "review": "r""#),
    (#""pages": 1, "rating": 0"#, #""pages": 2"#, true, #""pages": 2, "rating": 0"#),
    (#""authors": ["A"]"#, #""authors": ["B"]"#, false, #""authors": ["A"]"#),
    (
      #""tags": ["a"], "favorite": true"#, #""tags": ["A", "b"]"#, true,
      #""tags": ["a", "b"], "favorite": true"#
    ),
    (
      #""extra": {"a": "1"}"#, #""extra": {"a": "2", "b": "3"}"#, false,
      #""extra": {"a": "1", "b": "3"}"#
    ),
    (
      #""importIds": {"a": "1"}"#, #""importIds": {"a": "2"}"#, true,
      #""importIds": {"a": "1", "a#2": "2"}"#
    ),
    (
      #""series": "Death""#, #""series": "Discworld", "seriesIndex": 4"#, false,
      #""series": "Death""#
    ),
    (
      #""series": "Fen""#, #""series": "FEN", "seriesIndex": 4"#, false,
      #""series": "Fen", "seriesIndex": 4"#
    ),
    (#""addedAt": "2001-01-01""#, #""addedAt": "2002-01-01""#, true, #""addedAt": "2001-01-01""#),
    (
      #""readings": [{"finished": "2020"}]"#,
      #""readings": [{"started": "2020-01-02", "finished": "2020-03"}, {"finished": "2021"}]"#,
      false,
      #""readings": [{"started": "2020-01-02", "finished": "2020-03"}, {"finished": "2021"}]"#
    ),
  ])
  func merge(mine: String, theirs: String, overwriting: Bool, merged: String) throws {
    let result = try book(mine).merged(with: book(theirs), overwriting: overwriting)
    #expect(result.normalized == (try book(merged)))
  }

  @Test(arguments: [
    ("Dune", "DUNE"), ("Die Straße", "Die Strasse"), ("Aesop", "Æsop"),
    ("Re: Œuvres", "Re: Oeuvres"),
  ])
  func aTitleWithItsSubtitleIsSplitAtTheColon(mine: String, theirs: String) {
    for overwriting in [false, true] {
      let merged = Book(title: mine).merged(
        with: Book(title: "\(theirs): A Tale"), overwriting: overwriting)
      #expect(merged.title == (overwriting ? theirs : mine))
      #expect(merged.subtitle == "A Tale")
    }
  }

  @Test func anEmptyBookTakesEveryEditableField() throws {
    let whole = try Schema.book.decode(JSON(parsing: FieldTests.everyField))
    var merged = Book()
    merged.fill(from: whole)
    for field in Book.editableFields { #expect(field.encode(merged) == field.encode(whole)) }
  }
}

extension Book {
  fileprivate func merged(with other: Book, overwriting: Bool) -> Book {
    var policy = MergePolicy<Book>()
    policy.winner = overwriting ? .incoming : .local
    policy.keeping = .nothing
    return merging(other, policy: policy).record
  }
}
