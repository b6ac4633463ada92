import Basics
import BookModel
import JSON

/// The HackerBooks list of free programming books.
enum HackerBooks {
  private static let keys: Set = ["title", "authors", "tags", "image_url", "pdf_url"]

  static func recognizes(_ json: JSON) -> Bool {
    json.member("pdf_url") != nil || json.member("image_url") != nil
  }

  static func record(from json: JSON) -> ImportRecord {
    func list(_ key: String, split: (String) -> [String]) -> [String] {
      json[key].string.map(split) ?? json[key].array?.compactMap(\.string) ?? []
    }
    guard let title = json["title"].string?.nonBlank?.singleSpaced else {
      return ImportRecord(rejected: "It has no title.")
    }
    var record = ImportRecord()
    record.book.title = title
    record.book.authors = list("authors", split: WrittenNames.commaList)
    record.book.tags = list("tags") { $0.pieces(between: ",") }
    // A catalogue is someone else's, so it must never point at a file on this machine.
    for (key, link) in [("image_url", \Book.coverURL), ("pdf_url", \.fileURL)] {
      record.book[keyPath: link] = json[key].webURL
      if record.book[keyPath: link] == nil, let text = json[key].string?.nonBlank {
        record.warnings.append("\(key): \"\(text.excerpt)\" is not a web address, and is left out.")
      }
    }
    for member in json.members ?? [] where !keys.contains(member.key) && !member.value.isNull {
      record.book.extra[member.key] = member.value.string ?? member.value.text
      if member.value != "" { record.leaveOut(member.key) }
    }
    // The list has no ids. This made-up id still finds the book after the user has edited its title
    // or authors.
    record.book.importIDs["hackerbooks"] = ([title] + record.book.authors)
      .compactMap { $0.folded.nonBlank?.singleSpaced }.joined(separator: " / ")
    return record
  }
}
