import Basics
import BookFormats
import BookModel
import JSON
import Library

/// Merges one record into the saved book that it is about.
struct BookUpdate {
  private static let editionFields: FieldSet<Book> = [
    \.isbn, \.format, \.publisher, \.published, \.pages, \.edition, \.publisherPlace, \.coverURL,
    \.identifiers,
  ]

  let editor: LibraryEditor
  let file: ImportFile
  let saved: ImportedBook
  /// What this same record said before, the latest first. Empty for another record, which only adds.
  let baselines: [StoredBaseline]
  let prefersFile: Bool
  let skipsRemoved: Bool
  /// Whether an earlier row of the file was about the same book.
  let isRepeat: Bool
  var record: ImportRecord
  var book: Book

  var conflicts: [RecordConflict] = []
  /// Texts that have lost their place.
  var displaced: [Note] = []
  /// The values that the book has from this record.
  var given: Set<ValueHash> = []
  var hasChangedNotes = false
  /// Fields of a repeated row, which are saved later.
  var deferredFields: [String] = []
  /// False for an older version of an export, which must not become the baseline.
  var isLatest = true
  /// What the record says as one of the book's other editions.
  var editionHashes: [ValueHash] = []
  /// The baseline as a base, once for all of the record's notes.
  var importedNotes: MergeBase?

  var library: Library { editor.library }
  var format: ImportFormat { file.reader.format }
  var baseline: Baseline? { baselines.first?.baseline }
  /// With no id, the record may after all be another than the one that its baseline is of.
  var isIdentityInDoubt: Bool {
    record.book.uid == nil && record.book.importIDs.isEmpty || baseline?.isFromFormat2 == true
  }

  /// `incoming` is the record's book with the user's renames applied.
  mutating func apply(_ incoming: Book) throws {
    if format.holdsHighlights {
      var opinion = Book()
      (opinion.rating, opinion.review) = (incoming.rating, incoming.review)
      if opinion != Book() { try mergeFields(of: opinion) }
      try mergeHighlights()
    } else {
      try mergeFields(of: incoming)
      try record.document == nil ? mergeNotes() : mergeHighlights()
    }
    guard !displaced.isEmpty else { return }
    let added = try saved.withNotes(in: library) {
      try editor.add(distinct: displaced, to: saved.id, beside: &$0)
    }
    if added > 0 { hasChangedNotes = true }
  }

  /// For the record's next baseline: what it says now, and what it said before and has not unsaid.
  func values(saying hashes: [ValueHash]) -> [(ValueHash, Bool)] {
    let restated = ValueSet(hashes)
    let before = baselines.reduce(into: Set<ValueHash>()) { $0.formUnion($1.baseline.given) }
    let held = record.book.uid == nil ? Set(book.valueHashes) : []
    var values: [ValueHash: Bool] = [:]
    for (hash, isGiven) in record.book.uid == nil ? baseline?.values ?? [] : [] {
      let isOfANote = hash.slot == .notes || hash.slot == .comments
      if isOfANote || !restated.mentions(hash.slot) || isGiven && held.contains(hash) {
        values[hash] = isGiven
      }
    }
    for hash in hashes { values[hash] = before.contains(hash) }
    for hash in given { values[hash] = true }
    return values.sorted { $0.key.bits < $1.key.bits }
  }

