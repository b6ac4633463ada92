import Basics
import Database
import JSON

/// A set of row ids that costs nothing to build, since indexes give their ids in order.
package struct SortedIDs: Equatable {
  package let all: [Int]

  func contains(_ id: Int) -> Bool {
    var low = 0
    var high = all.count
    while low < high {
      let middle = (low + high) / 2
      if all[middle] < id { low = middle + 1 } else { high = middle }
    }
    return low < all.count && all[low] == id
  }

  package func intersection(_ other: SortedIDs) -> SortedIDs { keeping(in: other, true) }
  package func subtracting(_ other: SortedIDs) -> SortedIDs { keeping(in: other, false) }

  func union(_ other: SortedIDs) -> SortedIDs {
    guard case let more = other.subtracting(self).all, !more.isEmpty else { return self }
    // Swift's sort merges two runs in one pass.
    return SortedIDs(all: (all + more).sorted())
  }

  private func keeping(in other: SortedIDs, _ isInOther: Bool) -> SortedIDs {
    guard !other.all.isEmpty else { return isInOther ? other : self }
    let others = other.all
    let count = other.all.count
    let kept = [Int](unsafeUninitializedCapacity: all.count) { kept, keptCount in
      var place = 0
      for id in all {
        while place < count, others[place] < id { place += 1 }
        guard (place < count && others[place] == id) == isInOther else { continue }
        kept[keptCount] = id
        keptCount += 1
      }
    }
    return SortedIDs(all: kept)
  }

  /// As a table of one column, `value`.
  var table: SQL { "json_each(\(JSON.array(all.map(JSON.integer)).text))" }

  /// One page of the ids in `order`.
  ///
  /// There are two ways to get it. Sorting reads the row of each id, which is slow for the matches
  /// of a common word. Walking the index finds a page of such matches almost at once. So the walk
  /// is tried when it looks cheaper, and given up when it has cost as much as sorting would.
  func page(in order: RowOrder, tableSize size: Int, window: Window, db: Connection) throws -> [Int]
  {
    guard window.offset < all.count, window.limit > 0 else { return [] }
    let needed = window.offset + min(window.limit, all.count - window.offset)
    // Reading a row takes about as long as 12 steps along the index.
    var stepsLeft = all.count * 12
    if order.hasIndex, Double(needed) / Double(all.count) * Double(size) <= Double(stepsLeft) {
      var found: [Int] = []
      try db.scan("SELECT id FROM \(order.source) \(order.clause)") { row in
        if case let id = row.int(0), contains(id) { found.append(id) }
        stepsLeft -= 1
        return found.count < needed && stepsLeft > 0
      }
      if found.count == needed { return Array(found[window.offset...]) }
    }
    return try db.ints(
      """
      SELECT \(order.table).id FROM \(table) CROSS JOIN \(order.source) ON \(order.table).id = value
      \(order.clause) \(window.sql)
      """)
  }
}

extension SortedIDs {
  package init(_ selection: SQL, in db: Connection) throws {
    all = try db.distinctInts(selection)
  }

  init(_ ids: [Int], existingIn table: SQL, in db: Connection) throws {
    try self.init(
      "SELECT value FROM \(SortedIDs(all: ids).table) WHERE value IN (SELECT id FROM \(table))",
      in: db)
  }
}
