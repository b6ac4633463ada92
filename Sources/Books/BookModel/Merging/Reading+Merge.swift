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
