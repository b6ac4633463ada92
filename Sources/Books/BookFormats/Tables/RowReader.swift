import Basics
import BookModel

/// A layout matched to one header, once, so that reading a row looks up no names.
struct RowReader {
  private static let authorFields: Set<String?> = [
    "authors", "invertedAuthors", "firstName", "lastName",
  ]

  let layout: TableLayout
  /// How many of the columns have a known meaning.
  let recognized: Int
  let hasAuthors: Bool
  var conventions: Conventions
  private let header: [String]
  private let slots: [ColumnSlot]
  /// By the index of each column of ratings.
  private var scales: [Int: RatingScale] = [:]
  /// Nobody needs telling that these have no field.
  private let programsOwnNames: Set<String>

  /// `sample` has the first rows, and `chosen` the fields that the user gave, by column.
  init(
    _ layout: TableLayout, header: [String], conventions: Conventions, sample: [[String]] = [],
    chosen: [Int: String?] = [:]
  ) {
    self.layout = layout
    self.header = header
    self.conventions = conventions
    self.conventions.statedNameOrder = layout.nameOrder
    let finder = SlotFinder(layout, header: header, sample: sample, chosen: chosen)
    slots = finder.slots
    recognized = finder.recognized
    hasAuthors =
      !layout.isSpreadsheet || slots.contains { Self.authorFields.contains($0.column.field) }
    programsOwnNames = Set(slots.filter(\.isProgramsOwn).map(\.place.name))
    for slot in slots where slot.column.kind == .rating && !layout.isOwnExport {
      for place in [slot.place] + slot.fallbacks {
        scales[place.index] = RatingScale(header: header[place.index])
      }
    }
  }

  var namesBooks: Bool { slots.contains { $0.column.kind == .title || $0.column.kind == .isbn } }

  /// Whether a column that is not known may be the author's.
  var lacksAuthors: Bool {
    !hasAuthors && slots.contains { $0.column.kind == .title }
      && slots.contains { $0.column.field == nil }
  }

  var columns: [FileSummary.Column] {
    header.enumerated().map { index, name in
      let slot = slots.first {
        $0.place.index == index || $0.fallbacks.contains { $0.index == index }
      }
      return .init(number: index + 1, name: name.trimmed.excerpt, field: slot?.column.field)
    }
  }

  var inferredScales: [(column: String, best: Double)] {
    scales.sorted { $0.key < $1.key }.filter(\.value.isInferred).map {
      (header[$0.key].trimmed, $0.value.best)
    }
  }

  /// A header that is merged over two rows has its first cells again in the second.
  func repeatsHeader(_ cells: [String]) -> Bool {
    let known = slots.prefix(min(2, recognized))
    return cells == header
      || known.count == 2
        && known.allSatisfy {
          !header[$0.place.index].isEmpty
            && cells.dropFirst($0.place.index).first == header[$0.place.index]
        }
  }

  mutating func survey(_ cells: [String]) throws -> RecordPreview {
    var preview = RecordPreview()
    var hasTitle = false
    for slot in slots where slot.column.kind != .other && slot.column.kind != .isbn {
      let text =
        text(at: slot.place.index, in: cells)
        ?? slot.fallbacks.lazy.compactMap { [self] in self.text(at: $0.index, in: cells) }.first
      guard let text else { continue }
      switch slot.column.kind {
      case .title: hasTitle = text.nonBlank != nil
      case .date: conventions.observe(date: text)
      case .rating:
        for place in [slot.place] + slot.fallbacks {
          if let mark = self.text(at: place.index, in: cells) { scales[place.index]?.observe(mark) }
        }
      case .people: conventions.observe(names: text)
      case .citationKey: preview.citationKey = text
      case .isbn, .other: break
      }
    }
    if !hasTitle { preview.loneISBN = try record(from: cells).loneISBN }
    return preview
  }

  func record(from cells: [String]) throws -> ImportRecord {
    var record = ImportRecord()
    for slot in slots {
      let first = cell(at: slot.place, of: slot, in: cells)
      if !slot.fallbacks.isEmpty {
        let others = slot.fallbacks.compactMap { cell(at: $0, of: slot, in: cells) }
        try record.read(first, orElse: others, as: slot.column)
      } else if let first {
        try slot.column.read(&record, first)
      }
    }
    record.readAuthorCells()
    record.predatesEditions = layout.isOwnExport && !slots.contains { $0.column.names == ["files"] }
    if !layout.isOwnExport { record.dropLateStarts() }
    try layout.finish(&record)
    if !layout.isOwnExport { record.book.followStatus(since: Book()) }
    record.unusedColumns.removeAll(where: programsOwnNames.contains)
    return record
  }

  private func cell(at place: ColumnSlot.Place, of slot: ColumnSlot, in cells: [String]) -> Cell? {
    guard let text = text(at: place.index, in: cells) else { return nil }
    var conventions = conventions
    if slot.column.kind == .rating { conventions.bestRating = scales[place.index]?.best ?? 5 }
    return Cell(name: place.name, text: text, conventions: conventions)
  }

  private func text(at index: Int, in cells: [String]) -> String? {
    guard index < cells.count, !cells[index].isEmpty else { return nil }
    // Fixed-width exports pad with NULs.
    let cell = cells[index].utf8.last == 0 ? cells[index].cleaned : cells[index]
    let text = FormulaGuard.text(in: cell.trimmed).trimmed
    return text.isEmpty ? nil : text
  }
}

extension ImportRecord {
  /// Of several cells for one field, the first that gives a value is used and the rest are kept.
  fileprivate mutating func read(_ first: Cell?, orElse others: [Cell], as column: Column) throws {
    let others = others.filter { !Vocabulary.isPlaceholder($0.text) }
    var hasValue = false
    if let first, others.isEmpty || !Vocabulary.isPlaceholder(first.text) {
      guard !others.isEmpty else { return try column.read(&self, first) }
      let before = self
      try column.read(&self, first)
      hasValue = hasOtherValues(than: before)
    }
    for cell in others {
      if !hasValue {
        let before = self
        try column.read(&self, cell)
        hasValue = hasOtherValues(than: before)
        if hasValue { continue }
        // The column may only share its name with the field, as a tick under "Finished" does. So no
        // warning.
        self = before
      }
      keep(cell)
    }
  }

  private func hasOtherValues(than old: ImportRecord) -> Bool {
    var book = book
    for key in book.extra.keys where !Column.sharedExtraKeys.contains(key) {
      book.extra[key] = old.book.extra[key]
    }
    return book != old.book || notes.count != old.notes.count
      || authorCells.count != old.authorCells.count || statedFields != old.statedFields
  }
}
