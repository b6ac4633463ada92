import Basics
import BookModel

/// One value of a record. Its text is trimmed and not empty.
struct Cell {
  /// The name of its column.
  let name: String
  let text: String
  let conventions: Conventions
}

extension ImportRecord {
  /// As much of the date as is certain. `part` is where in the cell it is, if not all of it.
  mutating func date(in cell: Cell, part: String? = nil) -> PartialDate? {
    let text = part ?? cell.text
    guard let written = WrittenDate(text, thisYear: cell.conventions.thisYear) else {
      keep(cell, isNot: "a date")
      return nil
    }
    if let date = written.date(in: cell.conventions.dateOrder) { return date }
    keep(
      cell,
      because: "\"\(text.excerpt)\" is ambiguous, as the file does not show whether the day or the "
        + "month comes first. Import it with dateOrder to say which.")
    return written.date(in: .dayFirst).flatMap { PartialDate(year: $0.year) }
  }

  /// Unix seconds from 1900 to 2199.
  private static let plausibleTimes = -2_208_988_800..<7_258_118_400

  /// Programs write the first or last time that they can hold, or Unix time 0, for none.
  mutating func plausibleInstant(in cell: Cell) -> Instant? {
    guard let instant = instant(in: cell) else { return nil }
    if Self.plausibleTimes.contains(instant.unixSeconds), instant != .epoch { return instant }
    keep(cell, isNot: "a plausible time")
    return nil
  }

  /// A time with no zone is in UTC, and a day with no time is its midnight.
  mutating func instant(in cell: Cell) -> Instant? {
    if cell.text.has(":"), let instant = Instant(iso8601: cell.text) { return instant }
    guard let date = date(in: cell) else { return nil }
    if date.day == nil { keep(cell) }
    return date.calendarDay?.start.adding(seconds: WrittenDate.secondOfDay(in: cell.text))
  }

  mutating func readISBN(in cell: Cell) {
    guard !Vocabulary.isPlaceholder(cell.text) else { return }
    switch WrittenISBN(cell.text) {
    case .valid(let isbn): set(\.isbn, to: isbn, from: cell)
    case .invalid(let reason): keep(cell, because: reason)
    case .rounded:
      misfits[cell.name] = cell.text
      warnings.append("\(cell.name.excerpt): \(Self.roundedISBN(cell.text))")
    }
  }

  static func roundedISBN(_ text: String) -> String {
    "A spreadsheet has rounded the ISBN to \(text.excerpt), so its digits are lost. "
      + "Format that column as text."
  }

  /// Fills in one end of the only reading that a pair of columns can describe.
  mutating func readReading(_ end: WritableKeyPath<Book.Reading, PartialDate?>, in cell: Cell) {
    guard let date = date(in: cell), !book.readings.contains(where: { $0[keyPath: end] == date })
    else { return }
    if book.readings.last.map({ $0[keyPath: end] != nil }) ?? true {
      book.readings.append(Book.Reading(started: nil, finished: nil))
    }
    book.readings[book.readings.count - 1][keyPath: end] = date
    if end == \.started { startCells[date] = cell }
  }

  /// A reading cannot finish before it starts. The finish is the date that people care to get right.
  mutating func dropLateStarts() {
    guard book.readings.contains(where: \.isBackwards) else { return }
    var explained = Set<String>()
    for (index, reading) in book.readings.enumerated() where reading.isBackwards {
      guard let started = reading.started, let finished = reading.finished else { continue }
      book.readings[index].started = nil
      guard let cell = startCells[started], explained.insert(cell.name).inserted else { continue }
      keep(
        cell,
        because: "a reading cannot start (\(started.iso8601)) after it finishes "
          + "(\(finished.iso8601)), so its start is not used.")
    }
  }

  /// A list of `start-finish` ranges and lone finishing dates, in any order.
  mutating func readReadings(in cell: Cell) {
    func isDate(_ text: String) -> Bool {
      WrittenDate(text, thisYear: cell.conventions.thisYear) != nil
    }
    func ends(of item: String) -> (start: String, finish: String) {
      let bytes = Array(item.utf8)
      guard bytes.count <= 130 else { return ("", item) }
      let dashes = bytes.indices.filter { bytes[$0] == UInt8(ascii: "-") }
      if isDate(item), dashes.last != bytes.count - 1 { return ("", item) }
      let splits = dashes.map {
        (String(utf8: bytes[..<$0]).trimmed, String(utf8: bytes[($0 + 1)...]).trimmed)
      }
      return splits.first { isDate($0) && ($1.isEmpty || isDate($1)) } ?? ("", item)
    }
    var readings: [Book.Reading] = []
    for item in isDate(cell.text) ? [cell.text] : cell.text.pieces(between: ",;") {
      let (start, finish) = ends(of: item)
      let warningsBefore = warnings.count
      let started = start.isEmpty ? nil : date(in: cell, part: start)
      let finished = finish.isEmpty ? nil : date(in: cell, part: finish)
      if let started { startCells[started] = cell }
      if started != nil || finished != nil {
        readings.append(Book.Reading(started: started, finished: finished))
      } else if warnings.count > warningsBefore {
        break
      }
    }
    func day(_ reading: Book.Reading) -> String {
      (reading.finished ?? reading.started)?.iso8601 ?? ""
    }
    book.readings = readings.sorted { day($0) < day($1) }.merging(book.readings)
  }
}
