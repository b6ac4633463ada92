import Basics

/// The pages of files that a search found.
package struct Passages {
  package struct Hit {
    let bookID: Int
    let file: UID?
    let page: Int
    let label: String?
    let snippet: Snippet

    package init(bookID: Int, file: UID?, page: Int, label: String?, snippet: Snippet) {
      self.label = label
      self.bookID = bookID
      self.file = file
      self.page = page
      self.snippet = snippet
    }
  }

  /// The hits in the window.
  package var hits: [Hit] = []
  package var total = 0
  /// The books whose file was not searched.
  let unindexed: Int

  package init(unindexed: Int = 0) { self.unindexed = unindexed }
}
