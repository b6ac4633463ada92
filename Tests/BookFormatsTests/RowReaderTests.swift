import Testing

@testable import BookFormats
@testable import Library

struct RowReaderTests {
  private func record(_ cells: KeyValuePairs<String, String>) throws -> ImportRecord {
    let header = ["Title"] + cells.map(\.key)
    let conventions = Conventions(thisYear: 2026, statedOrder: nil)
    return try RowReader(.fitting(header), header: header, conventions: conventions)
      .record(from: ["Ash"] + cells.map(\.value))
  }

  @Test func aFamilyNameIsNotedWhereTheFileTellsIt() throws {
    let files: [KeyValuePairs<String, String>] = [
      ["Author": "Vargas Luna, Ana"],
      ["Author": "Vargas  Luna,Ana; Tom Vale"],
      ["Author (Last, First)": "Vargas Luna, Ana"],
      ["Author": "Ana Vargas Luna", "Author (Last, First)": "Vargas Luna, Ana"],
      ["First Name": "Ana", "Last Name": "Vargas Luna"],
      ["creators": "Ana Vargas Luna, Tom Vale", "first_name": "Ana", "last_name": "Vargas Luna"],
      ["authors": "Tom Vale & Ana Vargas Luna", "author_sort": "Vale, Tom & Vargas Luna, Ana"],
      ["authors": "Ana Vargas Luna", "author_sort": "Vargas Luna, A."],
      ["author_sort": "Vargas Luna, Ana"],
      ["Primary Author": "Vargas Luna, Ana"],
      ["author_details": "Vargas Luna, Ana"],
    ]
    for cells in files {
      let record = try record(cells)
      #expect(record.sortNames == ["Ana Vargas Luna": "Vargas Luna, Ana"], "\(cells)")
      #expect(record.book.authors.contains("Ana Vargas Luna"), "\(cells)")
    }
    #expect(
      try record(["authors": "Sun Tzu", "author_sort": "Sun, Tzu"]).sortNames
        == ["Sun Tzu": "Sun, Tzu"])
    #expect(
      try record(["Author": "Vale, Tom, Jr."]).sortNames == ["Tom Vale Jr.": "Vale, Tom, Jr."])
  }

  @Test func aProgramsGuessIsNoFamilyName() throws {
    let files: [KeyValuePairs<String, String>] = [
      ["Author": "Ana Vargas Luna"],
      ["authors": "Ana Vargas Luna", "author_sort": "Luna, Ana Vargas"],
      ["authors": "Tom Vale Jr.", "author_sort": "Vale, Tom Jr."],
      ["authors": "Ana Vargas Luna", "author_sort": "Moss, Eva"],
      ["author_sort": "Luna, Ana Vargas"],
      ["Author": "Ana Vargas Luna", "Author (Last, First)": "Luna, Ana Vargas"],
      ["Author": "Ana Vargas Luna", "Author l-f": "Vargas Luna, Ana", "Exclusive Shelf": "read"],
      ["creators": "Ana Vargas Luna", "first_name": "Ana", "last_name": "Luna"],
    ]
    for cells in files { #expect(try record(cells).sortNames == [:], "\(cells)") }
  }

  @Test func unusedColumnsAreThoseWithACellAndNoField() throws {
    #expect(
      try record(["Where": "Hall", "Lent": "", "Vol.": "2", "Rating": "11", "Pages": "90"])
        .unusedColumns == ["Vol.", "Where"])
    #expect(
      try record([
        "Author": "Ana Ruiz", "Author l-f": "Ruiz, Ana", "Exclusive Shelf": "read",
        "Bookshelves": "clay", "Binding": "Paperback",
      ]).unusedColumns == [])
    #expect(
      try record([
        "Primary Author": "Ruiz, Ana", "Publication": "Elm (1995)", "Summary": "Ash by Ana Ruiz",
        "Sort Character": "1",
      ]).unusedColumns == [])
    #expect(try record(["Published": "1995-03", "Year": "1995"]).unusedColumns == ["Year"])
    #expect(try record(["Published": "", "Year": "1995"]).unusedColumns == [])
  }

  @Test(arguments: [
    "9999-12-31T23:59:59Z", "0001-01-01", "1970-01-01 00:00:00", "1700000000000",
  ])
  func anAbsurdTimeIsKeptWithAWarning(time: String) throws {
    for (column, other) in [("Date Added", "Author"), ("timestamp", "title_sort")] {
      let read = try record([column: time, other: "Ash"])
      #expect(read.book.addedAt == nil)
      #expect(read.book.extra[column] == time)
      #expect(read.warnings.count == 1)
    }
  }

  @Test func anOldTimeOrOneOfOurOwnExportIsRead() throws {
    #expect(try record(["Date Added": "1965-03-04"]).book.addedAt?.day.year == 1965)
    let own = try record(["citationKey": "ash", "addedAt": "9999-12-31T23:59:59Z"])
    #expect(own.book.addedAt?.day.year == 9999)
  }

  @Test func aColumnThatRepeatsAnotherIsNotKept() throws {
    let goodreads = try record([
      "Author": "Ana Ruiz", "Author l-f": "Ruiz, Ana", "Exclusive Shelf": "read",
    ])
    for read in [goodreads, try record(["title_sort": "Ash"])] {
      #expect(read.book.extra.isEmpty)
    }
  }

  @Test func calibreAndJSONRecordsSayWhatWasNotUsed() throws {
    let file = try TextFile(bytes: Array(#"[{"title": "Ash", "shelf": 3, "pages": "x"}]"#.utf8))
    let source = try JSONRecords(
      file, format: nil, conventions: Conventions(thisYear: 2026, statedOrder: nil))
    try source.forEachRecord { #expect($0.unusedColumns == ["shelf"]) }
    #expect(
      try record(["title_sort": "Ash", "#mood": "dry"]).unusedColumns == ["#mood"])
  }
}
