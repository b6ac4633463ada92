import Basics
import BookModel

/// One work's entry: the fields that were not edited as they came, and then the others written anew.
struct BibTeXFields {
  static let unprinted: Set = ["file", "abstract", "keywords", "annote", "annotation", "comment"]

  private(set) var type = "misc"
  var fields: [(name: String, written: String)] = []
  private let item: CSLItem
  private let encoder: TeXEncoder
  /// The variables that have been written.
  private var done = Set<String>()
  /// The words whose case the entry that it came from left to the style.
  private let freeWords: Set<String>

  init(_ work: CitedWork, encoder: TeXEncoder) {
    item = work.item
    self.encoder = encoder
    let original =
      work.source?.format == .bibtex
      ? work.source?.fields.filter { $0.name.hasSuffix("title") } : nil
    freeWords = Set(
      original?.flatMap { TeX.split(String($0.written.dropFirst().dropLast()), at: [" "]) } ?? [])
    type = work.writtenType(in: .bibtex) ?? newType()
    add(written: work.writtenFields(in: .bibtex), hasOwnType: work.writtenType(in: .bibtex) != nil)
    addPeople()
    addTitles()
    addImprint()
    for (prefix, variable) in BibTeXVocabulary.dates.sorted(by: <) where !done.contains(variable) {
      item.date(variable).map { add($0, prefix: prefix) }
    }
    addRest(withAbstract: !encoder.isClassic || work.source?.format == .bibtex)
    for field in work.customFields(in: .bibtex) where !done.contains(field.variable) {
      add(field.name, encoder.text(field.text))
    }
  }

  static func isVerbatim(_ text: String) -> Bool {
    !text.utf8.contains(where: "{}\\\n".utf8.contains)
  }

  private func newType() -> String {
    let genre = item.text("genre")?.lowercased() ?? ""
    switch item.type {
    case .book
    where !encoder.isClassic && item.names("author").isEmpty && !item.names("editor").isEmpty:
      return "collection"
    case .thesis where encoder.isClassic:
      return ["master", "msc", "ma "].contains(where: genre.hasPrefix)
        ? "mastersthesis" : "phdthesis"
    case .magazineArticle, .newspaperArticle, .bookReview: return "article"
    case .article: return item.values["container-title"] == nil ? "misc" : "article"
    case .entry, .dictionaryEntry, .encyclopediaEntry:
      return encoder.isClassic ? "incollection" : "inreference"
    case .post, .blogPost: return "online"
    case .speech: return "unpublished"
    default:
      let name = BibTeXVocabulary.types.first { $0.value == item.type }?.key ?? "misc"
      return encoder.isClassic ? BibTeXVocabulary.classicTypes[name] ?? name : name
    }
  }

  private mutating func add(_ name: String, _ tex: String?) {
    if let tex, !tex.isEmpty, !fields.contains(where: { $0.name == name }) {
      fields.append((name, "{\(tex)}"))
    }
  }

  private mutating func add(_ name: String, from variable: String, _ write: (RichText) -> String?) {
    if done.insert(variable).inserted { add(name, item.rich(variable).flatMap(write)) }
  }

