import AlmanacBooks
import JSON
import JSONSchema
import Testing

struct BookJSONTests {
  @Test func theFastEncoderAgreesWithTheDeclaredFields() throws {
    let whole = try Schema.book.decode(
      JSON(
        parsing: """
          {"title": "a", "subtitle": "b", "authors": ["c"], "contributors": [{"name": "d"}],
           "isbn": "0140449264", "publisher": "e", "published": "2001", "pages": 2, "language": "es",
           "description": "f", "subjects": ["g"], "series": "h", "seriesIndex": 3.5, "coverUrl": "i",
           "fileUrl": "j", "identifiers": {"k": "l"}, "tags": ["m"], "favorite": true, "status": "read",
           "rating": 4, "readings": [{"started": "2005"}], "review": "n", "citationKey": "o",
           "extra": {"p": "q"}, "importIds": {"r": "s"}, "addedAt": "2006-01-01", "updatedAt": "2007-01-01"}
          """))
    for book in [whole, Book()] {
      #expect(Schema.book.encode(book) == Schema.object(Book.fields).encode(book))
    }
  }
}
