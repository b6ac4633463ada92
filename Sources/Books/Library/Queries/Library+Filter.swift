import Basics
import BookModel
import Database
import JSON

extension Library {
  /// The books that pass a filter; nil stands for all.
  func matches(of filter: BookFilter) throws -> SortedIDs? {
    var sets = try filter.selections(in: self).map { try SortedIDs($0, in: db) }
    if let ids = filter.ids { sets.append(try SortedIDs(ids, existingIn: "book", in: db)) }
    if !filter.anyTags.isEmpty { sets.append(try books(taggedWithAnyOf: filter.anyTags)) }
    sets += try parts(of: filter).compactMap(matches)
    let conditions = filter.conditions
    if !conditions.isEmpty || sets.isEmpty && !filter.notTags.isEmpty {
      let condition = (conditions + ["true"]).joined(separator: " AND ")
      sets.append(
        try SortedIDs("SELECT id FROM book INDEXED BY book_facets WHERE \(condition)", in: db))
    }
    guard let first = sets.first else { return nil }
    let matches = sets.dropFirst().reduce(first) { $0.intersection($1) }
    return filter.notTags.isEmpty
      ? matches : matches.subtracting(try books(taggedWithAnyOf: filter.notTags))
  }

  /// The other filters that it takes in.
  func parts(of filter: BookFilter) throws -> [BookFilter] {
    try filter.others
      + (filter.saved.map { [try SavedSearches(readingFrom: db).filter(named: $0, in: self)] } ?? [])
  }

  /// In the order that they were saved.
  package func ids(_ filter: BookFilter) throws -> [Int] {
    try matches(of: filter)?.all ?? db.ints("SELECT id FROM book INDEXED BY book_facets")
  }

  private func books(taggedWithAnyOf tags: [String]) throws -> SortedIDs {
    try SortedIDs(
      """
      SELECT book_id FROM tag JOIN book_tag ON tag_id = tag.id
      WHERE lowercase_name IN (SELECT value FROM json_each(\(JSON(tags.map(Book.tagKey)).text)))
      """, in: db)
  }
}

extension BookFilter {
  /// For each part that has an index of its own, a statement that gives the ids that pass it.
  fileprivate func selections(in library: Library) throws -> [SQL] {
    var selections: [SQL] = []
    if let query = query?.nonBlank { selections.append(try selection(for: query, in: library)) }
    if let author { selections.append(try library.selection(of: .author, named: author)) }
    if let series { selections.append(try library.selection(of: .series, named: series)) }
    for tag in (allTags + [tag].compactMap { $0 }).uniqued(by: Book.tagKey) {
      selections.append(try library.selection(of: .tag, named: tag))
    }
    if let untagged {
      selections.append(
        untagged ? "SELECT id FROM book WHERE NOT tagged" : "SELECT book_id FROM book_tag")
    }
    if let status { selections.append("SELECT id FROM book WHERE status = \(status.rawValue)") }
    if let language {
      // "." follows "-", so this is the tag with all its subtags.
      selections.append(
        """
        SELECT id FROM book INDEXED BY book_language WHERE language IS NOT NULL
        AND language COLLATE NOCASE BETWEEN \(language) AND \(language + ".")
        """)
    }
    if let favorite {
      selections.append(
        favorite
          ? "SELECT id FROM book WHERE favorite"
          : "SELECT id FROM book INDEXED BY book_facets WHERE NOT favorite")
    }
    return selections
  }

