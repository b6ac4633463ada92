import Basics
import BookFormats
import BookModel
import Foundation

/// A main file with all that it takes in.
struct Manuscript {
  let main: String
  var members: [String] = []
  /// As paths.
  var bibliographies: [String] = []
  var definitions: Set<String> = []
  var citedKeys: Set<String> = []
  var usesBibTeX = false
}

/// The files that a document is built with. Its calls block.
struct Project {
  private static let maxFiles = 200
  /// How many folders, from the document's upwards, may hold its main file.
  private static let maxLevels = 5
  private static let projectFiles = ["_quarto.yml", "index.Rmd", "index.rmd"]

  private let files: FileScans
  private let syntax: any Syntax
  private let path: String
  /// Of the text in the editor. Nil stands for the one on disk.
  private let own: FileScans.Entry?
  private let activity: Activity

  init(of path: String, in syntax: any Syntax, scan: Scan?, files: FileScans, activity: Activity) {
    self.files = files
    self.syntax = syntax
    self.path = Self.plain(path)
    own = scan.map { FileScans.Entry($0) }
    self.activity = activity
  }

  /// The keys that a document's own files define.
  static func localKeys(
    of document: TextDocument, _ scan: Scan, files: FileScans, activity: Activity
  ) throws -> Set<String> {
    guard let path = document.path else { return scan.definitions }
    let project = Project(
      of: path, in: document.syntax, scan: scan, files: files, activity: activity)
    var keys = try project.manuscripts().reduce(into: scan.definitions) {
      $0.formUnion(try project.keys(of: $1))
    }
    // Typst's labels are shared by all the files of a document.
    for source in document.syntax is TypstSyntax
      ? project.folders.prefix(2).flatMap(project.sources) : []
    {
      keys.formUnion(try project.entry(for: source).scan.definitions)
    }
    return keys
  }

  /// Leaves out the keys of the file at `excluded`.
  func keys(of manuscript: Manuscript, except excluded: String? = nil) throws -> Set<String> {
    try Set(manuscript.bibliographies.prefix(Self.maxFiles)).subtracting([excluded ?? ""]).reduce(
      into: manuscript.definitions
    ) {
      $0.formUnion(try entry(for: $1).scan.definitions)
    }
  }

  /// Those that the document is a part of, or else the one that it makes by itself.
  func manuscripts() throws -> [Manuscript] {
    let (alone, scan) = (try manuscript(from: path), try entry(for: path).scan)
    if syntax is PandocSyntax {
      let main = folders.lazy.flatMap { folder in Self.projectFiles.map { "\(folder)/\($0)" } }
        .first(where: Files.exists)
      guard let whole = try main.map(manuscript(ofProject:)),
        !whole.bibliographies.isEmpty || !whole.definitions.isEmpty
      else { return [alone] }
      return alone.bibliographies.isEmpty ? [whole] : [whole, alone]
    }
    if let root = scan.root.flatMap({ source(named: $0, from: [path]) }) {
      return [try manuscript(from: root, with: path)]
    }
    for folder in scan.isWhole ? [] : folders {
      let found = try sources(in: folder).filter { $0 != path }.compactMap {
        source -> Manuscript? in
        let entry = try entry(for: source)
        guard entry.scan.isWhole || !entry.scan.bibliographies.isEmpty else { return nil }
        let isNamed = entry.text?.find(path.fileName.withoutFileEnding, from: 0) != nil
        let manuscript = try manuscript(from: source, with: isNamed ? path : nil)
        return manuscript.members.contains(path) ? manuscript : nil
      }
      if !found.isEmpty { return found }
    }
    return [alone]
  }

  /// The others, beside `manuscript` or beside the file, that name `bibliography` too.
  func manuscripts(sharing bibliography: String, with manuscript: Manuscript) throws -> [Manuscript]
  {
    try [manuscript.main, bibliography].map(Files.folder).uniqued(by: \.self).flatMap(sources)
      .filter { !manuscript.members.contains($0) }.map { try self.manuscript(from: $0) }.filter {
        $0.bibliographies.contains(bibliography)
      }
  }

