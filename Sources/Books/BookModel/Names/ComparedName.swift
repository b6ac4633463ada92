/// A name as far as it tells whether two books are by one person.
package struct ComparedName {
  /// The last word, which every way of writing the name agrees on.
  package let family: String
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
    guard family == other.family, suffix == other.suffix || suffix.isEmpty || other.suffix.isEmpty
    else { return .different }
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
}

/// How far two values agree. Several agreements combine to the weakest.
enum Agreement: Comparable {
  case different
  /// One value says less than the other.
  case similar
  case same
}
