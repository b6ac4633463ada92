import JSON

extension Command {
  static var note: Command {
    let edit = Option("edit", "ID", "Change this note. Then there is no BOOK.")
    let remove = Option("remove", "ID", "Remove this note.")
    return Command(
      "note", "BOOK [TEXT…]", "Write a note, quote or bookmark, or list a book's.",
      details:
        "Words that go on spelling the title belong to the BOOK. A TEXT of - is read from stdin. With no TEXT and no "
        + "--page it lists the notes. " + Session.bookNames,
      examples: [
        "almanac note 'monte cristo' The plot turns here.",
        "almanac note 3 --kind quote --page 1243 Wait and hope.",
        "almanac note 3", "almanac note --edit 12 --page 1244",
      ], completion: .books, options: [edit, remove, .limit, .all],
      parameters: [.init("addNote", allBut: ["bookId", "text"])]
    ) { session in
      func params(withText words: ArraySlice<String>) throws -> JSON {
        guard !words.isEmpty else { return session.params }
        return session.params.adding(
          "text", .string(words == ["-"] ? try Input.text() : words.joined(separator: " ")))
      }
      if let id = try session.number(remove) {
        guard session.operands.isEmpty, session.params == [:], !session.arguments.has(edit) else {
          throw UsageError("--remove takes a note's id, and nothing else.")
        }
        return session.confirmNote("Removed", try session.call("removeNote", ["id": .integer(id)]))
      }
      if let id = try session.number(edit) {
        let changes = try params(withText: session.operands[...])
        return session.confirmNote(
          "Changed", try session.call("updateNote", changes.adding("id", .integer(id))))
      }
      let (book, text) = try session.bookAndText()
      let note = try params(withText: text).adding("bookId", book["id"])
      guard note.removing(["bookId", "kind"]) == [:] else {
        let isBookmark = note["text"].isNull && note["kind"].isNull
        return session.confirmNote(
          "Added", try session.call("addNote", isBookmark ? note.adding("kind", "bookmark") : note))
      }
      try session.list(
        "listNotes", "notes", note, noun: "note", whenEmpty: "No notes on \(book["title"].plain).",
        rows: { $0.map { $0.fields("id", "kind", "page", "text", "comment") } },
        lines: { Text.lines(ofNotes: $0, width: min($1, 100)) })
    }
  }
}

extension Session {
  fileprivate func confirmNote(_ verb: String, _ result: JSON) {
    let note = result["note"]
    let text = note["text"].string.map { ": " + Text($0).truncated(to: 60) } ?? ""
    let verb = result["change"].isNull ? "Kept" : verb
    confirm(
      result,
      "\(verb) \(note["kind"].plain) \(note["id"].plain) of \(note["bookTitle"].plain, .bold)\(text)",
      fields: [verb.lowercased()] + note.fields("id", "kind", "bookId"))
  }
}

extension Text {
  static func lines(ofNotes notes: [JSON], width: Int) -> [Text] {
    notes.flatMap { note in
      let place = note["page"].int.map { "p. \($0)" } ?? note["location"].plain
      let heading = [
        Text(of: note["id"], .cyan), Text(of: note["kind"], .magenta), Text(place, .dim),
      ]
      let margin = note["kind"] == "quote" ? Text("  │ ", .dim) : "  "
      return [heading.joined(by: " ").truncated(to: width)]
        + (note["text"].string.map { paragraphs($0, width: width, margin: margin) } ?? [])
        + (note["comment"].string.map { paragraphs($0, width: width, margin: "  ") } ?? [])
    }
  }
}
