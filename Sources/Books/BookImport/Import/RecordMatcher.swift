import Basics
import BookFormats
import BookModel
import Library

/// Finds the saved book that a record is about: by what was imported before, then by its numbers,
/// then by title and author.
struct RecordMatcher {
  enum Match {
    case book(id: Int)
    /// It has left the library, and not by a merge.
    case removed(RemovedBook)
    /// It is only similar to a book, which a later record of the file may fit better.
    case undecided
    /// `isbnOwner` is another book that has its ISBN.
    case new(warning: String?, isbnOwner: Int?)
  }

  private struct Candidate {
    let profile: BookProfile
    let resemblance: Resemblance
    let score: MatchScore

    var book: Book { profile.book }
  }

  let file: ImportFile
  let library: Library
  let options: ImportOptions
  var lineage: Lineage
  let hasRemovedBooks: Bool
  /// By the id of their book.
  var claims: [Int: Claim] = [:]

  /// How many records of each title and author wait for the last pass.
  var undecidedNames: [Int: Int] = [:]

  /// The baselines that may be this record's.
  func baselines(like print: Fingerprint) throws -> [StoredBaseline] {
    let keys = print.keys.id.map { [$0] } ?? [print.keys.isbn, print.keys.name].compactMap { $0 }
    return try (keys + [print.digest]).flatMap { try library.all(StoredBaseline.self, key: $0) }
  }

  func match(
    _ record: ImportRecord, as given: PreparedBook, _ print: Fingerprint, known: [StoredBaseline],
    isLastPass: Bool
  )
    throws
    -> Match
  {
    let book = given.book
    if let id = try book.uid.flatMap(library.id(uidOrAlias:)) { return .book(id: id) }
    if let removed = try book.uid.flatMap(library.removedBook(uid:)), removed.reason != .merge,
      try !hasSuccessor(removed)
    {
      return .removed(removed)
    }
    let own = lineage.own(known, of: record, print)
    var versions = known.filter {
      $0.baseline.digest == print.digest || $0.baseline.hasHad(print.digest)
    }
    if versions.isEmpty || print.keys.id != nil {
      // The rows that have not changed must first claim their books from among its namesakes.
      if isAnonymous(print), !isLastPass,
        own.contains(where: { $0.baseline.file != lineage.id || !isClaimed($0) })
      {
        return .undecided
      }
      versions += print.keys.id == nil ? earlierVersions(of: print, among: own) : known
    }
    let formerBooks = versions.compactMap(\.book)
    for uid in formerBooks {
      if let id = try library.id(uid: uid) { return .book(id: id) }
    }
    for (source, recordID) in book.importIDs.sorted(by: <) {
      if let id = try library.id(record: recordID, from: source) { return .book(id: id) }
    }
    let profile = given.profile
    let isbnOwner = try book.isbn.flatMap(library.owner(of:))
    if let id = isbnOwner {
      let found = try profile.resemblance(
        to: BookProfile(library.book(id: id)), inOneFile: claims[id] != nil)
      if found?.evidence == .isbn { return .book(id: id) }
    }
    if isbnOwner == nil, let isbn = book.isbn, let id = try library.id(isbn: isbn),
      try library.book(id: id).hasEdition(like: book)
    {
      return .book(id: id)
    }
    if let id = try alias(book) { return .book(id: id) }
    if let id = try formerEntry(like: book, record, print) { return .book(id: id) }
    let candidates = try candidates(for: given, print, known: known)
    for removed in try formerBooks.compactMap(library.removedBook(uid:))
    where removed.reason == .byUser || removed.reason == .undo && candidates.isEmpty {
      return .removed(removed)
    }
    if hasRemovedBooks, candidates.allSatisfy({ $0.resemblance.evidence == .similarTitle }),
      let removed = try removedBook(like: profile, print)
    {
      return .removed(removed)
    }
    guard let best = candidates.max(by: { $0.score < $1.score }) else {
      return try withAuthorInExtra(like: profile).map { .book(id: $0) }
        ?? .new(warning: nil, isbnOwner: isbnOwner)
    }
    // A later record of the file may be the book's own, and this one then another of that file.
    let isTentative =
      best.resemblance.evidence == .similarTitle
      || options.match == .auto
        && (best.resemblance.kind == .sameWork || isFromOtherRecord(best.book, than: book))
    guard isLastPass || !isTentative else { return .undecided }
    guard let rival = try rival(of: best, among: candidates, for: book) else {
      return .book(id: best.book.id)
    }
    return .new(
      warning:
        "It may be the book with the id \(best.book.id) or \(rival.book.id), so it is added by itself.",
      isbnOwner: isbnOwner
    )
  }

  /// The book that this row became when its author's column was not yet known as that.
  private func withAuthorInExtra(like profile: BookProfile) throws -> Int? {
    guard file.reader.format == .csv, let family = profile.authors.first?.family else { return nil }
    return try library.anonymousNamesakes(of: profile).first { id in
      try claims[id] == nil
        && library.book(id: id).extra.values.contains { Words(of: $0).texts.contains(family) }
    }
  }

