import Testing

@testable import BookFormats

struct WrittenDateTests {
  private func read(_ text: String, _ order: DateOrder? = nil) -> String? {
    WrittenDate(text, thisYear: 2026)?.date(in: order)?.iso8601
  }

  @Test(arguments: [
    "2024-01-31", "2024/1/31", "[2024-01-31]", "2024-01-31T23:30:00-05:00", "31/01/2024", "1/31/24",
    "31.1.2024 18:00", "31 Jan 2024", "31-Jan-24", "January 31st, 2024", "Wed, 31 January 2024",
    "31 de enero de 2024", "31. Januar 2024", "2024年1月31日", "２０２４/０１/３１", "20240131", "45322",
  ])
  func spellingsOfOneDay(text: String) { #expect(read(text) == "2024-01-31") }

  @Test(arguments: [
    ("2024", "2024"), ("2024/03", "2024-03"), ("3/2024", "2024-03"), ("août 2024", "2024-08"),
    ("5/5/99", "1999-05-05"), ("3.4.2021", "2021-04-03"), ("c1994", "1994"),
  ])
  func onlyWhatIsWrittenIsKept(text: String, date: String) { #expect(read(text) == date) }

  @Test(arguments: [
    "", "2023-02-29", "13/13/2020", "before 2010", "Mar-21", "3/4", "2020?", "1 2 3 4", "0000",
    "99999999999999999999", "last summer",
  ])
  func whatIsNoDateIsRefused(text: String) { #expect(WrittenDate(text, thisYear: 2026) == nil) }

  @Test func anAmbiguousDateNeedsAnOrder() {
    #expect(read("3/4/2021") == nil)
    #expect(read("3/4/2021", .dayFirst) == "2021-04-03")
    #expect(read("3/4/2021", .monthFirst) == "2021-03-04")
  }
}
