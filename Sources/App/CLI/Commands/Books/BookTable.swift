import BookFormats
import JSON

/// Books with a column for each of some keys.
struct BookTable {
  static let usualKeys = ["id", "title", "authors", "published", "status", "rating", "tags"]

  /// With the progress of books that are being read, and the numbers of a series.
  static func keys(suiting params: JSON) -> [String] {
    let statuses = params["statuses"].items
    var keys = usualKeys
    if !statuses.isEmpty, statuses.allSatisfy({ $0 == "reading" || $0 == "paused" }) {
      keys.replace(["status"], with: statuses.count > 1 ? ["status", "progress"] : ["progress"])
    }
    if params["sort"] == "series" || !params["series"].isNull {
      keys.replace(
        ["title"], with: (params["series"].isNull ? ["series"] : []) + ["seriesIndex", "title"])
    }
    return keys
  }

  private let books: [JSON]
  private let keys: [String]

  init(_ books: [JSON], keys: [String]) {
    self.books = books
    self.keys = keys
  }

  var rows: [[String]] { books.map { book in keys.map { book[$0].plain } } }

  func lines(width: Int) -> [Text] {
    let cells = books.map { book in keys.map { Self.cell($0, of: book) } }
    return Table(keys.map(Self.column), rows: cells).lines(width: width)
  }

  private static func column(_ key: String) -> Table.Column {
    switch key {
    case "id": .init("id", alignsRight: true)
    case "number", "seriesIndex": .init("#", alignsRight: true)
    case "saved": .init("")
    case "title": .init("title", minWidth: 20)
    case "citationKey": .init("key", minWidth: 24, rank: 1)
    case "authors": .init("author", minWidth: 12, rank: 1)
    case "status", "progress": .init(key, rank: 2)
    case "rating": .init(key, rank: 3)
    case "published": .init("year", rank: 4)
    case "pages": .init(key, alignsRight: true, rank: 2)
    case "isbn": .init(key, rank: 2)
    case "tags": .init(key, minWidth: 10, rank: 5)
    default: .init(key.asWords, minWidth: 12, rank: 2)
    }
  }

  private static func cell(_ key: String, of book: JSON) -> Text {
    let value = book[key]
    return switch key {
    case "id", "number", "citationKey": Text(of: value, .cyan)
    case "title": (book["favorite"] == true ? Text("♥ ", .red) : "") + Text(of: value)
    case "published": Text(String(value.plain.prefix(4)))
    case "status": Text(status: value)
    case "rating": Text(rating: value)
    case "progress": Text(progress: value, gaugeWidth: 10)
    case "tags": Text(of: value, .dim)
    case "loan": Text(of: value["to"])
    default: Text(of: value)
    }
  }
}

extension Text {
  init(status: JSON) {
    let styles: [JSON: Style] = ["reading": .yellow, "read": .green, "toRead": .blue]
    self.init(status.plain, styles[status] ?? .dim)
  }

  init(rating: JSON) {
    let quarters = Chart.step((rating.double ?? 0) / 5, of: 20)
    let stars = String(repeating: "★", count: quarters / 4) + ["", "¼", "½", "¾"][quarters % 4]
    self.init(stars.isEmpty ? rating.plain : stars, .yellow)
  }

  init(progress: JSON, gaugeWidth: Int) {
    guard let percent = progress["percent"].double else {
      self = progress["page"].int.map { "page \($0)" } ?? ""
      return
    }
    let share = percent / 100
    self = "\(Chart.gauge(to: share, width: gaugeWidth, .green)) \(Chart.step(share, of: 100))%"
  }
}
