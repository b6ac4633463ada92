import Basics

/// What a file says of itself, which may be junk.
package struct Metadata: Sendable {
  package struct Person: Sendable, Equatable {
    /// May be a list of names.
    package let name: String
    /// MARC relator codes, such as `trl`.
    package var roles: [String] = []
    package var sortName: String?
  }

  private static let maxOfAKind = 100

  package var title: String?
  package var subtitle: String?
  package var people: [Person] = []
  package var series: String?
  package var seriesIndex: Double?
  package var language: String?
  package var publisher: String?
  package var date: String?
  /// May be HTML.
  package var description: String?
  package var subjects: [String] = []
  /// As written. Some may be ISBNs.
  package var identifiers: [String] = []
  /// Nil for a format whose pages have no fixed length.
  package var printedPages: Int?
  package var hasCover = false
}

extension Metadata {
  /// From the Dublin Core in a package file. What EPUB 2 says in an element's attributes, EPUB 3
  /// says in `meta` elements that refine it.
  init(epubMetadata root: XMLElement) {
    let metas = root.descendants("meta")
    let refinements = Dictionary(grouping: metas) { $0.attributes["refines"] }
    func all(_ name: String) -> [XMLElement] {
      // The oldest books spell it `dc:Title`.
      let elements = root.descendants(name) + root.descendants(name.capitalized)
      return Array(elements.lazy.filter { $0.line != nil }.prefix(Self.maxOfAKind))
    }
    func details(_ name: String, of element: XMLElement) -> [String] {
      let refining = element.attributes["id"].flatMap { refinements["#" + $0] } ?? []
      return [element.attributes[name]?.nonBlank].compactMap(\.self)
        + refining.lazy.filter { $0.attributes["property"] == name }.prefix(Self.maxOfAKind)
        .compactMap(\.line)
    }
    func detail(_ name: String, of element: XMLElement) -> String? {
      details(name, of: element).first
    }
    func calibre(_ name: String) -> String? {
      metas.first { $0.attributes["name"] == "calibre:" + name }?.attributes["content"]?.nonBlank
    }

    let titles = all("title").map { (text: $0.line, type: detail("title-type", of: $0)) }
    title = (titles.first { $0.type == "main" } ?? titles.first)?.text
    subtitle = titles.first { $0.type == "subtitle" && $0.text != title }?.text
    // A contributor with no role is usually the program that made the file.
    people = (all("creator") + all("contributor").filter { detail("role", of: $0) != nil }).map {
      Person(
        name: $0.line ?? "", roles: details("role", of: $0), sortName: detail("file-as", of: $0))
    }
    let collection = metas.lazy.filter { $0.attributes["property"] == "belongs-to-collection" }
      .prefix(Self.maxOfAKind).first { detail("collection-type", of: $0) ?? "series" == "series" }
    series = collection?.line ?? calibre("series")
    seriesIndex =
      (collection.flatMap { detail("group-position", of: $0) } ?? calibre("series_index"))
      .flatMap(Double.init)
    language = all("language").first?.line
    publisher = all("publisher").first?.line
    date = all("date").first { detail("event", of: $0)?.hasPrefix("publi") ?? true }?.line
    description = all("description").first?.text
    subjects = all("subject").compactMap(\.line)
    identifiers = (all("identifier") + all("source")).compactMap(\.line)
  }

  /// Fills in what a PDF's own fields lack. A packet that cannot be read adds nothing.
  mutating func add(xmp: [UInt8]) {
    guard let root = try? XMLElement(parsing: xmp) else { return }
    func values(_ name: String, in namespace: String? = "http://purl.org/dc/elements/1.1/")
      -> [String]
    {
      root.descendants(name, in: namespace).flatMap { property in
        let items = property.descendants("li")
        return (items.isEmpty ? [property] : items).map { $0.descendants("value").first ?? $0 }
      }.prefix(Self.maxOfAKind).compactMap(\.line)
    }
    title = title ?? values("title").first
    if case let names = values("creator"), names.count > people.count {
      people = names.map { Person(name: $0) }
    }
    language = values("language").first
    publisher = values("publisher").first
    series = values("series", in: "http://calibre-ebook.com/xmp-namespace").first
    seriesIndex = values("series_index", in: nil).first.flatMap(Double.init)
    identifiers =
      ["isbn", "ISBN", "identifier", "Identifier"].flatMap { values($0, in: nil) } + identifiers
  }
}

extension XMLElement {
  fileprivate var line: String? { text.nonBlank?.singleSpaced }
}
