import Basics
import BookModel
import JSON

/// Works out what a record changes in its saved book. It writes nothing.
///
/// A value that the file has changed since its baseline replaces the book's, if that came from a
/// file too. Any other value only fills what is empty and was not emptied by the user.
struct FieldReconciler {
  private static let maxNumbered = 20

  private(set) var book: Book
  /// For the record's next baseline.
  private(set) var values: [ValueHash: Bool] = [:]
  /// These come apart from `book`, so that the caller can save those of many rows at once.
  private(set) var newTags: [String] = []
  private(set) var newReadings: [Book.Reading] = []
  /// What the record says that the book has no place for.
  private(set) var unused: [String] = []

  /// The record as the file has it, and with the user's renames applied.
  private let record: Book
  private let given: Book
  private let base: KnownValues?
  private let saved: ImportedBook
  private let preference: Importer.Preference
  /// What our own export of the book says. Reading that back must change nothing.
  private let roundTrip: Set<ValueHash>
  private let isRepeat: Bool
  /// The first import since 1.0.0 of a record that may have been imported then.
  private let onlyFills: Bool

  init(
    _ book: Book, record: Book, renamed given: Book, roundTrip: Set<ValueHash>, update: BookUpdate
  ) {
    self.book = book
    self.record = record
    self.given = given
    self.roundTrip = roundTrip
    saved = update.saved
    preference = update.preference
    isRepeat = update.isRepeat
    let baseline = update.baseline
    base = baseline.map { KnownValues([$0]) }
    onlyFills =
      saved.isFromFormat1 && baseline == nil && preference != .file && !isRepeat
      && record.importIDs.allSatisfy { book.importIDs[$0] == $1 }
    for (hash, isTaken) in baseline?.values ?? [] { values[hash] = isTaken }
    reconcileFields()
    for map in MapField.all { reconcile(map) }
    reconcileNumbers()
    reconcileTags()
    reconcileReadings()
  }

  private func differsFromBase(_ hash: ValueHash) -> Bool { base?.contains(hash) == false }

  /// Replaces what the baseline has for one field, or one key of a map.
  private mutating func note(_ incoming: ValueHash, supplied: ValueHash?) {
    if base?.mentions(incoming.slot) == true {
      values = values.filter { $0.key.slot != incoming.slot }
    }
    values[incoming] = false
    if let supplied { values[supplied] = true }
  }

  private mutating func reconcileFields() {
    var record = record
    var before = book
    var fills = Book()
    var replacements = Book()
    var seen: [(group: FieldGroup, incoming: ValueHash, local: ValueHash?, isUsers: Bool)] = []
    for group in FieldGroup.all {
      guard let incoming = group.hash(of: &record) else { continue }
      let local = group.hash(of: &before)
      let isEdited = group.fields.contains { saved.editedFields.contains($0.name) }
      let isFromFile = !isEdited && saved.known.supplied(local)
      let isUsers = isEdited || !isFromFile && saved.known.mentions(group.slot)
      seen.append((group, incoming, local, isUsers))
      guard incoming != local, !roundTrip.contains(incoming) else { continue }
      if preference == .file || isFromFile && differsFromBase(incoming)
        || isMovedLink(group, incoming)
      {
        group.copy(to: &replacements, from: given)
      } else if !isUsers {
        group.copy(to: &fills, from: given)
      }
    }
    book.merge(replacements, overwriting: true)
    book.merge(fills, overwriting: false)
    for (group, incoming, local, isUsers) in seen {
      let merged = group.hash(of: &book)
      let isTaken =
        merged != local || merged == incoming && !isUsers || base?.supplied(merged) == true
      note(incoming, supplied: isTaken ? merged : nil)
      if isRepeat, !isTaken, merged != incoming,
        !["title", "authors", "isbn", "review"].contains(group.name),
        let value = group.fields.first?.encode(&record)
      {
        unused.append("\(group.name) \(value.excerpt.text)")
      }
    }
  }

  /// A catalogue keeps its links to the web up to date.
  private func isMovedLink(_ group: FieldGroup, _ incoming: ValueHash) -> Bool {
    guard preference == .fileLinks, base?.contains(incoming) != true else { return false }
    let link =
      group.name == "coverUrl" ? book.coverURL : group.name == "fileUrl" ? book.fileURL : nil
    return JSON(link).webURL != nil
  }

