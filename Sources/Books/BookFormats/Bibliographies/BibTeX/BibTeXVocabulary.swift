import BookModel

/// What the types and fields of BibTeX and BibLaTeX are in CSL.
enum BibTeXVocabulary {
  /// The first for each is the one that BibLaTeX is given.
  static let types: KeyValuePairs<String, ItemType> = [
    "book": .book, "mvbook": .book, "collection": .book, "mvcollection": .book,
    "proceedings": .book,
    "mvproceedings": .book, "reference": .book, "mvreference": .book, "commentary": .book,
    "manual": .book,
    "article": .journalArticle, "suppperiodical": .journalArticle, "incollection": .chapter,
    "inbook": .chapter,
    "bookinbook": .chapter, "suppbook": .chapter, "suppcollection": .chapter,
    "inreference": .encyclopediaEntry,
    "inproceedings": .conferencePaper, "conference": .conferencePaper, "thesis": .thesis,
    "phdthesis": .thesis,
    "mastersthesis": .thesis, "report": .report, "techreport": .report, "online": .webpage,
    "electronic": .webpage,
    "www": .webpage, "unpublished": .manuscript, "booklet": .pamphlet, "patent": .patent,
    "periodical": .periodical,
    "dataset": .dataset, "software": .software, "artwork": .graphic, "image": .graphic,
    "audio": .song, "music": .song,
    "movie": .motionPicture, "video": .motionPicture, "jurisdiction": .legalCase,
    "legislation": .legislation,
    "legal": .treaty, "letter": .personalCommunication, "performance": .performance,
    "review": .review,
    "standard": .standard, "misc": .document,
  ]

  /// BibLaTeX's types for which classic styles have one of the same meaning.
  static let classicTypes = [
    "mvbook": "book", "collection": "book", "mvcollection": "book", "reference": "book",
    "mvreference": "book",
    "mvproceedings": "proceedings", "bookinbook": "inbook", "suppbook": "inbook",
    "suppcollection": "incollection",
    "report": "techreport",
  ]

  /// Fields of plain meaning. The first for each variable is the one that is written.
  static let fields: KeyValuePairs = [
    "volume": "volume", "volumes": "number-of-volumes", "chapter": "chapter-number",
    "edition": "edition",
    "version": "version", "type": "genre", "venue": "event-place", "eventtitle": "event-title",
    "shorttitle": "title-short", "shortjournal": "container-title-short",
    "origtitle": "original-title",
    "origpublisher": "original-publisher", "origlocation": "original-publisher-place",
    "pubstate": "status",
    "issn": "ISSN", "pmid": "PMID", "pmcid": "PMCID", "library": "call-number", "note": "note",
    "addendum": "note",
    "isbn": "ISBN", "pagetotal": "number-of-pages", "numpages": "number-of-pages",
    "series": "collection-title",
    "pages": "page", "abstract": "abstract", "issue": "issue", "doi": "DOI", "url": "URL",
  ]

  /// By field.
  static let roles: KeyValuePairs = [
    "author": "author", "editor": "editor", "translator": "translator",
    "bookauthor": "container-author",
    "illustrator": "illustrator", "annotator": "annotator", "commentator": "commentator",
    "introduction": "introduction",
    "foreword": "foreword", "afterword": "afterword",
  ]

  static let dates = [
    "": "issued", "orig": "original-date", "url": "accessed", "event": "event-date",
  ]

  /// The words that BibLaTeX's keys for a `type` stand for.
  static let genres = [
    "phdthesis": "PhD thesis", "mathesis": "Master’s thesis", "candthesis": "Candidate thesis",
    "techreport": "technical report", "resreport": "research report",
    "software": "computer software",
  ]

  static let months = "jan feb mar apr may jun jul aug sep oct nov dec".pieces(between: " ")

  /// The names that babel gives to languages.
  static let languages = [
    "bg": "bulgarian", "ca": "catalan", "cs": "czech", "da": "danish", "de": "ngerman",
    "el": "greek", "en": "english",
    "es": "spanish", "et": "estonian", "fi": "finnish", "fr": "french", "hr": "croatian",
    "hu": "hungarian",
    "is": "icelandic", "it": "italian", "ja": "japanese", "la": "latin", "lt": "lithuanian",
    "lv": "latvian",
    "nb": "norsk", "nl": "dutch", "no": "norsk", "pl": "polish", "pt": "portuguese",
    "ro": "romanian", "ru": "russian",
    "sk": "slovak", "sl": "slovene", "sr": "serbian", "sv": "swedish", "tr": "turkish",
    "uk": "ukrainian",
  ]
  static let otherLanguageNames = [
    "american": "en", "british": "en", "ukenglish": "en", "usenglish": "en", "ngerman": "de",
    "austrian": "de",
    "naustrian": "de", "brazilian": "pt", "brazil": "pt", "portuges": "pt", "magyar": "hu",
    "norsk": "no",
    "francais": "fr", "slovene": "sl",
  ]

  /// What the field `number` means in an entry of that type.
  static func numberVariable(for type: ItemType, hasSeries: Bool) -> String {
    if type.isInPeriodical || type == .periodical { return "issue" }
    return type == .book || type.isInBook || hasSeries && type != .report
      ? "collection-number" : "number"
  }
}
