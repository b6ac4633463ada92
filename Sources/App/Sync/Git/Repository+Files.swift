import Basics
import JSON

/// Reads the records' files out of commits.
extension Repository {
  /// A file of a commit, as `ls-tree` and `diff-tree` list it.
  struct Entry {
    let name: RecordName
    /// Nil for a symbolic link or a submodule.
    let blob: String?

    fileprivate init(_ name: RecordName, mode: Substring, hash: Substring) {
      self.name = name
      blob = mode.hasPrefix("100") ? String(hash) : nil
    }
  }

  /// The records that differ between two commits, with the files that each commit has of them.
  struct Difference {
    var names: Set<RecordName> = []
    var before: [Entry] = []
    var after: [Entry] = []
  }

  func manifest(at commit: String) throws -> Manifest? {
    let line = try git.run(["ls-tree", "--long", commit, "--", Manifest.path]).pieces(
      between: " \t")
    guard line.count == 5, line[0].hasPrefix("100"), Int(line[3]) ?? .max < 64 << 10 else {
      return nil
    }
    return Manifest(try git.run(["cat-file", "blob", line[2]]))
  }

  /// Of all records, or of those in `names`.
  func entries(at commit: String, named names: Set<RecordName>? = nil) throws -> [Entry] {
    guard names?.isEmpty != true else { return [] }
    // Matching many paths takes git longer than listing them all.
    let paths = names.flatMap { $0.count <= 300 ? $0.map(\.path) : nil } ?? []
    var entries: [Entry] = []
    try forEachField(of: ["ls-tree", "-r", "-z", commit, "--"] + paths) { line in
      guard let (head, path) = line.halves(at: "\t"), let name = RecordName(path: path),
        names?.contains(name) ?? true, case let parts = head.split(separator: " "), parts.count == 3
      else { return }
      entries.append(Entry(name, mode: parts[0], hash: parts[2]))
    }
    return entries
  }

  func difference(from old: String, to new: String) throws -> Difference {
    var difference = Difference()
    var head: [Substring]?
    try forEachField(of: [
      "diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--no-renames", old, new,
    ]) { field in
      guard let parts = exchange(&head, with: nil) else {
        return head = field.dropFirst().split(separator: " ")
      }
      guard parts.count == 5, let name = RecordName(path: field) else { return }
      difference.names.insert(name)
      if parts[4] != "A" { difference.before.append(Entry(name, mode: parts[0], hash: parts[2])) }
      if parts[4] != "D" { difference.after.append(Entry(name, mode: parts[1], hash: parts[3])) }
    }
    return difference
  }

  func read(_ entries: [Entry]) throws -> RecordFiles {
    guard !entries.isEmpty else { return RecordFiles() }
    let (request, content) = try (Spool(in: cacheFolder), Spool(in: cacheFolder))
    var places: [RecordName: RecordFiles.Place] = [:]
    for entry in entries {
      if let blob = entry.blob {
        try request.append(blob + "\n")
      } else {
        places[entry.name] = .notAFile
      }
    }
    // Each file comes as a line "HASH blob SIZE", its bytes and a newline.
    var waiting = entries.lazy.filter { $0.blob != nil }.makeIterator()
    var header: [UInt8] = []
    var (remaining, isKept) = (0, false)
    try git.run(["cat-file", "--batch", "--buffer"], input: request) { chunk in
      var rest = chunk
      while !rest.isEmpty {
        guard remaining == 0 else {
          let part = rest.prefix(remaining)
          if isKept { try content.append(part) }
          remaining -= part.count
          rest = rest.dropFirst(part.count)
          continue
        }
        let line = rest.prefix { $0 != .lineFeed }
        header += line
        guard line.count < rest.count else { break }
        rest = rest.dropFirst(line.count + 1)
        let words = String(utf8: exchange(&header, with: [])).split(separator: " ")
        guard words.count == 3, let size = Int(words[2]), (0..<Int.max).contains(size),
          let name = waiting.next()?.name
        else { throw Git.Fault(status: 128, message: "A file is missing from the repository.") }
        (remaining, isKept) = (size + 1, size <= Limits.syncedFile)
        places[name] = isKept ? .bytes(content.count..<content.count + size) : .tooLarge
        git.activity.report("Reading", done: places.count, total: entries.count)
      }
    }
    try content.flush()
    return RecordFiles(places: places, in: content)
  }

  /// Of a command whose output has a zero byte after each field.
  private func forEachField(of arguments: [String], _ body: (String) throws -> Void) throws {
    var field: [UInt8] = []
    var count = 0
    try git.run(arguments) { chunk in
      var rest = chunk
      while let end = rest.firstIndex(of: 0) {
        count += 1
        guard count <= 2 * Limits.syncedFiles else {
          throw Failure.limitExceeded(
            "The remote has more than \(Limits.syncedFiles) files.", limit: Limits.syncedFiles)
        }
        field += rest[..<end]
        try body(String(utf8: field))
        field.removeAll(keepingCapacity: true)
        rest = rest[(end + 1)...]
      }
      field += rest.prefix(max(0, 4096 - field.count))
    }
  }
}
