import Basics
import BookModel
import Library

extension SeededRandom {
  /// Edits that between them set and clear every editable field, from so few values that books collide.
  private static let edits: [@Sendable (inout Book, inout SeededRandom) -> Void] = [
    { $0.title = $1.pick(["Dune", "The Dune", "Emma", "Rivers, Vol. 2", "Die Straße"]) },
    { $0.subtitle = $1.pick([nil, "A Novel", "Part 3"]) },
    { $0.authors = $1.some(of: ["Ann Lee", "Lee, Ann", "Bo Zorn", "Ana Vargas Luna"]) },
    {
      $0.contributors = $1.some(of: ["Tom Vale", "Eva Ruiz"]).map {
        .init(name: $0, role: "editor")
      }
    },
    { $0.isbn = try? ISBN($1.pick(["", "9780140449266", "9780306406157", "080442957X"])) },
    { $0.publisher = $1.pick([nil, "Penguin", "Ace Books"]) },
    { $0.publisherPlace = $1.pick([nil, "London"]) },
    { $0.edition = $1.pick([nil, "2nd ed."]) },
    { $0.published = PartialDate(iso8601: $1.pick(["", "1965", "1999-05", "2000-01-31"])) },
    { $0.pages = $1.pick([nil, 0, 120, 900]) },
    { $0.language = $1.pick([nil, "en", "de", "pt", "pt-BR"]) },
    { $0.description = $1.pick([nil, "Sand and spice."]) },
    { $0.subjects = $1.some(of: ["Deserts", "Manners"]) },
    { $0.series = $1.pick([nil, "Dune", "Fen Tales"]) },
    { $0.seriesIndex = $1.pick([nil, 1, 2.5]) },
    { $0.coverURL = $1.pick([nil, "https://example.org/a.jpg"]) },
    { $0.fileURL = $1.pick([nil, "/books/a.pdf"]) },
    { $0.identifiers = $1.pick([[:], ["asin": "B000001"], ["doi": "10.1000/a"]]) },
    { $0.tags = $1.some(of: ["attic", "Loft", "sf", "to lend"]) },
    { $0.favorite = $1.pick([true, false]) },
    { $0.status = $1.pick([nil, .toRead, .reading, .paused, .read, .abandoned]) },
    { $0.rating = $1.pick([nil, 0, 2.5, 5]) },
    {
      $0.readings = $1.some(of: ["2019", "2020-02", "2021-03-04"]).map {
        .init(started: nil, finished: PartialDate(iso8601: $0))
      }
    },
    { $0.files = $1.some(of: ["/books/a.pdf", "/books/a.epub"]).map { Book.File($0) }.named() },
    { $0.format = $1.pick([nil, .paperback, .ebook]) },
    { $0.firstPublished = $1.pick([nil, -700, 1965]) },
    { $0.isOwned = $1.pick([true, false]) },
    { $0.type = $1.pick([.book, .book, .chapter]) },
    { $0.csl = $1.pick([[:], ["container-title": "Coasts", "volume": "2"]]) },
    { $0.bibEntry = $1.pick([nil, "@book{,\n}"]) },
    { $0.shelfMark = $1.pick([nil, "Attic 3"]) },
    {
      $0.editions = $1.some(of: ["9780262510875", "9788437604947"]).map { isbn in
        var edition = Book.Edition()
        edition.isbn = try? ISBN(isbn)
        return edition
      }
    },
    { $0.review = $1.pick([nil, "Dry.", "Sly."]) },
    { $0.extra = $1.pick([[:], [ExtraKey.volume: "2"], ["Shelf": "Top"]]) },
    { $0.importIDs = $1.pick([[:], ["goodreads": "1"], ["goodreads": "2", "calibre#2": "7"]]) },
    { $0.citationKey = $1.pick([nil, "one", "two"]) },
    {
      $0.loan = try? Schema.book.decode(["title": "-", "loan": $1.pick([.null, ["to": "Bo"]])]).loan
    },
    {
      $0.progress = try? Schema.book.decode([
        "title": "-", "progress": $1.pick([.null, ["page": 3]]),
      ]).progress
    },
  ]

  /// In a random order.
  package mutating func some<Element>(of choices: [Element]) -> [Element] {
    Array(choices.shuffled(using: &self).prefix(int(0...choices.count)))
  }

  package mutating func edit(_ book: inout Book) { pick(Self.edits)(&book, &self) }

  /// A book with no unique value, so that it can always be added.
  package mutating func book() -> Book {
    var book = Book(title: "Untitled")
    for edit in Self.edits { edit(&book, &self) }
    book.isbn = nil
    book.citationKey = nil
    book.importIDs = [:]
    return book.normalized
  }
}

extension LibraryEditor {
  @discardableResult
  package func add(_ book: Book, noting texts: [String] = []) throws -> Book {
    try add(book, notes: texts.map(Note.init), allowingNamesake: true).book
  }
}
