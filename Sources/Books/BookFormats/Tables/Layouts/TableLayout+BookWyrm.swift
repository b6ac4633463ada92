extension TableLayout {
  static let bookWyrm = TableLayout(
    format: .csv, signatures: [["author_text"]],
    columns: [
      Column("author_text") { $0.book.authors = WrittenNames.commaList($1.text) },
      Column("remote_id") { $0.book.importIDs["bookwyrm"] = $1.text },
      .identifier("openlibrary", "openlibrary_key"),
      .identifier("goodreads", "goodreads_key"),
      .identifier("librarything", "librarything_key"),
      .identifier("inventaire", "inventaire_id"),
      .identifier("bnf", "bnf_id"),
      .identifier("wikidata", "wikidata"),
      .identifier("isfdb", "isfdb"),
      .identifier("oclc", "oclc_number"),
      .html(\.review, "review_content"),
      .instant(\.addedAt, "shelf_date"),
    ] + Column.extra("shelf, shelf_name, stopped_date, review_name, review_cw, review_published"),
    finish: { record in
      // The shelves that everyone has keep their ids in every language. Other shelves have ids like
      // "sf-9".
      let id = record.takeKept("shelf")
      let name = record.takeKept("shelf_name")
      record.book.status = id.flatMap(Vocabulary.status)
      if record.book.status == nil, let shelf = name ?? id { record.shelve(on: shelf) }
      if record.book.extra["stopped_date"] != nil, record.book.status == nil {
        record.book.status = .abandoned
      }
      record.inferStatus()
    })
}
