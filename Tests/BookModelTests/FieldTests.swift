import TestSupport
import Testing

@testable import Basics
@testable import BookModel
@testable import JSON

struct FieldTests {
  /// A value for every field that can be given. A new field must be added here too.
  static let everyField = """
    {"title": "a", "subtitle": "b", "authors": ["c"], "contributors": [{"name": "d", "role": null}],
     "isbn": "9780140449266", "publisher": "e", "published": "2001", "pages": 2, "language": "es",
     "description": "f", "subjects": ["g"], "series": "h", "seriesIndex": 3.5, "coverUrl": "/i",
     "fileUrl": "/j.pdf", "identifiers": {"k": "l"}, "tags": ["m"], "favorite": true, "status": "read",
     "rating": 4, "readings": [{"started": "2005", "finished": null, "abandoned": true}], "review": "n",
     "citationKey": "o", "extra": {"p": "q"}, "importIds": {"r": "s"},
     "addedAt": "2006-01-01T00:00:00Z", "updatedAt": "2007-01-01T00:00:00Z",
     "uid": "01234567-89ab-7def-8123-456789abcdef", "revision": 1,
     "progress": {"page": 1, "percent": 50, "at": "2008-01-01T00:00:00Z", "filePage": 3,
       "file": "01234567-89ab-7def-8123-456789abcde0", "fileOffset": 4},
     "format": "ebook", "firstPublished": -700, "owned": true, "shelfMark": "w",
     "files": [{"uid": "01234567-89ab-7def-8123-456789abcde0", "url": "/j.pdf", "mimeType": "application/pdf"}],
     "editions": [{"uid": "01234567-89ab-7def-8123-456789abcde1", "isbn": "9780306406157", "format": "paperback",
       "publisher": "x", "published": "2002", "pages": 3, "edition": "y", "publisherPlace": "z", "coverUrl": null,
       "identifiers": {"k": "m"}, "importIds": {"r": "s"}, "citationKey": "oo"}],
     "loan": {"to": "t", "since": "2009-01-01"}, "edition": "u", "publisherPlace": "v",
     "type": "chapter", "csl": {"page": "1-2"}, "bibEntry": "@inbook{,}"}
    """

  private func expectOneDeclarationEach<Root>(_ blank: Root, _ fields: [RecordField<Root>]) {
    let offsets = fields.compactMap { MemoryLayout<Root>.offset(of: $0.path) }
    let properties = Mirror(reflecting: blank).children.compactMap(\.label)
    #expect(Set(offsets).count == properties.count, "Declare each of \(properties)")
    #expect(offsets.count == properties.count)
  }

  @Test func everyPropertyIsDeclaredOnce() {
    expectOneDeclarationEach(Book(), Book.declarations)
    expectOneDeclarationEach(Note(), Note.declarations)
    #expect(Book.declarations.count <= 63, "`empty_fields` has a bit for each")
  }

  @Test func theQuickEncodersAgreeWithTheSchemas() throws {
    var whole = try Schema.book.decode(JSON(parsing: Self.everyField))
    let empty = Book.declarations.filter { $0.isEmpty(&whole) }.map(\.name)
    #expect(empty == ["id"])
    for book in [whole, Book()] {
      #expect(Schema.book.encode(book) == Schema.object(Book.fields).encode(book))
    }
  }

  @Test(arguments: ["json", "csv"])
  func everyFieldSurvivesTheDatabaseAndAnExport(format: String) async throws {
    let (first, second) = (try TemporaryLibrary(), try TemporaryLibrary())
    let (given, path) = (try JSON(parsing: Self.everyField), JSON(first.folder.path + "/books"))
    let saved = try await first.methods.invoke("addBook", given)["book"]
    for member in given.members ?? [] where member.key != "updatedAt" {
      #expect(saved[member.key] == member.value)
    }
    _ = try await first.methods.invoke("exportBooks", ["format": .string(format), "path": path])
    _ = try await second.methods.invoke("importBooks", ["path": path])
    #expect(try await second.methods.invoke("getBook", ["id": 1])["book"] == saved)
  }

  @Test func sizeCountsEveryText() {
    var book = Book(title: "four")
    book.contributors = [.init(name: "a", role: "seven..")]
    #expect(book.textSize.longest == 7)
    book.extra = [String(repeating: "é", count: 10): ""]
    #expect(book.textSize.longest == 20)
    #expect((32...Schema.book.encode(book).bytes.count).contains(book.textSize.total))
  }
}