  private mutating func mergeFields(of incoming: Book) throws {
    guard !isCurrent(incoming) else {
      given.formUnion(incoming.valueHashes)
      isLatest = baseline.map { !incoming.stamp.isOlder(than: $0.stamp) } ?? true
      return
    }
    var incoming = incoming
    var policy = MergePolicy<Book>()
    policy.winner = prefersFile ? .incoming : .local
    var base: MergeBase
    var ancestor: Book?
    if let ancestry = try ancestry(of: &incoming, policy: &policy) {
      (base, ancestor, isLatest) = (
        ancestry.base, ancestry.ancestor, ancestry.isLatest || prefersFile
      )
      if ancestry.isOutdated, !prefersFile { return refuseChanges(in: incoming, base: base) }
    } else {
      base = try self.base(for: incoming, policy: &policy)
    }
    let isVersion = incoming.uid != nil && (incoming.uid == book.uid || baseline != nil)
    if isOfOtherEdition(incoming) {
      if record.document != nil || format == .calibre {
        incoming.format = incoming.format ?? .ebook
      }
      incoming = incoming.withMainEditionListed(beside: book).normalized
      editionHashes = incoming.editions.map(\.hash)
      policy.statedFields = policy.statedFields.subtracting(Self.editionFields).union([\.editions])
    }
    if prefersFile {
      base.incoming.hashes = []
      base.offered = ValueSet()
    }
    if case let written = try roundTrip(incoming, policy: &policy), !written.isEmpty {
      // An export also makes values up for empty fields. Those have not been emptied, and take any other value.
      let held = ValueSet(book.valueHashes)
      base.incoming.insert(written.filter { held.mentions($0.slot) })
      base.incoming.hashes.formUnion(written)
    }
    if isRepeat { deferSets(of: &incoming, base: base) }

    // Another book's key must go on finding that book.
    if let key = incoming.citationKey, let owner = try library.id(citationKey: key),
      owner != book.id
    {
      incoming.citationKey = nil
      record.warnOfConflict(in: "citationKey", value: .string(key.excerpt), owner: .integer(owner))
    }

    let local = book
    let hasISBN = incoming.isbn != nil
    let isOwn = record.book.uid != nil
    let statesFavorite = record.statedFields.overlaps(.favorite)
    let merged = try record.avoidingConflicts(of: incoming) { [editor, prefersFile] incoming in
      var policy = policy
      // A unique value that had to be left out has not been removed, and a book always has a key.
      if incoming.isbn == nil, hasISBN {
        policy.statedFields = policy.statedFields.subtracting([\.isbn])
      }
      policy.statedFields = policy.statedFields.subtracting([\.citationKey])
      var merged = local.merging(incoming, base: base, policy: policy)
      if prefersFile, statesFavorite { merged.record.favorite = incoming.favorite }
      if !isVersion { merged.record.reconcileReading(since: local, offered: incoming.status) }
      if merged.record.status == incoming.status {
        merged.conflicts.removeAll { $0.field == "status" }
      }
      if prefersFile,
        let first = merged.record.files.firstIndex(where: { $0.url == incoming.fileURL })
      {
        merged.record.files.insert(merged.record.files.remove(at: first), at: 0)
      }
      // To the merge, a title is the same wherever it is divided.
      if ancestor?.title == local.title, merged.record.fullTitle == incoming.fullTitle {
        (merged.record.title, merged.record.subtitle) = (incoming.title, incoming.subtitle)
      }
      merged.record = try editor.save(
        merged: merged.record, over: local, revision: isOwn ? incoming.revision : 0)
      return merged
    }
    book = merged.record
    let agreed = merged.given.intersection(saved.setByHand).intersection(local.valueHashes)
    given.formUnion(merged.given.subtracting(agreed))
    if isOwn, ancestor != nil || baseline != nil || local.uid == record.book.uid {
      given.formUnion(Set(incoming.valueHashes).intersection(book.valueHashes))
    }
    report(merged.conflicts)
    displaced += merged.displaced.map { $0.note(from: file.label) }
    warnOfUnused(merged.conflicts)
  }

  /// The record that gave the main edition may correct it, and any other adds its own.
  private func isOfOtherEdition(_ incoming: Book) -> Bool {
    guard incoming.uid == nil || incoming.uid != book.uid else { return false }
    if book.hasEdition(like: incoming) { return true }
    return book.isOtherEdition(incoming)
      && baseline.map { $0.hashes.contains { $0.slot == .editions } } ?? true
  }

  mutating func report(_ found: [MergeConflict], in note: Note? = nil) {
    conflicts += found.map { RecordConflict($0, in: note?.uid ?? book.uid, of: book) }
  }

  /// For a record that is known by its file.
  private mutating func base(for incoming: Book, policy: inout MergePolicy<Book>) throws
    -> MergeBase
  {
    var base = MergeBase()
    base.offered = saved.offered
    // A name that the user has changed since is the same value.
    let renames =
      incoming == record.book
      ? []
      : Array(
        zip(record.book.valueHashes.filter(\.isOfAName), incoming.valueHashes.filter(\.isOfAName)))
    for (old, new) in renames where base.offered.contains(old) { base.offered.insert([new]) }
    guard let baseline else {
      return saved.isFromFormat1 && !isRepeat
        ? format1Base(for: incoming, base, policy: &policy) : base
    }

    base.incoming = ValueSet(baseline.hashes)
    for (old, new) in renames where base.incoming.contains(old) { base.incoming.insert([new]) }
    let others = Set(
      saved.records.filter { other in !baselines.contains { $0.id == other.id } }.flatMap(
        \.baseline.hashes))
    base.local = Set(baselines.flatMap(\.baseline.given)).filter { hash in
      !saved.setByHand.contains(hash) && hash.slot != .readings
        && !(hash.slot == .tags && others.contains(hash))
    }
    if isIdentityInDoubt { base.doubtful = base.local }
    guard !baseline.isFromFormat2 || !record.book.importIDs.isEmpty else { return base }
    policy.statedFields = record.statedFields.intersection(FieldSet.favorite.union(.owned)).union(
      incoming.tags.isEmpty ? [\.readings] : [\.readings, \.tags])
    if !incoming.files.isEmpty { policy.statedFields = policy.statedFields.union([\.files]) }
    base.local.formUnion(
      correctedReadings(in: incoming, since: base.incoming).intersection(
        baselines.flatMap(\.baseline.given)))
    return base
  }

