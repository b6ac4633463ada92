import Testing

@testable import BookFormats
@testable import BookModel

struct WrittenSeriesTests {
  @Test(arguments: [
    " #3", ", #3", "#3", " # 3", " (3)", " (#3)", " [3]", " [3.0]", ", Book 3", " Book 3",
    " (Book 3)", ": Book Three", " - Book III", ", Vol. 3", " vol.3", ", Book #3", " No. 3",
    " ; 3", " ; v. 3", ", 3", " - 3", ", Band 3", ", tome 3", " #3 of 5", " (Book 3 of 5)",
  ])
  func spellingsOfANumber(ending: String) {
    #expect(WrittenSeries("Fen Tales" + ending) == WrittenSeries(name: "Fen Tales", index: 3))
  }

  @Test(arguments: [
    "Fahrenheit 451", "Area 51", "Catch-22", "Warhammer 40,000", "1632", "Fen Tales (1995)",
    "Fen Tales (Elm)", "Henry V", "The No. 1 Ladies' Detective Agency", "C# in Depth", "Book 3",
    "#3", "Fen Tales, 1995", "Steins;Gate",
  ])
  func aNameStaysWhole(name: String) { #expect(WrittenSeries(name) == WrittenSeries(name: name)) }

  @Test(
    arguments: [
      ("Area 51 #2.5", "Area 51", 2.5, true), ("The Jungle Book #2", "The Jungle Book", 2, true),
      ("Book 3 of Fen Tales", "Fen Tales", 3, true), ("Fen Tales #1-3", "Fen Tales", nil, false),
      ("Fen Tales (3)|Marsh (1)", "Fen Tales", 3, false),
      ("Fen Tales, #3; Marsh, #1", "Fen Tales", 3, false),
    ] as [(String, String, Double?, Bool)])
  func others(text: String, name: String, index: Double?, isWhole: Bool) {
    #expect(WrittenSeries(text) == WrittenSeries(name: name, index: index, isWhole: isWhole))
  }
}

struct WrittenPublicationTests {
  @Test(arguments: [
    (
      "Elm Pub (Sd) (1995), Edition: First Edition, 840 pages",
      "Elm Pub (Sd)|1995|840|First Edition"
    ),
    ("Elm (2019), Paperback, 1,024 pages", "Elm|2019|1024|"),
    ("Elm (2019), Ausgabe: 2., Taschenbuch, 192 Seiten", "Elm|2019|192|2."),
    ("Elm (March 3, 2005), 1500 pages", "Elm|2005|1500|"),
    ("Elm 2000 (1995)", "Elm 2000|1995||"),
    ("Little, Brown and Co. (1995), Hardcover", "Little, Brown and Co.|1995||"),
    ("Elm (no date), Edition: 3, 90 pages", "Elm||90|3"),
    ("Elm, Edition: 3, Paperback, 1500 pages", "Elm||1500|3"),
    ("Elm Edition (1995)", "Elm Edition|1995||"),
    ("(1995), Paperback", "|1995||"),
    ("Paperback, 90 pages", "||90|"),
    ("New York : Farrar, Straus and Giroux, 1992.", "Farrar, Straus and Giroux|1992||"),
    ("London ; New York : Elm, c1995. xii, 320 p. ; 24 cm", "Elm|1995|320|"),
    ("London : Elm, [1995]. 2nd rev. ed.", "Elm|1995||2nd rev. ed."),
    ("2nd ed., London : Elm, Inc., ©1995, 320p.", "Elm, Inc.|1995|320|2nd ed."),
    ("London : Elm ; Paris : Orme, 1995", "Elm|1995||"),
    ("London : Elm.", "Elm|||"),
    ("[S.l.] : [s.n.], 1990", "|1990||"),
    ("Milano, Olmo, [2000]", "Olmo|2000||"),
    ("Fenby, Elm, 2000", "|2000||"),
    ("Elm, 1995", "Elm|1995||"),
    ("London, 1995", "|1995||"),
  ])
  func lines(text: String, fields: String) {
    let line = WrittenPublication(text)
    let read = [
      line.publisher, line.year.map(String.init), line.pages.map(String.init), line.edition,
    ]
    #expect(read.map { $0 ?? "" }.joined(separator: "|") == fields)
  }
}
