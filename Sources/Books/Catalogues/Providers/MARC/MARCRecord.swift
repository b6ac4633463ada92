import Basics
import BookModel
import Documents

/// The numbered fields of a library record. MARC 21 and UNIMARC give the numbers different meanings.
struct MARCRecord {
  struct Field {
    let tag: String
    let indicators: (first: String?, second: String?)
    let subfields: [(code: String, text: String)]

    /// The first such subfield, without the marks that end it.
    subscript(code: String) -> String? { all(code).first }

    func all(_ code: String) -> [String] { written(code).compactMap(CatalogueText.withoutMarks) }

    func written(_ code: String) -> [String] { subfields.filter { $0.code == code }.map(\.text) }
  }

  private static let namespaces = [
    "http://www.loc.gov/MARC21/slim", "info:lc/xmlns/marcxchange-v2",
  ]

  private let leader: String
  private let controlFields: [XMLElement]
  private let fields: [Field]

  init?(_ record: XMLElement) {
    guard Self.namespaces.contains(record.namespace ?? "") else { return nil }
    leader = record.child("leader")?.text ?? ""
    controlFields = record.children("controlfield")
    fields = record.children("datafield").map { field in
      Field(
        tag: field.attributes["tag"] ?? "",
        indicators: (field.attributes["ind1"], field.attributes["ind2"]),
        // Cleaning composes DNB's accents, and drops the control characters around an article.
        subfields: field.children("subfield").compactMap { subfield in
          subfield.text.cleaned.storable.map { (subfield.attributes["code"] ?? "", $0) }
        })
    }
  }

  /// In the order of the tags given.
  subscript(tags: String...) -> [Field] { tags.flatMap { tag in fields.filter { $0.tag == tag } } }

  func control(_ tag: String) -> String? {
    controlFields.first { $0.attributes["tag"] == tag }?.text
  }

  /// The type of material and its level, which both formats keep in the same place.
  private var kind: Substring { leader.dropFirst(6).prefix(2) }

  var isSingleBook: Bool { kind == "am" }

  /// Not an article or a journal. Audiobooks, atlases and scores count only by having an ISBN.
  func isBook(withISBN hasISBN: Bool) -> Bool {
    isSingleBook || hasISBN && !["a", "b", "s"].contains(kind.dropFirst())
  }
}

extension ISBN {
  /// From `3-462-00131-0 (pbk.)`.
  init?(catalogued text: String) {
    try? self.init(String(text.prefix { $0.isNumber || "-xX ".contains($0) }))
  }
}
