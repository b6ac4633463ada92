import Basics
import BookFiles
import Documents
import Library
import RPC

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
  /// Uses a turn in `books` to list the files, and leaves the lane before it reads them. Each file is
  /// stored by itself, so a run that is cancelled keeps what it has done.
  package func indexFiles(among filter: BookFilter, _ context: RequestContext) async throws
    -> IndexReport
  {
    let books = try await context.inTurn(lanes.books) {
      try self.readLibrary(context) { try $0.files(among: filter).toSearch }
    }
    return try await context.outOfTurn(in: lanes.indexing) { [self] in
      var indexer = try Indexer(service: self, context: context)
      try context.activity.forEach(books, "Indexing files") { try indexer.index($0) }
      try passages.prune(activity: context.activity) {
        try readLibrary(context) { try $0.fileLinksInUse() }
      }
      return indexer.report
    }
  }
}

private struct Indexer {
  private let service: Service
  private let context: RequestContext
  private let byLink: [String: PassageIndex.Entry]
  private var byVersion: [String: PassageIndex.Entry]
  private(set) var report = IndexReport()

  init(service: Service, context: RequestContext) throws {
    self.service = service
    self.context = context
    byLink = try service.passages.entries(context.activity)
    byVersion = Dictionary(byLink.values.map { ($0.version, $0) }) { first, _ in first }
  }

  mutating func index(_ book: LinkedFile) throws {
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
      pages = byVersion[file.version] == nil ? try read(file) : nil
    } catch let failure as Failure where failure.kind != .cancelled {
      return report.skip(book, .unreadable, failure.message)
    }
    let entry =
      byVersion[file.version] ?? PassageIndex.Entry(version: file.version, of: pages ?? [])
    if byLink[book.link]?.version != file.version {
      try service.passages.store(pages, as: entry, at: book.link, activity: context.activity) {
        try service.readLibrary(context) { try $0.hasBook(withFile: book.link) }
      }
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
  private func read(_ file: DocumentFile) throws -> [PassageIndex.Page] {
    var pages: [PassageIndex.Page] = []
    let document = try file.open(context.activity)
    let labels = try document.labels()
    try document.forEachPage(in: 1...DocumentLimits.pages) {
      pages.append(PassageIndex.Page(text: $0, label: labels[pages.count + 1]))
    }
    return pages
  }
}
