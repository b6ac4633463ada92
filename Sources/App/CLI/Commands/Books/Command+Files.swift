import Basics
import JSON

extension Command {
  static var files: [Command] { [listFiles, addFile, removeFile] }

  private static let fileNames =
    "Name a file by its number in almanac file BOOK, its name, its ending or its uid."

  private static var listFiles: Command {
    Command(
      "file", "BOOK", "List a book's files.",
      details:
        "In a pipe each line has a file's number, uid, type and address, and says if it is missing.",
      examples: ["almanac file emma"], completion: .books
    ) { session in
      let book = try session.namedBook()
      let missing = try session.missingFiles(of: book)
      let files = Array(book["files"].items.enumerated())
      session.show(
        ["files": book["files"]],
        rows: files.map {
          [String($0 + 1)] + $1.fields("uid", "mimeType", "url")
            + (missing.contains($1["url"].plain) ? ["missing"] : [])
        }
      ) { width in
        files.isEmpty
          ? Text("It has no file. almanac file add gives it one.", .dim).wrapped(to: width)
          : files.flatMap {
            Text(file: $1, missing: missing).wrapped(to: width, after: Text("\($0 + 1)  ", .cyan))
          }
      }
    }
  }

  private static var addFile: Command {
    Command(
      "file add", "BOOK FILE…", "Give a book further files, which stay where they are.",
      examples: ["almanac file add emma https://example.org/emma.epub"], completion: .files
    ) { session in
      guard session.operands.count > 1, let name = session.operands.first else {
        throw session.usageError("Name a book, and then a path or a URL.")
      }
      let id = try session.book(named: name)["id"]
      for url in session.operands.dropFirst() {
        let result = try session.call("addFile", ["id": id, "url": .string(url)])
        session.confirm(
          result,
          "\(Text(book: result["book"])) \(result["change"].isNull ? "already has" : "now has") \(result["file"]["url"].plain)",
          fields: [result["change"].isNull ? "known" : "added", id.plain]
            + result["file"].fields("uid", "url"))
      }
    }
  }

  private static var removeFile: Command {
    Command(
      "file remove", "BOOK FILE", "Take a file off a book, without deleting it.",
      details: fileNames,
      examples: ["almanac file remove emma epub"], completion: .books
    ) { session in
      guard session.operands.count == 2 else {
        throw session.usageError("Name a book, and then one of its files.")
      }
      let book = try session.book(named: session.operands[0])
      let file = try session.file(named: session.operands[1], of: book)
      let result = try session.call("removeFile", ["id": book["id"], "file": file["uid"]])
      session.confirm(
        result, "Took \(file["url"].plain) off \(Text(book: book)). The file itself stays.",
        fields: ["removed", book["id"].plain] + file.fields("uid", "url"))
    }
  }

  static var split: Command {
    let edition = Option(
      "edition", "EDITION",
      "One of its other editions: its number in almanac show, its ISBN or its uid.")
    var file = Option("file", "FILE", "One of its files. May be repeated.")
    file.isRepeatable = true
    return Command(
      "split", "BOOK", "Make an edition, or some files, a book of their own.",
      details:
        "The notes made in those files go along, and later imports keep the two books apart. "
        + fileNames,
      examples: ["almanac split emma --edition 9780141439587", "almanac split 3 --file pdf"],
      completion: .books, options: [edition, file]
    ) { [file] session in
      guard session.arguments[edition] != nil || session.arguments.has(file) else {
        throw session.usageError("Give --edition or --file.")
      }
      let book = try session.namedBook()
      let chosen = try session.arguments[edition].map { name in
        try session.part(named: name, among: book["editions"].items, called: "edition") {
          $0["isbn"].plain == name.filter(\.isNumber) && !$0["isbn"].isNull
        }
      }
      let files = try session.arguments.all(file).map {
        try session.file(named: $0, of: book)["uid"]
      }
      let result = try session.call(
        "splitBook", ["id": book["id"], "edition": chosen?["uid"] ?? .null, "files": .array(files)])
      session.confirm(
        result, "Split off \(Text(book: result["book"]))",
        fields: ["split"] + result["book"].fields("id", "isbn", "title"))
    }
  }
}

extension Session {
  /// Their addresses.
  func missingFiles(of book: JSON) throws -> [String] {
    try book["files"] == [] ? [] : instance.service.missingFiles(of: book["id"].int).map(\.link)
  }

  func file(named name: String, of book: JSON) throws -> JSON {
    try part(named: name, among: book["files"].items, called: "file") { file in
      let url = file["url"].plain
      return [name, Files.absolute(name)].contains(url) || url.hasSuffix("/" + name)
        || url.lowercased().hasSuffix("." + name.lowercased())
    }
  }

  /// By its number from 1, its uid, or whatever `fits`.
  fileprivate func part(
    named name: String, among parts: [JSON], called noun: String, fits: (JSON) -> Bool
  ) throws -> JSON {
    let found = parts.enumerated().filter {
      String($0 + 1) == name || $1["uid"].plain == name.lowercased() || fits($1)
    }
    guard found.count == 1, let part = found.first?.element else {
      throw Failure(
        .notFound,
        "'\(name.excerpt)' names \(found.isEmpty ? "none" : "several") of the book's \(parts.count.counting(noun)). almanac show lists them."
      )
    }
    return part
  }
}

extension Text {
  init(file: JSON, missing: [String]) {
    self =
      Text(of: file["url"]) + (missing.contains(file["url"].plain) ? Text(" (missing)", .red) : "")
  }
}
