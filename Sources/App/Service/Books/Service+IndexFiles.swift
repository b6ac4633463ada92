import Basics
import BookFiles
import Documents
import Library
import RPC
import Synchronization

/// What became of each file.
package struct IndexReport: Sendable {
  package struct Problem: Sendable {
    package enum Reason: String, Sendable, CaseIterable { case noText, notDownloaded, unreadable }

    package let bookID: Int
    package let file: UID?
    package let reason: Reason
    package let message: String
  }

  private static let maxProblems = 1_000

  package fileprivate(set) var indexed = 0
  package fileprivate(set) var unchanged = 0
  package private(set) var skipped = 0
  package private(set) var problems: [Problem] = []

  fileprivate mutating func skip(_ book: LinkedFile, _ reason: Problem.Reason, _ message: String) {
    skipped += 1
    guard problems.count < Self.maxProblems else { return }
    problems.append(
      Problem(bookID: book.bookID, file: book.file.uid, reason: reason, message: message))
  }
}

extension Service {
  /// Uses a turn in `books` to list the files, and leaves the lane before it reads them. Files are
  /// stored as they are read, so a run that is cancelled keeps what it has done.
  package func indexFiles(among filter: BookFilter, _ context: RequestContext) async throws
    -> IndexReport
  {
    let books = try await context.inTurn(lanes.books) {
      try self.readLibrary(context) { try $0.files(among: filter).toSearch }
    }
    return try await context.outOfTurn(in: lanes.indexing) { [self] in
      let report = Mutex(IndexReport())
      try ReadAhead<[PassageIndex.Update]>.run(maxItems: 1) { emit in
        var indexer = try Indexer(service: self, activity: context.activity)
        try indexer.read(books) { try emit($0, 0) }
        report.withLock { [done = indexer.report] in $0 = done }
      } using: { updates in
        try passages.store(updates, activity: context.activity) { link in
          try readLibrary(context) { try $0.hasBook(withFile: link) }
        }
      }
      try passages.prune(activity: context.activity) {
        try readLibrary(context) { try $0.fileLinksInUse() }
      }
      return report.withLock { $0 }
    }
  }
}

/// Reads the files that the index lacks, in batches.
private struct Indexer {
  /// Each batch is one segment of the index, and fewer segments need less merging.
  private static let batchBytes = 8 << 20

  private let service: Service
  private let activity: Activity
  private let byLink: [String: PassageIndex.Entry]
  private var byVersion: [String: PassageIndex.Entry]
  private var batch: [PassageIndex.Update] = []
  private var batchBytes = 0
  private(set) var report = IndexReport()

  init(service: Service, activity: Activity) throws {
    self.service = service
    self.activity = activity
    byLink = try service.passages.entries(activity)
    byVersion = Dictionary(byLink.values.map { ($0.version, $0) }) { first, _ in first }
  }

  mutating func read(_ books: [LinkedFile], store: ([PassageIndex.Update]) throws -> Void) throws {
    try activity.forEach(books, "Indexing files") { book in
      // A PDF may take minutes to read, for which no file that is ready should wait.
      if !batch.isEmpty, batchBytes >= Self.batchBytes || !book.file.isEPUB {
        try store(exchange(&batch, with: []))
        batchBytes = 0
      }
      try read(book)
    }
    if !batch.isEmpty { try store(batch) }
  }

  private mutating func read(_ book: LinkedFile) throws {
    guard book.file.isReadable else {
      return report.skip(
        book, .unreadable,
        "\(book.link.excerpt) is neither a PDF nor an EPUB, so its text is not read.")
    }
    let (file, pages): (DocumentFile, [PassageIndex.Page]?)
    do {
      guard let path = try service.attachments.path(ofFileAt: book.link) else {
        return report.skip(
          book, .notDownloaded, "\(book.link.excerpt) has not been downloaded yet.")
      }
      file = try DocumentFile(path: path)
      pages = byVersion[file.version] == nil ? try self.pages(of: file) : nil
    } catch let failure as Failure where failure.kind != .cancelled {
      return report.skip(book, .unreadable, failure.message)
    }
    let entry =
      byVersion[file.version] ?? PassageIndex.Entry(version: file.version, of: pages ?? [])
    if byLink[book.link]?.version != file.version {
      let update = PassageIndex.Update(link: book.link, entry: entry, pages: pages)
      batch.append(update)
      batchBytes += update.size
      byVersion[file.version] = entry
    }
    if !entry.hasText {
      report.skip(
        book, .noText, "\(file.path.excerpt) has no text. It may be a scan, which needs OCR first.")
    } else if pages == nil {
      report.unchanged += 1
    } else {
      report.indexed += 1
    }
  }

  /// Each page is made ready while the next is being extracted.
  private func pages(of file: DocumentFile) throws -> [PassageIndex.Page] {
    var pages: [PassageIndex.Page] = []
    let document = try file.open(activity)
    let labels = try document.labels()
    try document.forEachPage(in: 1...DocumentLimits.pages) {
      pages.append(PassageIndex.Page(text: $0, label: labels[pages.count + 1]))
    }
    return pages
  }
}
