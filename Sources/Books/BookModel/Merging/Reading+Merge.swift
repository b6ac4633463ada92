import Basics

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
      if self[index].finished == nil, other.isAbandoned { merged[index].isAbandoned = true }
      merged[index].started = PartialDate.finer(self[index].started, other.started)
      merged[index].finished = PartialDate.finer(self[index].finished, other.finished)
      // Two days that are close may come in either order.
      if merged[index].isBackwards, !self[index].isBackwards {
        merged[index] = self[index].finished == nil ? other : self[index]
      }
    }
    return merged
  }
}

extension Book.Reading {
  /// Two sources seldom agree to the day, and one may know only a day in the midst of it.
  fileprivate func isSameOccasion(as other: Book.Reading) -> Bool {
    func agree(_ one: PartialDate?, _ other: PartialDate?) -> Bool? {
      guard let one, let other else { return nil }
      return one.overlaps(other) || one.isWithin(days: 2, of: other)
    }
    let agreements = [agree(started, other.started), agree(finished, other.finished)].compactMap(
      \.self)
    return !agreements.isEmpty && !agreements.contains(false)
      || finished?.isWithin(days: 2, of: other.finished) == true || contains(other)
      || other.contains(self)
  }

  /// Whether it has both its days, and the other has only days between them. A start on the last day is
  /// that of a rereading.
  private func contains(_ other: Book.Reading) -> Bool {
    guard let start = started?.calendarDay, let finish = finished?.calendarDay else { return false }
    let days = [other.started, other.finished].compactMap(\.self).map(\.calendarDay)
    return !days.isEmpty && days.allSatisfy { $0.map { start <= $0 && $0 <= finish } ?? false }
      && other.started != finished
  }

  /// This one has only a start, and the other only a finish that is no earlier.
  fileprivate func isClosed(by other: Book.Reading) -> Bool {
    started != nil && finished == nil && !isAbandoned && other.started == nil
      && other.finished != nil
      && !Book.Reading(started: started, finished: other.finished).isBackwards
  }
}

extension PartialDate {
  /// False unless both are days.
  func isWithin(days: Int, of other: PartialDate?) -> Bool {
    guard let one = calendarDay, let other = other?.calendarDay else { return false }
    return abs(one.start - other.start) <= days * 86_400
  }

  fileprivate func overlaps(_ other: PartialDate) -> Bool {
    iso8601.hasPrefix(other.iso8601) || other.iso8601.hasPrefix(iso8601)
  }

  fileprivate static func finer(_ one: PartialDate?, _ other: PartialDate?) -> PartialDate? {
    (other?.iso8601.count ?? 0) > (one?.iso8601.count ?? 0) ? other : one
  }
}
