import TestSupport
import Testing

@testable import Basics
@testable import BookFormats

struct FileFormatTests {
  private let folder = TemporaryFolder()

  private func format(of text: String, named: ImportFormat? = nil) throws -> ImportFormat? {
    try Files.createPrivateFolder(folder.path)
    let file = try AtomicFile(in: folder.path)
    defer { file.close() }
    try file.append(Array(text.utf8))
    let sample = try FileSample(
      path: file.temporaryPath, name: "the file", named: named,
      conventions: Conventions(thisYear: 2026, statedOrder: nil), activity: Activity())
    guard case .records(let reader) = try FileFormat.read(sample) else { return .documents }
    return reader.format
  }

  @Test(
    arguments: [
      ("Title,Author\nEmma,Jane Austen\n", .csv), ("9780140449266\n", .isbnList),
      ("@book{a, title = {Emma}}", .bibtex), ("TY  - BOOK\nTI  - Emma\nER  - \n", .ris),
      (#"[{"title": "Emma", "authors": []}]"#, .json),
      (#"[{"id": "a", "type": "book"}]"#, .cslJSON),
      ("return { stats = {} }", .koreader), ("%PDF-1.7\n", .documents),
      ("Emma (Jane Austen)\n- Your Highlight on page 1\n\nText\n==========\n", .kindle),
      ("Title,Notes\nEmma,\"see\n@book{a, b}\"\n", .csv),
    ] as [(String, ImportFormat)])
  func aFormatRecognisesItsOwnFile(text: String, format: ImportFormat) throws {
    #expect(try self.format(of: text) == format)
    #expect(try self.format(of: text, named: format) == format)
  }

  @Test(
    arguments: [
      ("", nil, "it is empty"), ("{\\rtf1 Title}", nil, "an RTF document"),
      ("<html><td>Title</td>", nil, "an HTML page"), ("Dear Ann,", nil, "It begins \"Dear Ann,\""),
      ("@book{a, title = {Emma}}", .ris, "it is BibTeX, and so not in the format ris"),
    ] as [(String, ImportFormat?, String)])
  func aRefusalNamesTheCause(text: String, named: ImportFormat?, cause: String) {
    let failure = #expect(throws: Failure.self) { try format(of: text, named: named) }
    #expect(failure?.message.contains(cause) == true)
  }
}
