extension TableLayout {
  /// BookBuddy's export. Its other columns are named as in a person's own table.
  static let bookBuddy = TableLayout(
    format: .csv, signatures: [["Google VolumeID"], ["Uploaded Image URL"]],
    columns: [
      .pages("Number of Pages, Length"),
      .identifier("google", "Google VolumeID"),
      .link(\.coverURL, "Uploaded Image URL"),
    ], finish: spreadsheet.finish)
}