  /// Most files hold only the last reading. So one that is gone is removed only if a new one is its
  /// correction, and not a rereading.
  private func correctedReadings(in incoming: Book, since before: ValueSet) -> Set<ValueHash> {
    let new = incoming.readings.filter {
      !before.contains(ValueHash(reading: $0)) && !saved.offered.contains(ValueHash(reading: $0))
    }
    let count = incoming.extra["Read Count"].map {
      ValueHash(.init("extra", "Read Count"), text: $0)
    }
    guard new.count == 1, count.map(before.contains) ?? true else { return [] }
    return Set(
      book.readings.filter { old in new.allSatisfy(old.isCorrected) }.map(ValueHash.init(reading:)))
  }

  /// Almanac 1.0 may have imported this record, and kept no baseline. So the tags and readings that the book
  /// lacks may be the user's removals, while a catalogue's links were always its own.
  private mutating func format1Base(
    for incoming: Book, _ base: MergeBase, policy: inout MergePolicy<Book>
  ) -> MergeBase {
    guard !prefersFile, incoming.importIDs.allSatisfy({ book.importIDs[$0] == $1 }) else {
      return base
    }
    var base = base
    var links = Book()
    (links.coverURL, links.fileURL) = (JSON(book.coverURL).webURL, JSON(book.fileURL).webURL)
    if format == .hackerbooks {
      base.local = Set(links.valueHashes).subtracting(saved.setByHand)
      if !incoming.files.isEmpty { policy.statedFields = [\.files] }
    }
    if !book.readings.isEmpty {
      base.incoming.insert(incoming.readings.map(ValueHash.init(reading:)))
    }
    guard !book.tags.isEmpty else { return base }
    let present = Set(book.tags.map(Book.tagKey))
    let unused = incoming.tags.filter {
      !present.contains(Book.tagKey($0)) && !base.offered.contains(ValueHash(tag: $0))
    }
    base.incoming.insert(incoming.tags.map(ValueHash.init(tag:)))
    guard !unused.isEmpty else { return base }
    let conflict = MergeConflict(field: "tags", kept: JSON(book.tags), offered: JSON(unused))
    report([conflict])
    record.warnings.append("The book keeps its own tags, and not \(conflict.offered.excerpt.text).")
    return base
  }

  /// What our own export of the book says, in a format that holds less than a book does. Reading that back
  /// must change nothing.
  private func roundTrip(_ incoming: Book, policy: inout MergePolicy<Book>) throws -> [ValueHash] {
    guard !isRepeat || format.isBibliography,
      case let all = try format.roundTrips(of: book, context: library), let written = all.first
    else {
      return []
    }
    // Such an export spells some tags differently, and has dropped none.
    if Set(written.tags.map(Book.tagKey)) == Set(record.book.tags.map(Book.tagKey)) {
      policy.statedFields = policy.statedFields.subtracting([\.tags])
    }
    return all.flatMap(\.valueHashes)
  }

  /// Saving the tags of thousands of rows one by one would take quadratic time.
  private mutating func deferSets(of incoming: inout Book, base: MergeBase) {
    let present = Set(book.tags.map(Book.tagKey))
    let tags = exchange(&incoming.tags, with: []).filter {
      !present.contains(Book.tagKey($0)) && !base.offered.contains(ValueHash(tag: $0))
    }
    let readings = exchange(&incoming.readings, with: []).filter {
      !book.readings.contains($0) && !base.offered.contains(ValueHash(reading: $0))
    }
    saved.laterTags += tags
    saved.laterReadings += readings
    given.formUnion(tags.map(ValueHash.init(tag:)) + readings.map(ValueHash.init(reading:)))
    deferredFields = (tags.isEmpty ? [] : ["tags"]) + (readings.isEmpty ? [] : ["readings"])
  }

  /// A conflict names no row, and this one is within the file.
  private mutating func warnOfUnused(_ found: [MergeConflict]) {
    let unused = found.filter {
      isRepeat && !["title", "authors", "isbn", "review", "citationKey"].contains($0.field)
    }
    guard !unused.isEmpty else { return }
    let values = unused.map { "\($0.field) \($0.offered.excerpt.text)" }
    record.warnings.append(
      "The book keeps its own values, and not its \(values.joined(separator: ", ")).")
  }
}

extension ValueHash {
  private static let nameSlots: Set<Slot> = [.tags, .init("authors"), .init("series")]

  fileprivate var isOfAName: Bool { Self.nameSlots.contains(slot) }
}

extension Book.Reading {
  /// Each date that this one has is within three months of the other's.
  fileprivate func isCorrected(by new: Book.Reading) -> Bool {
    [(started, new.started), (finished, new.finished)].allSatisfy { old, new in
      guard let old else { return true }
      guard let from = old.calendarDay, let to = new?.calendarDay else { return old == new }
      return abs(to.start - from.start) <= 92 * 86_400
    }
  }
}