  /// An export has an entry for each of a book's keys.
  private func alias(_ given: Book) throws -> Int? {
    guard file.reader.format.isBibliography, let key = given.citationKey,
      let id = try library.id(citationKey: key),
      case let book = try library.book(id: id), book.citationKey?.lowercased() != key.lowercased()
    else { return nil }
    return book.type == given.type && book.fullTitle.folded == given.fullTitle.folded ? id : nil
  }

  func savedBook(amongOtherReadingsOf record: ImportRecord) throws -> Int? {
    for book in record.otherReadings {
      guard case let other = PreparedRecord(ImportRecord(book), row: 0),
        let (given, print) = other.accepted
      else { continue }
      if case .book(let id) = try match(other.record, as: given, print, known: [], isLastPass: true)
      {
        return id
      }
    }
    return nil
  }

  /// Within one bibliography a key names its entry, even after the title or the author is corrected.
  private func formerEntry(like given: Book, _ record: ImportRecord, _ print: Fingerprint) throws
    -> Int?
  {
    guard file.reader.format.isBibliography,
      let id = try given.citationKey.flatMap(library.id(citationKey:)), claims[id] == nil
    else { return nil }
    let book = try library.book(id: id)
    let records = try library.all(StoredBaseline.self, of: book.uid)
    let old = book.title.unicodeScalars.prefix(200)
    let new = given.title.unicodeScalars.prefix(200)
    let hasPartInCommon =
      book.fullTitle.folded == given.fullTitle.folded
      || (book.authors, book.published?.year, book.isbn) == (
        given.authors, given.published?.year, given.isbn
      ) && Suggestion.distance(Array(old), Array(new)) <= old.count / 3
    return hasPartInCommon && !lineage.own(records, of: record, print).isEmpty
      ? id : nil
  }

  /// Of the file's baselines under the keys of a changed record with no id, those that are surely its own.
  private func earlierVersions(of print: Fingerprint, among own: [StoredBaseline])
    -> [StoredBaseline]
  {
    // The only changed row of its title may have changed in anything.
    let isAlone = isAnonymous(print) && undecidedNames[print.keys.name] == 1
    var agreeing = own.filter { isAlone || print.agrees(with: $0.baseline) }
    if isAnonymous(print) {
      let shared = agreeing.filter { !isClaimed($0) }.map {
        ($0, Set($0.baseline.hashes).intersection(print.values).count)
      }
      agreeing = shared.filter { $0.1 == shared.map(\.1).max() }.map(\.0)
    }
    return Set(agreeing.map(\.book)).count == 1 ? agreeing : []
  }

  private func isClaimed(_ baseline: StoredBaseline) -> Bool {
    (try? baseline.book.flatMap(library.id(uid:))).map { claims[$0] != nil } ?? false
  }

  /// A reader's highlights and a book's file often name no author, and are matched by their title.
  private func isAnonymous(_ print: Fingerprint) -> Bool {
    print.isAnonymous && !file.reader.format.holdsHighlights
  }

  /// Whether the book has been added anew since, so that bringing it back would make two.
  private func hasSuccessor(_ removed: RemovedBook) throws -> Bool {
    try (removed.book.isbn != nil || !removed.book.importIDs.isEmpty)
      && library.id(matching: removed.book, byName: false) != nil
  }

  private func candidates(for prepared: PreparedBook, _ print: Fingerprint, known: [StoredBaseline])
    throws
    -> [Candidate]
  {
    let given = prepared.book
    let profile = prepared.profile
    var ids = try library.candidates(for: prepared)
    // With so many namesakes the list is cut short, and an exact twin may be past its end.
    if ids.count >= MatchKeys.maxCompared, given.importIDs.isEmpty,
      let id = try library.id(matching: given)
    {
      ids.append(id)
    }
    if let id = try given.citationKey.flatMap(library.id(citationKey:)) { ids.append(id) }
    var books = try ids.uniqued { $0 }.map(library.book(id:))
    // A reader names no author for a document, and its title is then all that there is to go by.
    if file.reader.format.holdsHighlights || file.reader.format == .documents,
      given.authors.isEmpty,
      case let namesakes = try library.ids(titled: given.title),
      namesakes.count == 1
    {
      var book = try library.book(id: namesakes[0])
      book.authors = []
      books.append(book)
    }
    // A book that was imported under this name or ISBN is compared as if it still had it.
    for record in known where print.keys.id == nil && record.key != print.digest {
      guard var book = try record.book.flatMap(library.id(uid:)).map(library.book(id:)) else {
        continue
      }
      if record.key == print.keys.name {
        book.title = given.title
        book.subtitle = given.subtitle
        book.authors = given.authors
      } else {
        book.isbn = given.isbn
      }
      books.append(book)
    }
    return try books.compactMap { try candidate(BookProfile($0), for: profile, print) }
  }

