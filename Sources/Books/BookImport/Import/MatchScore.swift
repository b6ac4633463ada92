import BookModel

/// How well a saved book fits a record. The members count in their order.
struct MatchScore: Comparable {
  /// What the two have in common. Books that tie here are equally likely.
  struct Fit: Comparable {
    let hasItsKey: Bool
    /// Every kind of shared number ranks alike, above a shared title.
    let evidence: Resemblance.Evidence
    let isSameEdition: Bool
    let agreements: Int

    static func < (left: Fit, right: Fit) -> Bool {
      (left.hasItsKey.rank, left.evidence, left.isSameEdition.rank, left.agreements)
        < (right.hasItsKey.rank, right.evidence, right.isSameEdition.rank, right.agreements)
    }

  }

  let fit: Fit
  let bothHaveOrLackISBN: Bool
  let isUnclaimed: Bool
  /// The older book wins a tie.
  let bookID: Int

  static func < (left: MatchScore, right: MatchScore) -> Bool {
    (left.fit, left.bothHaveOrLackISBN.rank, left.isUnclaimed.rank, right.bookID)
      < (right.fit, right.bothHaveOrLackISBN.rank, right.isUnclaimed.rank, left.bookID)
  }
}

extension Bool {
  fileprivate var rank: Int { self ? 1 : 0 }
}
