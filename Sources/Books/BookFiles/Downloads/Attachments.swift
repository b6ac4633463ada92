import Basics
import BookModel
import Database
import Documents
import Foundation
import JSON
import Networking

/// A cover or a book's file, on this machine.
package struct Attachment: Sendable {
  package let path: String
  package let type: FileType
  package let size: Int
  package var wasJustFetched = false
}

/// Fetches covers and book files on first use, and keeps them under a hash of their URL.
package final class Attachments: Sendable {
  private static let secondsAbsenceIsTrusted = 86_400

  private let sources: SourceContext
  private let store: Store
  let covers: DownloadFolder
  /// The covers that no book uses now, until a restore wants them or the history is purged.
  let removedCovers: DownloadFolder
  let previews: DownloadFolder
  let files: DownloadFolder
  let pages: DownloadFolder
  private let downloads = SingleFlightGroup<String, Attachment?>()
  private let pacedHosts: [String: WebService]
  private let disk = DispatchQueue.disk

  /// A download from one of `pacedHosts` keeps to the rate limit of its service.
  package init(
    _ sources: SourceContext, store: Store, cacheFolder: String, pacedHosts: [String: WebService]
  ) {
    self.sources = sources
    self.store = store
    self.pacedHosts = pacedHosts
    covers = DownloadFolder(path: store.folder + "/covers", types: FileType.images)
    removedCovers = DownloadFolder(path: store.folder + "/removed-covers", types: FileType.images)
    previews = DownloadFolder(path: cacheFolder + "/covers", types: FileType.images)
    files = DownloadFolder(path: cacheFolder + "/files", types: FileType.documents)
    pages = DownloadFolder(path: cacheFolder + "/pages", types: FileType.images)
  }

  /// A saved book's cover, kept with the data. `findURL` is asked when the book has an ISBN and no
  /// cover URL, as most imported books do.
  package func cover(
    of book: BookLinks, activity: Activity, findURL: (ISBN) async throws -> String?
  ) async throws -> Attachment? {
    guard let key = book.coverKey else { return nil }
    if let path = BookLinks.localPath(key) {
      // A stand-in cover stays in the cache, since the missing file may just be on a disk that is
      // not mounted.
      if let isbn = book.isbn,
        try await disk.perform({ !Files.exists(path) }), let url = try await findURL(isbn),
        let cover = try await preview(url: url, activity: activity)
      {
        return cover
      }
      return try await local(path, among: FileType.images)
    }
    if let saved = try await disk.perform({ try self.covers.find(key) }) { return saved }
    var url = book.coverURL
    if url == nil, let isbn = book.isbn { url = try await findURL(isbn) }
    guard let url else { return nil }
    // A cover that was looked at before the book was saved is not fetched again.
    if let preview = try await disk.perform({ try self.previews.find(url) }),
      let copy = try? await disk.perform({ try self.covers.copy(preview, as: key) })
    {
      return copy
    }
    return try await cover(at: url, savedIn: covers, as: key, activity: activity)
  }

  /// The cover of a book that is not saved, kept in the cache.
  package func preview(url: String, activity: Activity) async throws -> Attachment? {
    if let saved = try await disk.perform({ try self.covers.find(url) ?? self.previews.find(url) })
    {
      return saved
    }
    return try await cover(at: url, savedIn: previews, as: url, activity: activity)
  }

  /// A PDF or an EPUB.
  package func file(at url: String, activity: Activity) async throws -> Attachment {
    if let path = BookLinks.localPath(url) {
      return try await local(path, among: FileType.documents)
    }
    if let saved = try await disk.perform({ try self.files.find(url) }) { return saved }
    guard
      let file = try await download(
        url, into: files, as: url, limit: Limits.bookFile, activity: activity)
    else {
      throw Failure(
        .badFile, "The file is no longer at \(url.excerpt). Set another fileUrl.",
        facts: ["url": JSON(url).excerpt])
    }
    return file
  }

  /// Where the file that `link` names is on this machine. Nil when it has yet to be downloaded.
  /// It blocks.
  package func path(ofFileAt link: String) throws -> String? {
    guard let path = BookLinks.localPath(link) else { return try files.find(link)?.path }
    try store.refuseOwnFile(path, parameter: "fileUrl")
    return path
  }

  private func cover(
    at url: String, savedIn folder: DownloadFolder, as key: String, activity: Activity
  ) async throws -> Attachment? {
    let absence = "no cover at \(url)"
    if await sources.isMarked(absence, withinSeconds: Self.secondsAbsenceIsTrusted) {
      return nil
    }
    let cover = try await download(
      url, into: folder, as: key, limit: Limits.cover, activity: activity)
    if cover == nil { await sources.mark([absence]) }
    return cover
  }

  private func download(
    _ url: String, into folder: DownloadFolder, as key: String, limit: Int, activity: Activity
  ) async throws -> Attachment? {
    try await downloads.value(for: "\(folder.path) \(key)", activity: activity) { [self] activity in
      if let saved = try await disk.perform({ try folder.findOrPrepare(key) }) { return saved }
      let service = try WebAddress(url).flatMap { pacedHosts[$0.host] }
      return try await sources.web.download(
        url, into: folder.path, sizeLimit: limit, limiter: folder.limiter,
        service: service, activity: activity
      ) {
        _ = try Self.type(of: $0, among: folder.types, from: url)
      } finish: { download in
        let type = try Self.type(of: download.head, among: folder.types, from: url)
        guard !type.isPlaceholder(head: download.head) else { return nil }
        return try folder.publish(download.file, as: key, type: type)
      }
    }
  }

  private func local(_ path: String, among types: [FileType]) async throws -> Attachment {
    try await disk.perform {
      try self.store.refuseOwnFile(
        path, parameter: types == FileType.images ? "coverUrl" : "fileUrl")
      let (head, size) = try Files.head(of: path, count: Download.headLength)
      // An EPUB's first bytes do not always tell it from another archive.
      if types.contains(.epub), FileType(head: head) == nil,
        try DocumentFormat.isEPUB(path, head: head)
      {
        return Attachment(path: path, type: .epub, size: size)
      }
      return Attachment(
        path: path, type: try Self.type(of: head, among: types, from: path), size: size)
    }
  }

  private static func type(of head: [UInt8], among types: [FileType], from origin: String) throws
    -> FileType
  {
    if let type = FileType(head: head), types.contains(type) { return type }
    let wanted = types == FileType.images ? "an image" : "a PDF or EPUB"
    let isPage = head.first { $0 > 0x20 && $0 < 0x80 } == UInt8(ascii: "<")
    throw Failure(
      .badFile,
      "\(origin.excerpt) is \(isPage ? "a web page, " : "")not \(wanted). Check the address.",
      facts: ["url": JSON(origin).excerpt])
  }
}
