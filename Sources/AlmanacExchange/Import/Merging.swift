import AlmanacBooks

extension Book {
  /// Takes what `other` has and this lacks. With `overwriting` its values also replace those here,
  /// but tags and readings are only ever added to, and no field is emptied.
  mutating func gain(from other: Book, overwriting: Bool) {
    func take<Value>(_ value: inout Value?, _ theirs: Value?) {
      value = overwriting ? theirs ?? value : value ?? theirs
    }
    func take<Value: Collection>(all value: inout Value, _ theirs: Value) {
      if value.isEmpty || overwriting && !theirs.isEmpty { value = theirs }
    }
    take(all: &title, other.title)
    take(&subtitle, other.subtitle)
    take(all: &authors, other.authors)
    take(all: &contributors, other.contributors)
    take(&isbn, other.isbn)
    take(&publisher, other.publisher)
    take(&published, other.published)
    take(&pages, other.pages)
    take(&language, other.language)
    take(&description, other.description)
    take(all: &subjects, other.subjects)
    // A place in one series means nothing in another.
    if overwriting || series == nil || other.series == nil || series?.folded == other.series?.folded
    {
      take(&seriesIndex, other.seriesIndex)
    }
    take(&series, other.series)
    take(&coverURL, other.coverURL)
    take(&fileURL, other.fileURL)
    take(&status, other.status)
    take(&rating, other.rating)
    take(&review, other.review)
    take(&citationKey, other.citationKey)
    identifiers.merge(other.identifiers) { overwriting ? $1 : $0 }
    extra.merge(other.extra) { overwriting ? $1 : $0 }
    importIDs.merge(other.importIDs) { mine, _ in mine }
    tags += other.tags
    favorite = favorite || other.favorite
    readings = readings.merging(other.readings)
  }
}

extension [Book.Reading] {
  /// Adds the readings that are new. One that is here with fewer details is completed instead.
  func merging(_ others: [Book.Reading]) -> [Book.Reading] {
    guard !others.isEmpty, self != others else { return self }
    var (merged, unpaired) = (self, Dictionary(grouping: indices) { self[$0] })
    let differing = others.filter { unpaired[$0]?.popLast() == nil }
    // Comparing each with each is bounded, since a file may claim any number of them.
    var candidates = [Int](unpaired.values.joined().sorted().prefix(100))
    for other in differing {
      guard let position = candidates.firstIndex(where: { self[$0].isSameOccasion(as: other) })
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
}

extension PartialDate {
  fileprivate func overlaps(_ other: PartialDate) -> Bool {
    iso8601.hasPrefix(other.iso8601) || other.iso8601.hasPrefix(iso8601)
  }

  fileprivate static func finer(_ one: PartialDate?, _ other: PartialDate?) -> PartialDate? {
    (other?.iso8601.count ?? 0) > (one?.iso8601.count ?? 0) ? other : one
  }
}
