import Basics
import JSON

extension Command {
  static var exportBooks: Command {
    Command(
      "export", "[PATH]", "Export books to a file, a folder or stdout.",
      details:
        "The format follows the ending: .json, .csv, .bib, .ris, or .md and a folder for Markdown. "
        + "JSON, the default, holds every field and note and imports back with nothing lost.",
      examples: [
        "almanac export library.json", "almanac export thesis.bib --tag thesis",
        "almanac export notes/",
        "almanac export --format goodreads >shelves.csv",
      ], completion: .files,
      parameters: [
        .init(
          "exportBooks", only: ["format", "overwrite", "sort", "descending"],
          help: ["overwrite": "Replace a file that is already there."]),
        .init("listBooks", only: ["query"]), .filters,
      ]
    ) { session in
      guard session.operands.count <= 1 else { throw session.usageError("Give one path at most.") }
      let given = session.params
      let path = session.words == "-" ? nil : session.words
      guard let format = given["format"].string ?? format(ofPath: path) else {
        throw session.usageError(
          "The name '\(path?.excerpt ?? "")' does not tell the format, so give --format.")
      }
      let filter = try session.filters().merging(
        given["query"].isNull ? [:] : ["query": given["query"]])
      let result = try session.call(
        "exportBooks",
        given.removing(["query"]).merging([
          "format": .string(format), "path": JSON(path), "where": filter,
        ]))
      if let text = result["text"].string, !session.wantsJSON {
        return session.output.write(document: text)
      }
      session.confirm(
        result, "Exported \(result["count"].counting("book")) to \(result["path"].plain)",
        fields: ["exported"] + result.fields("count", "path"))
      for file in result["kept"].items where !session.wantsJSON {
        session.warn("Left \(file.plain) alone, as it cannot be read.")
      }
    }
  }

  private static func format(ofPath path: String?) -> String? {
    guard let path else { return "json" }
    if path.hasSuffix("/") || Files.isFolder(path) { return "markdown" }
    let formats = [
      ".json": "json", ".csv": "csv", ".bib": "bibtex", ".ris": "ris", ".md": "markdown",
    ]
    return formats.first { path.lowercased().hasSuffix($0.key) }?.value
  }
}
