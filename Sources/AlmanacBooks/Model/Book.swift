import AlmanacCore

/// A book in the library, or what a service or a file knows of one that is not saved yet.
package struct Book: Sendable, Equatable {
  package enum Status: String, Sendable, CaseIterable {
    case toRead, reading, paused, read, abandoned
  }

  package struct Contributor: Sendable, Hashable {
    package var name: String
    package var role: String?

    package init(name: String, role: String?) { (self.name, self.role) = (name, role) }
  }

  package struct Reading: Sendable, Hashable {
    package var started: PartialDate?
    package var finished: PartialDate?

    package init(started: PartialDate?, finished: PartialDate?) {
      (self.started, self.finished) = (started, finished)
    }
  }

  package var title: String
  package var subtitle: String?
  package var authors: [String] = []
  package var contributors: [Contributor] = []
  package var isbn: ISBN?
  package var publisher: String?
  package var published: PartialDate?
  package var pages: Int?
  package var language: String?
  package var description: String?
  package var subjects: [String] = []
  package var series: String?
  package var seriesIndex: Double?
  package var coverURL: String?
  package var fileURL: String?
  package var identifiers: [String: String] = [:]

  package var tags: [String] = []
  package var favorite = false
  package var status: Status?
  package var rating: Double?
  package var readings: [Reading] = []
  package var review: String?
  package var extra: [String: String] = [:]
  /// By source, the id of the record that it was imported from. Lookups never set these.
  package var importIDs: [String: String] = [:]

  // Saving a book fills in whichever of these it lacks.
  package var id = 0
  package var citationKey: String?
  package var addedAt: Instant?
  package var updatedAt: Instant?

  package init(title: String = "") { self.title = title }

  /// The book as it would be stored: text cleaned and trimmed, and no blanks or repeats in lists.
  package var normalized: Book {
    func name(_ text: String) -> String? { text.nonBlank?.singleSpaced }
    func prose(_ text: String?) -> String? {
      (text?.cleaned).flatMap { $0.trimmed.isEmpty ? nil : $0 }
    }
    func map(_ map: [String: String]) -> [String: String] {
      guard !map.isEmpty else { return map }
      let pairs = map.compactMap { key, value in key.nonBlank.map { ($0, value.cleaned) } }
      return Dictionary(pairs, uniquingKeysWith: max)
    }
    var book = self
    book.title = title.nonBlank ?? ""
    book.subtitle = subtitle?.nonBlank
    book.authors = authors.compactMap(name).uniqued { $0 }
    book.contributors = contributors.compactMap { contributor in
      name(contributor.name).map { Contributor(name: $0, role: contributor.role?.nonBlank) }
    }.uniqued { $0 }
    book.publisher = publisher?.nonBlank
    book.description = prose(description)
    book.subjects = subjects.compactMap(\.nonBlank).uniqued { $0 }
    book.series = series?.nonBlank
    book.coverURL = coverURL?.nonBlank
    book.fileURL = fileURL?.nonBlank
    book.identifiers = map(identifiers)
    book.tags = tags.compactMap(name).uniqued(by: Self.tagKey)
    book.review = prose(review)
    book.extra = map(extra)
    book.importIDs = map(importIDs)
    return book
  }

  /// Tags with the same key are one tag.
  package static func tagKey(_ tag: String) -> String { tag.cleaned.singleSpaced.lowercased() }
}
