import Basics
import BookFormats
import Database
import JSON
import Library
import Networking

/// A HackerBooks catalogue on the web, which is loaded once unless a refresh is asked for.
package struct OnlineBookList: Sendable {
  private let url: String
  private let folder: String

  package init(url: String, cacheFolder: String) {
    self.url = url
    folder = cacheFolder + "/catalogs"
  }

  package func isLoaded(in db: Connection) throws -> Bool {
    try db.int("SELECT 1 FROM catalog WHERE url = \(url)") != nil
  }

  package func download(with web: Web, now: Instant, activity: Activity) async throws -> ImportFile
  {
    let file = try await web.download(
      url, into: folder, sizeLimit: Limits.importFile,
      limiter: ConcurrencyLimiter(maxConcurrency: 1),
      activity: activity
    ) { head in
      guard head.first(where: { !$0.isWhiteSpace }) == UInt8(ascii: "<") else { return }
      throw failure("it is a web page, not a catalogue")
    } finish: { download in
      AtomicFile.removeLeftovers(in: folder)
      // The reader holds the file open, so it can still be read when its name is gone.
      let sample = try FileSample(
        path: download.file.temporaryPath, name: url, named: .hackerbooks,
        conventions: Conventions(thisYear: now.day.year, statedOrder: nil), activity: activity)
      guard case .records(let reader) = try FileFormat.read(sample) else {
        throw failure("it is a book's file, not a catalogue")
      }
      return try ImportFile(reader, name: url, isOnline: true, activity: activity)
    }
    guard let file else { throw failure("the server has no such file") }
    return file
  }

  /// One that gives no book does not count as loaded, so it is tried again.
  package func save(
    _ file: ImportFile, with editor: LibraryEditor, skipsRemoved: Bool, activity: Activity
  ) throws -> ImportReport {
    let db = editor.transaction.db
    var options = ImportOptions()
    options.skipsRemoved = skipsRemoved
    let report = try Importer.save(file, with: editor, options: options, activity: activity)
    guard report.rows > report.skipped - report.removed else { throw failure("it lists no books") }
    try db.run("INSERT OR REPLACE INTO catalog VALUES (\(url), \(editor.now.unixSeconds))")
    return report
  }

  private func failure(_ reason: String) -> Failure {
    Failure(.badFile, "Cannot import \(url.excerpt): \(reason).", facts: ["url": JSON(url).excerpt])
  }
}
