/// A name as far as it tells whether two books are by one person.
package struct ComparedName {
  /// The last word, which every way of writing the name agrees on.
  package let family: String
  /// The last of its words in the alphabet, which is the same whichever of them come first. Nil if that is `family`.
  package var otherKey: String? {
    mayBeReordered ? given.max().flatMap { $0 > family ? $0 : nil } : nil
  }
  private let given: [String]
  private let suffix: [UInt8]

  init(_ spelling: String) {
    let name = PersonName(spelling)
    var words = name.givenWords.texts + Words(of: name.family).texts
    family = words.popLast() ?? spelling
    given = words
    suffix = Words(of: name.suffix).spelled
  }

  /// "J. Tolkien" and "John Ronald Tolkien" are similar; "Ann Moss" and "Alan Moss" differ.
  func agreement(with other: ComparedName) -> Agreement {
    guard suffix == other.suffix || suffix.isEmpty || other.suffix.isEmpty else {
      return .different
    }
    guard family == other.family else { return isRotation(of: other) ? .same : .different }
    if given == other.given { return suffix == other.suffix ? .same : .similar }
    let isCompatible = zip(given, other.given).allSatisfy { one, other in
      one == other || one.count == 1 && other.hasPrefix(one)
        || other.count == 1 && one.hasPrefix(other)
    }
    // A title may stand before a name: "Emperor of Rome Marcus Aurelius".
    let endsAlike = zip(given.reversed(), other.given.reversed()).allSatisfy {
      $0 == $1 && $0.count > 1
    }
    return isCompatible || endsAlike || given.joined() == other.given.joined()
      ? .similar : .different
  }

  private var mayBeReordered: Bool {
    (1...3).contains(given.count) && given.allSatisfy { $0.utf8.count > 1 }
  }

  /// "Murakami Haruki" is "Haruki Murakami", with the family name first and no comma.
  private func isRotation(of other: ComparedName) -> Bool {
    guard mayBeReordered, given.count == other.given.count else { return false }
    let (mine, theirs) = (given + [family], other.given + [other.family])
    return (1..<mine.count).contains { mine[$0...] + mine[..<$0] == theirs[...] }
  }
}

/// How far two values agree. Several agreements combine to the weakest.
enum Agreement: Comparable {
  case different
  /// One value says less than the other.
  case similar
  case same
}
