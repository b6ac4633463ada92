import Basics

extension Fork<Book> {
  private static let editionFields: FieldSet<Book> = [
    \.isbn, \.format, \.publisher, \.published, \.pages, \.edition, \.publisherPlace, \.coverURL,
  ]

  /// With `keepsDescription`, a description that loses is handed back as a review would be.
  package func merged(keepsDescription: Bool) -> Merged<Book> {
    var fork = self
    if ours.series.map(Book.seriesKey) != theirs.series.map(Book.seriesKey) {
      fork.settle(asOneValue: [\.series, \.seriesIndex])
    }
    if ours.status != theirs.status { fork.settle(asOneValue: [\.status, \.progress]) }
    var otherEdition: Book.Edition?
    if ours.isbn != nil, theirs.isbn != nil, ours.isbn != theirs.isbn,
      var loser = fork.settle(asOneValue: Self.editionFields)
    {
      var edition = Book()
      Self.editionFields.copy(from: &loser, to: &edition)
      otherEdition = edition.mainEdition
    }
    fork.dropRemovedImportIDs()

    var merged = fork.mergedByField(keeping: keepsDescription ? .everything : .personal)
    merged.conflicts.removeAll { $0.field == "progress" }
    if let otherEdition { merged.record.editions = merged.record.editions.merging([otherEdition]) }
    if let isbn = merged.record.isbn, merged.record.editions != theirs.editions {
      merged.record.editions.removeAll { $0.isbn == isbn }
    }
    return merged
  }

  /// For when theirs is the book that ours has been merged into. If it lists ours as another edition, our
  /// edits of the edition go there.
  package mutating func redirectEditionEdits() {
    guard let index = theirs.editions.firstIndex(where: { $0.isSame(as: ancestor.mainEdition) })
    else { return }
    var listed = Book()
    listed.mainEdition = theirs.editions[index]
    Self.editionFields.differing(from: &ancestor, to: &ours).copy(from: &ours, to: &listed)
    let uid = theirs.editions[index].uid
    theirs.editions[index] = listed.mainEdition
    theirs.editions[index].uid = uid
    Self.editionFields.copy(from: &ancestor, to: &ours)
  }

  /// The merge only ever adds import ids, and would bring back one that a split has moved.
  private mutating func dropRemovedImportIDs() {
    guard ours.importIDs != ancestor.importIDs, theirs.importIDs != ancestor.importIDs else {
      return
    }
    let removed = Set(ancestor.importIDs.values).subtracting(
      Set(ours.importIDs.values).intersection(theirs.importIDs.values))
    ours.importIDs = ours.importIDs.filter { !removed.contains($0.value) }
    theirs.importIDs = theirs.importIDs.filter { !removed.contains($0.value) }
  }
}