  /// Another record's different value is kept beside the first, as `name#2`.
  private mutating func reconcile(_ map: MapField) {
    for (key, value) in record[keyPath: map.path].sorted(by: <) {
      let incoming = map.hash(of: value, under: key)
      let places =
        [key]
        + (2...Self.maxNumbered).lazy.map { "\(key)#\($0)" }
        .prefix { [entries = book[keyPath: map.path]] in entries[$0] != nil }
      let held = places.map { book[keyPath: map.path][$0].map { map.hash(of: $0, under: key) } }
      var isTaken = true
      if held.contains(incoming) {
        isTaken = saved.known.supplied(incoming) || !saved.known.mentions(incoming.slot)
      } else if roundTrip.contains(incoming) {
        continue
      } else if preference == .file || held[0] == nil && !saved.known.mentions(incoming.slot) {
        book[keyPath: map.path][key] = value
      } else if differsFromBase(incoming),
        let index = held.firstIndex(where: { base?.supplied($0) == true })
      {
        book[keyPath: map.path][places[index]] = value
      } else if base?.mentions(incoming.slot) != true, held[0] != nil,
        saved.known.mentions(incoming.slot),
        !saved.known.contains(incoming), record.uid == nil
      {
        isTaken = places.count < Self.maxNumbered
        if isTaken {
          book[keyPath: map.path].addNumbered(value, as: key)
        } else {
          unused.append("\(key.excerpt) \(JSON(value).excerpt.text)")
        }
      } else {
        isTaken = false
      }
      note(incoming, supplied: isTaken ? incoming : nil)
    }
  }

  /// The ids and the ISBN of a second record must find the book too.
  private mutating func reconcileNumbers() {
    for (source, id) in given.importIDs.sorted(by: <) { book.importIDs.addNumbered(id, as: source) }
    guard base == nil, !onlyFills, record.uid == nil, let isbn = given.isbn, book.isbn != nil,
      isbn != book.isbn, !saved.known.contains(ValueHash(.init("isbn"), text: isbn.digits))
    else { return }
    book.identifiers.addNumbered(isbn.digits, as: Identifier.isbn)
  }

  private mutating func reconcileTags() {
    guard !record.tags.isEmpty else { return }
    let incoming = record.tags.map(ValueHash.init(tag:))
    let present = Set(book.tags.map(ValueHash.init(tag:)))
    for (hash, tag) in zip(incoming, given.tags)
    where !roundTrip.contains(hash) || present.contains(hash) {
      // One that a file gave before, and the book lacks, was taken off by the user.
      let isWanted = preference == .file || !saved.known.contains(hash)
      let isMissing = isWanted && !present.contains(ValueHash(tag: tag))
      let isAdded = isMissing && !(onlyFills && !present.isEmpty)
      if isAdded {
        newTags.append(tag)
      } else if isMissing {
        unused.append("tag \(JSON(tag).excerpt.text)")
      }
      values[hash] = isAdded || values[hash] == true
    }
    guard let base, !saved.editedFields.contains("tags") else { return }
    let dropped = present.subtracting(incoming).subtracting(given.tags.map(ValueHash.init(tag:)))
      .filter { base.supplied($0) && saved.known.count(of: $0) == 1 }
    // Our own export spells some tags differently, and has dropped none.
    guard dropped.count < present.count + newTags.count, !roundTrip.isSuperset(of: incoming) else {
      return
    }
    book.tags.removeAll { dropped.contains(ValueHash(tag: $0)) }
    for hash in dropped { values[hash] = nil }
  }

  private mutating func reconcileReadings() {
    let incoming = record.readings.map(ValueHash.init)
    if !(onlyFills && !book.readings.isEmpty) {
      newReadings = zip(incoming, record.readings).filter { hash, _ in
        !roundTrip.contains(hash) && (preference == .file || !saved.known.contains(hash))
      }.map { $1 }
    }
    let added = Set(newReadings.map(ValueHash.init))
    for hash in incoming { values[hash] = added.contains(hash) || values[hash] == true }
    // A date that the file has moved a little is a correction. One far later is a rereading.
    guard let base, newReadings.count == 1, let new = newReadings.first, !hasNewReadCount else {
      return
    }
    book.readings.removeAll { old in
      let hash = ValueHash(old)
      guard base.supplied(hash), !incoming.contains(hash), old.isCorrected(by: new) else {
        return false
      }
      values[hash] = nil
      return true
    }
  }

  private var hasNewReadCount: Bool {
    record.extra["Read Count"].map {
      differsFromBase(ValueHash(.init("extra", "Read Count"), text: $0))
    }
      ?? false
  }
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
