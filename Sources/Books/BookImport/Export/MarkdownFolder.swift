import Basics
import BookFormats
import BookModel
import Foundation
import JSON
import Library

/// A folder with a Markdown file for each book, as Obsidian reads it.
///
/// Each file's front matter names its book, so that the book keeps its file however either is
/// renamed, and holds a checksum, which shows whether the user has edited the file since.
package struct MarkdownFolder {
  private static let uidKey = "almanac-uid: "
  private static let checksumKey = "almanac-checksum: "
  private static let reservedNames = Set(
    ["con", "prn", "aux", "nul"] + (0...9).flatMap { ["com\($0)", "lpt\($0)"] })

  private let path: String
  private let overwrite: Bool
  private var names: [UID: String] = [:]
  /// Folded, since many file systems ignore case and the form of accents.
  private var takenNames: Set<String> = []

  /// A folder that is there, or a path whose last part has no ending.
  package static func isMeant(by path: String) -> Bool {
    Files.status(of: path).map { $0.st_mode & S_IFMT == S_IFDIR }
      ?? (path.hasSuffix("/") || path.pieces(between: "/").last?.has(".") == false)
  }

  package init(path: String, overwrite: Bool) throws {
    self.path = path.hasSuffix("/") ? path : path + "/"
    self.overwrite = overwrite
    try Files.createPrivateFolder(path)
    AtomicFile.removeLeftovers(in: path)
    for name in ((try? FileManager.default.contentsOfDirectory(atPath: path)) ?? []).sorted()
    where name.hasSuffix(".md") {
      let head = String(utf8: (try? Files.head(of: self.path + name, count: 64 << 10).bytes) ?? [])
      let line = head.pieces(between: "\r\n").first { $0.hasPrefix(Self.uidKey) }
      guard let uid = line.flatMap({ UID(String($0.dropFirst(Self.uidKey.count))) }) else {
        continue
      }
      names[uid] = names[uid] ?? name
      takenNames.insert(name.folded)
    }
  }

  /// Returns the paths of the files that it left alone, because the user has edited or made them.
  package mutating func export(_ ids: [Int], from library: Library, activity: Activity) throws
    -> [String]
  {
    var kept: [String] = []
    // By age, so that of two namesakes the same one gets the plain name in any order of export.
    try activity.forEach(ids.sorted(), "Exporting") { id in
      let book = try library.book(id: id)
      let file = path + (book.uid.flatMap { names[$0] } ?? freeName(for: book))
      let text = try Self.text(of: book, from: library)
      let old = try? Files.head(
        of: file, count: min(Files.status(of: file).map { Int($0.st_size) } ?? 0, Limits.importFile)
      ).bytes
      guard old != text else { return }
      guard overwrite && old != nil || old.map(Self.isUnedited) ?? !Files.exists(file) else {
        return kept.append(file)
      }
      let new = try AtomicFile(in: path)
      try new.append(text)
      try new.publish(as: file, overwrite: old != nil)
    }
    return kept
  }

  private mutating func freeName(for book: Book) -> String {
    let title = Self.safeName(book.title)
    let withAuthor =
      book.authors.first.map { "\(title) (\(Self.safeName($0, maxBytes: 60)))" } ?? title
    let name =
      [title, withAuthor, "\(withAuthor) \(book.id)"].first {
        !takenNames.contains(($0 + ".md").folded)
      }
      ?? "\(title) \(book.uid?.text ?? "")"
    takenNames.insert((name + ".md").folded)
    return name + ".md"
  }

  /// Without what Windows, macOS, Linux or an Obsidian link would trip over.
  private static func safeName(_ text: String, maxBytes: Int = 140) -> String {
    let words = text.unicodeScalars.split {
      $0.isSpace || #"/\:*?"<>|#^[]"#.unicodeScalars.contains($0) || $0.properties.isBidiControl
    }
    var name = ""
    var bytes = 0
    for character in words.map(String.init).joined(separator: " ").drop(while: {
      $0 == "." || $0 == " "
    }) {
      bytes += character.utf8.count
      guard bytes <= maxBytes else { break }
      name.append(character)
    }
    while name.last == "." || name.last == " " { name.removeLast() }
    let isReserved = reservedNames.contains(name.lowercased().pieces(between: ".").first ?? "")
    return name.isEmpty ? "Untitled" : isReserved ? "Book " + name : name
  }

  /// JSON's strings, numbers and lists are YAML's too.
  private static func text(of book: Book, from library: Library) throws -> [UInt8] {
    var book = book
    // Obsidian ends a tag at a space or a mark.
    book.tags = book.tags.map { tag in
      tag.split { !$0.isLetter && !$0.isNumber && !"_/".contains($0) }.joined(separator: "-")
    }.filter { !$0.isEmpty }
    let properties = [("Title", JSON.string(book.fullTitle))] + MarkdownWriter.details(of: book)
    var text = "\(uidKey)\(book.uid?.text ?? "")\n"
    for (label, value) in properties {
      text += "\(label.lowercased().pieces(between: " ").joined(separator: "-")): \(value.text)\n"
    }
    text += "---\n\n# \(MarkdownWriter.line(book.fullTitle))\n"
    try MarkdownWriter.writeSections(of: book, context: library) { text += $0 }
    return opening(for: Array(text.utf8)[...]) + text.utf8
  }

  /// The first two lines, whose length is fixed.
  private static func opening(for rest: ArraySlice<UInt8>) -> [UInt8] {
    var hash = StableHash()
    for byte in rest { hash.add(byte: byte) }
    return Array("---\n\(checksumKey)\"\(String(hash.mixed | 1 << 63, radix: 16))\"\n".utf8)
  }

  private static func isUnedited(_ bytes: [UInt8]) -> Bool {
    bytes.starts(with: opening(for: bytes.dropFirst(opening(for: []).count)))
  }
}
