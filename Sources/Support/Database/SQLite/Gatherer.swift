import CSQLite

/// The SQL aggregate `gather(n)`, which collects integers without SQLite returning for each row.
final class Gatherer {
  /// Behind a pointer, so that the callback pays for no reference counting or access checks.
  fileprivate let values = UnsafeMutablePointer<[Int]>.allocate(capacity: 1)

  init() { values.initialize(to: []) }

  deinit { values.deinitialize(count: 1).deallocate() }

  /// The connection must not outlive this object.
  func register(with handle: OpaquePointer) {
    sqlite3_create_function_v2(
      handle, "gather", 1, SQLITE_UTF8 | SQLITE_DIRECTONLY, values, nil,
      { context, _, arguments in
        let value = Int(sqlite3_value_int64(arguments?.pointee))
        sqlite3_user_data(context)?.assumingMemoryBound(to: [Int].self).pointee.append(value)
      }, { _ in }, nil)
  }
}

extension Connection {
  /// Each value of a one-column `selection` once, in ascending order. For the many hits of a
  /// common word, stepping through rows costs about as much as finding them.
  package func distinctInts(_ selection: SQL) throws -> [Int] {
    gatherer.values.pointee = []
    try run("WITH selection (value) AS (\(selection)) SELECT gather(value) FROM selection")
    var values = exchange(&gatherer.values.pointee, with: [])
    // An index gives most selections in order already.
    guard zip(values, values.dropFirst()).contains(where: { $0 >= $1 }) else { return values }
    values.sort()
    var previous: Int?
    return values.filter { exchange(&previous, with: $0) != $0 }
  }
}
