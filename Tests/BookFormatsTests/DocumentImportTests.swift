import Testing

@testable import BookFormats
@testable import BookModel

struct DocumentImportTests {
  @Test(arguments: [
    ("ISBN 978-0-14-044926-6", true), ("isbn-10: 0–14–044926–4 (pbk)", true),
    ("ISBN 13 978 0 14 044926 6 51299", true), ("Print ISBN:\n9780140449266", true),
    ("ＩＳＢＮ９７８‐０‐１４‐０４４９２６‐６", true), ("Dumas, A. (2003). Penguin. ISBN 0140449264.", false),
  ])
  func printedISBN(text: String, opensLine: Bool) throws {
    let expected = PrintedISBN(isbn: try ISBN("9780140449266"), opensLine: opensLine)
    #expect(PrintedISBN.all(in: text) == [expected])
  }

  @Test(arguments: [
    "9780140449266", "ISBN 978-0-14-044926-7", "ISBN 01404492641", "ISBN 0-00-000000-0", "ISBN",
    "ISBN not yet assigned. To order, please call 0140449264",
  ])
  func noPrintedISBN(text: String) { #expect(PrintedISBN.all(in: text) == []) }

  @Test(arguments: [
    "Microsoft Word - final", "thesis.dvi", "Untitled-3", "Layout 1", "C:\\Books\\a", "unknown",
    "  ",
    "9780140449266", "0b9f6c1e-52a4-4c1d-9a55-3f2f0c7d11aa", "[Title]",
  ])
  func junkTitle(title: String) { #expect(Junk.title(title) == nil) }

  @Test(arguments: [
    "1984", "Node.js", "Learning ASP.NET", "Defaced Facade", "C++", "Untitled Poems", "東京",
  ])
  func realTitle(title: String) { #expect(Junk.title(title) == title) }

  @Test(
    arguments: [
      ("The Hobbit", ["", "J. R. R. Tolkien\nH O B B I T"], 2),
      ("Emma", ["Emma by Jane Austen"], 1),
      ("Death by Water", ["DEATH BY\nWATER"], 1), ("Pride and Prejudice", ["Pride & Prejudice"], 1),
      ("Dune: A Novel", ["Dune, Second Edition"], 1), ("It", ["It was a dark night.\nItaly"], nil),
      ("Emma", ["Notes", "Jane Austen, Emma (London, 1815)"], nil),
    ] as [(String, [String], Int?)])
  func whereATitleStands(title: String, pages: [String], page: Int?) {
    #expect(
      Headings(title: nil, fileName: "scan", pages: pages).page(of: Book(title: title)) == page)
  }
}
