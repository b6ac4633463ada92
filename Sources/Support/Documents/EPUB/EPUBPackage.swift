import Basics
import Foundation

/// An EPUB's package file, which lists its parts. They are given by their names in the archive.
struct EPUBPackage {
  /// In reading order.
  let sections: [String]
  /// Whether each section is an image, as in some comics. Among texts, such images are no sections.
  let isAllPictures: Bool
  let cover: String?
  /// EPUB 3's table of contents comes before EPUB 2's.
  let tablesOfContents: [String]
  private(set) var metadata: Metadata
  private let pages: [String: Int]

  init(_ root: XMLElement, named name: String, exists: (String) -> Bool) {
    let items = (root.child("manifest")?.children("item") ?? []).compactMap { item in
      item.attributes["href"].map {
        (name: Self.entry(at: $0, from: name), values: item.attributes)
      }
    }.filter { exists($0.name) }
    let byID = Dictionary(items.map { ($0.values["id"] ?? "", $0) }) { first, _ in first }
    func item(withProperty property: Substring) -> String? {
      items.first { $0.values["properties"]?.split(separator: " ").contains(property) == true }?
        .name
    }

    // Some books list a file again for each heading in it.
    let spine = (root.child("spine")?.children("itemref") ?? []).compactMap {
      $0.attributes["idref"].flatMap { byID[$0] }
    }
    let texts = spine.filter {
      !["jpeg", "png", "gif", "webp"].map { "image/\($0)" }.contains($0.values["media-type"])
    }
    isAllPictures = texts.isEmpty
    sections = (isAllPictures ? spine : texts).map(\.name).uniqued { $0 }
    pages = Dictionary(zip(sections, 1...)) { first, _ in first }

    let ncx = items.first { $0.values["media-type"] == "application/x-dtbncx+xml" }?.name
    tablesOfContents = [item(withProperty: "nav"), ncx].compactMap(\.self)

    let element = root.child("metadata")
    let named = element?.descendants("meta").first { $0.attributes["name"] == "cover" }?
      .attributes["content"]
    // The cover should be named by an item's id, but is often named by the item's address.
    let oldCover = named.flatMap { named in
      byID[named] ?? items.first { $0.values["href"] == named }
    }
    cover =
      item(withProperty: "cover-image") ?? oldCover?.name ?? (isAllPictures ? sections.first : nil)
    metadata = element.map(Metadata.init(epubMetadata:)) ?? Metadata()
    metadata.hasCover = cover != nil
  }

  func section(_ page: Int) -> String? {
    sections.indices.contains(page - 1) ? sections[page - 1] : nil
  }

  /// The section that a link in the entry `base` leads to.
  func page(at link: String, from base: String) -> Int? { pages[Self.entry(at: link, from: base)] }

  /// A link is a percent-encoded URL, relative to the entry that holds it.
  static func entry(at link: String, from base: String) -> String {
    let path = String(link.prefix { $0 != "#" })
    guard !path.isEmpty else { return base }
    var parts = path.hasPrefix("/") ? [] : base.split(separator: "/").dropLast()
    for part in (path.removingPercentEncoding ?? path).split(separator: "/") where part != "." {
      if part == ".." { _ = parts.popLast() } else { parts.append(part) }
    }
    return parts.joined(separator: "/")
  }
}
