import Basics
import JSON

/// The rules of those fields of a book that are more than one plain value.
extension MergeRule<Book> {
  static var title: MergeRule {
    let subtitle = ValueRule<Book>.Partner(
      name: "subtitle",
      canComplete: { book, other in
        other.subtitle.map { !book.title.folded.hasSuffix($0.folded) } ?? true
      },
      joined: { $0.fullTitle }, align: { $0.divideTitle(like: $1) })
    return .value(ValueRule(partner: subtitle))
  }

  /// A place in one series means nothing in another.
  static var series: MergeRule {
    let index = ValueRule<Book>.Partner(
      name: "seriesIndex",
      canComplete: { book, other in
        Set([book.series, other.series].compactMap { $0.map(Book.seriesKey) }).count < 2
      })
    return .value(ValueRule(partner: index))
  }

  static var authors: MergeRule {
    .value(
      ValueRule { one, other in
        let (one, other) = (one.array ?? [], other.array ?? [])
        return one.count == other.count
          && zip(one, other).allSatisfy {
            ComparedName($0.string ?? "").agreement(with: ComparedName($1.string ?? ""))
              != .different
          }
      })
  }

  /// For a date or a language, of which one side may only know less.
  static var refinable: MergeRule {
    .value(
      ValueRule { one, other in
        zip(one.string?.pieces(between: "-") ?? [], other.string?.pieces(between: "-") ?? [])
          .allSatisfy(==)
      })
  }

  static var description: MergeRule { .value(ValueRule(loser: .blurb)) }

  /// A paper may cite any key that the book has had.
  static var citationKey: MergeRule {
    .value(
      ValueRule(loser: .numbered(\.identifiers, Identifier.citationKey, evenIfReplaced: true)) {
        $0.string?.lowercased() == $1.string?.lowercased()
      })
  }

  static var status: MergeRule {
    let byProgress: [Book.Status?] = [nil, .toRead, .paused, .reading, .abandoned, .read]
    return .value(ValueRule(rank: { byProgress.firstIndex(of: $0.status) ?? 0 }))
  }

  static var loan: MergeRule {
    .value(
      ValueRule(
        loser: .text,
        text: { loan in
          loan["to"].string.map {
            "Lent to \($0)\(loan["since"].string.map { " since \($0)" } ?? "")"
          }
        }))
  }

  static var tags: MergeRule {
    .set(
      SetRule(\.tags, slot: .tags, hash: ValueHash.init(tag:)) {
        ($0 + $1).uniqued(by: Book.tagKey)
      })
  }

  static var editions: MergeRule {
    .set(
      SetRule(\.editions, slot: .editions, hash: \.hash) { old, new in
        guard old.isSame(as: new) else { return false }
        new.uid = old.uid
        return true
      } union: {
        $0.merging($1)
      })
  }

  static var files: MergeRule {
    .set(
      SetRule(\.files, slot: .files, hash: { ValueHash(.files, text: $0.url) }) { old, new in
        guard
          old.uid == new.uid
            || old.mimeType == new.mimeType && new.uid == [Book.File(new.url)].named().first?.uid
        else { return false }
        new.uid = old.uid
        return true
      } union: {
        ($0 + $1).named()
      })
  }

  static var readings: MergeRule {
    .set(SetRule(\.readings, slot: .readings, hash: ValueHash.init(reading:)) { $0.merging($1) })
  }
}

extension Book {
  /// Some sites write "Title: Subtitle" as the title. The subtitle must end up in a book once.
  fileprivate mutating func divideTitle(like other: Book) {
    guard subtitle == nil, !other.title.isEmpty else { return }
    if let colon = title.colon(after: other.title) {
      subtitle = String(title[colon...].dropFirst()).nonBlank
      title = String(title[..<colon])
    } else if let theirs = other.subtitle, title.hasSuffix(": " + theirs) {
      subtitle = theirs
      title = String(title.dropLast(theirs.count + 2))
    }
  }
}

extension String {
  /// Nil unless this begins with `title` and a colon, ignoring case and accents.
  fileprivate func colon(after title: String) -> Index? {
    guard case let start = title.folded + ":", folded.hasPrefix(start) else { return nil }
    // The two may differ in length, as "Straße" and "Strasse" do.
    var bytesLeft = start.utf8.count
    return firstIndex { character in
      bytesLeft -= String(character).folded.utf8.count
      return bytesLeft <= 0
    }
  }
}
