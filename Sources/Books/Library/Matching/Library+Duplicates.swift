import Basics
import BookModel
import Database

/// Books that look like one. No book is in two groups.
package struct DuplicateGroup: Sendable {
  /// Oldest first.
  package fileprivate(set) var ids: [Int]
  /// The loosest of the resemblances that hold the group together.
  package fileprivate(set) var kind = Resemblance.Kind.sameEdition
  package fileprivate(set) var evidence = Resemblance.Evidence.isbn
}

extension Library {
  /// Those of one edition first, then by their oldest books. With `firstID`, only the groups that
  /// have a book from that id on.
  package func duplicates(from firstID: Int = 0, activity: Activity) throws -> [DuplicateGroup] {
    var finder = DuplicateFinder(library: self)
    let (nearIDs, nearHashes) = try surroundings(ofBooksFrom: firstID)
    // Keys do not cover a book's own ISBN and record ids, so their owners are looked for apart.
    for id in try db.ints(
      "SELECT id FROM book WHERE (identifiers IS NOT NULL OR editions IS NOT NULL) \(nearIDs)")
    {
      try activity.checkCancellation()
      let identifiers = try db.all(
        """
        SELECT key, value FROM book, json_each(identifiers) WHERE book.id = \(id) UNION ALL
        SELECT 'isbn', json_extract(value, '$.isbn') FROM book, json_each(editions) WHERE book.id = \(id)
        """
      ) { Identifier.Value($0.string(1), in: $0.string(0)) }
      let owners = try identifiers.compactMap {
        try $0.scheme == Identifier.isbn
          ? owner(of: ISBN(stored: $0.value)) : owner(ofRecord: $0.value, from: $0.scheme)
      }.filter { $0 != id && max($0, id) >= firstID }
      if !owners.isEmpty { try finder.compare(([id] + owners).uniqued { $0 }) }
    }
    // In the order of the books, so that their rows are read from neighbouring pages.
    let shared = try db.ints(
      """
      SELECT hash FROM match_key WHERE removed = 0 \(nearHashes) GROUP BY hash
      HAVING count(*) > 1 AND max(book_id) >= \(firstID) ORDER BY min(book_id)
      """)
    try activity.forEach(shared, "Comparing books") { hash in
      try finder.compare(
        db.ints("SELECT book_id FROM match_key WHERE removed = 0 AND hash = \(hash)"))
    }
    return finder.groups.values.map { group in
      var group = group.summary
      group.ids.sort()
      return group
    }.filter { $0.ids.count > 1 && $0.ids[$0.ids.count - 1] >= firstID }
      .sorted {
        ($0.kind == .sameWork ? 1 : 0, $0.ids[0]) < ($1.kind == .sameWork ? 1 : 0, $1.ids[0])
      }
  }

  /// Conditions that spare a few new books a pass over the whole library: the ids of those that may
  /// resemble them, and their match keys. Both are empty when the pass is quicker.
  private func surroundings(ofBooksFrom firstID: Int) throws -> (ids: SQL, hashes: SQL) {
    let limit = try counts().books / 100
    var ids = try db.ints("SELECT id FROM book WHERE id >= \(firstID) LIMIT \(limit + 1)")
    guard ids.count <= limit else { return ("", "") }
    var hashes: [Int] = []
    for id in ids {
      let book = PreparedBook(try book(id: id))
      ids += try candidates(for: book)
      hashes += book.matchKeys.hashes
    }
    return (
      "AND id IN (SELECT value FROM \(SortedIDs(all: ids.sorted()).table))",
      "AND hash IN (SELECT value FROM \(SortedIDs(all: hashes.sorted()).table))"
    )
  }

  /// Two books that share one of these have been marked as distinct.
  package func distinctMarks(of book: Book) throws -> Set<Int> {
    Set(try all(DistinctMark.self, of: book.uid).map(\.group))
  }
}

private struct DuplicateFinder {
  struct Group {
    var summary: DuplicateGroup
    var marks: Set<Int>
    /// The members that a newcomer must resemble. There are few, so that the work stays linear.
    var sample: [Int]
  }

  let library: Library
  /// By the id of the book that began each.
  var groups: [Int: Group] = [:]
  private var groupIDs: [Int: Int] = [:]
  private var profiles: [Int: BookProfile] = [:]

  init(library: Library) { self.library = library }

  /// Joins each book to the first of the recent groups whose books it resembles.
  mutating func compare(_ ids: [Int]) throws {
    var recent: [Int] = []
    for id in ids {
      if profiles.count > 1000 { profiles.removeAll(keepingCapacity: true) }
      let own = try groupID(of: id)
      guard !recent.contains(own), try !recent.contains(where: { try join(own, to: $0) }) else {
        continue
      }
      recent = recent.suffix(MatchKeys.maxCompared - 1) + [own]
    }
  }

  private mutating func join(_ id: Int, to otherID: Int) throws -> Bool {
    guard let group = groups[id], let sample = groups[otherID]?.sample,
      groups[otherID]?.marks.isDisjoint(with: group.marks) == true
    else { return false }
    var kinds = [group.summary.kind]
    var evidence = group.summary.evidence
    for one in group.sample {
      for other in sample {
        guard let found = try profile(one).resemblance(to: profile(other)) else { return false }
        kinds.append(found.kind)
        evidence = min(evidence, found.evidence)
      }
    }
    guard var joined = groups.removeValue(forKey: otherID) else { return false }
    joined.summary.ids += group.summary.ids
    if kinds.contains(.sameWork) { joined.summary.kind = .sameWork }
    joined.summary.evidence = min(joined.summary.evidence, evidence)
    joined.marks.formUnion(group.marks)
    joined.sample = Array((sample + group.sample).prefix(8))
    groups[id] = nil
    groups[otherID] = joined
    for member in group.summary.ids { groupIDs[member] = otherID }
    return true
  }

  private mutating func groupID(of id: Int) throws -> Int {
    if let known = groupIDs[id] { return known }
    let marks = try library.distinctMarks(of: profile(id).book)
    groupIDs[id] = id
    groups[id] = Group(summary: DuplicateGroup(ids: [id]), marks: marks, sample: [id])
    return id
  }

  private mutating func profile(_ id: Int) throws -> BookProfile {
    if let known = profiles[id] { return known }
    let profile = BookProfile(try library.book(id: id))
    profiles[id] = profile
    return profile
  }
}

extension LibraryEditor {
  /// From now on no two of these books are offered as duplicates.
  package func markDistinct(_ ids: [Int]) throws {
    let books = try ids.map(library.book(id:))
    let marks = try books.map(library.distinctMarks(of:))
    guard marks.dropFirst().reduce(marks.first ?? [], { $0.intersection($1) }).isEmpty else {
      return
    }
    let key = StableHash(books.compactMap { $0.uid?.text }.sorted().joined()).value
    for book in books { try insert(DistinctMark(group: key, book: book.uid)) }
    journal.summary =
      "Marked \(books.count) books as distinct: \(books.prefix(3).map(\.label).joined(separator: ", "))"
  }
}
