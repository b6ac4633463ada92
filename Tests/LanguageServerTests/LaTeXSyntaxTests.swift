import Testing

@testable import LanguageServer

struct LaTeXSyntaxTests {
  private func scan(_ text: String) -> Scan { LaTeXSyntax().scan(SourceText(text)) }

  @Test(
    arguments: [
      (#"\cite{one}"#, ["one"]), (#"\parencite*[see][3]{one, two}"#, ["one", "two"]),
      (#"\cites[1]{one}[2]{two}"#, ["one", "two"]), (#"\volcite{3}{one}"#, ["one"]),
      ("\\cite{one,% a remark\n two}", ["one", "two"]), (#"% \cite{one}"#, []),
      (#"5\% \cite{one}"#, ["one"]), (#"\citestyle{plain} \nocite{*}"#, []),
      (#"\verb|\cite{one}|"#, []), ("\\begin{verbatim}\n\\cite{one}\n\\end{verbatim}", []),
    ] as [(String, [String])])
  func citationsAreFoundOutsideCommentsAndCode(text: String, keys: [String]) {
    #expect(scan(text).citations.map(\.key) == keys)
  }

  @Test func aDocumentNamesItsBibliographiesAndItsOwnEntries() {
    let found = scan(#"\addbibresource{a.bib} \bibliography{b,c} \bibitem[Lee]{own}"#)
    #expect(found.bibliographies == ["a.bib", "b.bib", "c.bib"])
    #expect(found.definitions == ["own"])
  }
}
