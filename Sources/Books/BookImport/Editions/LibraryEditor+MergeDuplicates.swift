import Basics
import BookFormats
import BookModel
import Library

package struct MergedDuplicates: Sendable {
  package struct Group: Sendable {
    /// The first remains.
    package let ids: [Int]
    package let title: String
  }

  fileprivate static let maxListed = 1_000

  package fileprivate(set) var groups: [Group] = []
  package fileprivate(set) var total = 0
  package fileprivate(set) var merged = 0
  package fileprivate(set) var doubtful = 0
}

extension LibraryEditor {
  /// Merges each group of duplicates whose books an import would have joined.
  package func mergeDuplicates(activity: Activity) throws -> MergedDuplicates {
    var report = MergedDuplicates()
    try activity.forEach(library.duplicates(activity: activity), "Merging") { group in
      guard group.ids.count <= MatchKeys.maxCompared, try library.wouldJoin(group.ids),
        let first = group.ids.first
      else {
        report.doubtful += 1
        return
      }
      let book = try merge(Array(group.ids.dropFirst()), into: first).book
      report.total += 1
      report.merged += group.ids.count - 1
      if report.groups.count < MergedDuplicates.maxListed {
        report.groups.append(.init(ids: group.ids, title: book.title.excerpt))
      }
    }
    if report.total > 0 { journal.summary = "Merged \(report.merged.counting("duplicate"))" }
    return report
  }
}

extension Library {
  func isFromBibliography(_ book: Book) throws -> Bool {
    let files = Set(try all(StoredBaseline.self, of: book.uid).map(\.baseline.file))
    return try !files.isEmpty
      && ImportFormat.allCases.filter(\.isBibliography).contains { format in
        try all(ImportedFile.self, key: ImportedFile.key(of: format)).contains {
          files.contains($0.id)
        }
      }
  }

  fileprivate func wouldJoin(_ ids: [Int]) throws -> Bool {
    let books = try ids.map { id in
      let book = try book(id: id)
      let files = try all(StoredBaseline.self, of: book.uid).map { String($0.baseline.file) }
      // Books' files have no file in common, and are told apart by their formats.
      let sources =
        book.importIDs[DocumentReader.name] == nil
        ? files + book.importIDs.keys.map(Identifier.scheme) : book.files.compactMap(\.mimeType)
      return (
        profile: BookProfile(book), sources: Set(sources), isCited: try isFromBibliography(book)
      )
    }
    return books.indices.allSatisfy { index in
      let one = books[index]
      return books[..<index].allSatisfy { other in
        guard let found = one.profile.resemblance(to: other.profile),
          one.sources.isDisjoint(with: other.sources)
        else { return false }
        if found.kind == .sameEdition, found.evidence > .title { return true }
        return one.profile.hasSameText(as: other.profile)
          && (found.kind == .sameEdition || !one.isCited && !other.isCited)
      }
    }
  }
}
