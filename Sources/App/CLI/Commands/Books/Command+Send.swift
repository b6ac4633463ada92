import Basics
import BookFiles
import BookModel
import JSON

extension Command {
  static var send: Command {
    let format = Option("format", "ENDING", "Send this kind of file, such as pdf, and no other.")
    return Command(
      "send", "BOOK… FOLDER", "Copy books to a mounted e-reader.",
      details:
        "It takes each book's best file: an EPUB before a PDF, and for a Kindle one that a Kindle shows. "
        + "A book that is there already is skipped. Give filters in place of BOOK to send a shelf.",
      examples: [
        "almanac send monte cristo /media/KOBOeReader",
        "almanac send --status toRead /media/Kindle",
      ],
      completion: .files, options: [format], parameters: [.filters(allBut: ["formats"])]
    ) { session in
      let names = Array(session.operands.dropLast())
      guard let folder = session.operands.last, names.isEmpty != (session.typedFilters == [:])
      else {
        throw session.usageError("Name some books or give filters, and then a folder.")
      }
      let reader = try EReader(at: folder)
      let endings =
        session.arguments[format].map { [String($0.lowercased().trimmingPrefix("."))] }
        ?? reader.endings
      var books = names.isEmpty ? [] : try session.books(named: names, mayBeTitles: true)
      if names.isEmpty {
        try session.forEachPage(of: "listBooks", "books", session.filters()) {
          books += $0["books"].items
        }
        if books.isEmpty { session.warn("No book fits.") }
      }
      for book in books {
        do { try session.send(book, to: reader, as: endings) } catch {
          session.fail(Failure(error))
        }
      }
    }
  }
}

extension Session {
  fileprivate func send(_ book: JSON, to reader: EReader, as endings: [String]) throws {
    let missing = try missingFiles(of: book)
    let files = book["files"].items.filter { !missing.contains($0["url"].plain) }
    func ending(ofType type: JSON) -> Int? {
      endings.firstIndex { JSON(Book.File.mimeType(named: "book.\($0)")) == type }
    }
    let known = files.compactMap { file in
      ending(ofType: file["mimeType"]).map { (rank: $0, file: file) }
    }
    // The type of a file on the web may show only once it is fetched.
    let best = known.min { $0.rank < $1.rank }?.file ?? files.first { $0["mimeType"].isNull }
    let served = try best.map { try call("getFile", ["id": book["id"], "file": $0["uid"]]) }
    guard let served, let rank = ending(ofType: served["mimeType"]) else {
      let lack =
        files.isEmpty
        ? "no file on this machine" : "no \(endings.prefix(5).map { $0 }.listed(with: "or")) file"
      throw Failure(.notFound, "\"\(book["title"].plain)\" (id \(book["id"].plain)) has \(lack).")
    }
    let own = endings.first { served["path"].plain.lowercased().hasSuffix("." + $0) }
    let (path, isNew) = try reader.receive(
      served["path"].plain, named: fileName(of: book), ending: own ?? endings[rank])
    show(
      ["id": book["id"], "path": .string(path), "sent": .bool(isNew)],
      rows: [[isNew ? "sent" : "skipped", book["id"].plain, path]]
    ) {
      Text("\(isNew ? "Sent" : "Already there:") \(path)").wrapped(
        to: $0, after: isNew ? .done : .skipped)
    }
  }

  /// A later book that would have the name of an earlier one gets its key in front, where no cut takes it off.
  private func fileName(of book: JSON) throws -> String {
    func name(_ book: JSON) -> String {
      ([book["title"]] + book["authors"].items.prefix(1)).map(\.plain).joined(separator: " - ")
    }
    let start = book["title"].plain.split(separator: " ").prefix(3).joined(separator: " ")
    var isTaken = false
    try forEachPage(
      of: "listBooks", "books", ["query": .string(start), "select": ["title", "authors"]]
    ) { page in
      isTaken =
        isTaken
        || page["books"].items.contains {
          $0["id"].int ?? 0 < book["id"].int ?? 0
            && name($0).safeFileName().folded == name(book).safeFileName().folded
        }
    }
    return isTaken ? "\(book["citationKey"].plain) \(name(book))" : name(book)
  }
}
