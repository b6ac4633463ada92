import Basics
import Database
import Library

extension PassageIndex {
  /// Pages that have the words in a row come first. Within a rank, the book with the most matching
  /// pages comes first, and its pages are in their order.
  package func search(_ text: String, in files: [LinkedFile], window: Window, activity: Activity)
    throws
    -> Passages
  {
    let query = PassageQuery(text)
    let files = files.toSearch
    let passages = try read(activity) { db in
      var fileIDs: [String: Int] = [:]
      try db.forEach("SELECT url, file_id FROM link JOIN file ON file.id = file_id WHERE has_text")
      { fileIDs[$0.string(0)] = $0.int(1) }
      // A book may have two copies of one file.
      let indexed = files.compactMap { file in fileIDs[file.link].map { (file, $0) } }.uniqued {
        [$0.0.bookID, $0.1]
      }
      var passages = Passages(
        unindexed: Set(files.filter { fileIDs[$0.link] == nil }.map(\.bookID)).count)
      guard !query.terms.isEmpty, !indexed.isEmpty else { return passages }
      for ids in try activity.running(
        interruptedBy: db.watcher.interrupt, { try ranks(of: query, in: db) })
      {
        for (linked, pages) in Self.group(ids, by: indexed) {
          let wanted = pages.dropFirst(max(0, window.offset - passages.total))
          for id in wanted.prefix(window.limit - passages.hits.count) {
            try activity.checkCancellation()
            let page = try db.first("SELECT text, label FROM page WHERE id = \(id)") {
              (line: $0.string(0), label: $0.optionalString(1))
            }
            let snippet = Snippet(of: page?.line ?? "", terms: query.terms)
            passages.hits.append(
              .init(
                bookID: linked.bookID, file: linked.file.uid, page: id % Self.pagesInFile,
                label: page?.label,
                snippet: snippet))
          }
          passages.total += pages.count
        }
      }
      return passages
    }
    return passages ?? Passages(unindexed: Set(files.map(\.bookID)).count)
  }

  /// The ids of the pages that have the terms in a row, and then of the other matching pages.
  private func ranks(of query: PassageQuery, in db: Connection) throws -> [SortedIDs] {
    func pages(_ expression: String) throws -> SortedIDs {
      try SortedIDs("SELECT rowid FROM page_search WHERE page_search MATCH \(expression)", in: db)
    }
    let all = try pages(query.expression)
    guard !all.all.isEmpty, let inARow = try query.expressionInARow.map(pages) else { return [all] }
    return [all.intersection(inARow), all.subtracting(inARow)]
  }

  private static func group(_ ids: SortedIDs, by files: [(linked: LinkedFile, id: Int)])
    -> [(linked: LinkedFile, pages: ArraySlice<Int>)]
  {
    var byFile = [Int: ArraySlice<Int>]()
    var rest = ids.all[...]
    while let file = rest.first.map({ $0 / pagesInFile }) {
      let pages = rest.prefix { $0 / pagesInFile == file }
      byFile[file] = pages
      rest = rest[pages.endIndex...]
    }
    return files.compactMap { file in byFile[file.id].map { (linked: file.linked, pages: $0) } }
      .sorted { ($1.pages.count, $0.linked.bookID) < ($0.pages.count, $1.linked.bookID) }
  }
}
