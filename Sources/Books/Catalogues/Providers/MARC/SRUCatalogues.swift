import Basics
import BookModel
import Networking

/// The German National Library.
enum DNB: SRUCatalogue {
  static let source = Source.catalogue(
    id: "dnb", name: "DNB", hosts: ["DNB": ["services.dnb.de"]],
    credit: Attribution(
      text: "Book data from the Deutsche Nationalbibliothek (CC0)", url: "https://www.dnb.de/"))
  static let address = (
    url: "https://services.dnb.de/sru/dnb", version: "1.1", recordSchema: "MARC21-xml"
  )
  static let isbnPrefixes = ["9783"]
  static let knownISBN = "9783862729852"

  static func query(for isbn: ISBN) -> String { "num=\(isbn.digits)" }

  static func condition(_ part: SRUPart, word: String) -> String {
    let index =
      switch part {
      case .any: "woe"
      case .title: "tit"
      case .author: "per"
      }
    return "\(index)=\"\(word)\""
  }

  static func record(from marc: MARCRecord) -> BookRecord? {
    MARC21.record(from: marc, idScheme: source.id)
  }
}

/// The union catalogue of most German research libraries, which hold books from everywhere.
enum K10plus: SRUCatalogue {
  static let source = Source.catalogue(
    id: "k10plus", name: "K10plus", hosts: ["K10PLUS": ["sru.k10plus.de"]],
    credit: Attribution(text: "Book data from K10plus (CC0)", url: "https://opac.k10plus.de/"))
  static let address = (
    url: "https://sru.k10plus.de/opac-de-627", version: "1.1", recordSchema: "marcxml"
  )
  static let isbnPrefixes = ["978", "979"]
  static let knownISBN = "9786054791712"

  static func query(for isbn: ISBN) -> String { "pica.isb=\(isbn.digits)" }

  static func condition(_ part: SRUPart, word: String) -> String {
    let index =
      switch part {
      case .any: "all"
      case .title: "tit"
      case .author: "per"
      }
    return "pica.\(index)=\"\(word)\""
  }

  static func record(from marc: MARCRecord) -> BookRecord? {
    MARC21.record(from: marc, idScheme: source.id)
  }
}

/// The National Library of France.
enum BnF: SRUCatalogue {
  static let source = Source.catalogue(
    id: "bnf", name: "BnF", hosts: ["BNF": ["catalogue.bnf.fr"]],
    credit: Attribution(
      text: "Book data from the Bibliothèque nationale de France (Licence Ouverte)",
      url: "https://catalogue.bnf.fr/"))
  static let address = (
    url: "https://catalogue.bnf.fr/api/SRU", version: "1.2", recordSchema: "unimarcxchange"
  )
  static let isbnPrefixes = ["9782", "97910"]
  static let knownISBN = "9782072862014"

  /// Older records hold only the short form.
  static func query(for isbn: ISBN) -> String {
    [isbn.digits, isbn.isbn10].compactMap { $0 }.map { "bib.isbn all \"\($0)\"" }.joined(
      separator: " or ")
  }

  static func condition(_ part: SRUPart, word: String) -> String {
    let index =
      switch part {
      case .any: "anywhere"
      case .title: "title"
      case .author: "author"
      }
    return "bib.\(index) all \"\(word)\""
  }

  static func record(from marc: MARCRecord) -> BookRecord? {
    UNIMARC.record(from: marc, idScheme: source.id)
  }

  /// The BnF's licence asks for the date too.
  static func credit(fetchedAt: Instant) -> Attribution {
    Attribution(
      text: "\(source.credit.text), retrieved \(fetchedAt.iso8601.prefix(10))",
      url: source.credit.url)
  }
}
