import Basics

/// A place in a file where some text stands.
package struct FileMatch: Sendable {
  package let page: Int
  package let span: TextSpan
  package let snippet: String

  /// In the order of the book. A long text that is nowhere as it is typed is looked for as a quote is.
  package static func all(of query: String, in pages: [String], window: Window, activity: Activity)
    throws -> Page<FileMatch>
  {
    var found = Page<FileMatch>(items: [], total: 0)
    for strictness in [SearchablePage.Strictness.literal, .loose] where found.total == 0 {
      let wanted = SearchablePage(query.trimmed, strictness).bytes
      guard strictness == .literal || wanted.count >= QuoteMark.minTelling else { break }
      for (page, text) in zip(1..., pages) {
        try activity.checkCancellation()
        let searchable = SearchablePage(text, strictness)
        let ranges = searchable.ranges(of: wanted[...], limit: .max)
        let shown = ranges.dropFirst(max(0, window.offset - found.total)).prefix(
          window.limit - found.items.count)
        found = Page(
          items: found.items
            + shown.map {
              FileMatch(
                page: page, span: searchable.span(of: $0), snippet: searchable.snippet(around: $0))
            }, total: found.total + ranges.count)
      }
    }
    return found
  }
}