  /// Classic styles are given the older names of BibLaTeX's fields, which BibLaTeX still reads as the same.
  private mutating func add(written: [SourceEntry.Field], hasOwnType: Bool) {
    let names = Set(written.map(\.name))
    var renames = ["journaltitle": "journal", "location": "address"]
    if encoder.isClassic, hasOwnType {
      let thesis = ["{phdthesis}": "phdthesis", "{mathesis}": "mastersthesis"][
        written.first { $0.name == "type" }?.written ?? ""]
      if type == "thesis", let thesis { (type, renames["type"]) = (thesis, "") }
      type = BibTeXVocabulary.classicTypes[type] ?? type
      if item.type == .thesis { renames["institution"] = "school" }
    }
    for field in written {
      var (name, tex) = (field.name, field.written)
      if encoder.isClassic, let rename = renames[name], !names.contains(rename) { name = rename }
      if case .names = item.values[field.variable] {
        // A name in another script is written anew, so that BibTeX does not cut a letter in two.
        tex = encoder.spelled(tex)
        guard !encoder.isClassic || tex.utf8.allSatisfy({ $0 < 0x80 }) else { continue }
      }
      // Mendeley leaves an ampersand bare, at which TeX stops.
      if tex.has("&"), !tex.has("$"), !tex.contains("://"),
        !["URL", "DOI"].contains(field.variable), !field.variable.hasPrefix(CSLItem.customPrefix)
      {
        tex = tex.replacing("\\&", with: "&").replacing("&", with: "\\&")
      }
      if !name.isEmpty { fields.append((name, tex)) }
      done.insert(field.variable)
    }
    if encoder.isClassic, names.contains("date"), !names.contains("year") {
      add("year", item.date("issued").map(year))
    }
    if hasOwnType, ["phdthesis", "mastersthesis"].contains(type),
      BibTeXVocabulary.genres.values.contains(item.text("genre") ?? "")
    {
      done.insert("genre")
    }
  }

  private mutating func addPeople() {
    let kinds = BibTeXVocabulary.roles.flatMap { item.names($0.value) }.flatMap(\.particles).map(
      \.kind)
    let usesPrefix = kinds.contains(.nonDropping) && !kinds.contains(.dropping) && done.isEmpty
    for (field, variable) in BibTeXVocabulary.roles where !done.contains(variable) {
      add(
        field,
        item.names(variable).map {
          name(
            $0,
            bracingParticle: !usesPrefix && !fields.contains { $0.written.contains("useprefix") })
        }.joined(separator: " and "))
    }
    if usesPrefix { add("options", "useprefix=true") }
  }

  private func name(_ name: CitedName, bracingParticle: Bool) -> String {
    func isForeign(_ tex: String) -> Bool {
      encoder.isClassic && !tex.utf8.allSatisfy { $0 < 0x80 }
    }
    /// To BibTeX, a group that opens with a command is one letter.
    func whole(_ text: String, braced: Bool) -> String {
      let tex = encoder.text(text)
      let isAmbiguous =
        text.has(",") || text.pieces(between: " ").contains { $0.lowercased() == "and" }
      return isForeign(tex) ? "{\\relax \(tex)}" : braced || isAmbiguous ? "{\(tex)}" : tex
    }
    guard name != .others else { return "others" }
    guard !name.isWhole else { return whole(name.family, braced: true) }
    var (loose, bound) = (name, name)
    loose.particles.removeAll { $0.kind == .nonDropping && bracingParticle }
    bound.particles.removeAll { $0.kind != .nonDropping || !bracingParticle }
    let family = whole(
      bound.fullFamily,
      braced: bound.fullFamily.first?.isLowercase == true && bound.fullFamily.has(" "))
    let given = name.given.pieces(between: " ").map { word in
      word.split(separator: "-", omittingEmptySubsequences: false).map { part in
        whole(String(part.prefix(1)), braced: false) + encoder.text(String(part.dropFirst()))
      }.joined(separator: "-")
    }.joined(separator: " ")
    loose.family = "\u{1}"
    let parts = [
      encoder.text(loose.fullFamily).replacing("\u{1}", with: family), encoder.text(name.suffix),
    ].filter { !$0.isEmpty }
    return
      (parts + [
        name.given.has(",") || name.given.contains(" and ")
          ? whole(name.given, braced: true) : given
      ]).joined(separator: ", ")
  }

  /// Styles lower the case of whatever is not in braces, and cannot tell a name from other words. They know only
  /// English's rules.
  private func title(_ title: RichText) -> String {
    guard item.text("language").map({ $0.hasPrefix("en") }) ?? true else {
      return encoder.rich(RichText(parts: [.open(.fixedCase)] + title.parts + [.close(.fixedCase)]))
    }
    return encoder.rich(title) { word, isFirst in
      let hasCapital = word.unicodeScalars.dropFirst(isFirst ? 1 : 0).contains(
        where: \.properties.isUppercase)
      return (hasCapital || isFirst && word.first?.isLowercase == true) && !freeWords.contains(word)
    }
  }

