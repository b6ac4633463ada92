import Basics
import CSQLite
import CSystem

/// One open database, for one thread at a time.
package final class Connection {
  package enum Access {
    case createIfMissing, readWrite, readOnly
    /// Takes no locks, writes no side files, and does not see what is in the log.
    case immutable
  }

  private static let configured = almanac_disable_memory_statistics()
  private static let maxCachedStatements = 200

  private let handle: OpaquePointer
  package let watcher: Watcher
  let gatherer = Gatherer()
  /// Prepared statements that are not running.
  private var idleStatements: [StatementKey: Slot] = [:]

  /// Nil outside `batchingInserts`.
  private var queue: InsertQueue?
  private var hasFilledLargeCache = false

  private final class Slot {
    var statement: OpaquePointer?
    deinit { sqlite3_finalize(statement) }
  }

  /// Hashes only the length: statements are long, and few have the same one.
  private struct StatementKey: Hashable {
    let text: String
    func hash(into hasher: inout Hasher) { hasher.combine(text.utf8.count) }
  }

  package init(path: String, access: Access, busyTimeout: Duration) throws {
    _ = Self.configured
    let flags =
      switch access {
      case .createIfMissing: SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
      case .readWrite: SQLITE_OPEN_READWRITE
      case .readOnly: SQLITE_OPEN_READONLY
      case .immutable: SQLITE_OPEN_READONLY | SQLITE_OPEN_URI
      }
    var opened: OpaquePointer?
    let name = access == .immutable ? Files.url(of: path) + "?immutable=1" : path
    let status = sqlite3_open_v2(name, &opened, flags | SQLITE_OPEN_NOMUTEX, nil)
    guard status == SQLITE_OK, let opened else {
      defer { sqlite3_close(opened) }
      throw SQLiteError(status: status, handle: opened)
    }
    handle = opened
    watcher = Watcher(opened)
    sqlite3_busy_timeout(handle, Int32(clamping: Int(busyTimeout / .milliseconds(1))))
    _ = almanac_keep_query_plans(handle)
    gatherer.register(with: handle)
  }

  deinit {
    idleStatements = [:]
    sqlite3_close_v2(handle)
  }

  package var lastInsertedID: Int { Int(sqlite3_last_insert_rowid(handle)) }

  /// Rises with each row that this connection writes.
  var changeCount: Int32 { sqlite3_total_changes(handle) }

  /// Nil unless the file is a database.
  var fileHeader: FileHeader? {
    var bytes = [UInt8](repeating: 0, count: FileHeader.size)
    return almanac_read_file_start(handle, &bytes, Int32(bytes.count)) == SQLITE_OK
      ? FileHeader(bytes) : nil
  }

  /// Whether the database at `path` has a log that holds anything, which `immutable` would miss.
  package static func hasLog(at path: String) -> Bool { Files.size(of: path + "-wal") ?? 0 > 0 }

  /// Whether closing the last connection copies the write-ahead log into the database.
  package func checkpointOnClose(_ enabled: Bool) {
    _ = almanac_checkpoint_on_close(handle, enabled ? 1 : 0)
  }

  /// A statement that meets a longer value then fails with `tooBig`, before it loads the value.
  package func limitValues(toBytes limit: Int) {
    sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, Int32(clamping: limit))
  }

  /// Runs several statements that take no values.
  package func execute(script: String) throws {
    try queue?.drain()
    try check(sqlite3_exec(handle, script, nil, nil, nil))
  }

  package func run(_ sql: SQL) throws { try scan(sql) { _ in true } }

  package func first<Value>(_ sql: SQL, _ read: (Row) throws -> Value) throws -> Value? {
    var value: Value?
    try scan(sql) { row in
      value = try read(row)
      return false
    }
    return value
  }

  /// The first column of the first row; nil when there is no row or it is NULL.
  package func int(_ sql: SQL) throws -> Int? {
    try first(sql) { $0.optionalInt(0) } ?? nil
  }

  /// The first column of every row.
  package func ints(_ sql: SQL) throws -> [Int] {
    try all(sql) { $0.int(0) }
  }

  package func all<Value>(_ sql: SQL, _ read: (Row) throws -> Value) throws -> [Value] {
    var values: [Value] = []
    try forEach(sql) { values.append(try read($0)) }
    return values
  }

  package func forEach(_ sql: SQL, _ body: (Row) throws -> Void) throws {
    try scan(sql) { row in
      try body(row)
      return true
    }
  }

  /// Visits rows for as long as `body` returns true. `body` may run other statements.
  package func scan(_ sql: SQL, while body: (Row) throws -> Bool) throws {
    try queue?.drain()
    // While this statement is open the connection cannot go to another thread, so `body` inserts at once.
    let idleQueue = queue.take()
    defer { queue = idleQueue }
    try withStatement(sql.text) { statement in
      try bind(sql.values, to: statement)
      while try step(statement), try body(Row(statement: statement)) {}
    }
  }

  /// Lets `insert` leave its rows to an `InsertQueue`. Any other statement first waits for those.
  package func batchingInserts<Value>(_ body: () throws -> Value) throws -> Value {
    guard queue == nil else { return try body() }
    queue = InsertQueue(self)
    defer { queue.take()?.abandon() }
    let value = try body()
    try queue?.drain()
    return value
  }

  /// Runs an `INSERT` that has values, meets no conflict, and whose row's id is not asked for. Within
  /// `batchingInserts` that happens later. `isParent` marks a table that others' foreign keys refer to.
  package func insert(_ sql: SQL, isParent: Bool = false) throws {
    guard let queue, !sql.values.isEmpty else { return try run(sql) }
    try queue.add(sql, isParent: isParent)
  }

  func run(_ rows: PackedRows) throws {
    try rows.bytes.withUnsafeBufferPointer { bytes in
      try withStatement(rows.statement) { statement in
        var index: Int32 = 0
        for value in rows.values {
          index += 1
          try check(value.bind(to: statement, at: index, in: bytes))
          guard index == rows.width else { continue }
          _ = try step(statement)
          sqlite3_reset(statement)
          index = 0
        }
      }
    }
  }

  /// Commits when `body` returns and rolls back when it throws. A write takes its lock at once,
  /// because a read that later turns into one can fail without waiting.
  package func transaction<Value>(writing: Bool, _ body: () throws -> Value) throws -> Value {
    try run(writing ? "BEGIN IMMEDIATE" : "BEGIN")
    // The pages of a large cache would stay in the arenas of whichever threads had filled it.
    defer { if exchange(&hasFilledLargeCache, with: false) { almanac_trim_heap() } }
    do {
      let value = try body()
      try run("COMMIT")
      return value
    } catch {
      rollBack()
      throw error
    }
  }

  private func rollBack() {
    // After a full disk or an I/O error SQLite may have rolled back by itself.
    guard sqlite3_get_autocommit(handle) == 0 else { return }
    // An interrupt lasts while any statement is running, and FTS5 keeps one running until the transaction
    // ends. So the interrupt would stop the rollback too, and all that followed it.
    var statement = sqlite3_next_stmt(handle, nil)
    while statement != nil {
      sqlite3_reset(statement)
      statement = sqlite3_next_stmt(handle, statement)
    }
    try? run("ROLLBACK")
  }

  /// For work on many rows, each of which lands at a random place in several indexes. With the usual
  /// cache those pages would be written to the log again and again.
  package func withLargeCache<Value>(_ body: () throws -> Value) throws -> Value {
    try withCache(kibibytes: 24_000) {
      defer {
        var (bytes, most): (Int32, Int32) = (0, 0)
        sqlite3_db_status(handle, SQLITE_DBSTATUS_CACHE_USED, &bytes, &most, 0)
        if bytes > 16 << 20 { hasFilledLargeCache = true }
      }
      return try body()
    }
  }

  /// For one pass over the whole file, which would fill the usual cache with pages that are not read again.
  func withSmallCache<Value>(_ body: () throws -> Value) throws -> Value {
    try withCache(kibibytes: 500, body)
  }

  private func withCache<Value>(kibibytes: Int, _ body: () throws -> Value) throws -> Value {
    let usual = try int("PRAGMA cache_size") ?? 0
    try execute(script: "PRAGMA cache_size = -\(kibibytes)")
    defer { try? execute(script: "PRAGMA cache_size = \(usual)") }
    return try body()
  }

  /// Reads the whole file.
  package func isDamaged() throws -> Bool {
    try first("PRAGMA quick_check(1)") { $0.string(0) } != "ok"
  }

  package func requireUndamaged() throws {
    if try isDamaged() { throw SQLiteError(status: SQLITE_CORRUPT, handle: nil) }
  }

  /// Copies this database into the empty file at `path`, which then needs no other beside it.
  /// Nothing is synced or journalled, so the caller gives it its name only afterwards.
  package func copy(to path: String, progress: (_ pagesDone: Int, _ pages: Int) throws -> Void)
    throws
  {
    let copy = try Connection(path: path, access: .readWrite, busyTimeout: .zero)
    try copy.execute(script: "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
    try backUp(to: copy, progress: progress)
    // The copy has inherited the write-ahead log, for which even a reader would create side files.
    try copy.execute(script: "PRAGMA journal_mode = DELETE")
  }

  /// Copies this database into `destination`, a few megabytes between calls of `progress`.
  /// Inside a transaction the copy is of that one snapshot.
  package func backUp(
    to destination: Connection, progress: (_ pagesDone: Int, _ pages: Int) throws -> Void
  ) throws {
    guard let backup = sqlite3_backup_init(destination.handle, "main", handle, "main") else {
      throw SQLiteError(status: sqlite3_errcode(destination.handle), handle: destination.handle)
    }
    defer { sqlite3_backup_finish(backup) }
    while case let status = sqlite3_backup_step(backup, 1024), status != SQLITE_DONE {
      guard status == SQLITE_OK else { throw SQLiteError(status: status, handle: nil) }
      let pages = Int(sqlite3_backup_pagecount(backup))
      try progress(pages - Int(sqlite3_backup_remaining(backup)), pages)
    }
  }

  @inline(__always)
  private func withStatement(_ text: String, _ body: (OpaquePointer) throws -> Void) throws {
    let slot = slot(for: text)
    let statement = try slot.statement.take() ?? prepare(text)
    defer {
      sqlite3_reset(statement)
      sqlite3_clear_bindings(statement)
      sqlite3_finalize(slot.statement)
      slot.statement = statement
    }
    try body(statement)
  }

  /// Returns whether there is a row.
  private func step(_ statement: OpaquePointer) throws -> Bool {
    switch sqlite3_step(statement) {
    case SQLITE_ROW: return true
    case SQLITE_DONE: return false
    case let status: throw SQLiteError(status: status, handle: handle)
    }
  }

  private func slot(for text: String) -> Slot {
    let key = StatementKey(text: text)
    if let slot = idleStatements[key] { return slot }
    if idleStatements.count >= Self.maxCachedStatements { idleStatements = [:] }
    let slot = Slot()
    idleStatements[key] = slot
    return slot
  }

  private func prepare(_ text: String) throws -> OpaquePointer {
    var statement: OpaquePointer?
    let status = sqlite3_prepare_v2(handle, text, -1, &statement, nil)
    guard status == SQLITE_OK, let statement else {
      throw SQLiteError(status: status, handle: handle)
    }
    return statement
  }

  private func bind(_ values: [ColumnValue], to statement: OpaquePointer) throws {
    var index: Int32 = 0
    for value in values {
      index += 1
      switch value {
      case .null: break
      case .integer(let number): try check(sqlite3_bind_int64(statement, index, Int64(number)))
      case .real(let number): try check(sqlite3_bind_double(statement, index, number))
      case .text(var text):
        try check(
          text.withUTF8 {
            almanac_bind_text(statement, index, $0.baseAddress, UInt64($0.count), true)
          })
      case .blob(let bytes):
        try check(almanac_bind_blob(statement, index, bytes, UInt64(bytes.count), true))
      }
    }
  }

  private func check(_ status: Int32) throws {
    guard status == SQLITE_OK else { throw SQLiteError(status: status, handle: handle) }
  }
}
