/// Rows that fit a terminal: long cells are cut, and then the least needed columns left out.
package struct Table {
  package struct Column {
    let heading: String
    let alignsRight: Bool
    /// The width that the column may be cut to. Nil for a column that is shown whole or not at all.
    let minWidth: Int?
    /// Columns of the highest rank are left out first. A column of rank 0 always stays.
    let rank: Int

    package init(
      _ heading: String, alignsRight: Bool = false, minWidth: Int? = nil, rank: Int = 0
    ) {
      self.heading = heading
      self.alignsRight = alignsRight
      self.minWidth = minWidth
      self.rank = rank
    }
  }

  private struct Placed {
    let index: Int
    let column: Column
    var width: Int

    var minWidth: Int { min(width, column.minWidth ?? width) }
  }

  private static let gap: Text = "  "

  private let columns: [Column]
  private let rows: [[Text]]

  /// A table whose headings are all empty has no line for them.
  package init(_ columns: [Column], rows: [[Text]]) {
    self.columns = columns
    self.rows = rows
  }

  package func lines(width: Int) -> [Text] {
    guard !rows.isEmpty else { return [] }
    let placed = place(in: width)
    let headings = columns.map { Text($0.heading.uppercased(), .dim) }
    return ((headings.allSatisfy(\.isEmpty) ? [] : [headings]) + rows).map { row in
      placed.map {
        row.cell($0.index).truncated(to: $0.width)
          .padded(to: $0.width, alignsRight: $0.column.alignsRight)
      }
      .joined(by: Self.gap).truncated(to: width)
    }
  }

  private func place(in width: Int) -> [Placed] {
    var placed = columns.enumerated().compactMap { index, column -> Placed? in
      guard let widest = rows.map({ $0.cell(index).width }).max(), widest > 0 else { return nil }
      return Placed(
        index: index, column: column, width: min(width, max(widest, column.heading.count)))
    }
    func total(_ size: (Placed) -> Int) -> Int {
      placed.map(size).reduce(0, +) + Self.gap.width * (placed.count - 1)
    }
    while total(\.minWidth) > width, let rank = placed.map(\.column.rank).max(), rank > 0,
      let last = placed.lastIndex(where: { $0.column.rank == rank })
    {
      placed.remove(at: last)
    }
    // The columns shrink in proportion to their least widths, so a title keeps more than a tag.
    func slack(_ index: Int) -> Double {
      Double(placed[index].width) / Double(max(1, placed[index].column.minWidth ?? 1))
    }
    while total(\.width) > width,
      let roomiest = placed.indices
        .filter({ placed[$0].column.minWidth != nil && placed[$0].width > 1 })
        .max(by: { slack($0) < slack($1) })
    {
      placed[roomiest].width -= 1
    }
    return placed
  }
}

extension [Text] {
  fileprivate func cell(_ index: Int) -> Text { indices.contains(index) ? self[index] : "" }
}
