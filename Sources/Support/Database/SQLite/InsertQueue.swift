import Basics
import Dispatch

/// Runs a connection's inserts in batches on a second thread, while the first makes the next batch. A batch
/// goes table by table, which keeps the processor's caches warm.
///
/// The connection belongs to the second thread from the start of a batch until `drain`.
final class InsertQueue: @unchecked Sendable {
  private struct Table {
    let text: String
    let width: Int
    var values: [ColumnValue]
  }

  private static let batchBytes = 512 << 10

  private let db: Connection
  private let worker = DispatchQueue(label: "almanac.inserts")
  private var tables: [Table] = []
  private var bytes = 0
  /// The batch that was started last. The thread that made its values also frees them.
  private var running: [Table] = []
  /// It is thrown again and again, since the rows of its batch are missing.
  private var failure: (any Error)?

  init(_ db: Connection) { self.db = db }

  /// The rows of a parent table go before all others, whose foreign keys may name them.
  func add(_ sql: SQL, isParent: Bool) throws {
    bytes += sql.values.count * MemoryLayout<ColumnValue>.stride
    for index in sql.values.indices {
      switch sql.values[index] {
      case .text(let text): bytes += text.utf8.count
      case .blob(let blob): bytes += blob.count
      case .null, .integer, .real: break
      }
    }
    let length = sql.text.utf8.count
    if let place = tables.indices.first(where: {
      tables[$0].text.utf8.count == length && tables[$0].text == sql.text
    }) {
      tables[place].values += sql.values
    } else {
      tables.insert(
        Table(text: sql.text, width: sql.values.count, values: sql.values),
        at: isParent ? 0 : tables.count)
    }
    guard bytes >= Self.batchBytes else { return }
    try wait()
    let finished = exchange(&running, with: takeBatch())
    worker.async { [self] in run(running) }
    withExtendedLifetime(finished) {}
  }

  /// Returns once every row is in its table.
  func drain() throws {
    guard !tables.isEmpty || !running.isEmpty || failure != nil else { return }
    try wait()
    running = []
    run(takeBatch())
    if let failure { throw failure }
  }

  /// Returns once the connection is free. Rows that have not been started are dropped.
  func abandon() { try? wait() }

  private func wait() throws {
    worker.sync {}
    if let failure { throw failure }
  }

  private func takeBatch() -> [Table] {
    bytes = 0
    return exchange(&tables, with: [])
  }

  private func run(_ batch: [Table]) {
    do {
      for table in batch { try db.run(table.text, withEach: table.width, of: table.values) }
    } catch { failure = error }
  }
}
