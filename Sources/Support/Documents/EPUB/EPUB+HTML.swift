import Basics
import Foundation

extension EPUB {
  private static let maxStyleSheets = 8

  func html(ofPage page: Int) throws -> String? {
    guard let name = package.section(page) else { return nil }
    var room = DocumentLimits.pictures
    func picture(named name: String) -> String? {
      guard let bytes = try? archive.contents(of: name, limit: room) else { return nil }
      // As a picture, an SVG can neither run a script nor load anything.
      let isSVG = name.lowercased().hasSuffix(".svg") && bytes.prefix(4096).contains("<svg".utf8)
      let raster = FileType(head: Array(bytes.prefix(64))).flatMap {
        FileType.images.contains($0) ? $0.mimeType : nil
      }
      guard let type = raster ?? (isSVG ? "image/svg+xml" : nil) else { return nil }
      room -= bytes.count
      return "data:\(type);base64,\(Data(bytes).base64EncodedString())"
    }

    var html = SafeHTML(place: { self.place(of: $0, from: name) }) { [package] link in
      picture(named: package.isAllPictures ? link : EPUBPackage.entry(at: link, from: name))
    }
    html.language = package.metadata.language.flatMap {
      try? Schema.languageTag.decode(.string($0))
    }
    guard !package.isAllPictures else {
      html.add(.start(element: "img") { $0 == "src" ? name : nil })
      return html.text
    }

    let section = HTML.Page(try archive.contents(of: name, limit: DocumentLimits.part) ?? [])
    let head = Array(section.head.prefix(64 << 10))
    var sheets: [String] = []
    if !head.isEmpty {
      try LibXML2.loaded.get().walk(html: head) { event in
        if case .start("html", let attributes) = event { html.inherit(attributes) }
        if case .start("link", let attributes) = event, let link = attributes("href") {
          sheets.append(link)
        }
      }
    }
    for link in sheets.prefix(Self.maxStyleSheets) {
      let sheet = try? archive.contents(
        of: EPUBPackage.entry(at: link, from: name), limit: DocumentLimits.tree)
      html.styles.add(sheet: sheet ?? [])
    }
    html.styles.add(sheet: head)
    try section.walkBody(activity: activity) {
      html.add(hidden: $1, of: $0)
    } _: {
      html.add($0)
    }
    try activity.checkCancellation()
    return html.text
  }

  /// Where a link in the entry `base` leads. A section that cannot be read is entered at its start.
  func place(of link: String, from base: String) -> (page: Int, offset: Int)? {
    guard let page = package.page(at: link, from: base), let name = package.section(page) else {
      return nil
    }
    guard let hash = link.firstIndex(of: "#"), !package.isAllPictures else { return (page, 0) }
    if anchors[page] == nil {
      let section = try? archive.contents(of: name, limit: DocumentLimits.part)
      anchors[page] = (try? HTML.anchors(inPage: section ?? [], activity: activity)) ?? [:]
    }
    let id = String(link[hash...].dropFirst())
    return (page, anchors[page]?[id.removingPercentEncoding ?? id] ?? 0)
  }
}
