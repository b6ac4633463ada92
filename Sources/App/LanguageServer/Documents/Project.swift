import Basics
import BookFormats
import Foundation
import Synchronization

/// The files around a document that define keys: its bibliographies, and those of the main file
/// that it is a chapter of. Each is read again only when it has changed. Its calls block.
final class Project: Sendable {
  private static let maxFiles = 200
  private static let largestSource = 4 << 20

  private struct Entry {
    let stamp: Int?
    var scan = Scan()
    /// The text of a source that names a bibliography, to tell which chapters belong to that
    /// source.
    var mainText: SourceText?
  }

  private let entries = Mutex<[String: Entry]>([:])

  /// Leaves out the keys of the file at `excluded`.
  func keys(
    of document: TextDocument, _ scan: Scan, except excluded: String? = nil, activity: Activity
  )
    throws -> Set<String>
  {
    guard let path = document.path else { return scan.definitions }
    var keys = scan.definitions
    var files = Self.resolve(scan.bibliographies, beside: path)
    for source in relatives(of: path, in: document.syntax) {
      let entry = try entry(for: source, activity: activity)
      // Typst's labels are shared by all the files of a document.
      if document.syntax is TypstSyntax { keys.formUnion(entry.scan.definitions) }
      let isMain =
        source.fileName == "_quarto.yml"
        || entry.mainText?.find(path.fileName.withoutFileEnding, from: 0) != nil
      guard isMain else { continue }
      keys.formUnion(entry.scan.definitions)
      files += Self.resolve(entry.scan.bibliographies, beside: source)
    }
    let excluded = excluded.flatMap(Files.resolved)
    for file in Set(files.prefix(Self.maxFiles))
    where Files.resolved(file) != excluded || excluded == nil {
      keys.formUnion(try entry(for: file, activity: activity).scan.definitions)
    }
    return keys
  }

  /// Forgets the files that have changed since they were read, and says whether there were any.
  func forgetChanges() -> Bool {
    let changed = entries.withLock { $0.mapValues(\.stamp) }.filter { Self.stamp(of: $0) != $1 }
    entries.withLock { for path in changed.keys { $0[path] = nil } }
    return !changed.isEmpty
  }

  func forgetAll() { entries.withLock { $0 = [:] } }

  /// Quarto's project files above `path`, or the other sources in its folder and the parent folder.
  private func relatives(of path: String, in syntax: any Syntax) -> [String] {
    let folders = sequence(first: Files.folder(of: path)) { $0 == "/" ? nil : Files.folder(of: $0) }
    guard !(syntax is PandocSyntax) else {
      return Array(folders.prefix(8).map { $0 + "/_quarto.yml" }.filter(Files.exists).prefix(1))
    }
    let sources = folders.prefix(2).flatMap { folder in
      Files.names(in: folder)
        .filter { $0.fileEnding == syntax.names.first }.map { "\(folder)/\($0)" }
    }
    return Array(sources.filter { $0 != path }.prefix(Self.maxFiles))
  }

  private static func resolve(_ files: [String], beside path: String) -> [String] {
    files.map {
      $0.hasPrefix("/") || $0.hasPrefix("~/")
        ? Files.absolute($0) : "\(Files.folder(of: path))/\($0)"
    }
  }

  private static func stamp(of path: String) -> Int? { Files.status(of: path)?.modificationStamp }

  /// A file that cannot be read defines nothing. The document's own build says why.
  private func entry(for path: String, activity: Activity) throws -> Entry {
    var entry = Entry(stamp: Self.stamp(of: path))
    if let known = entries.withLock({ $0[path] }), known.stamp == entry.stamp { return known }
    if let syntax = Syntaxes.named(path.fileEnding),
      let text = Self.text(of: path).map(SourceText.init)
    {
      entry.scan = syntax.scan(text)
      entry.scan.citations = []
      if !entry.scan.bibliographies.isEmpty { entry.mainText = text }
    } else if ["yml", "yaml"].contains(path.fileEnding), let yaml = Self.text(of: path) {
      entry.scan = FrontMatter.scan(yaml)
      // In Typst's own format each key opens a line.
      for line in yaml.split(whereSeparator: \.isNewline)
      where line.first != " " && line.hasSuffix(":") {
        entry.scan.definitions.insert(line.dropLast().replacing("\"", with: "").description)
      }
    } else {
      entry.scan.definitions = (try? BibliographyKeys.read(path, activity: activity)) ?? []
      try activity.checkCancellation()
    }
    entries.withLock { $0[path] = entry }
    return entry
  }

  private static func text(of path: String) -> String? {
    guard let size = Files.status(of: path)?.st_size, size <= largestSource else { return nil }
    return (try? Files.head(of: path, count: Int(size))).map {
      String(decoding: $0.bytes, as: UTF8.self)
    }
  }
}
