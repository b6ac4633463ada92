import Basics

extension Book {
  private static let mergers = declarations.filter { $0.role != .managed && $0.role != .local }.map(
    \.merge)

  /// Fills the empty fields from `other`. With `overwriting` its values also replace those here, but
  /// tags and readings are only ever added to, and no field is emptied.
  package mutating func merge(_ other: Book, overwriting: Bool) {
    var other = other
    // A place in one series means nothing in another.
    if let series, let theirs = other.series, Book.seriesKey(series) != Book.seriesKey(theirs) {
      if overwriting { seriesIndex = nil } else { other.seriesIndex = nil }
    }
    alignTitle(of: &other, overwriting: overwriting)
    for merge in Self.mergers { merge(&self, &other, overwriting) }
  }

  /// Some sites write "Title: Subtitle" as the title. Whichever way `other` has it, the subtitle
  /// must end up here once.
  private func alignTitle(of other: inout Book, overwriting: Bool) {
    guard !title.isEmpty else { return }
    if let theirs = other.subtitle {
      if !overwriting, title.folded.hasSuffix(theirs.folded) { other.subtitle = nil }
    } else if let colon = other.title.colon(after: title) {
      other.subtitle = String(other.title[colon...].dropFirst()).nonBlank
      other.title = String(other.title[..<colon])
    } else if let subtitle, other.title.hasSuffix(": " + subtitle) {
      other.title = String(other.title.dropLast(subtitle.count + 2))
    }
  }
}

extension String {
  /// Nil unless this begins with `title` and a colon, ignoring case and accents.
  fileprivate func colon(after title: String) -> Index? {
    guard case let start = title.folded + ":", folded.hasPrefix(start) else { return nil }
    // The two may differ in length, as "Straße" and "Strasse" do.
    var bytesLeft = start.utf8.count
    return firstIndex { character in
      bytesLeft -= String(character).folded.utf8.count
      return bytesLeft <= 0
    }
  }
}

extension [Book.Reading] {
  /// Adds the readings that are new. One that is here with fewer details is completed instead.
  package func merging(_ others: [Book.Reading]) -> [Book.Reading] {
    guard !others.isEmpty, self != others else { return self }
    var merged = self
    var unpaired = Dictionary(grouping: indices) { self[$0] }
    let differing = others.filter { unpaired[$0]?.popLast() == nil }
    // Comparing each with each is bounded, since a file may claim any number of them.
    var candidates = [Int](unpaired.values.joined().sorted().prefix(100))
    for other in differing {
      guard
        let position = candidates.firstIndex(where: { self[$0].isSameOccasion(as: other) })
          ?? candidates.lastIndex(where: {
            self[$0].isClosed(by: other) || other.isClosed(by: self[$0])
          })
      else {
        merged.append(other)
        continue
      }
      let index = candidates.remove(at: position)
      merged[index].started = PartialDate.finer(self[index].started, other.started)
      merged[index].finished = PartialDate.finer(self[index].finished, other.finished)
    }
    return merged
  }
}

extension Book.Reading {
  /// They share a date and contradict each other in none.
  fileprivate func isSameOccasion(as other: Book.Reading) -> Bool {
    let agreements = [(started, other.started), (finished, other.finished)].compactMap { pair in
      pair.0.flatMap { pair.1.map($0.overlaps) }
    }
    return !agreements.isEmpty && !agreements.contains(false)
  }

  /// This one has only a start, and the other only a finish that is no earlier.
  fileprivate func isClosed(by other: Book.Reading) -> Bool {
    started != nil && finished == nil && other.started == nil && other.finished != nil
      && !Book.Reading(started: started, finished: other.finished).isBackwards
  }
}

extension PartialDate {
  fileprivate func overlaps(_ other: PartialDate) -> Bool {
    iso8601.hasPrefix(other.iso8601) || other.iso8601.hasPrefix(iso8601)
  }

  fileprivate static func finer(_ one: PartialDate?, _ other: PartialDate?) -> PartialDate? {
    (other?.iso8601.count ?? 0) > (one?.iso8601.count ?? 0) ? other : one
  }
}

extension Book {
  /// Like `merge`, and also keeps the numbers, keys, columns and file that both have.
  package mutating func absorb(_ other: Book) {
    let maps = [\Book.identifiers, \.importIDs, \.extra]
    var fields = other
    for map in maps { fields[keyPath: map] = [:] }
    merge(fields, overwriting: false)
    for map in maps {
      for (name, value) in other[keyPath: map].sorted(by: <) {
        self[keyPath: map].addNumbered(value, as: name)
      }
    }
    if let theirs = other.isbn, theirs != isbn {
      identifiers.addNumbered(theirs.digits, as: Identifier.isbn)
    }
    if let key = other.citationKey { identifiers.addNumbered(key, as: Identifier.citationKey) }
    if let file = other.fileURL, file != fileURL { extra.addNumbered(file, as: "fileUrl") }
  }
}
