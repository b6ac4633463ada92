import Basics
import BookModel

/// One of a layout's columns, at its place in a table. It is a class, since each cell would copy it.
final class ColumnSlot: @unchecked Sendable {
  struct Place {
    let index: Int
    let name: String
  }

  let column: Column
  let place: Place
  /// Whether the program that wrote the file always has this column.
  let isProgramsOwn: Bool
  /// Further places with another of the column's names, used where `place` has no value. They are all
  /// found before a row is read.
  fileprivate(set) var fallbacks: [Place] = []

  fileprivate init(column: Column, place: Place, isProgramsOwn: Bool = false) {
    self.column = column
    self.place = place
    self.isProgramsOwn = isProgramsOwn
  }
}

/// Gives each of a header's columns its meaning: the user's, else the program's, else that of a person's own table.
struct SlotFinder {
  /// Those that several columns may add to.
  private static let repeatable: Set = [
    "tags", "notes", "quotes", "subjects", "isbn", "otherAuthors",
  ]

  private(set) var slots: [ColumnSlot] = []
  /// How many of the columns have a known meaning.
  private(set) var recognized = 0
  private let header: [String]
  private let sample: [[String]]
  /// Nil once a column is claimed.
  private var keywords: [String?]
  private var names = Set<String>()

  init(_ layout: TableLayout, header: [String], sample: [[String]], chosen: [Int: String?]) {
    self.header = header
    self.sample = sample
    keywords = header.map(\.keyword)
    claim(chosen)
    let taken = Set(chosen.values.compactMap(\.self)).subtracting(Self.repeatable)
    // A remark in brackets is ignored, and so is a rating's scale.
    let unremarked = header.map { $0.trimmed.bracketedEnding?.before.keyword }
    let unscaled = header.map { RatingScale.split($0)?.name.keyword }
    let own = layout.isSpreadsheet ? [] : layout.columns
    for (position, column) in (own + TableLayout.spreadsheet.columns).enumerated()
    where column.field.map(taken.contains) != true {
      guard
        let (name, index) = find(column, among: keywords)
          ?? (column.kind == .rating ? find(column, among: unscaled) : nil)
          ?? find(column, among: unremarked)
      else { continue }
      let isOwn = position < own.count
      slots.append(
        ColumnSlot(
          column: column, place: claim(index, as: isOwn ? name : nil), isProgramsOwn: isOwn))
    }
    recognized = slots.count
    for position in slots.indices.dropFirst(chosen.values.count { $0 != nil }) {
      while let (_, index) = find(slots[position].column, among: keywords) {
        slots[position].fallbacks.append(claim(index))
      }
    }
    for index in header.indices where keywords[index] != nil {
      slots.append(ColumnSlot(column: .kept, place: claim(index)))
    }
  }

  private mutating func claim(_ chosen: [Int: String?]) {
    var fields = chosen.sorted { $0.key < $1.key }
    for index in fields.indices.filter({ fields[$0].value == "authors" }).dropFirst() {
      fields[index].value = "otherAuthors"
    }
    for column in TableLayout.spreadsheet.columns.uniqued(by: \.field) {
      for (index, field) in fields where field == column.field {
        slots.append(ColumnSlot(column: column, place: claim(index)))
      }
    }
    for (index, _) in fields { keywords[index] = nil }
  }

  private mutating func claim(_ index: Int, as spelling: String? = nil) -> ColumnSlot.Place {
    keywords[index] = nil
    let name = spelling ?? header[index].nonBlank ?? "Column \(index + 1)"
    return .init(index: index, name: names.insert(name).inserted ? name : "\(name) \(index + 1)")
  }

  private func find(_ column: Column, among spellings: [String?]) -> (name: String, index: Int)? {
    guard spellings.contains(where: { $0 != nil }) else { return nil }
    for (name, keyword) in zip(column.names, column.keywords) {
      let index = header.indices.first { index in
        spellings[index] == keyword && keywords[index] != nil
          && column.condition.map { $0(evidence(at: index)) } ?? true
      }
      if let index { return (name, index) }
    }
    return nil
  }

  private func evidence(at index: Int) -> Column.Evidence {
    let cells = sample.compactMap { $0.dropFirst(index).first?.nonBlank }.filter {
      !Vocabulary.isPlaceholder($0) && $0 != header[index]
    }
    return Column.Evidence(cells: cells, fields: Set(slots.compactMap(\.column.field)))
  }
}
