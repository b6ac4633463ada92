import Basics
import Documents

/// The first and last pages of a file, where a book says what it is.
package struct OuterPages {
  private static let firstCount = 10
  private static let lastCount = 5
  /// A section of an EPUB may be the whole book.
  private static let maxBytesInPage = 20_000

  var first: [String] = []
  var last: [String] = []

  package init() {}
}

extension OuterPages {
  /// The same after a reader has annotated the file. Nil for a scan.
  package var hash: Int? {
    let text = (first + last).joined().singleSpaced
    return text.isEmpty ? nil : StableHash("text", text).value
  }

  package init(of document: any Document) throws {
    let count = try document.pageCount()
    var ends: [String] = []
    try document.forEachPage(in: 1...Self.firstCount) { page in
      first.append(String(utf8: page.utf8.prefix(Self.maxBytesInPage)))
      ends = [String(utf8: page.utf8.dropFirst(Self.maxBytesInPage).suffix(Self.maxBytesInPage))]
    }
    guard count > Self.firstCount else {
      last = ends
      return
    }
    try document.forEachPage(in: max(Self.firstCount + 1, count - Self.lastCount + 1)...count) {
      last.append(String(utf8: $0.utf8.suffix(Self.maxBytesInPage)))
    }
  }
}