  /// The other parts, on the columns of `book_facets`. An empty value passes no bound.
  fileprivate var conditions: [SQL] {
    var conditions: [SQL] = []
    if !statuses.isEmpty {
      conditions.append(
        "(\(statuses.uniqued { $0 }.map { "status IS \($0?.rawValue)" as SQL }.joined(separator: " OR ")))"
      )
    }
    if let publisher {
      conditions.append("publisher_key = \(DerivedColumn.nameKey(publisher.cleaned))")
    }
    if !formats.isEmpty {
      let tests = formats.uniqued { $0 }.map {
        "format = \($0.rawValue) OR instr(other_formats, \($0.rawValue))" as SQL
      }
      conditions.append("(\(tests.joined(separator: " OR ")))")
    }
    if !types.isEmpty {
      let tests = types.uniqued { $0 }.map { "type IS \($0 == .book ? nil : $0.rawValue)" as SQL }
      conditions.append("(\(tests.joined(separator: " OR ")))")
    }
    if let owned {
      conditions.append("(empty_fields & \(DerivedColumn.emptyBits(of: ["owned"])) = 0) = \(owned)")
    }
    if let shelfMark {
      conditions.append("shelf_key = \(DerivedColumn.nameKey(shelfMark.cleaned))")
    }
    if let firstPublishedFrom { conditions.append("first_published >= \(firstPublishedFrom)") }
    if let firstPublishedTo { conditions.append("first_published <= \(firstPublishedTo)") }
    if let minRating { conditions.append("rating >= \(minRating)") }
    if let maxRating { conditions.append("rating <= \(maxRating)") }
    if let minPages { conditions.append("pages >= \(minPages)") }
    if let maxPages { conditions.append("pages <= \(maxPages)") }
    if let addedFrom {
      conditions.append("added_at >= \(Self.addedBound(addedFrom.span.lowerBound))")
    }
    if let addedTo { conditions.append("added_at < \(Self.addedBound(addedTo.span.upperBound))") }
    if let range = DateRange(from: publishedFrom, to: publishedTo) {
      conditions.append(range.test(of: "published"))
    }
    if let range = finishedRange {
      conditions.append(
        """
        (\(range.test(of: "last_finished")) OR earlier_finishes IS NOT NULL
          AND EXISTS (SELECT 1 FROM json_each(earlier_finishes) WHERE \(range.test(of: "value"))))
        """)
    }
    if !missing.isEmpty {
      let bits = DerivedColumn.emptyBits(of: missing)
      conditions.append("empty_fields & \(bits) = \(bits)")
    }
    if let lent {
      conditions.append("(empty_fields & \(DerivedColumn.emptyBits(of: ["loan"])) = 0) = \(lent)")
    }
    return conditions
  }

  /// Where a day begins, as `Instant.userDay` counts days.
  private static func addedBound(_ midnight: Int) -> SQL {
    "iif(added_at % 86400 = 0, \(midnight), \(Instant(unixSeconds: midnight).fromLocalClock.unixSeconds))"
  }

  var finishedRange: DateRange? { DateRange(from: finishedFrom, to: finishedTo) }

  private func selection(for query: String, in library: Library) throws -> SQL {
    let byISBN = field == .any || field == .isbn ? try isbnSelection(for: query, in: library) : nil
    if field == .isbn { return byISBN ?? "SELECT 0 WHERE false" }
    let columns =
      field == .any ? ["title", "authors", "other"] : [field == .title ? "title" : "authors"]
    guard
      let byWords = Words(of: query).selection(
        from: "book_search", columns: columns, isScoped: field != .any)
    else {
      // Punctuation is not indexed, and some books are called "?".
      return "SELECT id FROM book WHERE \(field != .author) AND instr(title, \(query))"
    }
    return byISBN.map { "\(byWords) UNION \($0)" } ?? byWords
  }

  /// A whole ISBN in any spelling, or the start of either of its forms.
  func isbnSelection(for query: String, in library: Library) throws -> SQL? {
    guard query.utf8.count <= 100 else { return nil }
    let start = String(String.UnicodeScalarView(ISBN.compact(query)))
    var selections: [SQL] = []
    if let isbn = try? ISBN(query) {
      selections = ["SELECT id FROM book WHERE isbn = \(isbn.digits)"]
      selections += try library.ids(identifier: isbn.digits, in: Identifier.isbn).map {
        "SELECT \($0)"
      }
    }
    // Among words, "1984" is a title and not the start of 1-984-….
    if start.utf8.count >= (field == .isbn ? 1 : 5), start.utf8.allSatisfy(\.isDigit) {
      selections += [start, "978" + start].map {
        "SELECT id FROM book WHERE isbn >= \($0) AND isbn < \($0 + ":")"
      }
    }
    return selections.isEmpty ? nil : selections.joined(separator: " UNION ")
  }
}
