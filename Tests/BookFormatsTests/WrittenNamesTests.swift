import TestSupport
import Testing

@testable import BookFormats
@testable import BookModel
@testable import Library

struct WrittenNamesTests {
  /// Joined by bars, with each role after a colon.
  private func read(_ text: String, _ order: NameOrder? = nil) -> String {
    WrittenNames.people(in: text, order: order)
      .map { ([$0.name] + $0.roles).joined(separator: ":") }.joined(separator: "|")
  }

  @Test(arguments: [
    "Ana Ruiz; Tom Vale", "Ana Ruiz|Tom Vale", "Ana Ruiz & Tom Vale", "Ana Ruiz and Tom Vale",
    "Ana Ruiz / Tom Vale", "Ana Ruiz/Tom Vale", "Ana Ruiz, Tom Vale", "Ana Ruiz,Tom Vale",
    "Ana Ruiz\nTom Vale", "Ana Ruiz, and Tom Vale", "Ana Ruiz with Tom Vale", "Ana Ruiz y Tom Vale",
    "Ana Ruiz und Tom Vale", "Ana Ruiz et Tom Vale", "by Ana Ruiz AND Tom Vale",
    "Ruiz, Ana; Vale, Tom", "Ruiz, Ana|Vale, Tom", "Ruiz, Ana, Vale, Tom", "Ruiz,Ana;Vale,Tom;",
    "Ruiz, Ana and Vale, Tom", "Ruiz, Ana & Vale, Tom", "Ruiz, Ana / Vale, Tom",
    "Ruiz, Ana, and Tom Vale", "Ruiz, Ana, Tom Vale", "Ruiz, Ana; Tom Vale",
    "Ruiz, Ana, 1950-; Vale, Tom, 1901-1980", "Ana Ruiz, Tom Vale, et al.",
    "Ana Ruiz, Tom Vale et al.", "Ana Ruiz and Tom Vale and others",
  ])
  func spellingsOfTwoPeople(text: String) { #expect(read(text) == "Ana Ruiz|Tom Vale") }

  @Test(arguments: [
    ("Ruiz Mata, Ana Maria; Vale, Tom", "Ana Maria Ruiz Mata|Tom Vale"),
    ("Ruiz Mata, Ana Maria, Vale, Tom", "Ana Maria Ruiz Mata|Tom Vale"),
    ("Ruiz Mata, Ana Maria and Vale Moss, Tom Lee", "Ana Maria Ruiz Mata|Tom Lee Vale Moss"),
    ("Ruiz Mata, Ana Maria; Homer", "Ana Maria Ruiz Mata|Homer"),
    ("Ruiz Mata, Ana, Vale Moss, Tom", "Ana Ruiz Mata|Tom Vale Moss"),
    ("Ana Ruiz, Tom Vale and Eva Moss", "Ana Ruiz|Tom Vale|Eva Moss"),
    ("Ana Ruiz, Tom Vale; Eva Moss", "Ana Ruiz|Tom Vale|Eva Moss"),
    ("Ana Ruiz, Zed, Tom Vale, Eva Moss", "Ana Ruiz|Zed|Tom Vale|Eva Moss"),
    ("Ana Ruiz, Tom Vale and Zed", "Ana Ruiz|Tom Vale|Zed"),
    ("Ruiz, A., Vale, T. R., & Moss, E.", "A. Ruiz|T. R. Vale|E. Moss"),
    ("T. R. Vale, Ana Ruiz", "T. R. Vale|Ana Ruiz"),
    ("Ruiz, Vale, Moss", "Ruiz|Vale|Moss"),
    ("Ana and Tom Vale", "Ana Vale|Tom Vale"),
    ("Le Guin, Ursula Kroeber", "Ursula Kroeber Le Guin"),
    ("Cervantes Saavedra, Miguel de", "Miguel de Cervantes Saavedra"),
    ("Ortega y Gasset, José", "José Ortega y Gasset"),
    ("José Ortega y Gasset", "José Ortega y Gasset"),
    ("Vale, T. R. (Tom Rex)", "T. R. Vale"),
    ("Press, William H.", "William H. Press"),
    ("Vale, Ed", "Ed Vale"),
    ("Vale, J.R.", "J.R. Vale"),
    ("Vale, M.D.", "M.D. Vale"),
    ("Vale, Tom, Jr.", "Tom Vale Jr."),
    ("Vale, Jr., Tom", "Tom Vale Jr."),
    ("Vale Jr., Tom", "Tom Vale Jr."),
    ("Vale, Tom, Jr., Ruiz, Ana", "Tom Vale Jr.|Ana Ruiz"),
    ("Tom Vale, Jr., Ana Ruiz", "Tom Vale, Jr.|Ana Ruiz"),
    ("Homer, Tom Vale", "Homer|Tom Vale"),
    ("Tom Vale, Homer", "Tom Vale|Homer"),
    ("Homer & Tom Vale", "Homer|Tom Vale"),
    ("Homer, Vale, Tom", "Homer|Tom Vale"),
    ("Plato, Homer", "Plato|Homer"),
    ("Homer, Winslow", "Winslow Homer"),
    ("村上春樹、柴田元幸", "村上春樹|柴田元幸"),
    ("村上春樹, 柴田元幸", "村上春樹|柴田元幸"),
    ("Ana Ruiz, World Health Organization", "Ana Ruiz|World Health Organization"),
    ("Ana Ruiz and the Elm Society", "Ana Ruiz|the Elm Society"),
    ("Elm Press & Ana Ruiz", "Elm Press|Ana Ruiz"),
    ("Ruiz, Ana; Elm University, Department of Art", "Ana Ruiz|Elm University, Department of Art"),
  ])
  func whereOnePersonEnds(text: String, people: String) { #expect(read(text) == people) }

  @Test(arguments: [
    "Simon & Schuster", "Food and Agriculture Organization", "Better Homes and Gardens", "AC/DC",
    "Department of Health and Human Services", "John Wiley & Sons, Inc.", "O'Reilly Media, Inc.",
    "University of California, Los Angeles", "Little, Brown and Company", "Elm Books A/S",
    "Farrar, Straus and Giroux", "National Aeronautics and Space Administration",
    "Elm Society (London, England)", "Mark Twain (pseud.)", "AT&T",
  ])
  func oneNameStaysWhole(text: String) { #expect(read(text) == text) }

  @Test(arguments: [
    ("Ana Ruiz, Tom Vale (Translator)", "Ana Ruiz|Tom Vale:translator"),
    ("Ruiz, Ana [Hrsg.]; Vale, Tom (Übersetzer)", "Ana Ruiz:editor|Tom Vale:translator"),
    ("Ana Ruiz (Author, Illustrator), Zed", "Ana Ruiz:author:illustrator|Zed"),
    ("Ana Ruiz and Tom Vale (eds.)", "Ana Ruiz:editor|Tom Vale:editor"),
    ("Ruiz, Ana, ed.", "Ana Ruiz:editor"),
    ("Ruiz, Ana, 1950- , author.", "Ana Ruiz:author"),
    ("Ana Ruiz; translated by Tom Vale", "Ana Ruiz|Tom Vale:translator"),
    ("Tom Vale, Jr. (Editor)", "Tom Vale, Jr.:editor"),
  ])
  func roles(text: String, people: String) { #expect(read(text) == people) }

  @Test func aKnownOrderSettlesWhatSpellingCannot() {
    #expect(read("Ruiz Mata, Ana Maria") == "Ruiz Mata|Ana Maria")
    #expect(read("Ruiz Mata, Ana Maria", .familyFirst) == "Ana Maria Ruiz Mata")
    #expect(read("Zed, Tom Vale") == "Tom Vale Zed")
    #expect(read("Zed, Tom Vale", .givenFirst) == "Zed|Tom Vale")
  }

  @Test func noMixOfMarksAndWordsTraps() {
    let pieces = [
      ",", ";", " ", " ", "(", ")", "[", "]", "&", "/", " and ", " y ", "Ana", "Jr.", "ed.", "eds",
      "by", "et al.", "others", "1950", "#", "3", ":", "Book", "of", "p.", ".", "-", "é", "\u{301}",
    ]
    var random = SeededRandom(seed: 1)
    for _ in 0..<5_000 {
      let text = (0..<Int.random(in: 0...8, using: &random))
        .compactMap { _ in pieces.randomElement(using: &random) }.joined()
      _ = (read(text), read(text, .givenFirst), read(text, .familyFirst))
      _ = (WrittenNames.person(text), WrittenSeries(text), WrittenPublication(text))
    }
  }
}
