import Basics
import BookModel
import Documents
import JSON
import Networking

struct GoogleBooks: BookProvider {
  private static let keyVariable = "GOOGLE_BOOKS_API_KEY"

  static let source = Source(
    id: "googleBooks", name: "Google Books", hosts: ["GOOGLEBOOKS": ["www.googleapis.com"]],
    key: .required(keyVariable), rateLimit: RateLimit(interval: .milliseconds(100)),
    credit: Attribution(text: "Powered by Google", url: "https://books.google.com/"))

  static let knownISBN = "9780099560432"

  let service: WebService
  private let key: String?

  init(service: WebService, environment: Environment) {
    self.service = service
    key = environment.key(for: Self.source)

  }

  func request(for isbn: ISBN) -> HTTPRequest { volumes([("q", "isbn:\(isbn.digits)")]) }

  func request(for search: BookSearch, language: String) -> HTTPRequest? {
    // `intitle:` and its like apply to one word. Whether they take a quoted phrase is not
    // documented, so each word gets its own.
    func terms(_ text: String?, _ label: String) -> [String] {
      let words = text?.lowercased().split { $0.isWhitespace || #"":|()*"#.contains($0) } ?? []
      return words.map { $0.drop { $0 == "-" || $0 == "+" } }.filter { !$0.isEmpty }.map {
        label + $0
      }
    }
    let all =
      terms(search.query, "") + terms(search.title, "intitle:") + terms(search.author, "inauthor:")
      + terms(search.isbn?.digits, "isbn:")
    guard !all.isEmpty else { return nil }
    return volumes([
      ("q", all.joined(separator: " ")), ("printType", "books"),
      ("maxResults", String(search.window.limit)), ("startIndex", String(search.window.offset)),
    ])
  }

  private func volumes(_ query: [(String, String?)]) -> HTTPRequest {
    HTTPRequest("https://www.googleapis.com/books/v1/volumes", query: query).authorized(
      by: "key", key)
  }

  func failure(for reply: HTTPReply) -> Failure {
    let error = ((try? JSON(parsing: reply.body)) ?? .null)["error"]
    let reasons = ["errors", "details"].flatMap { error[$0].array ?? [] }.compactMap(
      \.["reason"].string)
    let message = error["message"].string
    let wording = (reasons + [message ?? ""]).joined(separator: " ").lowercased()
    if reasons.contains("unknownLocation") {
      return service.failure(for: reply, reason: message).with("reason", "unknownLocation")
    }
    let isOverQuota =
      reply.status == 429
      || reply.status < 500 && (wording.contains("quota") || wording.contains("limitexceeded"))
    if key == nil, isOverQuota || reply.status == 401 || reply.status == 403 && !error.isNull {
      return service.keyFailure(
        variable: Self.keyVariable,
        "Google Books refuses calls without a key. Create one for the Books API in the Google Cloud "
          + "console, and set \(Self.keyVariable).", status: reply.status)
    }
    if isOverQuota {
      return service.quotaFailure("its quota is used up", retryAfter: reply.retryAfter)
        .with("status", .integer(reply.status))
    }
    let blamesKey = ["keyinvalid", "keyexpired", "api key", "api_key", "accessnotconfigured"]
      .contains(where: wording.contains)
    guard reply.status == 401 || reply.status < 500 && blamesKey else {
      return service.failure(for: reply, reason: message)
    }
    return service.keyFailure(
      variable: Self.keyVariable,
      "Google Books refused the key in \(Self.keyVariable). Check it, and that the Books API is "
        + "enabled for its project.", status: reply.status)
  }

  /// Google refuses an address that it cannot place, unless it is told a country:
  /// https://github.com/CloudBotIRC/CloudBot/issues/114
  func retry(_ request: HTTPRequest, after failure: Failure) -> HTTPRequest? {
    guard failure.facts["reason"] == "unknownLocation" else { return nil }
    var placed = request
    placed.url += "&country=US"
    return placed
  }

  func record(of isbn: ISBN, in body: [UInt8]) throws -> BookRecord? {
    try books(in: service.json(in: body), asked: isbn).first
  }

  func results(of search: BookSearch, in body: [UInt8]) throws -> Page<BookRecord> {
    let reply = try service.json(in: body)
    let books = Array(try books(in: reply, asked: search.isbn).prefix(search.window.limit))
    // The total is an estimate, and counts the hits for other ISBNs too.
    let estimate = search.isbn == nil ? reply["totalItems"].int ?? 0 : 0
    return Page(items: books, total: max(estimate, books.count))
  }

  /// `isbn:` also finds other books. Books that list the ISBN come first, then books that list no
  /// ISBN. See https://github.com/xlcnd/isbnlib/issues/23
  private func books(in reply: JSON, asked: ISBN?) throws -> [BookRecord] {
    guard let volumes = reply["items"].array ?? (reply["totalItems"].int == nil ? nil : []) else {
      throw service.unusableReply("not a list of volumes")
    }
    let found = try volumes.uniqued { $0.member("id") ?? $0 }.compactMap(record(from:))
    guard let asked else { return found }
    return (found.filter { $0.isbns.contains(asked) } + found.filter(\.isbns.isEmpty)).map {
      var record = $0
      record.book.isbn = asked
      return record
    }
  }

  private func record(from volume: JSON) throws -> BookRecord? {
    let info = volume["volumeInfo"]
    guard let title = info["title"].storableText else { return nil }
    // Other types, such as a library's barcode, can look like an ISBN.
    let isbns = ["ISBN_13", "ISBN_10"].flatMap { type in
      (info["industryIdentifiers"].array ?? []).filter { $0["type"].string == type }
        .compactMap { try? ISBN($0["identifier"].string ?? "") }
    }
    var book = Book(title: title)
    book.subtitle = info["subtitle"].storableText
    book.authors = info["authors"].storableTexts
    book.isbn = isbns.first
    book.publisher = info["publisher"].storableText
    book.published = info["publishedDate"].storableText.flatMap(PartialDate.init(freeText:))
    book.pages = info["pageCount"].pageCount
    book.language = info["language"].storableText.flatMap(LanguageCode.tag)
    book.description = try info["description"].storableText.map(HTML.plainText)
    book.subjects = info["categories"].storableTexts
    let cover =
      info["imageLinks"]["thumbnail"].webURL ?? info["imageLinks"]["smallThumbnail"].webURL
    book.coverURL = cover.map(Self.tidiedCover)
    book.identifiers["google"] = volume["id"].storableText
    var record = BookRecord(book.normalized)
    record.isbns = isbns
    record.link = book.identifiers["google"].map {
      "https://books.google.com/books?id=\($0.percentEncoded)"
    }
    return record
  }

  /// Google gives its covers over http, with a curled corner drawn on them.
  private static func tidiedCover(_ url: String) -> String {
    let plain = url.replacing("&edge=curl", with: "")
    return plain.hasPrefix("http://books.google.") ? "https" + plain.dropFirst(4) : plain
  }
}
