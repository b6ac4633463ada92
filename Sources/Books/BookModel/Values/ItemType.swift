/// What kind of work a record is: the item types of the Citation Style Language 1.0.2.
package enum ItemType: String, Sendable, CaseIterable {
  case book, chapter, article, thesis, report, webpage, manuscript, dataset, software, document
  case journalArticle = "article-journal"
  case magazineArticle = "article-magazine"
  case newspaperArticle = "article-newspaper"
  case conferencePaper = "paper-conference"
  case dictionaryEntry = "entry-dictionary"
  case encyclopediaEntry = "entry-encyclopedia"
  case blogPost = "post-weblog"
  case bookReview = "review-book"
  case legalCase = "legal_case"
  case motionPicture = "motion_picture"
  case musicalScore = "musical_score"
  case personalCommunication = "personal_communication"
  case bill, broadcast, classic, collection, entry, event, figure, graphic, hearing, interview,
    legislation, map
  case pamphlet, patent, performance, periodical, post, regulation, review, song, speech, standard,
    treaty

  /// Whether it appears within a book, whose ISBN is then not its own.
  package var isInBook: Bool {
    [.chapter, .conferencePaper, .entry, .dictionaryEntry, .encyclopediaEntry].contains(self)
  }

  package var isInPeriodical: Bool {
    [.article, .journalArticle, .magazineArticle, .newspaperArticle, .review, .bookReview].contains(
      self)
  }
}

/// The keys of `Book.csl` that Almanac itself reads.
package enum CSLKey {
  package static let container = "container-title"
  package static let volume = "volume"
  package static let issue = "issue"
  package static let page = "page"
  package static let isbn = "ISBN"
  package static let url = "URL"
}

extension Book {
  /// Stands in for the title of an entry that has none, as articles in some sciences are cited.
  package static let noTitle = "[No title]"

  /// The ISBN of a chapter is its book's, and must not find the chapter.
  package mutating func moveContainersISBN() {
    guard type.isInBook || type.isInPeriodical, let digits = isbn?.digits else { return }
    csl[CSLKey.isbn] = csl[CSLKey.isbn] ?? digits
    isbn = nil
  }
}
