import Basics
import BookModel
import JSON
import Library

/// The renames that each side has made since the base, by the key of the old name.
struct Renames {
  var here: [Int: String] = [:]
  var there: [Int: String] = [:]
  /// Where both have renamed one name: what we called it.
  var overruled: [Int: String] = [:]

  /// Renames the names that one side has given a book since `ancestor`, as the other side would have.
  func applying(_ renames: [Int: String], to book: Book, since ancestor: Book) -> Book {
    guard !renames.isEmpty else { return book }
    var book = book
    for kind in NameKind.allCases {
      let former = kind.names(in: ancestor).map(kind.renameKey)
      kind.replaceNames(in: &book) { name in
        let key = kind.renameKey(for: name)
        guard !former.contains(key) else { return name }
        let original = former.first { overruled[$0].map(kind.renameKey) == key }
        return renames[original ?? key] ?? name
      }
    }
    return book.normalized
  }
}

/// Sort names, renames, what is known of imported files, and the spelling of tags.
extension Receiver {
  func receiveNames() throws {
    for name in arrivals.remote.names(of: .names) + arrivals.remote.names(of: .imports) {
      try activity.checkCancellation()
      try passingOverUnreadable(name) { try receive(name) }
    }
    for name in edited where name.kind == .names && !arrivals.remote.has(name) {
      guard let key = Int(hexDigits: name.key) else { continue }
      renames.here[key] = AuxiliarySet(try library.auxiliaryRows(in: name)).text(of: .rename)
    }
  }

  private func receive(_ name: RecordName) throws {
    guard let file = try arrivals.remote.file(name), let key = Int(hexDigits: name.key) else {
      return
    }
    var (unreadable, ignored): ([String: String], [String: String]) = ([:], [:])
    let edits = try unsent.fields(of: name)
    let ours = AuxiliarySet(try library.auxiliaryRows(in: name))
    let base = arrivals.baseFile(name).map { AuxiliarySet($0, named: name, unreadable: &ignored) }
    let ancestor = ours.taking(from: base ?? AuxiliarySet()) { edits[$0] != nil }
    let theirs = AuxiliarySet(file, named: name, unreadable: &unreadable)
      .taking(from: ancestor) { unreadable[$0] != nil }
    reportUnreadable(unreadable, in: name)
    // Of two renames the published one wins, since the other machines' books have its name.
    let result = ours.merging(theirs, since: ancestor) { $0 != .rename }
    try store(result, in: name)
    try settle(name, differing: result.members.names(differingFrom: theirs.members), marked: edits)

    let (mine, other, former) = (
      ours.text(of: .rename), theirs.text(of: .rename), ancestor.text(of: .rename)
    )
    guard mine != other else { return }
    guard let other, other != former else { return renames.here[key] = mine == former ? nil : mine }
    renames.there[key] = other
    guard let mine, mine != former else { return }
    renames.overruled[key] = mine
    try report(
      [MergeConflict(field: "name", kept: .string(other), offered: .string(mine))], in: nil,
      titled: "Renames")
  }

  func renameInUnpublishedBooks() throws {
    guard !renames.there.isEmpty else { return }
    for uid in unpublished(.books) {
      guard var stored = try stored(uid) else { continue }
      stored.book = renames.applying(renames.there, to: stored.book, since: .blank)
      try store(stored, as: uid)
    }
  }

  /// A tag has one spelling in a library. An arriving one is taken if the remote has respelled the tag, or if
  /// no published book here has it. Returns the tags as the library then spells them.
  func spellTags(_ tags: [String], arrivingIn name: RecordName, as published: [String]) throws
    -> [String]
  {
    try tags.map { tag in
      let known = try editor.spelling(ofTag: tag)
      guard known != tag, published.contains(tag), case let key = Book.tagKey(tag),
        !settledTags.contains(key)
      else { return known }
      func spelling(inBaseOf name: RecordName) -> String? {
        (arrivals.baseVersion(name) as Version<Book>?)?.record.tags.first { Book.tagKey($0) == key }
      }
      let former = spelling(inBaseOf: name)
      guard former != tag else { return known }
      settledTags.insert(key)
      let isOnlyOurs = try library.uids(tagged: tag).allSatisfy {
        edited.contains(RecordName(.books, $0)) && spelling(inBaseOf: RecordName(.books, $0)) == nil
      }
      guard former != nil || isOnlyOurs else { return known }
      try editor.respell(tag: known, as: tag)
      report.received.add(to: .books)
      return tag
    }
  }
}
