import Basics
import BookModel
import JSON

/// The items of a CSL-JSON file.
enum CSLJSON {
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
    guard item["type"].string != nil else { return ImportRecord(rejected: "It has no type.") }
    return try SourceEntry(csl: item).record(conventions: conventions)
  }

  fileprivate static func text(of value: JSON) -> String? {
    if let list = value.array, list.allSatisfy({ $0.string != nil }) {
      return list.compactMap(\.string).joined(separator: "; ")
    }
    return value.isNull ? nil : value.string ?? value.text
  }

  fileprivate static func name(_ person: JSON) -> CitedName {
    func part(_ key: String) -> String {
      text(of: person[key]).map { RichText(markup: $0).plain.trimmed } ?? ""
    }
    guard !part("family").isEmpty else {
      var name = CitedName(
        whole: person.string ?? [part("literal"), part("given")].joined(separator: " ").trimmed)
      name.isDivided = person.string == nil
      return name
    }
    var name = CitedName(family: part("family"), given: part("given"), suffix: part("suffix"))
    name.particles = [
      (part("dropping-particle"), .dropping), (part("non-dropping-particle"), .nonDropping),
    ].filter { !$0.0.isEmpty }
    return name
  }

  fileprivate static func date(_ value: JSON) -> CitedDate? {
    let ends = (value["date-parts"].array ?? []).prefix(2).map { end in
      (end.array ?? []).prefix(3).map { $0.int ?? $0.string.flatMap { Int($0) } ?? 0 }.prefix {
        $0 != 0 && (-9999...9999).contains($0)
      }
    }
    guard ends.first?.isEmpty == false else {
      return
        (value["literal"].string ?? value["raw"].string ?? value.string
        ?? value.int.map(String.init)).map(CitedDate.init)
    }
    return CitedDate(
      ends: ends.map(Array.init),
      isApproximate: !value["circa"].isNull && value["circa"] != false && value["circa"] != 0)
  }
}

extension SourceEntry {
  private static let cslAliases = [
    "shortTitle": "title-short", "journalAbbreviation": "container-title-short",
    "event": "event-title", "categories": "keyword",
  ]
  private static let cslTexts = Set(CSLItem.textVariables)

  init(csl json: JSON) {
    self.init(format: .cslJSON, type: json["type"].string ?? "")
    item.type = ItemType(rawValue: type.lowercased()) ?? .document
    key = CSLJSON.key(of: json)
    for member in json.members ?? [] where !["type", "citation-key"].contains(member.key) {
      let (name, value) = (member.key, member.value)
      var variable = Self.cslAliases[name] ?? name
      guard let text = CSLJSON.text(of: value)?.nonBlank else { continue }
      if name == "id" {
        if text.isWebURL, text.contains("zotero.org/") {
          importIDs["zotero"] = text.pieces(between: "/").last
        }
        continue
      } else if let people = value.array, CSLItem.nameVariables.contains(name) {
        item.add(.names(people.map(CSLJSON.name).filter { !$0.family.isEmpty }), as: name)
      } else if CSLItem.dateVariables.contains(name) {
        if let date = CSLJSON.date(value) { item.add(.date(date), as: name) }
      } else if variable == "keyword" {
        let separator = text.has(";") && !text.hasSuffix(",") ? ";" : ","
        item.add(
          .list(value.array?.compactMap(\.string) ?? text.pieces(between: separator)), as: variable)
      } else if name == "annote" {
        item.add(.list([RichText(markup: text).plain]), as: name)
      } else {
        if !Self.cslTexts.contains(variable) { variable = CSLItem.customPrefix + name }
        item.add(.text(RichText(markup: text)), as: variable)
      }
      keep(name, value.text, for: variable)
    }
  }
}

extension FileFormat {
  static let cslJSON = json("CSL-JSON", [.cslJSON]) { sample, file, objects in
    guard sample.named == .cslJSON || objects.contains(where: CSLJSON.recognizes) else {
      return nil
    }
    return { try JSONRecords(file, format: .cslJSON, conventions: sample.conventions) }
  }
}
