import Basics
import BookModel

extension SourceEntry {
  private static let plainFields = Dictionary(
    uniqueKeysWithValues: BibTeXVocabulary.fields.map { ($0, $1) })
  private static let roles = Dictionary(
    uniqueKeysWithValues: BibTeXVocabulary.roles.map { ($0, $1) })

  /// `entry` has its parents' fields already.
  init(bibtex entry: BibTeXEntry, macros: TeXMacros) {
    self.init(format: .bibtex, type: entry.type)
    key = entry.key
    func rich(_ name: String) -> RichText? {
      entry[name].map { TeXDecoder.decode($0, macros: macros) }.flatMap {
        $0.plain.isEmpty ? nil : $0
      }
    }
    item.type = Self.type(of: entry)
    let titles = readTitles(rich)
    let dates = readDates { rich($0)?.plain }
    let usesPrefix =
      entry["options"]?.pieces(between: ",").contains {
        $0 == "useprefix" || $0.keyword == "useprefixtrue"
      } == true
    let names = BibTeXNames(macros: macros, particle: usesPrefix ? .nonDropping : .dropping)
    var seen = Set<[String]>()
    for field in entry.fields where seen.insert([field.name, field.tex]).inserted {
      let (name, tex) = (field.name, field.tex)
      if ["file", "pdf", "local-url"].contains(name) {
        attachments.append((name, tex, BibTeXFiles.paths(in: tex)))
      } else if let role = Self.roles[name] {
        item.add(.names(names.names(in: tex)), as: role)
        keep(name, field.written, for: role)
      } else if name != "crossref", name != "xdata" {
        keep(
          name, field.written,
          for: titles[name] ?? dates[name] ?? read(name, tex, of: entry, macros: macros))
      }
    }
    self.macros = macros.definitions(usedIn: fields.map(\.written))
    if let genre = ["phdthesis": "phdthesis", "mastersthesis": "mathesis"][type].flatMap({
      BibTeXVocabulary.genres[$0]
    }) {
      item.add(.plain(genre), as: "genre")
    }
    if let eprint = entry["eprint"],
      ["eprinttype", "archiveprefix"].contains(where: { entry[$0]?.lowercased() == "arxiv" }),
      entry["url"] == nil
    {
      cslSpellings["URL"] = .plain("https://arxiv.org/abs/" + eprint)
    }
    guard
      item.text("language").flatMap(Vocabulary.language).map({ $0.hasPrefix("en") }) ?? true
        || entry["langid"] ?? entry["hyphenation"] == nil
    else { return }
    let isJournal = item.type.isInPeriodical
    for variable in ["title", "title-short", "collection-title", "event-title", "volume-title"]
      + (isJournal ? [] : ["container-title"])
    {
      cslSpellings[variable] = item.rich(variable).map { .text($0.inSentenceCase) }
    }
  }

  private static func type(of entry: BibTeXEntry) -> ItemType {
    let type = BibTeXVocabulary.types.first { $0.key == entry.type }?.value ?? .document
    return type == .journalArticle
      ? ["magazine": .magazineArticle, "newspaper": .newspaperArticle][entry["entrysubtype"] ?? ""]
        ?? type : type
  }

  /// Returns the variable of each field that it has read.
  private mutating func readTitles(_ rich: (String) -> RichText?) -> [String: String] {
    var variables: [String: String] = [:]
    func read(_ prefix: String, or alias: String? = nil, as variable: String) {
      guard item.values[variable] == nil, var whole = rich(prefix + "title") ?? alias.flatMap(rich)
      else { return }
      for (name, separator) in [(prefix + "subtitle", ": "), (prefix + "titleaddon", ". ")] {
        guard let part = rich(name) else { continue }
        whole =
          whole + RichText(plain: whole.plain.last.map("?!.".contains) == true ? " " : separator)
          + part
      }
      item.values[variable] = .text(whole)
      for name in [prefix + "title", prefix + "subtitle", prefix + "titleaddon", alias ?? ""] {
        variables[name] = variable
      }
    }
    read("", as: "title")
    titleParts = rich("title").map { ($0.plain, rich("subtitle")?.plain) }
    read("journal", or: "journal", as: "container-title")
    read("main", as: "container-title")
    // A book's own `booktitle` is only for the entries that refer to it.
    if item.type != .book {
      read("book", as: item.values["container-title"] == nil ? "container-title" : "volume-title")
    }
    return variables
  }

