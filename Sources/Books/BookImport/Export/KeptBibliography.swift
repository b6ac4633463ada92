import Basics
import BookFormats
import BookModel
import JSON
import Library

/// A `.bib` of the books that one document cites. Its first line shows that Almanac made it, and a
/// checksum there shows whether the user has edited it since.
package struct KeptBibliography {
  private static let mark =
    "% Almanac rewrites this file on each save, unless it is edited. Checksum: "

  private let path: String

  package init(path: String) { self.path = Files.resolved(path) ?? path }

  /// Whether Almanac made the file, though the user may have edited it since.
  package var isOurs: Bool {
    (try? Files.head(of: path, count: Self.mark.utf8.count).bytes)?.elementsEqual(Self.mark.utf8)
      == true
  }

  /// Writes only if the file would differ. An entry that is still cited outlives its book.
  package func update(citing keys: Set<String>, isClassic: Bool, from library: Library) throws {
    let writer = BibTeXWriter(isClassic: isClassic, linksFiles: false)
    let old = try Files.status(of: path).map {
      try Files.head(of: path, count: min(Int($0.st_size), Limits.importFile)).bytes.filter {
        $0 != .carriageReturn
      }
    }
    let oldBody = Array(old?.drop { $0 != .lineFeed }.dropFirst() ?? [])
    var entries: [String: String] = [:]
    var preamble = ""
    var splitter = BibTeXSplitter(TextFile(utf8: oldBody))
    while let piece = try splitter.next() {
      let key = String(utf8: piece.body.prefix { $0 != .comma })
      if piece.type == "preamble" { preamble += String(utf8: piece.body) }
      if keys.contains(key) { entries[key] = "@\(piece.type){\(String(utf8: piece.body))}\n" }
    }
    for cited in keys {
      guard let book = try library.id(citationKey: cited).map(library.book(id:)) else { continue }
      // An alias is written as it is cited. A wrong case is not, as BibTeX takes both for one key.
      let isOwn = cited.lowercased() == book.citationKey?.lowercased()
      let key =
        isOwn || !cited.unicodeScalars.allSatisfy(CitationKey.suitsBibTeX)
        ? try library.citationKey(of: book, isAllowed: CitationKey.suitsBibTeX) : cited
      entries[key] = try writer.entry(for: book, citedAs: key, in: library)
    }
    for (key, entry) in entries where try library.id(citationKey: key) == nil {
      writer.define(entry, from: preamble)
    }
    let body = Array((entries.sorted(by: <).map { "\n" + $1 }.joined() + writer.preamble).utf8)
    guard body != oldBody, !body.isEmpty || old?.starts(with: Self.mark.utf8) == true else {
      return
    }
    guard old == nil || old == Self.heading(for: oldBody) + oldBody else {
      let reason =
        old?.starts(with: Self.mark.utf8) == true ? "has been edited" : "was not made by Almanac"
      throw Failure(
        .conflict, "\(path.excerpt) \(reason), so it is not kept up to date. Rename or remove it.",
        facts: ["path": JSON(path).excerpt])
    }
    let file = try AtomicFile(in: Files.folder(of: path))
    try file.append(Self.heading(for: body) + body)
    try file.publish(as: path, overwrite: old != nil)
  }

  private static func heading(for body: [UInt8]) -> [UInt8] {
    var hash = StableHash()
    for byte in body { hash.add(byte: byte) }
    return Array("\(mark)\(String(hash.mixed, radix: 16))\n".utf8)
  }
}
