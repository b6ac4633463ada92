import BookFormats
import BookModel
import Library

extension DOIClaims {
  /// Completes the record from the DOI that is its own, and returns whether there is one.
  func applyOwn(to record: inout ImportRecord, lookups: ImportLookups, library: Library) throws
    -> Bool
  {
    for doi in all {
      guard var work = try lookups.book(doi.name) ?? Self.names(ofSaved: doi, in: library),
        isOwn(work)
      else { continue }
      // The file's count of pages is no article's length, and its authors are seldom more than the first.
      if work.type != .book { record.book.pages = nil }
      work.fill(from: record.book)
      record.book = work
      try lookups.addSortNames(of: doi.name, to: &record)
      return true
    }
    // A lone DOI that could not be checked is kept, so that a later import or `completeBooks` can use it.
    if let doi = all.first, all.count == 1, let reason = try lookups.explanation(for: doi.name) {
      record.book.identifiers[Identifier.doi] = doi.name
      record.warnings.append(reason)
    }
    return false
  }

  /// Only what tells which work it is, since the rest is the user's and not the file's.
  private static func names(ofSaved doi: DOI, in library: Library) throws -> Book? {
    guard let saved = try library.id(doi: doi).map(library.book(id:)),
      saved.type != .book || saved.publisher != nil
    else { return nil }
    var work = Book(title: saved.title)
    (work.type, work.subtitle, work.authors, work.identifiers) = (
      saved.type, saved.subtitle, saved.authors, [Identifier.doi: doi.name]
    )
    return work
  }
}
