import Basics
import BookModel

extension Book {
  /// "Le Guin 1968", for a list in which a writer chooses.
  package func shortReference(in context: some WriterContext) throws -> String {
    let people = authors.isEmpty ? contributors(as: "editor") : authors
    let names = try people.prefix(2).map { try CitedName($0, as: context.name(of: $0)).fullFamily }
    let who = people.count > 2 ? names[0] + " et al." : names.joined(separator: " and ")
    return "\(who) \(published.map { String($0.year) } ?? "")".trimmed
  }

  /// The parts of a reference around its title, as plain text and in no style but the obvious one.
  package var reference: (before: String, title: String, after: String) {
    func list(_ names: [String]) -> String? {
      names.isEmpty
        ? nil : names.prefix(10).joined(separator: ", ") + (names.count > 10 ? " et al." : "")
    }
    let editors = list(contributors(as: "editor"))
    let translators = list(contributors(as: "translator"))
    let who = list(authors) ?? editors.map { $0 + " (ed.)" }
    let before = [who, published.map { "(\($0.year))" }].compactMap { $0 }.joined(separator: " ")
    let details = [
      authors.isEmpty ? nil : editors.map { "Edited by " + $0 },
      translators.map { "Translated by " + $0 },
      edition.map { Int($0) == nil ? $0 : "Edition " + $0 },
      csl[CSLKey.container].map { (type.isInBook ? "In " : "") + $0 },
      volume.map { "Volume " + $0 },
      csl[CSLKey.issue].map { "Issue " + $0 }, csl[CSLKey.page].map { "Pages " + $0 },
      [publisherPlace, publisher].compactMap { $0 }.joined(separator: ": ").nonBlank,
      isbn.map { "ISBN " + $0.digits }, identifiers[Identifier.doi].map { "doi:" + $0 },
    ]
    func sentence(_ text: String) -> String { text.excerpt + (text.hasSuffix(".") ? "" : ".") }
    return (
      before.isEmpty ? "" : sentence(before), fullTitle.excerpt,
      details.compactMap { $0.map(sentence) }.joined(separator: " ")
    )
  }
}
