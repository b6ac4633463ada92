import Basics
import Documents
import JSON

/// LibraryThing's JSON export, read by way of the columns of its tab-separated one.
struct LibraryThingJSON {
  private static let columnsByKey: KeyValuePairs = [
    "books_id": "Book Id", "title": "Title", "publication": "Publication", "date": "Date",
    "review": "Review", "rating": "Rating", "comment": "Comment",
    "privatecomment": "Private Comment", "summary": "Summary", "pages": "Page Count",
    "datestarted": "Date Started", "dateread": "Date Read", "tags": "Tags",
    "collections": "Collections", "originalisbn": "ISBN", "isbn": "ISBNs",
    "entrydate": "Entry Date", "dateacquired": "Acquired", "lccn": "LCCN", "oclc": "OCLC",
    "asin": "ASIN", "workcode": "Work id", "originallanguage": "Original Languages",
    "copies": "Copies", "source": "Source", "physical_description": "Physical Description",
    "weight": "Weight", "height": "Height", "thickness": "Thickness", "length": "Length",
    "dimensions": "Dimensions",
  ]
  private static let derivedColumns = [
    "Secondary Author", "Secondary Author Roles", "Languages", "Media", "Series",
  ]
  /// The site's own numbers for what another key spells out.
  private static let redundantKeys: Set = [
    "originallanguage_codeA", "collections_idA", "genre_id", "tagidA", "sortcharacter",
  ]
  /// The keys that a column or a field takes. Any other key goes to `extra`.
  private static let usedKeys = Set(
    columnsByKey.map(\.key) + [
      "authors", "primaryauthor", "primaryauthorrole", "secondaryauthor", "secondaryauthorroles",
      "language", "language_codeA", "format", "series", "subject",
    ])

  private var reader: RowReader

  init(_ conventions: Conventions) {
    let header = Self.columnsByKey.map(\.value) + Self.derivedColumns
    reader = RowReader(.libraryThing, header: header, conventions: conventions)
  }

  static func recognizes(_ json: JSON) -> Bool {
    ["books_id", "primaryauthor", "workcode", "entrydate"].contains { json.member($0) != nil }
  }

  mutating func survey(_ json: JSON) throws -> RecordPreview {
    try reader.survey(Self.cells(of: json))
  }

  func record(from json: JSON) throws -> ImportRecord {
    var record = try reader.record(from: Self.cells(of: json))
    record.book.subjects = json["subject"].parts.map { $0.texts.joined(separator: " > ") }
    for member in json.members ?? [] where !Self.usedKeys.contains(member.key) {
      guard let text = member.value.texts.joined(separator: ", ").nonBlank else { continue }
      if !Self.redundantKeys.contains(member.key) { record.book.extra[member.key] = text }
    }
    if case let series = json["series"].texts, series.count > 1 {
      record.book.extra["Series"] = series.joined(separator: "; ")
    }
    return record
  }

  private static func cells(of json: JSON) throws -> [String] {
    var people = json["authors"].parts.compactMap { person in
      (person["lf"].string ?? person["fl"].string).map { ($0, person["role"].string ?? "") }
    }
    if people.isEmpty, let name = json["primaryauthor"].string {
      people = [(name, json["primaryauthorrole"].string ?? "")]
    }
    let languages = json["language_codeA"].texts
    return try columnsByKey.map { json[$0.key].texts.joined(separator: ", ") } + [
      people.map(\.0).joined(separator: "|"), people.map(\.1).joined(separator: "|"),
      (languages.isEmpty ? json["language"].texts : languages).joined(separator: ", "),
      json["format"].parts.flatMap { $0["text"].texts }.joined(separator: ", "),
      json["series"].texts.first.map(HTML.decodingEntities) ?? "",
    ]
  }
}

extension JSON {
  /// A list comes as an array, as an object with sparse numeric keys, or as its only element.
  fileprivate var parts: [JSON] {
    let values = members?.sorted { (Int($0.key) ?? 0, $0.key) < (Int($1.key) ?? 0, $1.key) }
    return array ?? values?.map(\.value) ?? (isNull ? [] : [self])
  }

  /// Every string and number in it, however deep.
  fileprivate var texts: [String] {
    switch self {
    case .null: []
    case .string(let text): [text]
    case .array, .object: parts.flatMap(\.texts)
    case .bool, .integer, .number: [text]
    }
  }
}
