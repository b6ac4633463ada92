import Basics
import BookFiles
import BookModel
import Catalogues
import Foundation
import JSON
import Library
import RPC

/// All that a download needs of its book, which may be large and have many requests waiting on it.
struct SavedLinks {
  let id: Int
  let label: String
  let links: BookLinks

  init(_ book: Book) {
    id = book.id
    label = book.label
    links = book.links
  }

  /// The one that `uid` names, or else the first that is present and can serve.
  func file(_ uid: UID?, mustBeReadable: Bool) async throws -> Book.File {
    var book = Book(title: String(label.dropFirst().dropLast()))
    book.files = links.files
    let named = try uid.map { [try book.file($0)] } ?? links.files
    let usable = named.filter { $0.isReadable || !mustBeReadable }
    if let file = try await DispatchQueue.disk.perform({ usable.firstPresent }) { return file }
    guard let other = named.first else {
      throw Failure(.badFile, "\(label) has no file.", remedy: .attachFile)
    }
    throw Failure(
      .badFile,
      "\(other.url.excerpt) is neither a PDF nor an EPUB, so its pages are not read. Open it in another program.",
      facts: ["url": JSON(other.url).excerpt])
  }
}

package struct ServedFile: Sendable {
  package let uid: UID?
  package let path: String
  package let mimeType: String
  package let size: Int
}

/// These use a turn in `books` to read the book, and leave the lane before they download.
extension Service {
  package enum CoverReference: Sendable {
    case saved(id: Int)
    /// Saved or not.
    case isbn(ISBN)
    case url(String)
  }

  package func cover(of reference: CoverReference, _ context: RequestContext) async throws
    -> Attachment?
  {
    if case .url(let url) = reference {
      context.giveUpTurn(in: lanes.books)
      return try await attachments.preview(url: url, activity: context.activity)
    }
    let (book, options) = try await context.inTurn(lanes.books) {
      try self.read(context) { db in
        let library = Library(db)
        let id: Int? =
          switch reference {
          case .saved(let id): id
          case .isbn(let isbn): try library.id(isbn: isbn)
          case .url: nil
          }
        return (
          try id.map { SavedLinks(try library.book(id: $0)) },
          try Settings(readingFrom: db).lookupOptions()
        )
      }
    }
    if let book { return try await cover(ofSaved: book, options, context) }
    guard case .isbn(let isbn) = reference,
      let url = try await finder.coverURL(of: isbn, options)
    else { return nil }
    return try await attachments.preview(url: url, activity: context.activity)
  }

  /// A file that Almanac does not read is returned only where it lies, and never downloaded.
  package func file(_ uid: UID?, ofBook id: Int, _ context: RequestContext) async throws
    -> ServedFile
  {
    let book = try await links(ofBook: id, context)
    let file = try await book.file(uid, mustBeReadable: false)
    guard !file.isReadable, let path = file.localPath, let mimeType = file.mimeType else {
      let fetched = try await fetch(file, of: book, context)
      return ServedFile(
        uid: file.uid, path: fetched.path, mimeType: fetched.type.mimeType, size: fetched.size)
    }
    return try await DispatchQueue.disk.perform {
      try self.store.refuseOwnFile(path, parameter: "file")
      return ServedFile(
        uid: file.uid, path: path, mimeType: mimeType, size: try Files.head(of: path, count: 1).1)
    }
  }

  func links(ofBook id: Int, _ context: RequestContext) async throws -> SavedLinks {
    try await context.inTurn(lanes.books) {
      try self.readLibrary(context) { SavedLinks(try $0.book(id: id)) }
    }
  }

  func fetch(_ file: Book.File, of book: SavedLinks, _ context: RequestContext) async throws
    -> Attachment
  {
    let fetched = try await attachments.file(at: file.url, activity: context.activity)
    try await requireStillSaved(book, afterFetching: fetched, context)
    return fetched
  }

  private func cover(ofSaved book: SavedLinks, _ options: LookupOptions, _ context: RequestContext)
    async throws
    -> Attachment?
  {
    // The cover in a file is that of its very edition. A first page is only better than nothing.
    if book.links.coverURL == nil, let own = try await cover(inFileOf: book, .own, context) {
      return own
    }
    let cover = try await attachments.cover(of: book.links, activity: context.activity) { isbn in
      // The book has no cover on record, which stays true when the services cannot add one.
      do {
        return try await finder.coverURL(of: isbn, options)
      } catch let failure as Failure
        where failure.isOutage || [.noMatch, .invalidParams].contains(failure.kind)
      {
        return nil
      }
    }
    guard let cover else { return try await self.cover(inFileOf: book, .ownOrFirstPage, context) }
    try await requireStillSaved(book, afterFetching: cover, context)
    return cover
  }

  /// A removal that committed during the download found no file to discard, so that is done now.
  /// One that commits after this check will find the file.
  private func requireStillSaved(
    _ book: SavedLinks, afterFetching attachment: Attachment, _ context: RequestContext
  ) async throws {
    guard attachment.wasJustFetched else { return }
    try await context.outOfTurn {
      try self.readLibrary(context) { library in
        do { try library.requireBook(id: book.id) } catch {
          var changes = LinkChanges()
          changes.note(from: book.links, to: nil)
          self.tidyDownloads(after: changes, in: library)
          throw error
        }
      }
    }
  }
}
