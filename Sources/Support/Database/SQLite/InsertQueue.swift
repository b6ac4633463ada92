import Basics
import Dispatch
import Synchronization

/// Runs a connection's inserts in batches on a second thread, while the first makes the next batches. A batch
/// goes table by table, which keeps the processor's caches warm.
///
/// The connection belongs to the second thread from the start of a batch until `drain`.
final class InsertQueue: @unchecked Sendable {
  private static let batchBytes = 256 << 10
  /// Rows for the search index come in bursts, through which the first thread can then keep working.
  private static let maxBatches = 6

  private let db: Connection
  private let worker = DispatchQueue(label: "almanac.inserts")
  private let room = DispatchSemaphore(value: maxBatches)
  private var tables: [PackedRows] = []
  private var bytes = 0
  private var isDrained = true
  /// It is thrown again and again, since the rows of its batch are missing.
  private let failure = Mutex<(any Error)?>(nil)

  init(_ db: Connection) { self.db = db }

  /// The rows of a parent table go before all others, whose foreign keys may name them.
  func add(_ sql: SQL, isParent: Bool) throws {
    isDrained = false
    bytes += tables[place(of: sql, isParent: isParent)].append(sql.values)
    guard bytes >= Self.batchBytes else { return }
    room.wait()
    worker.async { [self, batch = takeBatch()] in
      run(batch)
      room.signal()
    }
    try checkFailure()
  }

  /// Returns once every row is in its table.
  func drain() throws {
    guard !isDrained else { return }
    worker.sync { run(takeBatch()) }
    try checkFailure()
    isDrained = true
  }

  /// Returns once the connection is free. Batches that have not been started are dropped.
  func abandon() {
    failure.withLock { $0 = Failure.cancelled }
    worker.sync {}
  }

  private func place(of sql: SQL, isParent: Bool) -> Int {
    let length = sql.text.utf8.count
    let known = tables.indices.first {
      tables[$0].statement.utf8.count == length && tables[$0].statement == sql.text
    }
    if let known { return known }
    let place = isParent ? 0 : tables.count
    tables.insert(PackedRows(like: sql), at: place)
    return place
  }

  private func takeBatch() -> [PackedRows] {
    bytes = 0
    return exchange(&tables, with: [])
  }

  private func checkFailure() throws {
    if let error = failure.withLock({ $0 }) { throw error }
  }

  private func run(_ batch: [PackedRows]) {
    do {
      try checkFailure()
      for rows in batch { try db.run(rows) }
    } catch { failure.withLock { $0 = error } }
  }
}
