import TestSupport
import Testing

@testable import Basics
@testable import BookFormats
@testable import BookImport
@testable import BookModel
@testable import JSON
@testable import Library

struct RecordMatcherTests {
  private let library: TemporaryLibrary

  init() throws { library = try TemporaryLibrary() }

  private func book(_ json: JSON) throws -> Book { try Schema.book.decode(json).normalized }

  private func save(_ books: JSON...) throws {
    try library.edit { editor in for json in books { try editor.add(book(json)) } }
  }

  /// The id of the saved book, or a word for the other outcomes.
  private func match(
    _ json: JSON, isLastPass: Bool = true, _ configure: (inout ImportOptions) -> Void = { _ in }
  ) throws -> String {
    var options = ImportOptions()
    configure(&options)
    let file = try ImportFile(
      path: library.file("books.csv", "Title\nAny\n"), options: options,
      store: library.service.store, access: .unrestricted,
      now: .epoch, activity: Activity())
    let record = ImportRecord(try book(json))
    return try library.read {
      let matcher = RecordMatcher(
        file: file, library: $0, options: options,
        lineage: try Lineage(
          of: file, ignoringAge: false, in: $0, now: .epoch, activity: Activity()),
        hasRemovedBooks: true)
      return
        switch try matcher.match(
          record, as: PreparedBook(record.book), Fingerprint(of: record), known: [],
          isLastPass: isLastPass)
      {
      case .book(let id): "\(id)"
      case .removed: "removed"
      case .undecided: "undecided"
      case .new(let warning, let isbnOwner):
        warning != nil ? "ambiguous" : isbnOwner != nil ? "shares an ISBN" : "new"
      }
    }
  }

  @Test func aRecordIdOutweighsAnISBNAndAnISBNATitle() throws {
    try save(
      ["title": "Dune", "authors": ["Frank Herbert"]], ["title": "Emma", "isbn": "9780140449266"],
      ["title": "Ash", "importIds": ["goodreads": "7"]])
    let dune: JSON = ["title": "DUNE", "authors": ["Herbert, Frank"]]
    #expect(try match(dune) == "1")
    #expect(try match(dune.adding("isbn", "0140449264")) == "2")
    #expect(
      try match(dune.adding("isbn", "0140449264").adding("importIds", ["goodreads": "7"])) == "3")
    #expect(try match(["title": "Dune", "authors": ["Ann Lee"]]) == "new")
  }

  @Test func volumesThatShareAnISBNStayApart() throws {
    try save(["title": "Rivers, Vol. 1", "isbn": "9780140449266"])
    #expect(try match(["title": "Rivers, Vol. 2", "isbn": "9780140449266"]) == "shares an ISBN")
  }

  @Test func anotherEditionJoinsOnlyWhenWorksAreMatched() throws {
    let dune: JSON = ["title": "Dune", "authors": ["Frank Herbert"]]
    try save(dune.adding("isbn", "9780140449266"))
    #expect(try match(dune.adding("isbn", "9780306406157")) { $0.match = .edition } == "new")
    #expect(try match(dune.adding("isbn", "9780306406157")) { $0.match = .work } == "1")
  }

  @Test func aSimilarTitleWaitsForTheLastPass() throws {
    try save(["title": "Sapiens: A Brief History", "authors": ["Ann Lee"]])
    let short: JSON = ["title": "Sapiens", "authors": ["Ann Lee"]]
    #expect(try match(short, isLastPass: false) == "undecided")
    #expect(try match(short) == "1")
  }

  @Test func theBookWithMoreInCommonWinsAndTheOlderATie() throws {
    let emma: JSON = ["title": "Emma", "authors": ["Jane Austen"]]
    try save(emma, emma.adding("pages", 400), emma)
    #expect(try match(emma.adding("pages", 400)) == "2")
    #expect(try match(emma) == "1")
    try library.edit { try $0.markDistinct([1, 3]) }
    #expect(try match(emma) == "ambiguous")
  }

  @Test func aRemovedBookIsRecognised() throws {
    let emma: JSON = ["title": "Emma", "authors": ["Jane Austen"]]
    try save(emma)
    try library.edit { try $0.remove(id: 1) }
    #expect(try match(emma) == "removed")
  }
}
