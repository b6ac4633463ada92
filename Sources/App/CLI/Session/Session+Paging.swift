import Basics
import JSON

extension Option {
  static let limit = Option(
    "limit", "N", "The most to list: 50 on a terminal, and all in a pipe.", letter: "n")
  static let all = Option("all", nil, "List them all.")
}

extension Session {
  private static let pageSize = 500
  private static let usualLimit = 50

  /// Calls a method that pages until the list under `key`, or `limit` of it, has been seen.
  func forEachPage(
    of method: String, _ key: String, _ params: JSON, limit: Int = .max,
    _ body: (JSON) throws -> Void
  ) throws {
    var seen = 0
    while !output.isClosed {
      let window: JSON = [
        "limit": .integer(min(Self.pageSize, limit - seen)), "offset": .integer(seen),
      ]
      let page = try call(method, params.merging(window))
      try body(page)
      seen += page[key].items.count
      if page[key].items.isEmpty || seen >= min(limit, page["total"].int ?? 0) { return }
    }
  }

  /// Lists what a method pages, as `--limit` and `--all` say. A pipe gets each page as it comes,
  /// and `--json` each page's result. Returns the first of them.
  @discardableResult
  func list(
    _ method: String, _ key: String, _ params: JSON, noun: String, whenEmpty: String,
    rows: ([JSON]) -> [[String]], lines: ([JSON], _ width: Int) throws -> [Text]
  ) throws -> JSON {
    let isTable = output.isTerminal && !wantsJSON
    let wantsAll = arguments.has(.all) || !output.isTerminal && !wantsJSON
    let limit = try number(.limit) ?? (wantsAll ? .max : Self.usualLimit)
    var items = [JSON]()
    var first = JSON?.none
    try forEachPage(of: method, key, params, limit: limit) { page in
      first = first ?? page
      guard !isTable else { return items += page[key].items }
      show(page, rows: rows(page[key].items)) { _ in [] }
    }
    guard let first, isTable else { return first ?? .null }
    let total = first["total"].int ?? 0
    let footer =
      total == 0
      ? whenEmpty
      : items.count < total
        ? "\(items.count) of \(total.counting(noun)). --all lists them all." : nil
    output.write(
      [
        try lines(items, output.width),
        footer.map { Text($0, .dim).wrapped(to: output.width) } ?? [],
      ].spaced)
    return first
  }
}
