import Basics

extension Book {
  package func require(revision expected: Int) throws {
    guard revision != expected else { return }
    throw Failure(
      .conflict,
      "\(label) has been changed since revision \(expected), and is now at \(revision). Read it again.",
      facts: [
        "param": "ifRevision", "value": .integer(expected), "bookId": .integer(id),
        "revision": .integer(revision),
      ])
  }

  /// Checks and completes the values that a user has given. Those that `old` has too are left as
  /// they are, since whatever was stored can be passed back.
  package mutating func acceptValues(newSince old: Book) throws {
    func accepted(_ link: String) -> String {
      link.nonBlank.flatMap { $0.hasURLScheme ? nil : Files.absolute($0) } ?? link
    }
    if type != old.type || isbn != old.isbn { moveContainersISBN() }
    if coverURL != old.coverURL { coverURL = coverURL.map(accepted) }
    let linked = Set(old.files.map(\.url))
    for index in files.indices where !linked.contains(files[index].url) {
      files[index].url = accepted(files[index].url)
    }
    // A file that is named by its address alone is the one that the book has there.
    let uids = Dictionary(old.files.map { ($0.url, $0.uid) }) { first, _ in first }
    for index in files.indices where files[index].uid == nil {
      files[index].uid = uids[files[index].url] ?? nil
    }
    if progress?.filePage != nil, progress?.file == nil, progress != old.progress {
      let file = old.progress?.file ?? files.named().filter(\.isReadable).firstPresent?.uid
      progress?.file = file
    }
    if let key = citationKey, key != old.citationKey, !CitationKey.isAcceptable(key) {
      throw Failure.invalidParameter(
        "citationKey",
        "'citationKey' cannot hold any of \(CitationKey.refused), which pandoc refuses in a .bib file.",
        value: .string(key))
    }
    let stored = Set(old.readings)
    guard let reading = readings.first(where: { $0.isBackwards && !stored.contains($0) }) else {
      return
    }
    let started = reading.started?.iso8601 ?? ""
    let finished = reading.finished?.iso8601 ?? ""
    throw Failure.invalidParameter(
      "readings", "A reading cannot finish (\(finished)) before it starts (\(started)).",
      value: ["started": .string(started), "finished": .string(finished)])
  }
}

extension Book.Reading {
  /// Judged on as much as both dates tell: "2020" is not before "2020-05".
  package var isBackwards: Bool {
    guard let start = started?.iso8601, let finish = finished?.iso8601 else { return false }
    return finish.prefix(start.count) < start.prefix(finish.count)
  }
}

extension String {
  /// "Dune: Messiah.epub" is a file's name.
  package var hasURLScheme: Bool {
    let scheme = utf8.prefix {
      $0.lowercased.isLowercaseLetter || $0.isDigit || "+-.".utf8.contains($0)
    }
    let rest = utf8.dropFirst(scheme.count)
    return !scheme.isEmpty && rest.first == UInt8(ascii: ":") && rest.dropFirst().first != 0x20
  }
}
