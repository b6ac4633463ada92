import Basics
import BookModel

/// How a table's text is parted into cells, and which of its rows names the columns.
struct TableHeader {
  /// A tab comes first so that a file of one column is not split at its commas.
  private static let separators: [UInt8] = [.tab, .comma, .semicolon, UInt8(ascii: "|")]
  private static let maxRowsAbove = 50
  private static let sampleSize = 200

  private static let bookKeywords = Set(
    TableLayout.all.flatMap(\.columns).filter { $0.kind == .title || $0.kind == .isbn }.flatMap(
      \.keywords))

  let separator: UInt8
  /// The rows before the first book's. Zero for a table with no header.
  let rowCount: Int
  let names: [String]
  let reader: RowReader

  /// The header is whichever early row, under whichever separator, names the most known columns.
  /// Nil if no column gives a title or an ISBN.
  static func find(
    in file: TextFile, format: ImportFormat?, map: ColumnMap, conventions: Conventions
  ) throws -> TableHeader? {
    let named = Set(map.entries.keys.filter { Int($0) == nil }.map(\.keyword))
    func header(
      _ names: [String], _ separator: UInt8, rowCount: Int, in rows: [[String]], map: ColumnMap
    ) -> TableHeader {
      let reader = RowReader(
        .fitting(names, format: format), header: names, conventions: conventions,
        sample: Array(rows.dropFirst(rowCount).prefix(sampleSize)), chosen: map.places(in: names))
      return TableHeader(separator: separator, rowCount: rowCount, names: names, reader: reader)
    }
    let readings = try readings(of: file)
    var best: TableHeader?
    for (separator, rows) in readings {
      for (number, row) in rows.prefix(maxRowsAbove + 1).enumerated()
      where row.contains(where: { namesABook($0) || !named.isEmpty && named.contains($0.keyword) })
      {
        let found = header(row, separator, rowCount: number + 1, in: rows, map: map)
        // Numbers fit any row, so the row must be a header by its own words.
        let isHeader =
          !map.hasOnlyNumbers || number == 0
          || header(row, separator, rowCount: number + 1, in: rows, map: ColumnMap()).reader
            .recognized > 1
        let toBeat = best.map { ($0.reader.recognized, $0.names.count) } ?? (0, 0)
        if isHeader, found.reader.namesBooks, (found.reader.recognized, row.count) > toBeat {
          best = found
        }
      }
    }
    guard best == nil, map.hasOnlyNumbers,
      let (separator, rows, first) = likeliestStart(among: readings)
    else { return best }
    let isHeader =
      header(rows[first], separator, rowCount: first + 1, in: rows, map: ColumnMap()).reader
      .recognized > 0
      || rows[first].indices.contains { column in
        func hasDigit(_ row: [String]) -> Bool {
          row.dropFirst(column).first?.utf8.contains(where: \.isDigit) == true
        }
        let below = rows.dropFirst(first + 1).prefix(20)
        return !rows[first][column].isEmpty && !hasDigit(rows[first]) && !below.isEmpty
          && below.allSatisfy(hasDigit)
          && !["title", "authors", nil].contains(map.entries[String(column + 1)] ?? nil)
      }
    let blank = [String](repeating: "", count: rows.map(\.count).max() ?? 0)
    let found = header(
      isHeader ? rows[first] : blank, separator, rowCount: isHeader ? first + 1 : 0, in: rows,
      map: map)
    return found.reader.namesBooks ? found : nil
  }

  /// The cells that are likeliest to be the header of a table in which none is known.
  static func firstRow(of file: TextFile) throws -> [String] {
    likeliestStart(among: try readings(of: file)).map { $0.rows[$0.first] } ?? []
  }

  private typealias Reading = (separator: UInt8, rows: [[String]])

  /// The first rows under each separator. A faulty one has no cells.
  private static func readings(of file: TextFile) throws -> [Reading] {
    let head = try file.head()
    return try separators.map { separator in
      var (reader, rows) = (CSVReader(head, separator: separator), [[String]]())
      while rows.count <= maxRowsAbove + sampleSize, let row = try reader.next() {
        rows.append(row.fault == nil && !row.isBlank ? row.cells : [])
      }
      return (separator, rows)
    }
  }

  /// The separator that gives most rows the most cells, and the first row that fills half of them.
  private static func likeliestStart(among readings: [Reading]) -> (
    separator: UInt8, rows: [[String]], first: Int
  )? {
    func width(_ reading: Reading) -> Int {
      let widths = reading.rows.map(\.count).filter { $0 > 0 }.sorted()
      return widths.dropFirst(widths.count / 2).first ?? 0
    }
    guard let best = readings.max(by: { width($0) < width($1) }), case let wanted = width(best),
      let first = best.rows.firstIndex(where: { $0.count { !$0.isEmpty } * 2 > wanted })
        ?? best.rows.firstIndex(where: { !$0.isEmpty })
    else { return nil }
    return (best.separator, best.rows, first)
  }

  private static func namesABook(_ cell: String) -> Bool {
    // A quote shows a line of JSON, such as `"isbn": []`.
    cell.utf8.count < 100 && !cell.has("\"")
      && bookKeywords.contains((cell.bracketedEnding?.before ?? cell).keyword)
  }
}
