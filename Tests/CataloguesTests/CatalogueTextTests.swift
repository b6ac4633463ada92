import Testing

@testable import BookModel
@testable import Catalogues

struct CatalogueTextTests {
  @Test(
    arguments: [
      ("The fen /", "The fen"), ("Leeds :", "Leeds"), ("Elm,", "Elm"), ("The fen.", "The fen"),
      ("Vale, T. R.", "Vale, T. R."), ("2nd ed.", "2nd ed."), ("Elm S.A.", "Elm S.A."), ("3.", "3"),
      ("And then...", "And then..."), ("\u{98}Das\u{9C} Ko\u{308}nigreich", "Das Königreich"),
      (" : ", nil),
    ] as [(String, String?)])
  func marksAreDropped(text: String, expected: String?) {
    #expect(CatalogueText.withoutMarks(text) == expected)
  }

  @Test(arguments: ["[S.l.]", "[s.n.],", "[Place of publication not identified]"])
  func anUnknownImprintIsNone(text: String) { #expect(CatalogueText.imprint(text) == nil) }

  @Test(
    arguments: [
      ("1 vol. (534 p.)", 534), ("Online-Ressource, 448 Seiten", 448), ("339, [1] strona", 339),
      ("XII, 255, VIII S.", 255), ("290p", 290), ("In-8° (23 cm), 203 p. [Acq. 5094-68]", 203),
      ("320 p., 16 p. of plates", 320), ("Gr. in-4° , 3 p.", 3), ("2 vol.", nil),
      ("1 CD (74 min)", nil),
      ("99999999999999999999 p.", nil),
    ] as [(String, Int?)])
  func pages(extent: String, expected: Int?) {
    #expect(CatalogueText.pages(in: extent) == expected)
  }

  @Test(
    arguments: [
      ("15", 15), ("Bd. 3", 3), ("no. 2.5", 2.5), ("う20-7", nil), ("-4", nil), ("1e999", nil),
      ("null", nil),
    ] as [(String, Double?)])
  func seriesNumbers(text: String, expected: Double?) {
    #expect(WrittenSeries.index(text) == expected)
  }

  @Test(
    arguments: [
      ("by Ana Ruiz.", ["author Ana Ruiz"]),
      (
        "Ana Ruiz ; translated and with notes by Tom Vale.",
        ["author Ana Ruiz", "translator Tom Vale"]
      ),
      ("edited by Ana Ruiz and Tom van Vale", ["editor Ana Ruiz", "editor Tom van Vale"]),
      ("Ana Ruiz ... [et al.]", []), ("herausgegeben von Jana Roth", []), ("maps by Bo Moss", []),
    ] as [(String, [String])])
  func statements(text: String, expected: [String]) {
    #expect(CatalogueText.people(in: text).map { "\($0.role ?? "") \($0.name)" } == expected)
  }
}

struct DOITests {
  @Test(arguments: [
    "10.1000/Ab(1)", " doi: 10.1000/ab(1) ", "DOI 10.1000/AB(1)", "doi.org/10.1000/ab(1)",
    "https://dx.doi.org/10.1000%2Fab%281%29?x=1",
  ])
  func spellings(text: String) { #expect(DOI(text)?.name == "10.1000/ab(1)") }

  @Test(arguments: [
    "", "10.1000", "10.1000/", "10./a", "11.1000/a", "10.1000/a b", "doi.org/10.1/%00",
  ])
  func others(text: String) { #expect(DOI(text) == nil) }
}
