import Basics
import BookModel
import Documents

/// What RIS's types and tags mean, as Zotero reads and writes them.
enum RISVocabulary {
  /// The first for each is the one that is written.
  static let types: KeyValuePairs<String, ItemType> = [
    "BOOK": .book, "EBOOK": .book, "EDBOOK": .book, "CHAP": .chapter, "ECHAP": .chapter,
    "JOUR": .journalArticle,
    "EJOUR": .journalArticle, "INPR": .journalArticle, "ABST": .journalArticle,
    "MGZN": .magazineArticle,
    "NEWS": .newspaperArticle, "CONF": .conferencePaper, "CPAPER": .conferencePaper,
    "THES": .thesis, "RPRT": .report,
    "GOVDOC": .report, "ELEC": .webpage, "WEB": .webpage, "BLOG": .blogPost, "MANSCPT": .manuscript,
    "UNPB": .manuscript,
    "PAT": .patent, "DATA": .dataset, "DBASE": .dataset, "COMP": .software,
    "ENCYC": .encyclopediaEntry,
    "DICT": .dictionaryEntry, "MAP": .map, "CASE": .legalCase, "STAT": .legislation, "BILL": .bill,
    "HEAR": .hearing,
    "MPCT": .motionPicture, "VIDEO": .motionPicture, "SOUND": .song, "MUSIC": .musicalScore,
    "ART": .graphic,
    "FIGURE": .figure, "PCOMM": .personalCommunication, "PAMP": .pamphlet, "STAND": .standard,
    "SLIDE": .speech,
    "JFULL": .periodical, "SER": .periodical, "CLSWK": .classic, "GEN": .document,
  ]

  /// The tags that are written for a type, in order, with their variables.
  static func tags(for type: ItemType) -> [(tag: String, variable: String)] {
    let isWhole = [.book, .thesis, .report, .manuscript].contains(type)
    let people = [
      ("AU", "author"), ("A2", isWhole ? "collection-editor" : "editor"),
      ("A3", isWhole ? "editor" : "collection-editor"), ("A4", "translator"),
    ]
    let place =
      isWhole
      ? [("T2", "collection-title"), ("M1", type == .book ? "collection-number" : "number")]
      : [
        ("T2", "container-title"), ("J2", "container-title-short"), ("T3", "collection-title"),
        ("SV", "collection-number"), ("M1", "number"), ("C3", "event-title"),
      ]
    let length = [("SP", type == .book || type == .thesis ? "number-of-pages" : "page")]
    let number = [("SN", type.isInPeriodical || type == .periodical ? "ISSN" : "ISBN")]
    let imprint = [
      ("VL", "volume"), ("IS", "issue"), ("NV", "number-of-volumes"), ("ET", "edition"),
      ("M3", "genre"), ("PB", "publisher"), ("CY", "publisher-place"), ("PY", "issued"),
    ]
    let rest = [
      ("DO", "DOI"), ("LA", "language"), ("AB", "abstract"), ("KW", "keyword"),
      ("ST", "title-short"), ("UR", "URL"), ("Y2", "accessed"),
      ("OP", "original-date"), ("CN", "call-number"), ("DB", "archive"), ("AN", "archive_location"),
      ("DP", "source"), ("N1", "annote"),
    ]
    return [[("TI", "title")], people, place, imprint, length, number, rest].flatMap(\.self)
  }

  static let synonyms = [
    "T1": "TI", "A1": "AU", "JO": "T2", "JF": "T2", "JA": "J2", "J1": "J2", "PP": "CY", "N2": "AB",
    "RN": "N1", "Y1": "PY", "DA": "PY", "EP": "SP",
  ]
}

extension SourceEntry {
  init(ris entry: RISRecords.Entry) {
    self.init(format: .ris, type: entry.type)
    item.type = RISVocabulary.types.first { $0.key == entry.type }?.value ?? .document
    key = entry.key
    var variables = Dictionary(RISVocabulary.tags(for: item.type)) { first, _ in first }
    variables["ED"] = "editor"
    variables["BT"] = variables["T2"] == "container-title" ? "container-title" : "title"
    variables["T3"] = "collection-title"
    variables["SV"] = "collection-number"
    // EndNote gives the editors of an edited book as its authors, and a range in a book is no length.
    if type == "EDBOOK" { variables["AU"] = "editor" }
    if entry.fields.contains(where: { $0.tag == "EP" }) { variables["SP"] = "page" }
    for (tag, text) in entry.fields where tag != "ID" && !text.trimmed.isEmpty {
      guard !["L1", "L2", "L4"].contains(tag) else {
        attachments.append((tag, text, text.pieces(between: "\n")))
        continue
      }
      var variable = variables[RISVocabulary.synonyms[tag] ?? tag] ?? CSLItem.customPrefix + tag
      if tag == "OP", Self.date(ris: text).ends.isEmpty { variable = "original-title" }
      read(ris: text, tagged: tag, as: variable)
      keep(tag, text.trimmed, for: variable)
    }
  }

  private mutating func read(ris text: String, tagged tag: String, as variable: String) {
    switch variable {
    case _ where CSLItem.nameVariables.contains(variable):
      item.add(.names(text.pieces(between: "\n").map(Self.name(ris:))), as: variable)
    case _ where CSLItem.dateVariables.contains(variable):
      let date = Self.date(ris: text.singleSpaced)
      if date.text.hasPrefix(item.date(variable)?.text ?? "") {
        item.values[variable] = .date(date)
      }
    case "keyword": item.add(.list(text.pieces(between: "\n")), as: variable)
    case "annote":
      item.add(
        .list([(text.hasPrefix("<") ? try? HTML.plainText(text) : nil) ?? text.trimmed]),
        as: variable)
    case "abstract": item.add(.plain(text.trimmed), as: variable)
    default:
      let isCustom = variable.hasPrefix(CSLItem.customPrefix)
      item.add(
        .plain(text.singleSpaced), as: variable,
        separator: tag == "EP" ? "-" : isCustom ? "\n" : tag == "SN" ? " " : nil)
    }
  }

  /// `2009/05//` has an empty day, and then a place for any text.
  private static func date(ris text: String) -> CitedDate {
    let numbers = text.pieces(between: "/", keepingBlanks: true).prefix(3).map { Int($0) }.prefix {
      $0 != nil
    }.compactMap(\.self)
    guard let year = numbers.first, (32...9999).contains(year),
      numbers.dropFirst().allSatisfy({ (1...31).contains($0) })
    else { return CitedDate(text) }
    return CitedDate(ends: [numbers])
  }

  /// `Family, Given, Jr.` A comma at the end marks the name of an organisation.
  private static func name(ris text: String) -> CitedName {
    let parts = text.pieces(between: ",")
    if text.hasSuffix(",") { return CitedName(whole: text.trimming(", ")) }
    if NamePart.saysOthers(text) { return .others }
    if parts.count == 2 || parts.count == 3 && NamePart.isSuffix(parts[2]) {
      return CitedName(family: parts[0], given: parts[1], suffix: parts.dropFirst(2).joined())
    }
    var name = parts.count == 1 ? CitedName(text, as: PersonName(text)) : CitedName(whole: text)
    name.isDivided = false
    return name
  }
}
