import Basics
import BookFiles
import BookModel
import Documents
import Foundation
import RPC

/// One page of a book's file.
package struct FilePage: Sendable {
  /// What is worked out only when it is asked for.
  package enum Part: String, Sendable, CaseIterable { case html, words, quotes }

  package let file: UID?
  package let number: Int
  package let contents: FileContents
  package let text: String
  /// Nil for an EPUB, unless it is all pictures.
  package let image: Attachment?
  package fileprivate(set) var html: String?
  package fileprivate(set) var words: [PageWord]?
  package fileprivate(set) var quotes: [QuoteMark]?
}

/// What is the same for every page. That of the file last read is kept, to turn its pages faster.
package struct FileContents: Sendable {
  /// A larger text is read again for each search.
  fileprivate static let maxKeptText = 8 << 20

  let version: String
  package let pages: Int
  package let outline: [OutlineEntry]
  package let labels: PageLabels
  fileprivate let sizes: [Int]?
  fileprivate var texts: [String]?

  /// How much of the book its first `count` pages are.
  package func percent(inFirst count: Int) -> Double {
    let (part, whole) =
      sizes.map { ($0.prefix(count).reduce(0, +), $0.reduce(0, +)) } ?? (count, pages)
    return (10_000 * Double(part) / Double(max(1, whole))).rounded() / 100
  }
}

extension Service {
  enum FileCover { case own, ownOrFirstPage }

  private static let coverWidth = 600
  private static let maxCoverFiles = 3

  /// Uses a turn in `books`.
  package func page(
    _ number: Int, ofBook id: Int, file uid: UID?, width: Int, including parts: [FilePage.Part],
    _ context: RequestContext
  ) async throws -> FilePage {
    try await readFile(uid, ofBook: id, context) { [self] opened in
      let (book, document, contents) = (opened.book, opened.document, opened.contents)
      guard (1...contents.pages).contains(number) else {
        throw Failure.invalidParameter(
          "page", "The file of \(book.label) has only \(contents.pages.counting("page")).",
          value: .integer(number)
        ).with("pages", .integer(contents.pages))
      }
      var page = FilePage(
        file: opened.uid, number: number, contents: contents,
        text: try document.text(ofPages: number...number).first?.cleaned ?? "",
        image: try image(named: "page \(number) \(width)", of: opened.file, for: book, context) {
          try document.image(ofPage: number, width: width)
        })
      if parts.contains(.html) { page.html = try document.html(ofPage: number) }
      if parts.contains(.words) { page.words = try document.words(ofPage: number) }
      guard parts.contains(.quotes) else { return page }
      var quotes: [Note] = []
      try readLibrary(context) {
        try $0.forEachNote(of: id) { if $0.kind == .quote { quotes.append($0) } }
      }
      page.quotes = QuoteMark.all(
        of: quotes, in: page.text, page: number, label: contents.labels[number], file: opened.uid)
      return page
    }
  }

  /// Uses a turn in `books`.
  package func find(
    _ query: String, inBook id: Int, file uid: UID?, window: Window, _ context: RequestContext
  )
    async throws -> Page<(match: FileMatch, label: String?)>
  {
    try await readFile(uid, ofBook: id, context) { [self] opened in
      let texts =
        try opened.contents.texts ?? opened.document.text(ofPages: 1...opened.contents.pages)
      if texts.reduce(0, { $0 + $1.utf8.count }) <= FileContents.maxKeptText {
        lastContents.withLock { if $0?.version == opened.file.version { $0?.texts = texts } }
      }
      return try FileMatch.all(of: query, in: texts, window: window, activity: context.activity)
        .map { ($0, opened.contents.labels[$0.page]) }
    }
  }

  /// What is printed on the page that a new note is on. Nil unless its file is a PDF on this machine. It blocks.
  package func label(ofPageOf note: Note, in book: Book, _ context: RequestContext) throws
    -> String?
  {
    guard let page = note.filePage, page <= DocumentLimits.pages, note.page == nil,
      note.location == nil,
      let linked = book.files.first(where: { $0.uid == note.file }),
      linked.mimeType != Book.File.epub,
      let path = try? attachments.path(ofFileAt: linked.url),
      let file = try? DocumentFile(path: path)
    else { return nil }
    let known = lastContents.withLock { $0?.version == file.version ? $0?.labels : nil }
    return try (known ?? (try? file.open(context.activity))?.labels())?[page]
  }

  private struct OpenedFile {
    let book: SavedLinks
    let uid: UID?
    let file: DocumentFile
    let document: any Document
    let contents: FileContents
  }

  /// Reads the book in its turn, and leaves the lane before it opens the file.
  private func readFile<Value: Sendable>(
    _ uid: UID?, ofBook id: Int, _ context: RequestContext,
    _ body: @escaping @Sendable (OpenedFile) throws -> Value
  ) async throws -> Value {
    let book = try await links(ofBook: id, context)
    let chosen = try await book.file(uid, mustBeReadable: true)
    let path = try await fetch(chosen, of: book, context).path
    return try await context.outOfTurn(in: lanes.pages) { [self] in
      let file = try DocumentFile(path: path)
      let document = try file.open(context.activity)
      let contents =
        try lastContents.withLock { $0?.version == file.version ? $0 : nil }
        ?? FileContents(
          version: file.version, pages: document.pageCount(), outline: document.outline(),
          labels: document.labels(), sizes: document.pageSizes())
      lastContents.withLock { if $0?.version != file.version { $0 = contents } }
      return try body(
        OpenedFile(book: book, uid: chosen.uid, file: file, document: document, contents: contents))
    }
  }

  /// Nil unless the file is on this machine and can be read: a cover is not worth a download or an error.
  func cover(inFileOf book: SavedLinks, _ kind: FileCover, _ context: RequestContext) async throws
    -> Attachment?
  {
    guard book.links.files.contains(where: \.isReadable) else { return nil }
    do {
      return try await context.outOfTurn(in: lanes.pages) { [self] in
        // An EPUB has a cover of its own, and a PDF only a first page.
        let readable = book.links.files.filter { $0.isReadable && !$0.isMissing }
        let paths = try (readable.filter { $0.mimeType == Book.File.epub } + readable).compactMap {
          try attachments.path(ofFileAt: $0.url)
        }
        for path in paths.uniqued(by: \.self).prefix(Self.maxCoverFiles) {
          let file = try DocumentFile(path: path)
          let cover = try image(named: "cover \(kind)", of: file, for: book, context) {
            let document = try file.open(context.activity)
            return try document.cover()
              ?? (kind == .own ? nil : document.image(ofPage: 1, width: Self.coverWidth))
          }
          if let cover { return cover }
        }
        return nil
      }
    } catch let failure as Failure where failure.kind != .cancelled && failure.kind != .notFound {
      Log.note("No cover from the file: \(failure.message)")
      return nil
    }
  }

  private func image(
    named name: String, of file: DocumentFile, for book: SavedLinks, _ context: RequestContext,
    draw: () throws -> [UInt8]?
  ) throws -> Attachment? {
    let image = try attachments.image(named: name, of: file, draw: draw)
    guard let image, image.wasJustFetched else { return image }
    try readLibrary(context) { library in
      // A purge that committed meanwhile found no image to delete.
      do { try library.requireBook(id: book.id) } catch {
        unlink(image.path)
        throw error
      }
      try attachments.trimImages(keepingThoseOf: library)
    }
    return image
  }
}
