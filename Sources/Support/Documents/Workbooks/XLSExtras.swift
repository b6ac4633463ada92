/// What FreeXL passes over or misreads in a workbook's records ([MS-XLS] 2.4): the values of formulas, truth
/// values, merged cells, dates before 1900, and dates that show only their month or year.
struct XLSExtras {
  struct Sheet {
    /// By row.
    var cells: [Int: [(column: Int, text: String)]] = [:]
    var merged = MergedCells()
  }

  private enum Record: Int {
    case formula = 0x06, dateSystem = 0x22, password = 0x2F, sheet = 0x85, numbers = 0xBD, style =
      0xE0
    case mergedCells = 0xE5, number = 0x203, truth = 0x205, formulaText = 0x207, shortNumber = 0x27E
    case format = 0x41E
  }

  private(set) var sheets: [String: Sheet] = [:]
  private(set) var isLocked = false
  /// By the offset of its first record.
  private var names: [Int: String] = [:]
  private var name = ""
  private var customFormats: [Int: NumberFormat] = [:]
  private var styles: [NumberFormat] = []
  private var isFrom1904 = false
  /// The formula whose text is the next record.
  private var awaiting: (row: Int, column: Int)?
  /// Before BIFF8 a text was in the file's code page, which only FreeXL reads.
  private let isUnicode: Bool

  init(_ stream: [UInt8]) {
    var rest = stream[...]
    isUnicode = rest.integer(at: 4, size: 2) == 0x600
    while rest.count >= 4, !isLocked {
      name = names[rest.startIndex] ?? name
      let body = rest.dropFirst(4).prefix(rest.integer(at: 2, size: 2))
      if let record = Record(rawValue: rest.integer(at: 0, size: 2)) { read(record, body) }
      rest = rest[body.endIndex...]
    }
  }

  private mutating func read(_ record: Record, _ body: ArraySlice<UInt8>) {
    func word(_ offset: Int) -> Int { body.integer(at: offset, size: 2) }
    func double(_ offset: Int) -> Double {
      Double(bitPattern: UInt64(truncatingIfNeeded: body.integer(at: offset, size: 8)))
    }
    let (row, column) = (word(0), word(2))
    switch record {
    case .password: isLocked = true
    case .dateSystem: isFrom1904 = word(0) == 1
    case .sheet: names[body.integer(at: 0, size: 4)] = text(body.dropFirst(6), countSize: 1)
    case .format:
      customFormats[word(0)] = NumberFormat(
        code: text(body.dropFirst(2), countSize: isUnicode ? 2 : 1))
    case .style: styles.append(customFormats[word(2)] ?? NumberFormat(builtIn: word(2)))
    case .number: set(double(6), style: word(4), row, column)
    case .shortNumber, .numbers:
      for index in 0..<max(0, body.count - 4) / 6 {
        let packed = Int32(truncatingIfNeeded: body.integer(at: 6 + 6 * index, size: 4))
        let value =
          packed & 2 != 0
          ? Double(packed >> 2) : Double(bitPattern: UInt64(UInt32(bitPattern: packed & ~3)) << 32)
        set(packed & 1 != 0 ? value / 100 : value, style: word(4 + 6 * index), row, column + index)
      }
    case .truth: if word(6) < 2 { set(word(6) == 1 ? "TRUE" : "FALSE", row, column) }
    case .formula where word(12) != 0xFFFF:
      set(double(6), style: word(4), row, column, isFormula: true)
    case .formula:
      awaiting = word(6) & 0xFF == 0 ? (row, column) : nil
      if word(6) & 0xFF == 1 { set(word(8) & 1 == 1 ? "TRUE" : "FALSE", row, column) }
    case .formulaText:
      if let (row, column) = awaiting.take() { set(text(body, countSize: 2), row, column) }
    case .mergedCells:
      for start in stride(from: 2, to: body.count - 7, by: 8) {
        sheets[name, default: Sheet()].merged.add(
          .init(
            row: word(start), column: word(start + 4), lastRow: word(start + 2),
            lastColumn: word(start + 6)))
      }
    }
  }

  private mutating func set(
    _ value: Double, style: Int, _ row: Int, _ column: Int, isFormula: Bool = false
  ) {
    let format = styles.indices.contains(style) ? styles[style] : .number
    if isFormula || format != .number {
      set(format.text(of: value, isFrom1904: isFrom1904), row, column)
    }
  }

  private mutating func set(_ text: String, _ row: Int, _ column: Int) {
    sheets[name, default: Sheet()].cells[row, default: []].append((column, text))
  }

  /// A count of characters, a byte that says whether they are UTF-16 or Latin-1, and the characters.
  private func text(_ bytes: ArraySlice<UInt8>, countSize: Int) -> String {
    let size = isUnicode && bytes.integer(at: countSize, size: 1) & 1 == 1 ? 2 : 1
    let characters = bytes.dropFirst(countSize + (isUnicode ? 1 : 0))
    let count = min(bytes.integer(at: 0, size: countSize), characters.count / size)
    return String(
      decoding: (0..<count).map { UInt16(characters.integer(at: $0 * size, size: size)) },
      as: UTF16.self)
  }
}
