import Basics
import JSON

/// A PDF or an EPUB, which is only ever read. Its calls block, and end when the activity is
/// cancelled.
///
/// Pages count from 1. An EPUB's pages are its sections, in reading order.
package protocol Document {
  func pageCount() throws -> Int
  func metadata() throws -> Metadata
  func outline() throws -> [OutlineEntry]
  /// Visits the text of each page in `pages` that the file has.
  func forEachPage(in pages: ClosedRange<Int>, _ visit: (String) throws -> Void) throws
  /// A picture of the page. Nil for a page that has no fixed look.
  func image(ofPage page: Int, width: Int) throws -> [UInt8]?
  /// The image that the file names as its cover.
  func cover() throws -> [UInt8]?
  /// Safe to show. Nil for a PDF.
  func html(ofPage page: Int) throws -> String?
  /// Nil for an EPUB.
  func words(ofPage page: Int) throws -> [PageWord]?
  /// Empty where the file has none, or they cannot be read.
  func labels() throws -> PageLabels
  /// What a reader has marked or written in it.
  func annotations() throws -> [Annotation]
  /// How much of the book each page is, in any unit. Nil when all are alike.
  func pageSizes() -> [Int]?
}

extension Document {
  package func text(ofPages pages: ClosedRange<Int>) throws -> [String] {
    var texts: [String] = []
    try forEachPage(in: pages) { texts.append($0) }
    return texts
  }

  func cover() -> [UInt8]? { nil }
  func html(ofPage page: Int) -> String? { nil }
  func words(ofPage page: Int) -> [PageWord]? { nil }
  func labels() -> PageLabels { PageLabels() }
  func annotations() -> [Annotation] { [] }
  func pageSizes() -> [Int]? { nil }
}

package enum DocumentFormat: Sendable {
  case pdf, epub

  package static let headLength = 1024

  /// Any ZIP archive counts as an EPUB until it is opened, since few start as the standard demands.
  package init?(head: [UInt8]) {
    if head.starts(with: [0x50, 0x4B, 3, 4]) {
      self = .epub
    } else if head.contains("%PDF-".utf8) {
      self = .pdf
    } else {
      return nil
    }
  }

  /// Throws unless the system has the reader for this format.
  package func requireReader() throws {
    if self == .pdf { try PDF.requirePrograms() } else { _ = try LibZip.loaded.get() }
  }

  /// Throws unless the system can read a PDF's highlights and page labels.
  package static func requireAnnotationReader() throws {
    _ = try PDF(path: "qpdf", activity: Activity()).output(
      of: ["qpdf", "--json-help=2"], limit: Limits.text)
  }

  /// Tells the format from the content.
  static func open(_ path: String, activity: Activity) throws -> any Document {
    switch DocumentFormat(head: try Files.head(of: path, count: headLength).bytes) {
    // An absolute path cannot pass for an option.
    case .pdf: PDF(path: Files.absolute(path), activity: activity)
    case .epub: try EPUB(path: path, activity: activity)
    case nil: throw Failure.cannotRead(path, "it is not a PDF or an EPUB")
    }
  }

  /// Whether the file that starts with `head` is an archive with the entry that makes it an EPUB.
  package static func isEPUB(_ path: String, head: [UInt8]) throws -> Bool {
    guard DocumentFormat(head: head) == .epub else { return false }
    do { return try ZipArchive(path: path).has(EPUB.containerName) } catch let failure as Failure
      where failure.kind == .badFile
    { return false }
  }
}

/// A line of the table of contents.
package struct OutlineEntry: Sendable, Equatable {
  package let title: String
  /// Nil when the entry leads to no page.
  package let page: Int?
  /// Within that page, as a `TextSpan` counts.
  package let offset: Int
  /// From 1, for a chapter.
  package let level: Int

  init(_ title: String, page: Int?, offset: Int = 0, level: Int) {
    self.offset = offset
    self.title = title.singleSpaced.excerpt
    self.page = page
    self.level = level
  }
}

/// The sizes past which a file is refused, in bytes unless the name says otherwise.
package enum DocumentLimits {
  package static let pages = 100_000
  /// Of all the pages together.
  static let text = 64 << 20
  /// Of one entry of an EPUB, unpacked, and of one image of a page.
  static let part = 32 << 20
  /// Of all that is unpacked from an EPUB in one reading.
  static let unpacked = 256 << 20
  /// Of an XML file that is read as a tree, which takes many times its size.
  static let tree = 4 << 20
  /// Of the pictures in one section's HTML.
  static let pictures = 24 << 20
  static let annotations = 20_000
  static let outlineEntries = 10_000
}

extension Failure {
  static func cannotRead(_ path: String, _ reason: String) -> Failure {
    Failure(
      .badFile, "Cannot read \(path.excerpt): \(reason).", facts: ["path": JSON(path).excerpt])
  }

  static func tooLarge(_ path: String, _ reason: String, limit: Int) -> Failure {
    limitExceeded("Cannot read \(path.excerpt): \(reason).", limit: limit)
      .with("path", JSON(path).excerpt)
  }

  static func tooManyPages(_ path: String) -> Failure {
    tooLarge(path, "it has more than \(DocumentLimits.pages) pages", limit: DocumentLimits.pages)
  }
}
