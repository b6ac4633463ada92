import Basics
import BookModel
import JSON

/// CSL-JSON, which pandoc, Zotero and other citation processors read. One item a line.
package struct CSLWriter: BookWriter {
  private static let variables =
    ["title"] + CSLItem.nameVariables + ["issued"] + CSLItem.textVariables.dropFirst().dropLast()
    + CSLItem.dateVariables.subtracting(["issued"]).sorted() + ["keyword", "annote", "URL"]

  package let separator = ","

  package func begin(_ output: inout ExportOutput) throws { try output.write("[") }

  package func write(_ book: Book, context: some WriterContext, to output: inout ExportOutput)
    throws
  {
    let items = try ([book] + book.underOtherKeys).map {
      try "\n" + Self.item(for: $0, in: context).text
    }
    try output.write(items.joined(separator: separator))
  }

  package func end(_ output: inout ExportOutput) throws { try output.write("\n]\n") }

  package static func item(for book: Book, in context: some WriterContext) throws -> JSON {
    let work = try CitedWork(book, in: context)
    let type = work.writtenType(in: .cslJSON) ?? book.type.rawValue
    var members: [JSON.Member] = [
      .init("id", JSON(book.citationKey)), .init("type", .string(type)),
      .init("citation-key", JSON(book.citationKey)),
    ]
    let written = work.writtenFields(in: .cslJSON)
    members += written.compactMap { field in
      (try? JSON(parsing: field.written)).map { .init(field.name, $0) }
    }
    let done = Set(written.map(\.variable))
    for variable in variables where !done.contains(variable) {
      guard let value = work.cslValue(of: variable).map({ json(of: $0, as: variable) }), value != []
      else { continue }
      members.append(.init(variable, value))
      // The name that processors of CSL 1.0.1 know.
      if variable == "event-title" { members.append(.init("event", value)) }
    }
    members += work.customFields(in: .cslJSON).filter { !done.contains($0.variable) }.map {
      .init($0.name, .string($0.text))
    }
    return .object(members.uniqued(by: \.key))
  }

  private static func json(of value: CSLItem.Value, as variable: String) -> JSON {
    switch value {
    case .text(let text):
      return .string(variable.first?.isUppercase == true ? text.plain : text.markup)
    case .names(let names): return .array(names.map(json))
    case .date(let date):
      guard !date.ends.isEmpty else { return ["literal": .string(date.text)] }
      let parts: JSON = [
        "date-parts": .array(date.ends.map { .array(($0.isEmpty ? [0] : $0).map(JSON.integer)) })
      ]
      return date.isApproximate ? parts.adding("circa", true) : parts
    case .list(let notes) where variable == "annote":
      return .string(RichText(plain: notes.joined(separator: "\n\n")).markup)
    case .list(let tags):
      // A tag may hold one of the two separators. The other separator is then used, and also ends the
      // list to show which separator counts.
      let inTags = [",", ";"].first { mark in tags.contains { $0.contains(mark) } }
      let separator = inTags == "," ? ";" : ","
      return .string(tags.joined(separator: separator + " ") + (inTags == nil ? "" : separator))
    }
  }

  private static func json(of name: CitedName) -> JSON {
    guard !name.isWhole else { return ["literal": .string(name.family)] }
    let particles = name.particles.map {
      ($0.kind == .dropping ? "dropping-particle" : "non-dropping-particle", $0.text)
    }
    let parts =
      [("family", name.family), ("given", name.given)] + particles + [("suffix", name.suffix)]
    return .object(parts.filter { !$1.isEmpty }.map { JSON.Member($0, .string($1)) })
  }
}
