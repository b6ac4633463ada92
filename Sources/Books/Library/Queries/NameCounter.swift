import Basics

/// Counts the names in a column of many books. It goes by a 64-bit hash of their bytes, since making and
/// hashing a `String` for each takes longer than reading the rows.
struct NameCounter {
  private struct Tally {
    let name: String
    var count = 0
    var lastBook = 0
  }

  /// What joins the names of one book.
  private static let separator: UInt8 = 0x1F

  /// The names that count as another.
  var spellings: [String: String] = [:]
  private var tallies: [Tally] = []
  /// By the hash of a name, its place in `tallies`.
  private var places: [Int: Int] = [:]
  private var book = 0

  /// A book counts once for a name, in however many spellings it has that.
  mutating func add(_ count: Int, toEachOf names: UnsafeBufferPointer<UInt8>) {
    book += 1
    var start = 0
    while start < names.count {
      let end = names[start...].firstIndex(of: Self.separator) ?? names.count
      let place = place(of: UnsafeBufferPointer(rebasing: names[start..<end]))
      if exchange(&tallies[place].lastBook, with: book) != book { tallies[place].count += count }
      start = end + 1
    }
  }

  /// The most counted first, and equal ones in the order of their names.
  func highest(_ limit: Int) -> [(name: String, books: Int)] {
    let lowest = tallies.map(\.count).sorted(by: >).prefix(limit).last ?? .max
    return tallies.filter { $0.count >= lowest }
      .sorted { ($1.count, $0.name) < ($0.count, $1.name) }.prefix(limit).map {
        ($0.name, $0.count)
      }
  }

  private mutating func place(of name: UnsafeBufferPointer<UInt8>) -> Int {
    var hash = StableHash()
    hash.add(bytes: name)
    if let place = places[hash.value] { return place }
    let text = String(decoding: name, as: UTF8.self)
    let place: Int
    if !spellings.isEmpty, let first = spellings.removeValue(forKey: text) {
      place = first.withBytes { self.place(of: $0) }
    } else {
      place = tallies.count
      tallies.append(Tally(name: text))
    }
    places[hash.value] = place
    return place
  }
}
