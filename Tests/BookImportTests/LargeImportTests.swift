import JSON
import TestSupport
import Testing

/// Past a hundred records an import asks a Bloom filter before the database.
struct LargeImportTests {
  private func library(after files: [[String]]) async throws -> [JSON] {
    let library = try TemporaryLibrary()
    try await library.call("addBook", ["title": "Gone", "citationKey": "MOSS2001ASH"])
    try await library.call("removeBook", ["id": 1])
    try await library.call(
      "addBook", ["title": "Kept", "isbn": "9780140449266", "citationKey": "Moss2001ash-2"])
    for (number, rows) in files.enumerated() {
      let path = try library.file(
        "\(number).csv", "Title,Author,Year,ISBN,Tags\n" + rows.joined(separator: "\n"))
      try await library.call("importBooks", ["path": .string(path)])
    }
    let select: JSON = ["title", "authors", "isbn", "tags", "citationKey"]
    return try await library.call("listBooks", ["select": select, "limit": 1000])["books"].array
      ?? []
  }

  @Test func itGivesWhatSmallOnesGive() async throws {
    var rows = (0..<150).map { "Ash and oak \($0)x,Bo Moss,\(2001 + $0 % 50),,t\($0 % 7)" }
    rows[20] = "Elm,Ana Ruiz,1999,9780262510875,first"
    rows[21] = "Elm,Ana Ruiz,1999,9780262510875,second"
    rows[90] = "Kept,,,9780140449266,third"
    let whole = try await library(after: [rows])
    #expect(whole == (try await library(after: [Array(rows[..<75]), Array(rows[75...])])))
    #expect(whole.count == 149)
    #expect(whole.first { $0["title"] == "Ash and oak 0x" }?["citationKey"] == "moss2001ash-3")
  }
}
