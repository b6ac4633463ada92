import Basics
import BookModel
import JSON

/// Entries for classic BibTeX, or for BibLaTeX. pandoc reads both.
package final class BibTeXWriter: BookWriter {
  package let separator = "\n"
  private let encoder: TeXEncoder
  private let linksFiles: Bool
  /// What the entries so far need defined.
  private var definitions = Set<String>()

  /// Without `linksFiles`, nothing is written that names a path on this machine.
  package init(isClassic: Bool, linksFiles: Bool = true) {
    encoder = TeXEncoder(isClassic: isClassic)
    self.linksFiles = linksFiles
  }

  package func write(_ book: Book, context: some WriterContext, to output: inout ExportOutput)
    throws
  {
    let entries = try ([book] + book.underOtherKeys).map {
      try entry(
        for: $0, key: context.citationKey(of: $0, isAllowed: CitationKey.suitsBibTeX), in: context)
    }
    try output.write(entries.joined(separator: separator))
  }

  package func end(_ output: inout ExportOutput) throws { try output.write(preamble) }

  /// BibTeX gathers it from anywhere in a file.
  package var preamble: String {
    let letters = definitions.filter { $0.hasPrefix("\\almanacletter") }.sorted()
    let lines =
      definitions.subtracting(letters).sorted()
      + (letters.isEmpty ? [] : [TeXEncoder.fallbackCommand] + letters)
    // BibTeX breaks long lines only at a space, and a brace keeps a quote from ending the text.
    return lines.isEmpty ? "" : "\n" + lines.map { "@preamble{\"\($0) \"}\n" }.joined()
  }

  /// For an entry that is taken over from an earlier file.
  package func define(_ entry: String, from preamble: String) {
    var macros = TeXMacros()
    macros.read(preamble: preamble)
    definitions.formUnion(macros.definitions(usedIn: [entry]) + TeXEncoder.fallbacks(for: entry))
  }

  /// As the edition that has `key`, if that is not the main one.
  package func entry(for book: Book, citedAs key: String, in context: some WriterContext) throws
    -> String
  {
    try entry(
      for: book.underOtherKeys.first { $0.citationKey == key } ?? book, key: key, in: context)
  }

  private func entry(for book: Book, key: String, in context: some WriterContext) throws -> String {
    let work = try CitedWork(book, in: context)
    var entry = BibTeXFields(work, encoder: encoder)
    // A file's path is read verbatim, where only a brace could do harm and nothing can escape it.
    if let path = book.files.first(where: { $0.localPath != nil })?.url,
      BibTeXFields.isVerbatim(path)
    {
      entry.fields.append(("file", "{\(path)}"))
    }
    if !linksFiles {
      entry.fields.removeAll { $0.name == "file" || BookLinks.mentionsLocalPath($0.written) }
    }
    let printed = entry.fields.filter { !BibTeXFields.unprinted.contains($0.name) }.map(\.written)
      .joined()
    definitions.formUnion((work.source?.macros ?? []) + TeXEncoder.fallbacks(for: printed))
    if encoder.isClassic { definitions.formUnion(TeXEncoder.classicStandIns(for: printed)) }
    return "@\(entry.type){\(key),\n"
      + entry.fields.map { "  \($0.name) = \($0.written),\n" }.joined() + "}\n"
  }
}
