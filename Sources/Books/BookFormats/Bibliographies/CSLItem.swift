import Basics
import BookModel
import JSON

/// One item of a CSL-JSON file.
enum CSLItem {
  private static let roles = [
    "author": "author", "editor": "editor", "translator": "translator", "narrator": "narrator",
    "illustrator": "illustrator", "collection-editor": "series editor", "compiler": "compiler",
    "contributor": "contributor",
  ]

  private static let fields = Reference.fields([
    .title("title"), .isbns("ISBN"), .doi("DOI"), .edition("edition"), .dateOrRange("issued"),
    .text(\.publisher, "publisher"), .text(\.publisherPlace, "publisher-place"),
    .text(\.series, "collection-title"), .seriesIndex("collection-number"),
    .extra(as: ExtraKey.volume, "volume"), .pages("number-of-pages"), .language("language"),
    .text(\.description, "abstract"), .address("URL"),
    .note("annote"), .zoteroExtra("note", rest: .note("")),
    Column("keyword") { record, cell in
      record.book.tags += cell.text.pieces(
        between: cell.text.has(";") && !cell.text.hasSuffix(",") ? ";" : ",")
    },
  ])

  private static let markup =
    ["i", "b", "sup", "sub", "sc", "span"].flatMap { ["<\($0)>", "</\($0)>"] }
    + [#"<span class="nocase">"#, #"<span style="font-variant:small-caps;">"#]

  static func recognizes(_ json: JSON) -> Bool {
    // CSL has none of these keys, so they mark a list of books that merely shares a key with CSL.
    guard ["authors", "isbn", "citationKey"].allSatisfy({ json.member($0) == nil }) else {
      return false
    }
    let person = (json["author"].array ?? json["editor"].array)?.first ?? .null
    if person["family"].string != nil || person["literal"].string != nil { return true }
    return json["issued"].members != nil
      || json["type"].string != nil
        && (json["id"].string != nil
          || ["citation-key", "container-title", "ISBN"].contains { json.member($0) != nil })
  }

  /// Zotero's own ids are addresses, and pandoc cites by any other id.
  static func key(of item: JSON) -> String? {
    item["citation-key"].string ?? text(of: item["id"]).flatMap { $0.isWebURL ? nil : $0 }
  }

  static func record(from item: JSON, conventions: Conventions) throws -> ImportRecord {
    guard let type = item["type"].string else { return ImportRecord(rejected: "It has no type.") }
    guard type.lowercased() == "book" else { return ImportRecord(otherType: type) }
    var reference = Reference(fields: fields, conventions: conventions)
    try reference.read("citation-key", key(of: item), as: .citationKey(""))
    for member in item.members ?? [] {
      let name = member.key
      let value = member.value
      if let role = roles[name], let people = value.array {
        for person in people { add(person, as: role, to: &reference) }
      } else if name == "id", let id = value.string, id.isWebURL, id.contains("zotero.org/") {
        reference.record.book.importIDs["zotero"] = id.pieces(between: "/").last
      } else if name == "categories", let tags = value.array {
        reference.record.book.tags += tags.compactMap(\.string)
      } else if name != "type", name != "citation-key",
        name != "id" || text(of: value) != key(of: item)
      {
        try reference.read(name, text(of: value))
      }
    }
    return reference.record
  }

  private static func add(_ person: JSON, as role: String, to reference: inout Reference) {
    func join(_ keys: String...) -> String {
      keys.compactMap { text(of: person[$0])?.nonBlank }.reduce("") { name, part in
        // A particle such as "d'" or "al-" is joined to what follows.
        name + (name.last.map("'’-".contains) ?? true ? "" : " ") + part
      }
    }
    if let name = person.string {
      return reference.record.add(WrittenPerson(name: name, roles: [role]))
    }
    guard person["family"].string?.nonBlank != nil else {
      return reference.add(family: join("literal", "given"), role: role)
    }
    reference.add(
      family: join("dropping-particle", "non-dropping-particle", "family"), given: join("given"),
      suffix: join("suffix"), role: role)
  }

  /// A date is given as ISO 8601, and a range of two with a slash.
  private static func text(of value: JSON) -> String? {
    if let string = value.string {
      return string.has("<") ? markup.reduce(string) { $0.replacing($1, with: "") } : string
    }
    if let list = value.array, list.allSatisfy({ $0.string != nil }) {
      return list.compactMap(\.string).joined(separator: "; ")
    }
    let dates = (value["date-parts"].array ?? []).compactMap { date -> String? in
      let parts =
        (date.array ?? []).map { $0.int ?? $0.string.flatMap { Int($0) } } + [nil, nil, nil]
      return parts[0].flatMap {
        PartialDate(year: $0, month: parts[1], day: parts[2]) ?? PartialDate(year: $0)
      }?.iso8601
    }
    if !dates.isEmpty { return dates.joined(separator: "/") }
    return value.isNull ? nil : value["raw"].string ?? value["literal"].string ?? value.text
  }
}

extension FileFormat {
  static let cslJSON = json("CSL-JSON", [.cslJSON]) { sample, file, objects in
    guard sample.named == .cslJSON || objects.contains(where: CSLItem.recognizes) else {
      return nil
    }
    return { try JSONRecords(file, format: .cslJSON, conventions: sample.conventions) }
  }
}
