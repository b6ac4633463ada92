import Basics
import BookModel
import Documents

extension TableLayout {
  /// The tab-separated export. The JSON export is put into the same columns.
  static let libraryThing = TableLayout(
    format: .librarything, signatures: [["Primary Author"], ["Work id", "Entry Date"]],
    columns: [
      .recordID(of: "librarything", "Book Id"),
      Column("Title", kind: .title) {
        $0.book.title = try HTML.decodingEntities($1.text).singleSpaced
      },
      .published("Date"),
      Column("Review") { $0.book.review = try LibraryThing.prose($1.text) },
      .rating("Rating"),
      Column("Comment, Comments") { $0.notes.append(Note(text: try LibraryThing.prose($1.text))) },
      Column("Private Comment") { $0.notes.append(Note(text: try LibraryThing.prose($1.text))) },
      // Unless the user has changed it, the summary is "<title> by <author> (<year>)".
      Column("Summary") { record, cell in
        let summary = try LibraryThing.prose(cell.text)
        let isGenerated = summary.keyword.utf8.starts(with: record.book.title.keyword.utf8)
        if !isGenerated || summary.utf8.count > record.book.title.utf8.count + 80 {
          record.book.description = summary
        } else {
          record.leaveOut(cell.name)
        }
      },
      .pages("Page Count"),
      .publication("Publication"),
      .started("Date Started"),
      .finished("Date Read"),
      .list(\.tags, "Tags", separators: ","),
      Column("Collections") { record, cell in
        for name in cell.text.pieces(between: ",") where name.keyword != "yourlibrary" {
          if name.keyword == "readbutunowned" { record.book.status = record.book.status ?? .read }
          record.shelve(on: name)
        }
      },
      .language("Languages"),
      .format("Media"),
      .text(\.shelfMark, "Other Call Number"),
      .isbn("ISBN"),
      .isbn("ISBNs"),
      .list(\.subjects, "Subjects", separators: "|"),
      .instant(\.addedAt, "Entry Date"),
      .identifier("lccn", "LCCN"),
      .identifier("oclc", "OCLC"),
      Column("Lending Patron") { if $1.text != "(No name)" { $0.keep($1) } },
    ] + Column.redundant("Sort Character")
      + Column.extra(
        "Primary Author, Primary Author Role, Secondary Author, Secondary Author Roles, "
          + "Physical Description, Weight, Height, Thickness, Length, Dimensions, Acquired, "
          + "Barcode, BCID, Original Languages, LC Classification, Dewey Decimal, Dewey Wording, "
          + "Copies, Source, From Where, Work id, Lending Status, "
          + "Lending Start, Lending End, List Price, Purchase Price, Value, Condition, ISSN"),
    finish: { record in
      try LibraryThing.readPeople(&record)
      record.inferStatus()
    })
}

private enum LibraryThing {
  static func prose(_ text: String) throws -> String {
    try HTML.plainText(text.has("[") ? text.replacing("[Return]", with: "\n") : text)
  }

  /// An entry is meant for one person, but members type two into it.
  private static func people(in entry: String) -> [WrittenPerson] {
    let isList = entry.has(";") || entry.has("&") || entry.contains(" and ")
    return isList
      ? WrittenNames.people(in: entry, order: .familyFirst) : [WrittenNames.person(entry)]
  }

  /// Names and roles are parallel lists. Someone with no role is an author. Roles are in the language
  /// of the site that the book was added on.
  static func readPeople(_ record: inout ImportRecord) throws {
    for (nameColumn, roleColumn) in [
      ("Primary Author", "Primary Author Role"), ("Secondary Author", "Secondary Author Roles"),
    ] {
      let names = record.takeKept(nameColumn) ?? ""
      let roles = record.takeKept(roleColumn)?.pieces(between: "|", keepingBlanks: true) ?? []
      for (index, written) in names.pieces(between: "|", keepingBlanks: true).enumerated() {
        for var person in people(in: try HTML.decodingEntities(written)) {
          if index < roles.count, !roles[index].isEmpty {
            let role = try HTML.decodingEntities(roles[index])
            person.roles = Roles.named(role) ?? [role.folded.pieces(between: ".").joined()]
          }
          record.add(person)
          if person.isAbridged || person.remark != nil { record.book.extra[nameColumn] = names }
        }
      }
    }
    record.book.authors = record.book.authors.uniqued(by: \.keyword)
  }
}
