import Basics

/// Counts the names in a column of many books. It goes by a 64-bit hash of their bytes, since making and
/// hashing a `String` for each takes longer than reading the rows.
struct NameCounter {
  private struct Tally {
    let name: String
    var count = 0
    var lastBook = 0

    mutating func add(_ more: Int, for book: Int) {
      if exchange(&lastBook, with: book) != book { count += more }
    }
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
    names.forEachRange(between: Self.separator) { range in
      let place = place(of: UnsafeBufferPointer(rebasing: names[range]))
      tallies[place].add(count, for: book)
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
