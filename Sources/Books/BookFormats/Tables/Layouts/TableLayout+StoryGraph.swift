import BookModel

extension TableLayout {
  static let storyGraph = TableLayout(
    format: .storygraph, signatures: [["Read Status", "Moods"], ["Read Status", "ISBN/UID"]],
    columns: [
      Column("Authors") { $0.book.authors = WrittenNames.commaList($1.text) },
      Column("Contributors") { record, cell in
        for person in WrittenNames.commaList(cell.text).map(WrittenNames.contributor) {
          let roles: [String?] = person.role.flatMap(Roles.named) ?? [person.role?.lowercased()]
          record.book.contributors += roles.map { Book.Contributor(name: person.name, role: $0) }
        }
      },
      Column("ISBN/UID, ISBN", kind: .isbn) { record, cell in
        if WrittenISBN.resemblesOne(cell.text) {
          record.readISBN(in: cell)
        } else if cell.text.utf8.count == 10, cell.text.hasPrefix("B") {
          record.book.identifiers["amazon"] = cell.text
        } else {
          record.keep(cell)
        }
      },
      .status("Read Status"),
      .format("Format"),
      .owned("Owned?"),
      .instant(\.addedAt, "Date Added"),
      .readings("Dates Read"),
      Column("Last Date Read", kind: .date) { record, cell in
        guard let date = record.date(in: cell) else { return }
        record.book.readings = record.book.readings.merging([.init(started: nil, finished: date)])
      },
      .rating("Star Rating"),
      .html(\.review, "Review"),
      .list(\.tags, "Tags", separators: ","),
    ]
      + Column.extra(
        "Read Count, Moods, Pace, Character- or Plot-Driven?, "
          + "Strong Character Development?, Loveable Characters?, Diverse Characters?, "
          + "Flawed Characters?, Content Warnings, Content Warning Description"))
}
