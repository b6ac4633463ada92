import Testing

@testable import BookModel

struct BookTextTests {
  @Test(arguments: [
    ("2003", "2003"), ("March 2009", "2009-03"), ("Jun 11, 2002", "2002-06-11"),
    ("15th October 2002", "2002-10-15"), ("1978-03", "1978-03"), ("c1994", "1994"),
    ("[1994?]", "1994"), ("03/04/2002", "2002"), ("February 30, 2001", "2001-02"),
    ("2019-08-06T00:00:00-04:00", "2019-08-06"), ("19xx", nil), ("0000", nil), ("", nil),
  ])
  func cataloguersDates(text: String, date: String?) {
    #expect(PartialDate(freeText: text)?.iso8601 == date)
  }

  @Test(arguments: [
    ("Ursula K. Le Guin", "Ursula K.||Le Guin|"), ("Vincent van Gogh", "Vincent|van|Gogh|"),
    ("van Gogh, Vincent", "Vincent|van|Gogh|"), ("Van Morrison", "Van||Morrison|"),
    ("Martin Luther King, Jr.", "Martin Luther||King|Jr."),
    ("King, Jr., Martin", "Martin||King|Jr."),
    ("Homer", "||Homer|"), ("Free Software Foundation", "||Free Software Foundation|"),
    ("Mario de la Cueva", "Mario|de la|Cueva|"), (",", "||,|"), ("Jr., Jr.", "||Jr.|Jr."),
    ("", "|||"),
  ])
  func names(text: String, parts: String) {
    let name = PersonName(text)
    #expect([name.given, name.particle, name.family, name.suffix].joined(separator: "|") == parts)
  }

  @Test(arguments: [
    ("eng", "en"), ("fre", "fr"), ("deu", "de"), ("grc", "grc"), ("pt_BR", "pt-BR"), ("und", nil),
    ("French", nil),
  ])
  func languages(code: String, tag: String?) {
    #expect(LanguageCode.tag(for: code) == tag)
  }

}
