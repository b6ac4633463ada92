import Basics
import BookModel
import Documents

extension ImportRecord {
  private static let longestDescription = 20_000

  /// What a file says of itself, less the junk. Its name stands in for a title. `isSaved` tells
  /// whether the library has a book of that title and author.
  package init(
    _ metadata: Metadata, path: String, text: OuterPages, thisYear: Int,
    isSaved: (Book) throws -> Bool
  ) throws {
    self.init()
    let title = Junk.title(metadata.title)
    // Beside a junk title, the author is usually whoever was logged in.
    let opening = title == nil && metadata.title != nil ? text.first.joined().keyword : nil
    for person in metadata.people where opening?.contains(person.name.keyword) ?? true {
      add(person)
    }
    book.title = title ?? ""
    book.subtitle = Junk.text(metadata.subtitle)
    if title == nil { try takeTitle(from: Junk.name(ofFile: path), text: text, isSaved: isSaved) }
    book.series = Junk.text(metadata.series)
    book.seriesIndex = metadata.seriesIndex.flatMap { $0.isFinite && book.series != nil ? $0 : nil }
    book.language = metadata.language.flatMap { Vocabulary.language($0.replacing("_", with: "-")) }
    book.publisher = Junk.text(metadata.publisher)
    // calibre writes the year 101 for none.
    if let day = metadata.date?.pieces(between: "T").first, !day.hasPrefix("0") {
      book.published = WrittenDate(day, thisYear: thisYear)?.date(in: nil)
    }
    book.pages = metadata.printedPages
    book.subjects = metadata.subjects.compactMap(Junk.text)
    if let html = metadata.description, !Vocabulary.isPlaceholder(html.trimmed) {
      book.description = try HTML.plainText(
        String(html.unicodeScalars.prefix(Self.longestDescription)))
    }
  }

  /// For a file that is not read, whose name is all that there is to go by.
  package init(namedAfter path: String, isSaved: (Book) throws -> Bool) throws {
    self.init()
    try takeTitle(from: Junk.name(ofFile: path), text: OuterPages(), isSaved: isSaved)
  }

  private mutating func add(_ person: Metadata.Person) {
    guard let names = Junk.person(person.name) else { return }
    let named = person.roles.filter { $0 != "bkp" }.flatMap {
      Roles.named($0) ?? [Roles.byRelatorCode[$0] ?? "contributor"]
    }
    guard person.roles.isEmpty || !named.isEmpty else { return }
    // An author who also wrote the preface is not listed again for that.
    let roles =
      named.contains(Roles.author)
      ? [Roles.author]
      : named.first { $0 != "contributor" }.map { [$0] } ?? named.first.map { [$0] }
    let people = WrittenNames.people(in: names)
    for var written in people {
      written.roles = roles ?? written.roles
      if people.count == 1, let sortName = person.sortName, sortName.has(",") {
        written.sortName = sortName
      }
      add(written)
    }
  }

  /// Both "Author - Title" and "Title - Author" are common, and so is "Title - Subtitle". So a name
  /// is split only when something else tells which half is the author.
  private mutating func takeTitle(
    from name: String, text: OuterPages, isSaved: (Book) throws -> Bool
  )
    throws
  {
    book.title = name
    let parts = name.pieces(around: " - ")
    guard let first = parts.first, let last = parts.last, parts.count > 1 else { return }
    let bylines = Set(text.first.prefix(4).flatMap { $0.pieces(between: "\n") }.map(\.keyword))
    for (author, rest) in [(first, parts.dropFirst()), (last, parts.dropLast())] {
      var reading = Book(title: rest.joined(separator: " - "))
      reading.authors = WrittenNames.people(in: author).map(\.name)
      guard let person = reading.authors.first?.keyword,
        try book.authors.contains(where: { $0.keyword == person })
          || bylines.contains("by" + person)
          || isSaved(reading)
      else { continue }
      book.title = reading.title
      book.authors = book.authors.isEmpty ? reading.authors : book.authors
      return
    }
  }
}
