extension TableLayout {
  /// Libib's export, which also lists films, music and games.
  static let libib = TableLayout(
    format: .csv,
    signatures: [
      ["item_type", "creators"], ["item_type", "ean_isbn13"], ["creators", "ean_isbn13"],
    ],
    columns: [.itemType("item_type"), .pages("length")], nameOrder: .givenFirst,
    finish: spreadsheet.finish)
}
