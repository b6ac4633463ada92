import Basics
import BookModel
import Database

extension Library {
  /// Gives the ids of the books that have this name in any spelling, from an index.
  func selection(of kind: NameKind, named name: String) throws -> SQL {
    switch kind {
    case .tag:
      "SELECT book_id FROM tag JOIN book_tag ON tag_id = tag.id WHERE lowercase_name = \(Book.tagKey(name))"
    case .author:
      """
      SELECT DISTINCT book_id FROM author JOIN book_author ON author_id = author.id
      WHERE sort_key = \(try authorKey(for: name))
      """
    case .series: "SELECT id FROM book WHERE series_key = \(Book.seriesKey(name.cleaned))"
    }
  }

  func has(_ kind: NameKind, named name: String) throws -> Bool {
    try db.int(selection(of: kind, named: name)) != nil
  }

  /// Case is ignored, so "tr vale" is tried as "TR Vale" too.
  func authorKey(for typed: String) throws -> String {
    let words = typed.cleaned.singleSpaced.split(separator: " ")
    let withInitials = words.map { $0.count <= 3 ? $0.uppercased() : $0.lowercased() }
    let keys = try [typed.cleaned, withInitials.joined(separator: " ")].map {
      SortKey.author(try name(of: $0))
    }
    return try keys.first { try db.int("SELECT 1 FROM author WHERE sort_key = \($0)") != nil }
      ?? keys[0]
  }
}
