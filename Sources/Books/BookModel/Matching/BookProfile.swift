import Basics
import JSON

/// Why two books are taken for one, and in what sense.
package struct Resemblance: Sendable {
  package enum Kind: String, Sendable, CaseIterable { case sameEdition, sameWork }

  /// From the weakest to the strongest.
  package enum Evidence: Sendable, Comparable, Hashable {
    /// One book's title or name says less than the other's, as "Sapiens" does beside "Sapiens: A
    /// Brief History".
    case similarTitle
    case title
    case identifier(scheme: String)
    case isbn
  }

  package let kind: Kind
  package let evidence: Evidence
}

/// A book made ready for comparing with others. This is the one rule of which books are the same.
/// It is a class, so that its book is never copied.
package final class BookProfile: Sendable {
  package let book: Book
  package let title: TitleParts
  package let authors: [ComparedName]
  /// Without its ISBNs.
  package let identifiers: [Identifier.Value]
  let isbns: [String]

  package init(_ book: Book) {
    self.book = book
    title = TitleParts(title: book.title, subtitle: book.subtitle)
    authors = book.authors.prefix(20).map(ComparedName.init)
    let all = book.allIdentifiers
    identifiers = all.filter(\.namesABook)
    isbns =
      [book.isbn?.digits].compactMap { $0 }
      + all.filter { $0.scheme == Identifier.isbn }.map(\.value)
  }

  /// Nil for different books. One file lists each book once, so between two of its records a
  /// shared number is not enough, unless the titles agree too.
  package func resemblance(to other: BookProfile, inOneFile: Bool = false) -> Resemblance? {
    guard book.type == other.book.type else { return nil }
    guard book.type == .book else { return resemblanceOfWorks(to: other) }
    if let evidence = sharedNumber(with: other), !isOtherVolume(than: other, inOneFile: inOneFile) {
      return Resemblance(
        kind: hasOtherISBN(than: other) ? .sameWork : .sameEdition, evidence: evidence)
    }
    let agreement = min(
      titleAgreement(with: other), authorAgreement(with: other), seriesAgreement(with: other))
    guard agreement != .different else { return nil }
    return Resemblance(
      kind: isOtherEdition(than: other) ? .sameWork : .sameEdition,
      evidence: agreement == .same ? .title : .similarTitle)
  }

  /// How many details of the edition are known to be the same, to choose among several books.
  package func agreements(with other: BookProfile) -> Int {
    [
      equal(book.published?.year, other.book.published?.year), equal(book.pages, other.book.pages),
      equal(book.publisher?.folded, other.book.publisher?.folded), equal(number, other.number),
      equal(series?.name, other.series?.name),
    ].count { $0 == true }
  }

  /// For articles, chapters and the like, which have no editions: another year or place is another work.
  private func resemblanceOfWorks(to other: BookProfile) -> Resemblance? {
    func agree(_ key: String, by part: (String) -> String = { $0.keyword }) -> Bool? {
      equal(book.csl[key].map(part), other.book.csl[key].map(part))
    }
    let titles = titleAgreement(with: other)
    let firstPages = agree(CSLKey.page) { String($0.prefix { $0.isLetter || $0.isNumber }) }
    // Chapters are at times given the DOI of their book.
    if let evidence = sharedNumber(with: other),
      titles != .different || !book.type.isInBook && firstPages != false
    {
      return Resemblance(kind: .sameEdition, evidence: evidence)
    }
    let container =
      [agree(CSLKey.isbn), agree(CSLKey.container)].contains(true) ? true : agree(CSLKey.container)
    let year = equal(book.published?.year, other.book.published?.year)
    let doi = equal(
      book.identifiers[Identifier.doi]?.lowercased(),
      other.book.identifiers[Identifier.doi]?.lowercased())
    // A journal's name is often abbreviated.
    let isSamePlace =
      container != false || firstPages == true && year == true && !book.type.isInBook
    // A key is made from the title, so two sites' "Home" pages may have the same one.
    let hasSameKey =
      equal(book.citationKey?.lowercased(), other.book.citationKey?.lowercased()) == true
      && agree(CSLKey.url) != false
    let isTelling =
      hasSameKey || Words(of: book.title).texts.count > 3
      || container == true && (book.type.isInBook || year == true || firstPages == true)
      || container == nil && year == true && !book.type.isInBook && !book.type.isInPeriodical
    let agreement = min(titles, authorAgreement(with: other))
    guard agreement != .different, isSamePlace, isTelling,
      book.title != Book.noTitle || firstPages == true || hasSameKey,
      ![
        firstPages, year, doi, agree(CSLKey.volume), agree(CSLKey.issue), agree("number"),
        agree("version"),
      ].contains(false)
    else { return nil }
    return Resemblance(kind: .sameEdition, evidence: agreement == .same ? .title : .similarTitle)
  }

  // MARK: Numbers

  private func sharedNumber(with other: BookProfile) -> Resemblance.Evidence? {
    if isbns.contains(where: other.isbns.contains) { return .isbn }
    let shared =
      identifiers.first { other.identifiers.contains($0) || other.hasRecord($0) }
      ?? other.identifiers.first(where: hasRecord)
    // An identifier is typed by hand at times, so it does not outweigh both title and author.
    guard let shared,
      title.main == other.title.main || authors.isEmpty || other.authors.isEmpty
        || authorAgreement(with: other) != .different
    else { return nil }
    return .identifier(scheme: shared.scheme)
  }

  private func hasRecord(_ identifier: Identifier.Value) -> Bool {
    book.importIDs[identifier.scheme]?.lowercased() == identifier.value
  }

  private func hasOtherISBN(than other: BookProfile) -> Bool {
    !isbns.isEmpty && !other.isbns.isEmpty && !isbns.contains(where: other.isbns.contains)
  }

  /// For books that share a number, as the volumes of a set share its ISBN.
  private func isOtherVolume(than other: BookProfile, inOneFile: Bool) -> Bool {
    let mine = numbering
    let theirs = other.numbering
    if equal(volume, other.volume) == false
      || mine.stem == theirs.stem && equal(mine.numbers, theirs.numbers) == false
    {
      return true
    }
    guard inOneFile else { return false }
    let one = title.main + title.subtitle
    let two = other.title.main + other.title.subtitle
    return !(one.isEmpty || two.isEmpty || one.contains(two) || two.contains(one))
      || seriesAgreement(with: other) == .different
  }

  /// "Rivers 2" as `rivers` and 2.
  private var numbering: (stem: [String], numbers: [String]?) {
    let words = Words(of: book.title + " " + (book.subtitle ?? "")).texts.prefix(100)
    let numbers = words.compactMap(TitleParts.number)
    return (
      words.filter { TitleParts.number($0) == nil },
      numbers.isEmpty || title.series != nil ? nil : numbers
    )
  }

  // MARK: The work

  /// From the title, or from a file's column of that name.
  private var volume: String? {
    title.volume
      ?? (book.type == .book ? book.volume : nil).map { text in
        let words = Words(of: text).texts
        return words.compactMap(TitleParts.number).joined(separator: ".").nonBlank ?? words.joined()
      }
  }

  /// The volume, or the place in a series whose books all have this title.
  package var number: String? {
    volume ?? series.flatMap { $0.name == title.main ? $0.index.map { JSON($0).text } : nil }
  }

  private var series: (name: String, index: Double?)? {
    guard let (name, index) = book.series.map({ ($0, book.seriesIndex) }) ?? title.series else {
      return nil
    }
    return (TitleParts(title: name, subtitle: nil).main, index)
  }

  private func titleAgreement(with other: BookProfile) -> Agreement {
    let mine = title
    let theirs = other.title
    guard mine.main == theirs.main, equal(number, other.number) != false,
      mine.volume == theirs.volume || number == other.number
    else { return .different }
    var agreement: Agreement = (mine.edition == nil) == (theirs.edition == nil) ? .same : .similar
    if mine.article != theirs.article {
      agreement = mine.article.isEmpty || theirs.article.isEmpty ? .similar : .different
    }
    guard mine.subtitle != theirs.subtitle else { return agreement }
    let (short, long) =
      mine.subtitle.utf8.count < theirs.subtitle.utf8.count ? (self, other) : (other, self)
    // "Mistborn: Secret History" is another book than "Mistborn". A series by that name, a number
    // in what is left over, or a very different length gives such books away.
    let rest = long.title.subtitle.utf8.dropFirst(short.title.subtitle.utf8.count)
    let pages = [book.pages, other.book.pages].compactMap { $0 }.sorted()
    guard long.title.subtitle.hasPrefix(short.title.subtitle),
      !(short.title.subtitle.isEmpty && long.series?.name == mine.main && number != other.number),
      !rest.allSatisfy(\.isDigit), pages.count < 2 || pages[0] > pages[1] / 2
    else { return .different }
    return min(agreement, .similar)
  }

  /// Sites differ in the order of authors, and in whether a translator is one.
  private func authorAgreement(with other: BookProfile) -> Agreement {
    guard let mine = authors.first, let theirs = other.authors.first else {
      return authors.count == other.authors.count ? .same : .different
    }
    let best =
      (other.authors.map(mine.agreement) + authors.map(theirs.agreement)).max() ?? .different
    let (few, many) =
      authors.count < other.authors.count ? (authors, other.authors) : (other.authors, authors)
    let areAllAmong = few.allSatisfy { name in
      many.contains { $0.agreement(with: name) != .different }
    }
    return areAllAmong ? best : min(best, .similar)
  }

  /// A book may be in two series, as Discworld #4 is Death #1.
  private func seriesAgreement(with other: BookProfile) -> Agreement {
    guard let mine = series, let theirs = other.series else { return .same }
    guard mine.name.hasPrefix(theirs.name) || theirs.name.hasPrefix(mine.name) else {
      return .similar
    }
    return equal(mine.index, theirs.index) == false ? .different : .same
  }

  // MARK: The edition

  /// Whether two editions of one work are surely the same text, and so one book unless the user says otherwise.
  package func hasSameText(as other: BookProfile) -> Bool {
    func translators(_ book: Book) -> Set<String>? {
      let names = book.contributors.filter { $0.role?.lowercased() == "translator" }.map {
        ComparedName($0.name).family
      }
      return names.isEmpty ? nil : Set(names)
    }
    let isSurelyNoSequel =
      title.subtitle == other.title.subtitle
      || equal(book.published?.year, other.book.published?.year) == true
      || equal(book.firstPublished, other.book.firstPublished) == true
    // A source that gives no roles lists the translator among the authors.
    let (few, many) =
      authors.count < other.authors.count ? (authors, other.authors) : (other.authors, authors)
    return !few.isEmpty && isSurelyNoSequel
      && few.allSatisfy { name in many.contains { $0.agreement(with: name) != .different } }
      && equal(book.language?.baseLanguage, other.book.language?.baseLanguage) != false
      && equal(translators(book), translators(other.book)) != false
      && equal(title.edition, other.title.edition) != false && number == other.number
      && edition ?? editionInTitle ?? 1 == other.edition ?? other.editionInTitle ?? 1
  }

  private var editionInTitle: Int? { Self.editionNumber(in: title.edition) }

  /// Sites disagree on the year or the publisher of one edition too often for either to count alone.
  /// With a subtitle on one side only, another year may well mean a sequel.
  func isOtherEdition(than other: BookProfile) -> Bool {
    guard book.type == .book else { return false }
    return hasOtherISBN(than: other)
      || equal(book.language?.baseLanguage, other.book.language?.baseLanguage) == false
      || equal(title.edition, other.title.edition) == false
      || equal(edition, other.edition) == false
      || equal(book.published?.year, other.book.published?.year) == false
        && (hasOtherPublisher(than: other)
          || title.subtitle.isEmpty != other.title.subtitle.isEmpty)
  }

  private var edition: Int? { Self.editionNumber(in: book.edition ?? book.extra[ExtraKey.edition]) }

  private static func editionNumber(in text: String?) -> Int? {
    let words = text.map { Words(of: $0).texts } ?? []
    let ordinals = ["first", "second", "third", "fourth", "fifth", "sixth"]
    return words.lazy.compactMap { word in
      Int(word.prefix(while: \.isNumber)) ?? ordinals.firstIndex(of: word).map { $0 + 1 }
    }.first
  }

  /// "Penguin" and "Penguin Books" are one publisher.
  package func hasOtherPublisher(than other: BookProfile) -> Bool {
    guard let mine = book.publisher, let theirs = other.book.publisher else { return false }
    let one = Set(Words(of: mine).texts)
    let two = Set(Words(of: theirs).texts)
    return !one.isSubset(of: two) && !two.isSubset(of: one)
  }
}

/// Nil unless both values are known.
private func equal<Value: Equatable>(_ one: Value?, _ other: Value?) -> Bool? {
  guard let one, let other else { return nil }
  return one == other
}