  private func manuscript(from main: String, with chapter: String? = nil) throws -> Manuscript {
    var manuscript = Manuscript(main: main)
    var pending = [main] + [chapter].compactMap(\.self)
    while let file = pending.popLast(), manuscript.members.count < Self.maxFiles {
      guard !manuscript.members.contains(file) else { continue }
      let entry = try entry(for: file)
      add(entry, at: file, to: &manuscript)
      // LaTeX starts every path from the main file's folder, but for its package `import`.
      let starts = syntax is LaTeXSyntax ? [main, file] : [file, main]
      pending += entry.scan.includes.prefix(Self.maxFiles).compactMap {
        source(named: $0, from: starts)
      }
      manuscript.bibliographies += entry.scan.bibliographies.map { name in
        let paths = starts.map {
          Self.resolve(
            name.replacing("\\jobname", with: main.fileName.withoutFileEnding), beside: $0)
        }
        return paths.first(where: Files.exists) ?? paths[0]
      }
    }
    return manuscript
  }

  /// Quarto and bookdown name the bibliography once, for all the chapters in and below that folder.
  private func manuscript(ofProject main: String) throws -> Manuscript {
    var manuscript = Manuscript(main: main)
    let folder = Files.folder(of: main)
    let below = Files.names(in: folder).filter { !$0.hasPrefix(".") && !$0.hasPrefix("_") }.map {
      "\(folder)/\($0)"
    }.filter(Files.isFolder)
    let chapters = ([folder] + below.prefix(50) + [Files.folder(of: path)]).flatMap(sources)
    for file in ([main, path] + chapters).uniqued(by: \.self).prefix(Self.maxFiles) {
      add(try entry(for: file), at: file, to: &manuscript)
    }
    manuscript.bibliographies = try entry(for: main).scan.bibliographies.map {
      Self.resolve($0, beside: main)
    }
    return manuscript
  }

  private func add(_ entry: FileScans.Entry, at file: String, to manuscript: inout Manuscript) {
    manuscript.members.append(file)
    manuscript.definitions.formUnion(entry.scan.definitions)
    manuscript.citedKeys.formUnion(entry.citedKeys)
    manuscript.usesBibTeX = manuscript.usesBibTeX || entry.scan.usesBibTeX
  }

  private func entry(for file: String) throws -> FileScans.Entry {
    try (file == path ? own : nil) ?? files.entry(for: file, activity: activity)
  }

  private var folders: [String] {
    Array(
      sequence(first: Files.folder(of: path)) {
        $0 == "/" || Files.exists($0 + "/.git") ? nil : Files.folder(of: $0)
      }.prefix(Self.maxLevels))
  }

  private func sources(in folder: String) -> [String] {
    Files.names(in: folder).filter { syntax.names.contains($0.fileEnding ?? "") }.prefix(
      Self.maxFiles
    ).map { "\(folder)/\($0)" }
  }

  private func source(named name: String, from starts: [String]) -> String? {
    starts.lazy.flatMap { start in [name + ".tex", name].map { Self.resolve($0, beside: start) } }
      .first { Syntaxes.named($0.fileEnding) != nil && ($0 == path || Files.exists($0)) }
  }

  private static func resolve(_ name: String, beside file: String) -> String {
    plain(
      name.hasPrefix("/") || name.hasPrefix("~/")
        ? Files.absolute(name) : "\(Files.folder(of: file))/\(name)")
  }

  /// One spelling for each file, even for one that is not there yet.
  private static func plain(_ path: String) -> String {
    Files.resolved(path) ?? Files.resolved(Files.folder(of: path)).map { "\($0)/\(path.fileName)" }
      ?? path
  }
}
