import Basics

/// An EPUB 2 or 3, read in memory.
final class EPUB: Document {
  static let containerName = "META-INF/container.xml"

  /// These algorithms only scramble embedded fonts. Any other kind of encryption is DRM.
  private static let fontObfuscations: Set = [
    "http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC",
  ]

  private let path: String
  let activity: Activity
  let archive: ZipArchive
  let package: EPUBPackage
  /// By page, the offsets of the ids in the sections that links have led to.
  var anchors: [Int: [String: Int]] = [:]

  init(path: String, activity: Activity) throws {
    self.path = path
    self.activity = activity
    archive = try ZipArchive(path: path)
    guard let container = try archive.tree(of: Self.containerName) else {
      throw Failure.cannotRead(path, "it is a ZIP archive, but not an EPUB")
    }
    let methods = try archive.tree(of: "META-INF/encryption.xml")?.descendants("EncryptionMethod")
    for method in methods ?? []
    where !Self.fontObfuscations.contains(method.attributes["Algorithm"] ?? "") {
      throw Failure.cannotRead(path, "it is protected by DRM")
    }
    guard let name = container.descendants("rootfile").first?.attributes["full-path"],
      let root = try archive.tree(of: name)
    else { throw Failure.cannotRead(path, "it is damaged (its package file is missing)") }
    package = EPUBPackage(root, named: name, exists: archive.has)
    guard !package.sections.isEmpty else {
      throw Failure.cannotRead(path, "it is damaged (it has no sections)")
    }
    guard package.sections.count <= DocumentLimits.pages else { throw Failure.tooManyPages(path) }
  }

  func pageCount() -> Int { package.sections.count }

  func metadata() -> Metadata { package.metadata }

  /// A table of contents that cannot be read does not keep the book from being read.
  func outline() throws -> [OutlineEntry] {
    for name in package.tablesOfContents {
      guard let root = try? archive.tree(of: name) else { continue }
      let entries = OutlineEntry.entries(inEPUBContents: root) {
        place(of: $0, from: name)
      }
      try activity.checkCancellation()
      if !entries.isEmpty { return entries }
    }
    return []
  }

  func forEachPage(in pages: ClosedRange<Int>, _ visit: (String) throws -> Void) throws {
    var total = 0
    for (page, name) in zip(1..., package.sections) where pages.contains(page) {
      try activity.checkCancellation()
      let html =
        package.isAllPictures
        ? [] : try archive.contents(of: name, limit: DocumentLimits.part) ?? []
      let text = try HTML.text(ofPage: html, activity: activity)
      total += text.utf8.count
      guard total <= DocumentLimits.text else {
        throw Failure.tooLarge(
          path, "it has more than \(Limits.describe(DocumentLimits.text)) of text",
          limit: DocumentLimits.text)
      }
      try visit(text)
    }
  }

  /// Only a book of pictures has any, and each comes in its own size.
  func image(ofPage page: Int, width: Int) throws -> [UInt8]? {
    guard package.isAllPictures, let name = package.section(page) else { return nil }
    return try archive.contents(of: name, limit: DocumentLimits.part)
  }

  func pageSizes() -> [Int]? {
    package.isAllPictures
      ? nil : package.sections.map { min(archive.statedSize(of: $0), DocumentLimits.part) }
  }

  func cover() throws -> [UInt8]? {
    try package.cover.flatMap { try archive.contents(of: $0, limit: Limits.cover) }
  }
}
