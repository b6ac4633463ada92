import BookFormats
import BookModel
import JSON
import Testing

struct SpreadsheetDamageTests {
  private func isDamage(_ name: String, _ old: JSON, _ new: JSON) throws -> Bool {
    SpreadsheetDamage.explains(
      try #require(Book.declarations.first { $0.name == name }), from: old, to: new)
  }

  @Test(arguments: [
    ("title", "007", "7"), ("title", "11/22/63", "11/22/1963"), ("title", "11/22/63", "23337"),
    ("title", "1-2", "2-Jan"), ("title", "May 1968", "May-68"), ("title", "True", "TRUE"),
    ("edition", "3.10", "3.1"), ("title", "123456789012345678", "1.23457E+17"),
    ("review", "- Dull", "#NAME?"),
    ("title", "Stanisław", "Stanis?aw"), ("title", "Stanisław", "Stanislaw"),
    ("title", "Años", "AÃ±os"),
    ("review", "東京 is large", "?? is very large"),
    (
      "review", String(repeating: "ab", count: 20_000),
      String(String(repeating: "ab", count: 20_000).prefix(32_767))
    ),
    ("published", "1965-08", "1965-08-01"), ("published", "1965", "1905-05-18"),
    ("published", "1924-01-31", "2024-01-31"),
    ("published", "1965-08-01", "1965-01-08"), ("published", "1965-08-01", "1965"),
  ])
  func damage(field: String, old: String, new: String) throws {
    #expect(try isDamage(field, .string(old), .string(new)))
  }

  @Test(arguments: [
    ("title", "1984", "1985"), ("title", "Ash", "Ash?"), ("title", "Años", "Anos"),
    ("edition", "2", "3"),
    ("review", "Хорошо", "Плохо"), ("review", "Good, but long", "Good"),
    ("title", "11/22/63", "Dallas"),
    ("published", "1965", "1966"), ("published", "1965", "1965-08"),
    ("published", "1965-08-01", "1965-08-02"),
  ])
  func edit(field: String, old: String, new: String) throws {
    #expect(try !isDamage(field, .string(old), .string(new)))
  }

  @Test func aFractionCanLoseItsPointOrBecomeADay() throws {
    #expect(
      try isDamage("seriesIndex", JSON(1.5), 15) && isDamage("seriesIndex", JSON(1.5), 46_143))
    #expect(try !isDamage("seriesIndex", JSON(1.5), 2) && !isDamage("rating", JSON(4.5), 5))
  }
}
