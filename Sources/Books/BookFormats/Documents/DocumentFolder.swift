import Basics
import BookModel
import Documents
import Foundation

/// The books' files in a folder and those below it, in the order of their names.
package struct DocumentFolder {
  private static let unusableEndings =
    "azw1 azw4 azw8 kfx-zip prc pdb lit lrf lrx chm xps oxps cb7 cbt ibooks tpz rtf doc docx odt"
    .keywordSet
  private static let maxFiles = 20_000
  /// Includes the folders that cannot be opened.
  private(set) var paths: [String] = []
  private(set) var hasDocuments = false
  /// Links may lead to one file twice, or in a circle.
  private var seen: Set<FileIdentity> = []

  init(_ folder: String, access: FileAccess, activity: Activity) throws {
    var pending = [folder]
    while let path = pending.popLast() {
      try activity.checkCancellation()
      let isFolder = Files.isFolder(path)
      let file = Book.File(path)
      let isDocument =
        try !isFolder && !file.isAudio
        && (file.mimeType != nil || access.allows(path) && Self.holdsABook(path))
      let isUnusable = Self.refusal(of: path) != nil
      guard isFolder || isDocument || isUnusable || file.isAudio,
        FileIdentity(path).map({ seen.insert($0).inserted }) ?? true
      else { continue }
      if isFolder, !isUnusable, try access.allows(path),
        let names = try? FileManager.default.contentsOfDirectory(atPath: path)
      {
        // Hidden files are the trash, or macOS's notes on the file of the same name.
        pending += names.filter { $0.utf8.first != UInt8(ascii: ".") }.sorted(by: >).map {
          path + (path.hasSuffix("/") ? "" : "/") + $0
        }
        continue
      }
      paths.append(path)
      hasDocuments = hasDocuments || isDocument
      guard paths.count <= Self.maxFiles else {
        throw Failure.limitExceeded(
          "\(folder.excerpt) has more than \(Self.maxFiles) books. Import its folders one by one.",
          limit: Self.maxFiles)
      }
    }
  }

  /// Why something that looks like a book cannot be one.
  package static func refusal(of path: String) -> String? {
    let ending = path.fileExtension
    if ending == "acsm" {
      return "It is only the ticket to a book, which Adobe Digital Editions fetches."
    }
    if ["epub", "kepub"].contains(ending), Files.exists(path + "/META-INF/container.xml") {
      return "It is an EPUB that is unpacked into a folder. Pack it into one file."
    }
    guard unusableEndings.contains(ending.keyword) || path.lowercased().hasSuffix(".fb2.zip"),
      !Files.isFolder(path)
    else { return nil }
    return
      "Almanac does not know this kind of book. Convert it to EPUB or PDF, or give it to a book with addFile."
  }

  /// A download may have lost its ending.
  private static func holdsABook(_ path: String) -> Bool {
    guard
      !["ai", "part", "crdownload", "original_epub", "original_pdf"].contains(path.fileExtension),
      let head = try? Files.head(of: path, count: 100).bytes
    else { return false }
    return head.starts(with: "%PDF-".utf8)
      || head.dropFirst(30).starts(with: "mimetypeapplication/epub+zip".utf8)
  }
}

extension FileFormat {
  /// A file's name decides only where its content leaves a doubt: a damaged archive, or a PDF's
  /// signature after other text.
  static let document = FileFormat(name: "a PDF or an EPUB", answersTo: [.documents]) { sample in
    let path = sample.path
    let head = sample.head
    let isDocument =
      try DocumentFormat(head: head) != nil
      && (["pdf", "epub", "kepub"].contains(path.fileExtension) || head.starts(with: "%PDF-".utf8)
        || DocumentFormat.isEPUB(path, head: head))
    let isUnread = !sample.isFolder && !Book.File(path).isReadable
    return isDocument || isUnread || sample.named == .documents
      ? { .documents(paths: [path]) } : nil
  }

  /// A reader's device has both books and KOReader's files about the books. The books come first.
  static let documentFolder = FileFormat(name: "a folder", answersTo: [.documents]) { sample in
    guard sample.isFolder, sample.named ?? .documents == .documents else { return nil }
    let folder = try DocumentFolder(sample.path, access: sample.access, activity: sample.activity)
    return folder.hasDocuments || sample.named == .documents && !folder.paths.isEmpty
      ? { .documents(paths: folder.paths) } : nil
  }
}
