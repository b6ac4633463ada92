import Basics
import BookModel

package enum ExportFormat: String, Sendable, CaseIterable {
  case json, csv, goodreads, bibtex
  case cslJSON = "csl-json"
  case markdown, ris, biblatex

  package var writer: any BookWriter {
    switch self {
    case .json: AlmanacJSONWriter()
    case .csv: AlmanacCSV()
    case .goodreads: GoodreadsWriter()
    case .bibtex, .biblatex: BibTeXWriter(isClassic: self == .bibtex)
    case .cslJSON: CSLWriter()
    case .markdown: MarkdownWriter()
    case .ris: RISWriter()
    }
  }
}

/// What a writer needs to know of a book beyond its fields: its notes, its key and its people's names.
package protocol WriterContext {
  func forEachNote(of bookID: Int, _ body: (Note) throws -> Void) throws
  func note(id: Int) throws -> Note
  /// The book's key for a format that allows only some characters.
  func citationKey(of book: Book, isAllowed: (Unicode.Scalar) -> Bool) throws -> String
  func name(of spelling: String) throws -> PersonName
  /// "Family, Given", where more is known than the spelling tells.
  func sortName(of spelling: String) throws -> String?
}

package protocol BookWriter {
  /// What goes between two books.
  var separator: String { get }
  func begin(_ output: inout ExportOutput) throws
  func write(_ book: Book, context: some WriterContext, to output: inout ExportOutput) throws
  func end(_ output: inout ExportOutput) throws
}

extension BookWriter {
  package var separator: String { "" }
  package func begin(_ output: inout ExportOutput) throws {}
  package func end(_ output: inout ExportOutput) throws {}
}

/// Where an export's bytes go: to a file as they come, or into a text that a reply can hold.
package struct ExportOutput {
  private let file: AtomicFile?
  private var pending: [UInt8] = []
  /// What the text may yet take up as a JSON string, leaving room for the rest of the reply.
  private var roomInReply = Limits.reply - 4096

  package init(file: AtomicFile?) { self.file = file }

  var isFile: Bool { file != nil }

  package mutating func write(_ text: String) throws { try write(text.utf8) }

  mutating func write(_ bytes: some Collection<UInt8>) throws {
    guard let file else { return try keepForReply(bytes) }
    pending += bytes
    guard pending.count >= 64 << 10 else { return }
    try file.append(pending)
    pending.removeAll(keepingCapacity: true)
  }

  /// The text, unless it went to a file.
  package func finish() throws -> String? {
    guard let file else { return String(utf8: pending) }
    try file.append(pending)
    return nil
  }

  private mutating func keepForReply(_ bytes: some Collection<UInt8>) throws {
    roomInReply -= bytes.count + bytes.count { $0 == .quote || $0 == .backslash || $0 < .space }
    guard roomInReply >= 0 else {
      throw Failure.limitExceeded(
        "The export is larger than the \(Limits.describe(Limits.reply)) that a reply can hold. "
          + "Give a 'path' to write it to.", limit: Limits.reply)
    }
    pending += bytes
  }
}
