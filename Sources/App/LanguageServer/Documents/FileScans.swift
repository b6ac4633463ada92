import Basics
import BookFormats
import Synchronization

/// What the files around the open documents say. Each is read again only when it has changed. Its calls block.
final class FileScans: Sendable {
  struct Entry {
    fileprivate let stamp: Int?
    /// Without its citations.
    private(set) var scan: Scan
    let citedKeys: Set<String>
    /// The text of a source that names a bibliography, since it may take in a chapter by a macro of its own.
    fileprivate(set) var text: SourceText?

    init(_ scan: Scan, stamp: Int? = nil) {
      self.stamp = stamp
      self.scan = scan
      self.scan.citations = []
      citedKeys = Set(scan.citations.map(\.key))
    }
  }

  private static let largestSource = 4 << 20

  private let entries = Mutex<[String: Entry]>([:])

  /// Forgets the files that have changed since they were read, and says whether there were any.
  func forgetChanges() -> Bool {
    let changed = entries.withLock { $0.mapValues(\.stamp) }.filter { Self.stamp(of: $0) != $1 }
    entries.withLock { for path in changed.keys { $0[path] = nil } }
    return !changed.isEmpty
  }

  func forgetAll() { entries.withLock { $0 = [:] } }

  /// A file that cannot be read defines nothing. The document's own build says why.
  func entry(for path: String, activity: Activity) throws -> Entry {
    let stamp = Self.stamp(of: path)
    if let known = entries.withLock({ $0[path] }), known.stamp == stamp { return known }
    var scan = Scan()
    var source: SourceText?
    if let syntax = Syntaxes.named(path.fileEnding),
      let text = Self.text(of: path).map(SourceText.init)
    {
      scan = syntax.scan(text)
      if !scan.bibliographies.isEmpty { source = text }
    } else if ["yml", "yaml"].contains(path.fileEnding), let yaml = Self.text(of: path) {
      scan = FrontMatter.scan(yaml)
      // In Typst's own format each key opens a line.
      for line in yaml.split(whereSeparator: \.isNewline)
      where line.first != " " && line.hasSuffix(":") {
        scan.definitions.insert(line.dropLast().replacing("\"", with: "").description)
      }
    } else if stamp != nil {
      scan.definitions = (try? BibliographyKeys.read(path, activity: activity)) ?? []
      try activity.checkCancellation()
    }
    var entry = Entry(scan, stamp: stamp)
    entry.text = source
    entries.withLock { $0[path] = entry }
    return entry
  }

  private static func stamp(of path: String) -> Int? { Files.status(of: path)?.modificationStamp }

  private static func text(of path: String) -> String? {
    guard let size = Files.status(of: path)?.st_size, size <= largestSource else { return nil }
    return (try? Files.head(of: path, count: Int(size))).map {
      String(decoding: $0.bytes, as: UTF8.self)
    }
  }
}
