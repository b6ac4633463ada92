import Basics
import BookFormats
import BookModel
import JSON
import Library

/// Applies one record to the saved book that it is about.
struct BookUpdate {
  let editor: LibraryEditor
  let saved: ImportedBook
  let format: ImportFormat
  /// What this record said last time.
  let baseline: Baseline?
  let preference: Importer.Preference
  let skipsRemoved: Bool
  /// Whether an earlier row of the file was about the same book.
  let isRepeat: Bool

  /// Whether the file may be our own Goodreads export, which holds less than the book does.
  var mayBeOwnExport: Bool { format == .goodreads && !isRepeat }

  /// Returns the values for the record's next baseline, each with whether the book has it from there.
  func apply(_ record: inout ImportRecord, renamed given: Book, to book: Book) throws -> (
    values: [ValueHash: Bool], hasChanged: Bool
  ) {
    var values = [ValueHash: Bool]()
    var hasChanged = false
    var notes = record.notes
    let written: [Note]
    if format.holdsHighlights {
      for (hash, isTaken) in baseline?.values ?? [] { values[hash] = isTaken }
      written = try HighlightReconciler(editor: editor, saved: saved).save(notes)
    } else {
      (values, hasChanged) = try applyFields(of: &record, renamed: given, to: book)
      if isRepeat, let review = given.review, let first = book.review,
        review.singleSpaced != first.singleSpaced
      {
        notes.append(Note(text: review))
      }
      written = try NoteReconciler(update: self).save(
        notes, ofRecordWithID: !given.importIDs.isEmpty)
    }
    for hash in notes.flatMap(\.valueHashes) where values[hash] == nil { values[hash] = false }
    for hash in written.flatMap(\.valueHashes) { values[hash] = true }
    return (values, hasChanged || !written.isEmpty)
  }

  private func applyFields(of record: inout ImportRecord, renamed given: Book, to book: Book) throws
    -> ([ValueHash: Bool], Bool)
  {
    let roundTrip = Set(
      isRepeat ? [] : try format.roundTrip(of: book, context: editor.library)?.valueHashes ?? [])
    let original = record.book
    let statesFavorite = record.statesFavorite
    let (fields, updated) = try record.avoidingConflicts(of: given) { given in
      let fields = FieldReconciler(
        book, record: original, renamed: given, roundTrip: roundTrip, update: self)
      var new = fields.book
      if preference == .file, statesFavorite { new.favorite = given.favorite }
      // A paper cites the book by the key in this file.
      if format.isBibliography, let key = given.citationKey, key != new.citationKey,
        try editor.library.id(citationKey: key) == nil
      {
        new.identifiers.addNumbered(key, as: Identifier.citationKey)
      }
      if !isRepeat {
        new.tags += fields.newTags
        new.readings = new.readings.merging(fields.newReadings)
      }
      return (fields, new == book ? book : try editor.update(id: book.id) { $0 = new })
    }
    if !fields.unused.isEmpty {
      record.warnings.append(
        "The book keeps its own values, and not its \(fields.unused.joined(separator: ", ")).")
    }
    guard isRepeat else { return (fields.values, updated != book) }
    saved.laterTags += fields.newTags
    saved.laterReadings += fields.newReadings
    return (
      fields.values, updated != book || !fields.newTags.isEmpty || !fields.newReadings.isEmpty
    )
  }
}

extension ImportRecord {
  /// Saves the book without whichever of its unique values another book has.
  mutating func avoidingConflicts<Value>(of book: Book, _ save: (Book) throws -> Value)
    throws -> Value
  {
    var book = book
    while true {
      do { return try save(book) } catch let failure as Failure where failure.kind == .conflict {
        let before = book
        let field = failure.facts["param"].string ?? ""
        switch field {
        case "isbn": book.isbn = nil
        case "citationKey": book.citationKey = nil
        default: book.importIDs = [:]
        }
        guard book != before else { throw failure }
        warnOfConflict(in: field, value: failure.facts["value"], owner: failure.facts["bookId"])
      }
    }
  }

  mutating func warnOfConflict(in field: String, value: JSON, owner: JSON) {
    warnings.append(
      "Its \(field) \(value.text) is not used, as the book with the id \(owner.text) has it.")
  }
}
