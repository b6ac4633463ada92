/// A sheet's merged cells, applied to its rows as they come in order.
struct MergedCells {
  struct Area {
    let row, column, lastRow, lastColumn: Int
  }

  private var byFirstRow: [Int: [Area]] = [:]
  /// By column, the text that reaches down from an earlier row.
  private var spanning: [Int: (text: String, lastRow: Int)] = [:]

  mutating func add(_ area: Area) { byFirstRow[area.row, default: []].append(area) }

  /// Nil for a row that has nothing of its own.
  mutating func applying(to given: SheetRow) -> SheetRow? {
    let areas = byFirstRow.removeValue(forKey: given.number) ?? []
    guard !given.cells.isEmpty || given.valuelessFormulas > 0 else { return nil }
    var row = given
    for (column, span) in spanning {
      if span.lastRow < row.number {
        spanning[column] = nil
      } else {
        row.set(span.text, at: column)
      }
    }
    for area in areas where row.cells.indices.contains(area.column) {
      if area.lastRow > area.row { spanning[area.column] = (row.cells[area.column], area.lastRow) }
      guard area.lastColumn > area.column, !row.cells[area.column].isEmpty else { continue }
      row.isBanner = row.cells.count { !$0.isEmpty } == 1
    }
    return row
  }
}
