import Basics
import JSON

extension Book {
  package struct File: Sendable, Hashable {
    package static let pdf = "application/pdf"
    package static let epub = "application/epub+zip"
    private static let mimeTypes = [
      "pdf": pdf, "epub": epub, "kepub": epub, "mobi": "application/x-mobipocket-ebook",
      "azw": "application/vnd.amazon.ebook", "azw3": "application/vnd.amazon.mobi8-ebook",
      "kfx": "application/vnd.amazon.ebook", "fb2": "application/x-fictionbook+xml",
      "djvu": "image/vnd.djvu",
      "djv": "image/vnd.djvu", "cbz": "application/vnd.comicbook+zip",
      "cbr": "application/vnd.comicbook-rar",
      "mp3": "audio/mpeg", "m4a": "audio/mp4", "m4b": "audio/mp4", "aac": "audio/aac",
      "ogg": "audio/ogg",
      "opus": "audio/ogg", "flac": "audio/flac", "wav": "audio/wav", "aax": "audio/vnd.audible.aax",
    ]

    /// Normalizing a book gives each of its files one, which no other file of that book has.
    package var uid: UID?
    package var url: String
    package var mimeType: String?

    package init(_ url: String, mimeType: String? = nil) {
      self.url = url
      self.mimeType = mimeType ?? Self.mimeType(named: url)
    }

    /// By the ending of a path or a URL.
    package static func mimeType(named url: String) -> String? {
      let path = BookLinks.localPath(url) ?? url.pieces(between: "?#").first ?? url
      return path.pieces(between: "/").last?.pieces(between: ".").dropFirst().last.flatMap {
        mimeTypes[$0.lowercased()]
      }
    }

    /// A file of no known type may well be a PDF or an EPUB.
    package var isReadable: Bool { [nil, Self.pdf, Self.epub].contains(mimeType) }
    package var isEPUB: Bool { mimeType == Self.epub }
    package var isAudio: Bool { mimeType?.hasPrefix("audio/") == true }
    /// Nil for a file on the web.
    package var localPath: String? { BookLinks.localPath(url) }
    package var name: String { (localPath ?? url).pieces(between: "/").last ?? url }

    package var isMissing: Bool { localPath.map { !Files.exists($0) } ?? false }
  }

  /// The first file's address. Another file of the same type is taken for that one, moved.
  package var fileURL: String? {
    get { files.first?.url }
    set {
      guard newValue != fileURL else { return }
      let former = files.isEmpty ? nil : files.removeFirst()
      guard let url = newValue?.nonBlank else { return }
      var file = files.firstIndex { $0.url == url }.map { files.remove(at: $0) } ?? File(url)
      if file.uid == nil, file.mimeType == former?.mimeType { file.uid = former?.uid }
      files = ([file] + files).named()
    }
  }

  /// For a whole book that is sent back: of its `fileUrl` and its `files`, the one that was edited wins.
  package mutating func setFiles(_ given: [File], fileURL url: String?) {
    let wasURLEdited = url != fileURL
    let wereFilesEdited = given.map(\.url) != files.map(\.url)
    files = given
    if wasURLEdited, !wereFilesEdited || url != nil && !given.contains(where: { $0.url == url }) {
      fileURL = url
    }
  }

  /// The one that `uid` names.
  package func file(_ uid: UID) throws -> File {
    guard let file = files.first(where: { $0.uid == uid }) else {
      throw Failure(
        .notFound, "\(label) has no file with the uid \(uid.text).",
        facts: ["param": "file", "value": .string(uid.text)])
    }
    return file
  }

  /// The file that a page number is in, when none is named.
  package var defaultFile: File? { files.filter(\.isReadable).firstPresent }

  /// Almanac 1.1 kept a book's further files in `extra`.
  package mutating func liftFilesFromExtra() {
    let keys = extra.keys.filter { Identifier.scheme(of: $0) == "fileUrl" }.sorted {
      ($0.count, $0) < ($1.count, $1)
    }
    guard !keys.isEmpty else { return }
    files = (files + keys.compactMap { extra.removeValue(forKey: $0).map { File($0) } }).named()
  }
}

extension [Book.File] {
  /// The first that is on the web or on this machine, or else the first. It blocks.
  package var firstPresent: Book.File? { count == 1 ? first : first { !$0.isMissing } ?? first }

  /// As they are stored: each once, and with a uid. That comes from the file's name alone, since its folder
  /// differs from machine to machine.
  package func named() -> [Book.File] {
    compactMap { file in
      file.url.nonBlank.map { url in
        var tidy = Book.File(url, mimeType: file.mimeType?.nonBlank)
        tidy.uid = file.uid
        return tidy
      }
    }.uniqued(by: \.url).giving(\.uid) { StableHash("file", $0.name) }
  }
}

extension Array {
  /// Gives a uid to each member that has none of its own. It is made from the content, so that one file or
  /// edition gets the same one on every machine.
  func giving(_ uid: WritableKeyPath<Element, UID?>, from content: (Element) -> StableHash)
    -> [Element]
  {
    var taken = Set(compactMap { $0[keyPath: uid] })
    var seen = Set<UID>()
    return map { member in
      if let own = member[keyPath: uid], seen.insert(own).inserted { return member }
      var (member, hash) = (member, content(member))
      repeat {
        hash.add("uid")
        member[keyPath: uid] = UID(time: .epoch, id: Int(hash.mixed >> 38), content: hash)
      } while member[keyPath: uid].map { !taken.insert($0).inserted } == true
      return member
    }
  }
}

extension Schema where Value == Book.File {
  package static let file = object(
    blank: Book.File(""),
    [
      Field("uid", \.uid, Schema<UID>.uid.optional, "Stays the same when the file moves."),
      Field("url", \.url, .nonBlank, "A web or `file:` URL, or an absolute path.", required: true),
      Field(
        "mimeType", \.mimeType, Schema<String>.string.nullable,
        "From its name; null when that does not tell."),
    ]
  ).named("BookFile", "One of a book's files.")
}
