import BookModel
import Networking

/// The records of one book, merged.
package struct FoundBook: Sendable {
  /// The first source's answer, with its empty fields filled from the other sources.
  package private(set) var answer: Answer<BookRecord>
  /// The ids of the sources that had a record.
  package private(set) var sources: [String]
  package private(set) var attributions: [Attribution]
  /// The ids of the sources that were asked and failed.
  package var unavailable: [String] = []

  package var record: BookRecord { answer.value }
  package var book: Book { record.book }

  init(_ answer: Answer<BookRecord>, from provider: any BookProvider) {
    self.answer = answer
    sources = [answer.source]
    var credit = provider.credit(fetchedAt: answer.fetchedAt)
    credit.url = answer.value.link ?? credit.url
    attributions = [credit]
  }

  mutating func dropISBN() { answer.value.book.isbn = nil }

  mutating func fill(from other: FoundBook) {
    answer.value.fill(from: other.record)
    answer.isStale = answer.isStale || other.answer.isStale
    sources += other.sources
    attributions += other.attributions
  }
}
