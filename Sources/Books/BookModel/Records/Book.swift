import Basics

/// A book in the library, or what a service or a file knows of one that is not saved yet.
/// Each property has a line in `Book.declarations`.
package struct Book: Sendable, Equatable {
  package enum Status: String, Sendable, CaseIterable {
    case toRead, reading, paused, read, abandoned
  }

  package struct Contributor: Sendable, Hashable {
    package var name: String
    package var role: String?

    package init(name: String, role: String?) {
      self.name = name
      self.role = role
    }
  }

  package struct Reading: Sendable, Hashable {
    package var started: PartialDate?
    package var finished: PartialDate?

    /// It was given up, on the day in `finished` if that is known.
    package var isAbandoned = false

    package init(started: PartialDate?, finished: PartialDate?) {
      self.started = started
      self.finished = finished
    }
  }

  /// How far the reading in progress has got. It has one of the places at least.
  package struct Progress: Sendable, Hashable {
    package var page: Int?
    package var percent: Double?
    package var at: Instant?
    package var filePage: Int?
    package var file: UID?
    package var fileOffset: Int?
  }

  package struct Loan: Sendable, Hashable {
    package var to = ""
    package var since: PartialDate?
  }

  package var title: String
  package var subtitle: String?
  package var authors: [String] = []
  package var contributors: [Contributor] = []
  package var isbn: ISBN?
  package var publisher: String?
  package var publisherPlace: String?
  package var edition: String?
  package var published: PartialDate?
  package var pages: Int?
  package var language: String?
  package var description: String?
  package var subjects: [String] = []
  package var series: String?
  package var seriesIndex: Double?
  package var coverURL: String?
  package var files: [File] = []
  package var format: Format?
  package var firstPublished: Int?
  package var editions: [Edition] = []
  package var identifiers: [String: String] = [:]
  package var type = ItemType.book
  package var csl: [String: String] = [:]
  package var bibEntry: String?

  package var tags: [String] = []
  package var favorite = false
  package var status: Status?
  package var rating: Double?
  package var readings: [Reading] = []
  package var review: String?
  package var progress: Progress?
  package var loan: Loan?
  package var isOwned = false
  package var shelfMark: String?
  package var extra: [String: String] = [:]
  /// By source, the id of the record that it was imported from. Lookups never set these.
  package var importIDs: [String: String] = [:]

  // Saving a book fills in whichever of these it lacks.
  package var id = 0
  package var citationKey: String?
  package var addedAt: Instant?
  package var updatedAt: Instant?
  package var uid: UID?
  package var revision = 0

  package init(title: String = "") { self.title = title }

  /// As the formats write it that have no place for a subtitle.
  package var fullTitle: String { title + (subtitle.map { ": " + $0 } ?? "") }

  /// How a message names it.
  package var label: String { "\"\(title.excerpt)\"" }

  package var nextRevision: Int { min(revision, Int.largestInJSON - 1) + 1 }

  /// Tags with the same key are one tag.
  package static func tagKey(_ tag: String) -> String { tag.cleaned.singleSpaced.lowercased() }

  /// Series with the same key are one series: case, accents and punctuation are ignored.
  package static func seriesKey(_ series: String) -> String {
    SortKey.natural(Words(of: series)).nonBlank ?? series
  }
}

extension Int {
  /// The largest integer that every JSON reader holds exactly.
  package static let largestInJSON = 1 << 53 - 1
}
