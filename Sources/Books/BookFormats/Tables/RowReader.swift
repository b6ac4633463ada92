import Basics
import BookModel

/// A layout matched to one header, once, so that reading a row looks up no names.
struct RowReader {
  private struct Place {
    let index: Int
    let name: String
  }

  private struct Slot {
    let column: Column
    let place: Place
    /// Further places with another of the column's names, used where `place` has no value.
    var fallbacks: [Place] = []
  }

  let layout: TableLayout
  /// How many of the columns have a known meaning.
  let recognized: Int
  var conventions: Conventions
  private let slots: [Slot]

  init(_ layout: TableLayout, header: [String], conventions: Conventions) {
    self.layout = layout
    self.conventions = conventions
    self.conventions.statedNameOrder = layout.nameOrder
    var keywords: [String?] = header.map(\.keyword)
    var slots = [Slot]()
    var names = Set<String>()
    func claim(_ index: Int, as name: String) -> Place {
      keywords[index] = nil
      return Place(index: index, name: names.insert(name).inserted ? name : "\(name) \(index + 1)")
    }
    func find(_ column: Column, among spellings: [String?]) -> (name: String, index: Int)? {
      for name in column.names {
        let keyword = name.keyword
        let index = header.indices.first { spellings[$0] == keyword && keywords[$0] != nil }
        if let index { return (name, index) }
      }
      return nil
    }
    // A bracketed remark is ignored, as in "Rating (1-5)". A remark with a 1 and a 0 may name a
    // scale of 10 or 100, so that column is not taken for a known one.
    let unremarked = header.map { name in
      name.trimmed.bracketedEnding.flatMap {
        $0.inside.has("0") && $0.inside.has("1") ? nil : $0.before.keyword
      }
    }
    let ownColumns = layout.signatures == [[]] ? [] : layout.columns
    for (position, column) in (ownColumns + TableLayout.spreadsheet.columns).enumerated() {
      guard let (name, index) = find(column, among: keywords) ?? find(column, among: unremarked)
      else { continue }
      let place = claim(index, as: position < ownColumns.count ? name : header[index].trimmed)
      slots.append(Slot(column: column, place: place))
    }
    recognized = slots.count
    for position in slots.indices {
      while let (_, index) = find(slots[position].column, among: keywords) {
        slots[position].fallbacks.append(claim(index, as: header[index].trimmed))
      }
    }
    for index in header.indices where keywords[index] != nil {
      let place = claim(index, as: header[index].nonBlank ?? "Column \(index + 1)")
      slots.append(Slot(column: .kept, place: place))
    }
    self.slots = slots
  }

  func has(_ kind: Column.Kind) -> Bool { slots.contains { $0.column.kind == kind } }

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
      case .rating: conventions.observe(rating: text)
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
      let first = cell(at: slot.place, in: cells)
      if !slot.fallbacks.isEmpty {
        let others = slot.fallbacks.compactMap { cell(at: $0, in: cells) }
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
    return record
  }

  private func cell(at place: Place, in cells: [String]) -> Cell? {
    text(at: place.index, in: cells).map {
      Cell(name: place.name, text: $0, conventions: conventions)
    }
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
