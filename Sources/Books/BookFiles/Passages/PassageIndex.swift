import Basics
import Database
import Documents
import Foundation

/// The text of the books' files, page by page, in a database in the cache. Its calls block.
///
/// A file is stored once under its version, whichever links lead to it. A damaged database is
/// deleted, since it can be made again.
package struct PassageIndex: Sendable {
  package struct Entry: Sendable {
    package let version: String
    package let hasText: Bool
  }

  /// A page that is ready to be stored.
  package struct Page: Sendable {
    fileprivate let line: String
    fileprivate let tokens: String

    fileprivate let label: String?

    package init(text: String, label: String?) {
      self.label = label
      line = PassageWords.line(from: text)
      tokens = PassageWords.indexText(of: line)
    }
  }

  /// A link, and the version of a file that it is to lead to.
  package struct Update: Sendable {
    package let link: String
    package let entry: Entry
    /// Nil for a version that is stored already.
    package let pages: [Page]?

    package init(link: String, entry: Entry, pages: [Page]?) {
      self.link = link
      self.entry = entry
      self.pages = pages
    }

    /// The bytes of its text.
    package var size: Int { pages?.reduce(0) { $0 + $1.line.utf8.count } ?? 0 }
  }

  /// The id of a page is its file's id times `pagesInFile`, plus its number.
  static let pagesInFile = DocumentLimits.pages + 1

  /// Raise it when the tables or their tokens change. An index in another format is made anew.
  private static let format = 3
  /// With its usual megabyte of `hashsize`, FTS5 spends half of its time on merging small segments.
  private static let schema = """
    PRAGMA page_size = 16384;
    PRAGMA journal_mode = WAL;
    BEGIN;
    CREATE TABLE file (id INTEGER PRIMARY KEY AUTOINCREMENT, version TEXT UNIQUE, has_text INTEGER);
    CREATE TABLE link (url TEXT PRIMARY KEY, file_id INTEGER) WITHOUT ROWID;
    CREATE TABLE page (id INTEGER PRIMARY KEY, label TEXT, text TEXT);
    CREATE VIRTUAL TABLE page_search USING fts5 (
      text, content = '', columnsize = 0, tokenize = "ascii tokenchars '+#_'"
    );
    INSERT INTO page_search (page_search, rank) VALUES ('hashsize', \(24 << 20)), ('automerge', 8);
    PRAGMA user_version = \(format);
    COMMIT;
    """

  private let folder: String
  private var path: String { folder + "/passages.db" }

  package init(cacheFolder: String) { folder = cacheFolder }

  /// By the `url` of a book's file.
  package func entries(_ activity: Activity) throws -> [String: Entry] {
    let rows = try read(activity) { db in
      try db.all("SELECT url, version, has_text FROM link JOIN file ON file.id = file_id") {
        ($0.string(0), Entry(version: $0.string(1), hasText: $0.bool(2)))
      }
    }
    return Dictionary(rows ?? []) { first, _ in first }
  }

  /// Stores the updates in one transaction. `isWanted` is asked of each link under the lock, so that
  /// the text of a book is not stored after its purge.
  package func store(_ updates: [Update], activity: Activity, isWanted: (String) throws -> Bool)
    throws
  {
    try write(activity) { db in
      let updates = try updates.filter { try isWanted($0.link) }
      try db.transaction(writing: true) {
        var rows: [(id: Int, page: Page)] = []
        for update in updates {
          let version = update.entry.version
          if let pages = update.pages,
            try db.int("SELECT 1 FROM file WHERE version = \(version)") == nil
          {
            try db.run("INSERT INTO file VALUES (NULL, \(version), \(update.entry.hasText))")
            let first = db.lastInsertedID &* Self.pagesInFile &+ 1
            rows += zip(first..., pages).filter { !$1.tokens.isEmpty }.map { ($0, $1) }
          }
          try db.run(
            "REPLACE INTO link SELECT \(update.link), id FROM file WHERE version = \(version)")
        }
        // One table after the other, or FTS5 would write a segment for each page.
        for (id, page) in rows {
          try db.run("INSERT INTO page VALUES (\(id), \(page.label), \(page.line))")
        }
        for (id, page) in rows {
          try db.run("INSERT INTO page_search (rowid, text) VALUES (\(id), \(page.tokens))")
        }
      }
    }
  }

  /// Forgets the files that `wanted` has no link to.
  package func prune(
    activity: Activity, leavingNoTrace: Bool = false, wanted: () throws -> Set<String>
  )
    throws
  {
    guard Files.exists(path) else { return }
    try write(activity) { db in
      let wanted = try wanted()
      try db.transaction(writing: true) {
        for link in try db.all("SELECT url FROM link", { $0.string(0) })
        where !wanted.contains(link) {
          try db.run("DELETE FROM link WHERE url = \(link)")
        }
        for id in try db.ints("SELECT id FROM file WHERE id NOT IN (SELECT file_id FROM link)") {
          try delete(file: id, in: db, activity: activity)
        }
      }
      guard leavingNoTrace else { return }
      // FTS5 only notes that a row is deleted, and keeps its words until its segment is merged.
      try db.execute(
        script: """
          INSERT INTO page_search (page_search) VALUES ('optimize');
          VACUUM;
          PRAGMA wal_checkpoint(TRUNCATE);
          """)
    }
  }

  /// Nil when there is no index.
  func read<Value>(_ activity: Activity, _ body: (Connection) throws -> Value) throws -> Value? {
    guard Files.exists(path) else { return nil }
    do {
      let db = try open(.readWrite, activity)
      return try db.transaction(writing: false) {
        try db.int("PRAGMA user_version") == Self.format ? body(db) : nil
      }
    } catch let error as SQLiteError {
      guard error.isDamage else { throw Failure(error, database: path) }
      try locked(activity, discard)
      return nil
    }
  }

  /// The index keeps no copy of its tokens, and must be told them again.
  private func delete(file: Int, in db: Connection, activity: Activity) throws {
    let pages: SQL =
      "FROM page WHERE id >= \(file) * \(Self.pagesInFile) AND id < (\(file) + 1) * \(Self.pagesInFile)"
    try db.forEach("SELECT id, text \(pages) ORDER BY id") { row in
      try activity.checkCancellation()
      let tokens = PassageWords.indexText(of: row.string(1))
      try db.run(
        "INSERT INTO page_search (page_search, rowid, text) VALUES ('delete', \(row.int(0)), \(tokens))"
      )
    }
    try db.run("DELETE \(pages)")
    try db.run("DELETE FROM file WHERE id = \(file)")
  }

  private func write(_ activity: Activity, _ body: (Connection) throws -> Void) throws {
    func attempt() throws {
      if try !Files.exists(path)
        || open(.readWrite, activity).int("PRAGMA user_version") != Self.format
      {
        discard()
        try open(.createIfMissing, activity).execute(script: Self.schema)
      }
      try body(open(.readWrite, activity))
    }
    try locked(activity) {
      do {
        do { try attempt() } catch let error as SQLiteError where error.isDamage {
          discard()
          try attempt()
        }
      } catch let error as SQLiteError { throw Failure(error, database: path) }
    }
  }

  private func open(_ access: Connection.Access, _ activity: Activity) throws -> Connection {
    let db = try Connection(path: path, access: access, busyTimeout: .seconds(5))
    db.watcher.onProgress = { !activity.isCancelled }
    try db.execute(script: "PRAGMA synchronous = OFF")
    return db
  }

  private func discard() { for suffix in ["", "-wal", "-shm"] { unlink(path + suffix) } }

  /// Writers take turns across processes, for the reason that `WriteLock` gives.
  private func locked(_ activity: Activity, _ body: () throws -> Void) throws {
    try Files.createPrivateFolder(folder)
    let lock = Foundation.open(folder + "/passages.lock", O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
    defer { if lock >= 0 { close(lock) } }
    while lock < 0 || flock(lock, LOCK_EX | LOCK_NB) != 0 {
      guard lock >= 0, errno == EWOULDBLOCK || errno == EINTR else {
        throw Failure(.storage, "Cannot write to the cache in \(folder): \(Files.lastError).")
      }
      try activity.checkCancellation()
      usleep(20_000)
    }
    // A child that is being started holds a copy of the descriptor for a moment.
    defer { flock(lock, LOCK_UN) }
    try body()
  }
}

extension PassageIndex.Entry {
  package init(version: String, of pages: [PassageIndex.Page]) {
    self.init(version: version, hasText: pages.contains { !$0.tokens.isEmpty })
  }
}

extension SQLiteError {
  fileprivate var isDamage: Bool { cause == .damaged || cause == .notADatabase }
}
