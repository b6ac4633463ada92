import Basics
import JSON

extension Command {
  static var search: Command {
    let files = Option(
      "files", nil, "Look inside the books' PDFs and EPUBs too, after indexing any that are new.")
    return Command(
      "search", "WORDS…", "Search books and notes, forgiving typos.",
      details:
        "In a pipe each line has the book's id and title, the kind of hit, its page and the words around it.",
      examples: ["almanac search monte cristo", "almanac search --files '\"wait and hope\"'"],
      options: [files, .limit, .all], parameters: [.filters]
    ) { session in
      let filter = try session.filters()
      var params: JSON = ["query": .string(try session.requiredWords()), "where": filter]
      var problems: [JSON] = []
      if session.arguments.has(files) {
        problems = try session.call("indexFiles", ["where": filter])["problems"].items
        params = params.adding("scope", ["books", "notes", "files"])
      }
      if !session.wantsJSON { params = params.adding("select", ["title", "authors"]) }
      let result = try session.list(
        "searchLibrary", "hits", params, noun: "hit", whenEmpty: "Nothing was found.",
        rows: {
          $0.map {
            $0["book"].fields("id", "title") + [$0["kind"].plain, $0.hitPage, $0["snippet"].plain]
          }
        },
        lines: { hits, width in
          let idWidth = hits.map(\.["book"]["id"].plain.count).max() ?? 0
          return hits.flatMap { Text.lines(ofHit: $0, idWidth: idWidth, width: width) }
        })
      guard !session.wantsJSON else { return }
      if let corrected = result["correctedQuery"].string {
        session.warn("Searched for '\(corrected)' instead.")
      }
      if let count = result["unindexed"].int, count > 0 {
        session.warn("The files of \(count.counting("book")) could not be searched:")
        let shown = problems.prefix(session.errors.isTerminal ? 10 : .max)
        for problem in shown {
          let title = try session.call("getBook", ["id": problem["bookId"]])["book"]["title"].plain
          session.warn(
            "\"\(title.excerpt)\" (id \(problem["bookId"].plain)): \(problem["message"].plain)")
        }
        if shown.count < problems.count {
          session.warn("And more. almanac call indexFiles lists them.")
        }
      }
    }
  }
}

extension JSON {
  fileprivate var hitPage: String { (self["note"].isNull ? self : self["note"])["page"].plain }
}

extension Text {
  fileprivate static func lines(ofHit hit: JSON, idWidth: Int, width: Int) -> [Text] {
    let book = hit["book"]
    let note = hit["note"]
    let id = Text(of: book["id"], .cyan).padded(to: idWidth, alignsRight: true) + "  "
    let snippet = highlighted(hit)
    // The snippet of a hit in the title is the title with the authors.
    if hit["kind"] == "book", hit["snippet"].plain.hasPrefix(book["title"].plain) {
      return [(id + snippet).truncated(to: width)]
    }
    let heading = [Text(of: book["title"]), Text(of: book["authors"], .dim)].joined(by: .dot)
    guard !snippet.isEmpty else { return [(id + heading).truncated(to: width)] }
    let place = [
      Text(of: note["kind"], .magenta),
      hit.hitPage.isEmpty ? "" : Text("p. " + hit.hitPage, .magenta),
    ]
    let detail = [place.joined(by: " "), snippet].joined(by: "  ")
    return [(id + heading).truncated(to: width)]
      + detail.wrapped(to: width, after: Text(repeating: " ", id.width + 2))
  }

  private static func highlighted(_ hit: JSON) -> Text {
    var text = Text("")
    var rest = hit["snippet"].plain.unicodeScalars[...]
    var position = 0
    func take(upTo end: JSON, _ style: Style) {
      let count = max(0, (end.int ?? 0) - position)
      text = text + Text(String(rest.prefix(count)), style)
      rest = rest.dropFirst(count)
      position = position + count
    }
    for match in hit["matches"].items {
      take(upTo: match["start"], .plain)
      take(upTo: match["end"], .yellow)
    }
    return text + Text(String(rest))
  }
}