  private func candidate(_ saved: BookProfile, for profile: BookProfile, _ print: Fingerprint)
    throws -> Candidate?
  {
    let book = saved.book
    let given = profile.book
    let claim = claims[book.id]
    let isOtherRecord = isFromOtherRecord(book, than: given)
    guard let found = profile.resemblance(to: saved, inOneFile: claim != nil || isOtherRecord),
      accepts(found, between: profile, saved)
    else { return nil }
    if options.match == .auto {
      if found.kind == .sameWork, try claim != nil || library.isFromBibliography(book) {
        return nil
      }
      // Its source has replaced the book's record with this one, unless that is still in the file.
      if isOtherRecord,
        claim != nil || file.reader.format == .documents || !profile.hasSameText(as: saved)
      {
        return nil
      }
    }
    if isAnonymous(print), found.evidence <= .title,
      claim.map({ !$0.hasDetails(of: print) }) ?? given.hasOtherColumns(than: book)
    {
      return nil
    }
    // A library's export tells its namesakes apart by their citation keys.
    let hasItsKey = try given.citationKey.flatMap(library.id(citationKey:)) == book.id
    let isOtherEntry =
      given.citationKey != nil && !hasItsKey
      && (claim != nil || book.citationKey.map(file.has(citationKey:)) == true)
    if options.match == .edition && isOtherRecord || options.match != .work && isOtherEntry {
      return nil
    }
    // One source does not list a book under two titles.
    if found.evidence == .similarTitle,
      claim.map({ !$0.hasName(of: print) }) ?? isOtherRecord
    {
      return nil
    }
    let fit = MatchScore.Fit(
      hasItsKey: hasItsKey, evidence: found.evidence > .title ? .isbn : found.evidence,
      isSameEdition: found.kind == .sameEdition, agreements: profile.agreements(with: saved))
    let score = MatchScore(
      fit: fit, bothHaveOrLackISBN: (book.isbn == nil) == (given.isbn == nil),
      isUnclaimed: claim == nil, bookID: book.id)
    return Candidate(profile: saved, resemblance: found, score: score)
  }

  /// A different book that fits the record as well as `best` does.
  private func rival(of best: Candidate, among candidates: [Candidate], for book: Book) throws
    -> Candidate?
  {
    // Our own Goodreads export has too few columns to tell every two books apart.
    if file.reader.format == .goodreads, book.importIDs.isEmpty { return nil }
    return try candidates.first { other in
      try other.book.id != best.book.id && other.score.fit == best.score.fit
        && (other.profile.resemblance(to: best.profile) == nil
          || !library.distinctMarks(of: other.book).isDisjoint(
            with: library.distinctMarks(of: best.book)))
    }
  }

  /// One that the user removed comes before one whose addition was undone.
  private func removedBook(like profile: BookProfile, _ print: Fingerprint) throws -> RemovedBook? {
    let fitting = try library.removedCandidates(for: profile).filter { removed in
      guard removed.reason == .byUser || removed.reason == .undo && profile.book.uid == nil else {
        return false
      }
      let recordIDs = removed.book.importIDs.map { [Identifier.scheme(of: $0), $1] }
      if profile.book.importIDs.contains(where: { recordIDs.contains([$0, $1]) }) { return true }
      guard let found = profile.resemblance(to: BookProfile(removed.book)) else { return false }
      return
        (removed.reason == .byUser
        ? accepts(found, between: profile, BookProfile(removed.book)) : found.kind == .sameEdition)
        && found.evidence != .similarTitle
        && (found.evidence == .isbn || !isFromOtherRecord(removed.book, than: profile.book))
        && !(isAnonymous(print) && profile.book.hasOtherColumns(than: removed.book))
    }
    return fitting.first { $0.reason == .byUser } ?? fitting.first
  }

  private func accepts(_ resemblance: Resemblance, between given: BookProfile, _ saved: BookProfile)
    -> Bool
  {
    // A citation names an edition.
    resemblance.kind == .sameEdition || options.match == .work
      || options.match == .auto && !file.reader.format.isBibliography
        && given.hasSameText(as: saved)
  }

  private func isFromOtherRecord(_ book: Book, than given: Book) -> Bool {
    guard given.importIDs.keys.contains(where: { book.importIDs[$0] != nil }) else { return false }
    // A PDF and an EPUB may be one book, and so may a file and one that is gone.
    guard file.reader.format == .documents, let link = given.fileURL else { return true }
    return FileLinker.book(book, hasFileLike: link)
  }
}

extension Book {
  /// A column that is not recognised may be the one that names the author.
  fileprivate func hasOtherColumns(than other: Book) -> Bool {
    extra.contains { other.extra[$0] ?? $1 != $1 }
  }
}
