import Basics
import JSON

/// One book on a terminal.
struct BookPage {
  let book: JSON
  /// The result of `listNotes`.
  let notes: JSON
  let missingFiles: [String]
  let dates: Dates
  let width: Int

  var lines: [Text] {
    let shown = notes["notes"].items
    let total = notes["total"].int ?? 0
    let extra = (book["extra"].members ?? []).map { (Text($0.key, .dim), Text(of: $0.value)) }
    let more: Text = "\("almanac note \(book["id"].plain) lists all \(total).", .dim)"
    return [
      heading, Text.definitions(facts, width: width), passage(nil, book["description"]),
      passage("Review", book["review"]),
      numbered("Other editions", book["editions"].items.map(line(ofEdition:))),
      numbered("Files", book["files"].items.map { Text(file: $0, missing: missingFiles) }),
      extra.isEmpty ? [] : [Text("Other fields", .bold)] + Text.definitions(extra, width: width),
      shown.isEmpty ? [] : [Text("Notes", .bold)] + Text.lines(ofNotes: shown, width: width),
      total > shown.count ? more.wrapped(to: width) : [],
    ].spaced
  }

  private var heading: [Text] {
    let state: [Text] = [
      Text(status: book["status"]), Text(rating: book["rating"]),
      book["favorite"] == true ? Text("♥", .red) : "",
      Text(progress: book["progress"], gaugeWidth: 10),
    ]
    return [
      Text(of: book["title"], .bold), Text(of: book["subtitle"]), Text(of: book["authors"]),
      state.joined(by: .dot),
    ]
    .filter { !$0.isEmpty }.flatMap { $0.wrapped(to: width) }
  }

  private var facts: [(term: Text, meaning: Text)] {
    func join(_ parts: [String], _ separator: String = ", ") -> String {
      parts.filter { !$0.isEmpty }.joined(separator: separator)
    }
    let contributors = book["contributors"].items.map {
      join([$0["name"].plain, $0["role"].string.map { "(\($0))" } ?? ""], " ")
    }
    let readings = book["readings"].items.sorted {
      $0.fields("started", "finished").joined() < $1.fields("started", "finished").joined()
    }.map { reading in
      let started = dates.date(reading["started"])
      let finished = dates.date(reading["finished"])
      let span = join([started, finished].uniqued { $0 }, " to ")
      return reading["abandoned"] == true
        ? join([span, "(abandoned)"], " ")
        : finished.isEmpty && !started.isEmpty ? "since " + started : span
    }
    let facts =
      [
        ("With", join(contributors)),
        ("Series", join([book["series"].plain, book["seriesIndex"].plain], " #")),
        (
          "Published",
          join(book.fields("publisher", "publisherPlace") + [dates.date(book["published"])])
        ),
        (
          "First published", book["firstPublished"].int.map { $0 < 0 ? "\(-$0) BC" : "\($0)" } ?? ""
        ),
        ("Edition", join(book.fields("format", "edition"))), ("Pages", book["pages"].plain),
        ("Language", book["language"].plain), ("ISBN", book["isbn"].plain),
        ("DOI", book["identifiers"]["doi"].plain),
        ("Tags", book["tags"].plain), ("Subjects", book["subjects"].plain),
        ("Read", join(readings, "; ")),
        (
          "Lent to",
          join([book["loan"]["to"].plain, dates.date(book["loan"]["since"])], ", since ")
        ),
        ("Copy", join([book["owned"] == true ? "owned" : "", book["shelfMark"].plain])),
        ("Added", dates.date(book["addedAt"])), ("Id", book["id"].plain),
        ("Key", book["citationKey"].plain),
      ]
    return facts.filter { !$0.1.isEmpty }.map { (Text($0, .dim), Text($1)) }
  }

  private func line(ofEdition edition: JSON) -> Text {
    let parts =
      edition.fields("format", "publisher") + [
        dates.date(edition["published"]),
        edition["pages"].isNull ? "" : edition["pages"].counting("page"), edition["isbn"].plain,
      ]
    return Text(parts.filter { !$0.isEmpty }.joined(separator: ", "))
  }

  private func numbered(_ heading: String, _ items: [Text]) -> [Text] {
    items.isEmpty
      ? []
      : [Text(heading, .bold)]
        + items.enumerated().flatMap { $1.wrapped(to: width, after: Text("\($0 + 1)  ", .dim)) }
  }

  private func passage(_ heading: String?, _ value: JSON) -> [Text] {
    guard let text = value.string else { return [] }
    return (heading.map { [Text($0, .bold)] } ?? []) + Text.paragraphs(text, width: width)
  }
}
