import Basics
import BookModel

/// RIS, with the tags that Zotero gives each type.
struct RISWriter: BookWriter {
  let separator = "\r\n"

  func write(_ book: Book, context: some WriterContext, to output: inout ExportOutput) throws {
    try output.write(
      ([book] + book.underOtherKeys).map { try Self.entry(for: $0, in: context) }.joined(
        separator: separator))
  }

  private static func entry(for book: Book, in context: some WriterContext) throws -> String {
    let work = try CitedWork(book, in: context)
    let type =
      work.writtenType(in: .ris) ?? RISVocabulary.types.first { $0.value == book.type }?.key
      ?? (book.type.isInPeriodical ? "JOUR" : "GEN")
    let written = work.writtenFields(in: .ris)
    let done = Set(written.map(\.variable))
    var lines = [("TY", type), ("ID", book.citationKey ?? "")]
    for field in written {
      lines +=
        field.variable == "keyword"
        ? field.written.pieces(between: "\n").map { (field.name, $0) }
        : [(field.name, field.written)]
    }
    for (tag, variable) in RISVocabulary.tags(for: book.type) where !done.contains(variable) {
      lines += work.item.values[variable].map { Self.lines(for: $0, tagged: tag) } ?? []
    }
    lines += work.customFields(in: .ris).filter { !done.contains($0.variable) }.map {
      ($0.name, $0.text)
    }
    lines.append(("L1", book.fileURL.map { $0.hasPrefix("/") ? Files.url(of: $0) : $0 } ?? ""))
    // On one line, since a second line could pass for a tag.
    return lines.filter { !$1.isEmpty }.map { "\($0)  - \($1.singleSpaced)\r\n" }.joined()
      + "ER  - \r\n"
  }

  private static func lines(for value: CSLItem.Value, tagged tag: String) -> [(String, String)] {
    switch value {
    case .list(let list): return list.map { (tag, $0) }
    case .names(let names):
      return names.map {
        (
          tag,
          $0 == .others ? "et al." : $0.familyFirst + ($0.isWhole && $0.family.has(" ") ? "," : "")
        )
      }
    case .text(let text):
      let ends = text.plain.replacing("–", with: "-").pieces(between: "-")
      return tag == "SP" && ends.count == 2
        ? [("SP", ends[0]), ("EP", ends[1])] : [(tag, text.plain)]
    case .date(let date):
      guard let day = date.published, CitedDate(day) == date else { return [(tag, date.text)] }
      let whole = day.month.map {
        "\(day.year.padded(4))/\($0.padded(2))/\(day.day?.padded(2) ?? "")/"
      }
      return tag == "PY"
        ? [(tag, day.year.padded(4)), ("DA", whole ?? "")] : [(tag, whole ?? day.year.padded(4))]
    }
  }
}
