import Basics
import BookFiles
import BookModel
import Documents
import Foundation
import RPC

/// One page of a book's file.
package struct FilePage: Sendable {
  package let file: UID?
  package let number: Int
  package let contents: FileContents
  package let text: String
  /// Nil for an EPUB.
  package let image: Attachment?
}

/// What is the same for every page. That of the file last read is kept, to turn its pages faster.
package struct FileContents: Sendable {
  let version: String
  package let pages: Int
  package let outline: [OutlineEntry]
}

extension Service {
  enum FileCover { case own, ownOrFirstPage }

  private static let coverWidth = 600

  /// Uses a turn in `books` to read the book, and leaves the lane before it opens the file.
  package func page(
    _ number: Int, ofBook id: Int, file uid: UID?, width: Int, _ context: RequestContext
  )
    async throws -> FilePage
  {
    let book = try await links(ofBook: id, context)
    let chosen = try await book.file(uid, mustBeReadable: true)
    let path = try await fetch(chosen, of: book, context).path
    return try await context.outOfTurn(in: lanes.pages) { [self] in
      let file = try DocumentFile(path: path)
      let document = try file.open(context.activity)
      let contents =
        try lastContents.withLock { $0?.version == file.version ? $0 : nil }
        ?? FileContents(
          version: file.version, pages: document.pageCount(), outline: document.outline())
      lastContents.withLock { $0 = contents }
      guard (1...contents.pages).contains(number) else {
        throw Failure.invalidParameter(
          "page", "The file of \(book.label) has only \(contents.pages.counting("page")).",
          value: .integer(number)
        ).with("pages", .integer(contents.pages))
      }
      return FilePage(
        file: chosen.uid, number: number, contents: contents,
        text: try document.text(ofPages: number...number).first?.cleaned ?? "",
        image: try image(named: "page \(number) \(width)", of: file, for: book, context) {
          try document.image(ofPage: number, width: width)
        })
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
        guard let file = try paths.first.map(DocumentFile.init) else {
          return nil
        }
        return try image(named: "cover \(kind)", of: file, for: book, context) {
          let document = try file.open(context.activity)
          return try document.cover()
            ?? (kind == .own ? nil : document.image(ofPage: 1, width: Self.coverWidth))
        }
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
