import Basics
import Foundation

/// A PDF, read by poppler's programs.
final class PDF: Document {
  private static let formFeed: UInt8 = 0x0C

  let path: String
  let activity: Activity
  private var cachedInfo: PDFInfo?

  init(path: String, activity: Activity) {
    self.path = path
    self.activity = activity
  }

  /// Runs each of poppler's programs that a PDF may need.
  static func requirePrograms() throws {
    for program in ["pdfinfo", "pdftotext", "pdftohtml", "pdftoppm"] {
      do {
        _ = try PDF(path: program, activity: Activity()).output(
          of: [program, "-v"], limit: Limits.text)
      } catch {
        // Some versions answer -v with an error status.
        if Failure(error).kind == .missingDependency { throw error }
      }
    }
  }

  func pageCount() throws -> Int {
    guard let pages = try info().pages, pages > 0 else {
      throw Failure.cannotRead(path, "it is damaged (it has no pages)")
    }
    guard pages <= DocumentLimits.pages else { throw Failure.tooManyPages(path) }
    return pages
  }

  func metadata() throws -> Metadata {
    var metadata = try info().metadata
    metadata.printedPages = try pageCount()
    if try info().hasXMP {
      metadata.add(xmp: try optionalOutput(of: ["pdfinfo", "-meta", path]))
    }
    return metadata
  }

  /// Only pdftohtml prints the outline. With `-stdout` and `-i` pdftohtml writes no files.
  func outline() throws -> [OutlineEntry] {
    let command = ["pdftohtml", "-xml", "-stdout", "-i", "-enc", "UTF-8", "-l", "1", path]
    return OutlineEntry.entries(inPopplerXML: try optionalOutput(of: command))
  }

  func forEachPage(in pages: ClosedRange<Int>, _ visit: (String) throws -> Void) throws {
    let command =
      ["pdftotext", "-enc", "UTF-8", "-f", "\(pages.lowerBound)", "-l", "\(pages.upperBound)"]
      + [path, "-"]
    var page = [UInt8]()
    var count = 0
    try run(command, limit: DocumentLimits.text) { bytes in
      var rest = bytes
      while let end = rest.firstIndex(of: Self.formFeed) {
        count += 1
        guard count <= pages.count else { return }
        try visit(String(decoding: exchange(&page, with: []) + rest[..<end], as: UTF8.self).trimmed)
        rest = rest[end...].dropFirst()
      }
      page += rest
    }
  }

  func image(ofPage page: Int, width: Int) throws -> [UInt8]? {
    // The height follows from the page's shape. `-H` cuts off a page that is absurdly long.
    let command =
      ["pdftoppm", "-singlefile", "-jpeg", "-jpegopt", "quality=90", "-cropbox"]
      + ["-f", "\(page)", "-l", "\(page)", "-H", "\(8 * width)"]
      + ["-scale-to-x", "\(width)", "-scale-to-y", "-1", path]
    let image = try output(of: command, limit: DocumentLimits.part)
    guard image.starts(with: [0xFF, 0xD8, 0xFF]) else {
      throw Failure.cannotRead(path, "its page \(page) cannot be drawn")
    }
    return image
  }

  private func info() throws -> PDFInfo {
    let info =
      try cachedInfo
      ?? PDFInfo(output(of: ["pdfinfo", "-enc", "UTF-8", path], limit: Limits.text))
    cachedInfo = info
    return info
  }

  /// Empty when the program fails or has too much to say, as the pages can be read without it.
  private func optionalOutput(of command: [String]) throws -> [UInt8] {
    do { return try output(of: command, limit: DocumentLimits.tree) } catch let failure as Failure
      where failure.kind == .badFile || failure.kind == .limitExceeded
    { return [] }
  }

  func output(of command: [String], limit: Int) throws -> [UInt8] {
    var output: [UInt8] = []
    try run(command, limit: limit) { output += $0 }
    return output
  }

  func run(
    _ command: [String], limit: Int, timeoutSeconds: Int = 600,
    receive: (ArraySlice<UInt8>) throws -> Void
  )
    throws
  {
    do {
      try ChildProcess(command: command, maxOutput: limit, timeoutSeconds: timeoutSeconds).run(
        activity: activity, receive: receive)
    } catch let fault as ChildProcess.Fault {
      throw failure(fault, of: command.first ?? "", limit: limit)
    }
  }

  private func failure(_ fault: ChildProcess.Fault, of program: String, limit: Int) -> Failure {
    switch fault {
    case .notInstalled where program == "qpdf":
      Failure(
        .missingDependency,
        "Reading a PDF's highlights needs qpdf 11 or later. Install the package qpdf.",
        facts: ["package": "qpdf"])
    case .notInstalled:
      Failure(
        .missingDependency,
        "Reading a PDF needs the program \(program). Install the package poppler-utils.",
        facts: ["package": "poppler-utils"])
    case .timedOut(let seconds):
      .tooLarge(
        path, "\(program) took more than \(seconds) seconds, and was stopped", limit: seconds)
    case .tooMuchOutput:
      .tooLarge(path, "\(program) gave more than \(Limits.describe(limit)) for it", limit: limit)
    case .crashed(let signal):
      .cannotRead(path, "it is damaged or too complex (\(program) ended with signal \(signal))")
    case .exited(_, let complaints) where complaints.contains("Incorrect password"):
      .cannotRead(path, "it is locked with a password")
    case .exited(_, let complaints) where complaints.contains("security handler"):
      .cannotRead(path, "it is protected by DRM")
    case .exited(let status, let complaints):
      .cannotRead(path, "it is damaged (\(complaints.lastLine ?? "\(program) gave \(status)"))")
    }
  }
}

extension String {
  fileprivate var lastLine: String? { split(separator: "\n").last.map { String($0).excerpt } }
}