  /// Returns the variable of each field that it has read.
  private mutating func readDates(_ text: (String) -> String?) -> [String: String] {
    var variables: [String: String] = [:]
    for (prefix, variable) in BibTeXVocabulary.dates {
      guard let written = text(prefix + "date") ?? text(prefix + "year") else { continue }
      var date = CitedDate(written)
      if text(prefix + "date") != nil {
        if date.withoutYearZero != date { cslSpellings[variable] = .date(date.withoutYearZero) }
      } else if date.ends.map(\.count) == [1],
        let month = text(prefix + "month").flatMap(Self.month)
      {
        let day = text(prefix + "day").flatMap { Int($0) }.flatMap {
          (1...31).contains($0) ? $0 : nil
        }
        date = CitedDate(ends: [date.ends[0] + [month] + [day].compactMap(\.self)])
      }
      item.values[variable] = .date(date)
      for name in ["date", "year", "month", "day"] { variables[prefix + name] = variable }
    }
    return variables
  }

  private static func month(_ text: String) -> Int? {
    let number =
      Int(text)
      ?? BibTeXVocabulary.months.firstIndex(of: String(text.lowercased().prefix(3))).map { $0 + 1 }
    return number.flatMap { (1...12).contains($0) ? $0 : nil }
  }

  /// Returns the field's variable.
  private mutating func read(
    _ name: String, _ tex: String, of entry: BibTeXEntry, macros: TeXMacros
  ) -> String {
    func plain(_ tex: String) -> String { TeXDecoder.decode(tex, macros: macros).plain }
    func add(_ value: CSLItem.Value, as variable: String, separator: String? = nil) -> String {
      if value != .plain("") { item.add(value, as: variable, separator: separator) }
      return variable
    }
    switch name {
    case "keywords", "keyword", "mendeley-tags", "groups", "tags":
      let list = TeX.split(tex, at: [";"])
      return add(
        .list(
          (list.count > 1 ? list : TeX.split(tex, at: [","])).map(plain).filter { !$0.isEmpty }),
        as: "keyword")
    // JabRef keeps each user's remarks under their name.
    case _
    where ["annote", "annotation", "comment", "review"].contains(name) || name.hasPrefix("comment-"):
      return add(.list([plain(tex)].filter { !$0.isEmpty }), as: "annote")
    case "url", "doi":
      let text = ["_", "%", "&", "#"].reduce(tex) { $0.replacing("\\" + $1, with: $1) }
        .trimmingPrefix("\\url")
      return add(.plain(String(text).trimming("{} ")), as: name.uppercased())
    case "isbn", "issn":
      return add(
        .plain(plain(tex).replacing("–", with: "-")), as: name.uppercased(), separator: " ")
    // Classic BibTeX has no other field for a book's length.
    case "pages" where item.type == .book && Int(tex) != nil:
      return add(.plain(tex), as: "number-of-pages")
    case "pages": return add(.plain(plain(tex).replacing("–", with: "-")), as: "page")
    case "number":
      return add(
        .plain(plain(tex)),
        as: BibTeXVocabulary.numberVariable(for: item.type, hasSeries: entry["series"] != nil),
        separator: ", ")
    case "type": return add(.plain(BibTeXVocabulary.genres[tex] ?? plain(tex)), as: "genre")
    case "publisher", "school", "institution", "organization", "howpublished":
      return add(
        .plain(TeX.split(tex, at: [" and "]).map(plain).joined(separator: " and ")),
        as: "publisher", separator: "; ")
    case "address", "location":
      let places = TeX.split(tex, at: [" and "]).map(plain).joined(separator: "; ")
      return add(.plain(places), as: item.type == .patent ? "jurisdiction" : "publisher-place")
    case "langid", "hyphenation", "language", "languages":
      let language = plain(tex)
      return add(
        .plain(
          BibTeXVocabulary.otherLanguageNames[language.lowercased()] ?? Vocabulary.language(
            language) ?? language), as: "language")
    default:
      let variable = Self.plainFields[name] ?? CSLItem.customPrefix + name
      let separator =
        ["note": ". ", "issue": ", "][variable] ?? (Self.plainFields[name] == nil ? "\n" : nil)
      return add(.text(TeXDecoder.decode(tex, macros: macros)), as: variable, separator: separator)
    }
  }
}
