import Basics
import JSON

extension Book {
  package enum Format: String, Sendable, CaseIterable {
    case hardcover, paperback, ebook, audiobook
  }

  /// Another edition than the one that the book's own fields describe, with all that makes it a book again.
  package struct Edition: Sendable, Hashable {
    /// Normalizing a book gives each of its editions one.
    package var uid: UID?
    package var isbn: ISBN?
    package var format: Format?
    package var publisher: String?
    package var published: PartialDate?
    package var pages: Int?
    package var edition: String?
    package var publisherPlace: String?
    package var coverURL: String?
    package var identifiers: [String: String] = [:]
    /// The book has these too.
    package var importIDs: [String: String] = [:]
    package var citationKey: String?

    package init() {}

    /// The main edition of `book`.
    package init(of book: Book) {
      (isbn, format, publisher, published, pages) = (
        book.isbn, book.format, book.publisher, book.published, book.pages
      )
      (edition, publisherPlace, coverURL) = (book.edition, book.publisherPlace, book.coverURL)
      (identifiers, citationKey) = (book.identifiers, book.citationKey)
      importIDs = book.importIDs.filter { source, id in
        !book.editions.contains { $0.hasRecord(id, from: source) }
      }
    }

    package func hasRecord(_ id: String, from source: String) -> Bool {
      importIDs.contains { $1 == id && Identifier.scheme(of: $0) == Identifier.scheme(of: source) }
    }

    func isSame(as other: Edition) -> Bool {
      if let uid, uid == other.uid { return true }
      if isbn != nil, other.isbn != nil { return isbn == other.isbn }
      return other.importIDs.contains { hasRecord($1, from: $0) }
        || isbn == other.isbn
          && (format, publisher, published) == (other.format, other.publisher, other.published)
    }

    /// Of all but its uid.
    package var hash: ValueHash {
      var unnamed = self
      unnamed.uid = nil
      return ValueHash(.editions, text: Schema.edition.encode(unnamed).text)
    }

    /// What it lacks comes from `other`, and every id of that is kept.
    func completed(by other: Edition) -> Edition {
      var (mine, theirs) = (Book(), Book())
      mine.mainEdition = self
      theirs.mainEdition = other
      var whole = Edition(of: mine.merging(theirs).record)
      whole.uid = uid
      return whole
    }
  }

  package var mainEdition: Edition {
    get { Edition(of: self) }
    set {
      (isbn, format, publisher, published, pages) = (
        newValue.isbn, newValue.format, newValue.publisher, newValue.published, newValue.pages
      )
      (edition, publisherPlace, coverURL) = (
        newValue.edition, newValue.publisherPlace, newValue.coverURL
      )
      (identifiers, importIDs, citationKey) = (
        newValue.identifiers, newValue.importIDs, newValue.citationKey
      )
    }
  }

  /// With the numbers and keys of its other editions, which find it too.
  package var allIdentifiers: [Identifier.Value] {
    editions.reduce(into: Identifier.values(in: identifiers)) { values, edition in
      values +=
        Identifier.values(in: edition.identifiers)
        + [edition.isbn.map(Identifier.Value.init)].compactMap(\.self)
      if let key = edition.citationKey { values.append(.init(key, in: Identifier.citationKey)) }
    }
  }

  package func hasEdition(like other: Book) -> Bool {
    !editions.isEmpty && (other.isbn == nil || other.isbn != isbn)
      && editions.contains { $0.isSame(as: other.mainEdition) }
  }

  /// Whether `other`, which is the same work, describes another edition than the main one here.
  package func isOtherEdition(_ other: Book) -> Bool {
    if isbn != nil, other.isbn != nil { return isbn != other.isbn }
    if format != nil, other.format != nil, format != other.format { return true }
    return hasEdition(like: other) || BookProfile(self).isOtherEdition(than: BookProfile(other))
  }

  /// The same record with its main edition among its others, so that a merge adds that and leaves the
  /// local one alone. A cover is still better than none.
  package func withMainEditionListed(beside local: Book) -> Book {
    var book = self
    book.mainEdition = Edition()
    book.importIDs = importIDs
    book.coverURL = local.coverURL == nil && local.isbn == nil ? coverURL : nil
    var listed = mainEdition
    // A key that is the book's own already would go with this edition at a split.
    if listed.citationKey == local.citationKey { listed.citationKey = nil }
    book.editions = ([listed] + editions).filter { $0.isbn == nil || $0.isbn != local.isbn }
    return book
  }

  /// Almanac 1.1 kept the ISBNs of merged books in `identifiers`. One that another book has stays there,
  /// since volumes share those.
  package mutating func liftEditionsFromIdentifiers(isTaken: (ISBN) throws -> Bool) rethrows {
    for (key, text) in identifiers.sorted(by: <) where Identifier.scheme(of: key) == Identifier.isbn
    {
      guard isbn != nil, let number = try? ISBN(text), number != isbn, try !isTaken(number) else {
        continue
      }
      var edition = Edition()
      edition.isbn = number
      editions = (editions + [edition]).named()
      identifiers[key] = nil
    }
  }
}

extension [Book.Edition] {
  /// Adds those that are new. One that is here with fewer details is completed instead.
  func merging(_ others: [Book.Edition]) -> [Book.Edition] {
    others.reduce(into: self) { merged, other in
      // Comparing each with each is bounded, since a file may claim any number of them.
      guard let index = merged.prefix(200).firstIndex(where: { $0.isSame(as: other) }) else {
        return merged.append(other)
      }
      if merged[index].hash != other.hash { merged[index] = merged[index].completed(by: other) }
    }.named()
  }

  /// As they are stored: with clean text, and each with a uid.
  func named() -> [Book.Edition] {
    map { edition in
      var book = Book()
      book.mainEdition = edition
      var tidy = Book.Edition(of: book.normalized)
      tidy.uid = edition.uid
      return tidy
    }.uniqued(by: \.hash).giving(\.uid) {
      StableHash("edition", $0.isbn?.digits ?? String($0.hash.bits))
    }
  }
}

extension Schema where Value == Book.Edition {
  private static var text: Schema<String?> { Schema<String>.string.nullable }

  static let edition = object(
    blank: Book.Edition(),
    [
      Field("uid", \.uid, Schema<UID>.uid.optional, "For `splitBook`."),
      Field("isbn", \.isbn, Schema<ISBN>.isbn.nullable, "It finds the book too."),
      Field("format", \.format, Schema<Book.Format>.choice.nullable, "Its binding or medium."),
      Field("publisher", \.publisher, text, "Its publisher."),
      Field(
        "published", \.published, Schema<PartialDate>.partialDate.nullable, "When it came out."),
      Field("pages", \.pages, Schema<Int>.count.nullable, "Its pages."),
      Field("edition", \.edition, text, "As printed, such as `2nd ed.`"),
      Field("publisherPlace", \.publisherPlace, text, "Where it was published."),
      Field("coverUrl", \.coverURL, text, "Its cover."),
      Field("identifiers", \.identifiers, .textMap, "Its ids elsewhere."),
      Field("importIds", \.importIDs, .textMap, "The records that it came from."),
      Field(
        "citationKey", \.citationKey, Schema<String>.citationKey.nullable, "It finds the book too."),
    ]
  ).named("BookEdition", "Another edition of a book than its main one.")
}