  private mutating func addTitles() {
    let (encoder, title) = (encoder, title)
    add("title", from: "title", title)
    if item.type.isInPeriodical {
      add(encoder.isClassic ? "journal" : "journaltitle", from: "container-title") {
        encoder.rich($0)
      }
    } else {
      let isSet = item.type == .book || item.values["volume-title"] != nil
      add(
        isSet ? "maintitle" : item.type.isInBook ? "booktitle" : "journaltitle",
        from: "container-title", title)
      add("booktitle", from: "volume-title", title)
    }
    add("series", from: "collection-title", title)
    add(
      "number",
      from: BibTeXVocabulary.numberVariable(
        for: item.type, hasSeries: item.values["collection-title"] != nil)
    ) { encoder.rich($0) }
    add("volume", from: "volume") { encoder.rich($0) }
    add("pages", from: "page") {
      encoder.text($0.plain.replacing("–", with: "-")).replacing("-", with: "--")
    }
    add("eventtitle", from: "event-title", title)
    add("shorttitle", from: "title-short", title)
    add("entrysubtype", [.magazineArticle: "magazine", .newspaperArticle: "newspaper"][item.type])
  }

  private mutating func addImprint() {
    // BibLaTeX reads these as lists, which "and" would split.
    func listItem(_ text: RichText) -> String {
      encoder.rich(text) { word, _ in word.lowercased() == "and" }
    }
    let publisher =
      switch item.type {
      case .thesis: encoder.isClassic ? "school" : "institution"
      case .report: "institution"
      case .webpage, .post, .blogPost: "organization"
      case .document, .pamphlet, .manuscript, .article: "howpublished"
      default: "publisher"
      }
    let texts = ["publisher", item.type == .patent ? "jurisdiction" : "publisher-place", "edition"]
      .map { done.insert($0).inserted ? item.rich($0).map(listItem) : nil }
    for (name, tex) in zip(
      [publisher, encoder.isClassic ? "address" : "location", "edition"], texts)
    { add(name, tex) }
  }

  private func year(of date: CitedDate) -> String {
    date.ends.isEmpty
      ? encoder.text(date.text)
      : date.ends.map { $0.first.map(String.init) ?? "" }.uniqued(by: \.self).joined(
        separator: "--")
  }

  private mutating func add(_ date: CitedDate, prefix: String) {
    // In a `date`, BibLaTeX would take a year BC for the one before it.
    let isDate = date.ends.first?.first ?? 0 > 0
    let isClassic = encoder.isClassic && prefix.isEmpty
    if isClassic || !isDate { add(prefix + "year", year(of: date)) }
    if isClassic, let month = date.published?.month, date.ends.count == 1 {
      fields.append(("month", BibTeXVocabulary.months[month - 1]))
    }
    if isDate, !isClassic || date.ends.map(\.count) != [1] || date.isApproximate {
      add(prefix + "date", date.text)
    }
  }

  private mutating func addRest(withAbstract: Bool) {
    let encoder = encoder
    if !withAbstract { done.insert("abstract") }
    for (name, variable) in BibTeXVocabulary.fields where name != "doi" && name != "url" {
      add(name, from: variable) { encoder.rich($0) }
    }
    add("langid", from: "language") {
      $0.plain.pieces(between: "-").first.flatMap { BibTeXVocabulary.languages[$0] }
    }
    if !done.contains("keyword") {
      add(
        "keywords",
        item.list("keyword").map {
          $0.has(",") || $0.has(";") ? "{\(encoder.text($0))}" : encoder.text($0)
        }.joined(separator: ", "))
    }
    // These are read verbatim, where only a brace could do harm and nothing can escape it.
    add("doi", from: "DOI") { Self.isVerbatim($0.plain) ? $0.plain : nil }
    add("url", from: "URL") {
      ["{": "%7B", "}": "%7D", "\\": "%5C", "\n": ""].reduce($0.plain) {
        $0.replacing($1.key, with: $1.value)
      }
    }
  }
}
