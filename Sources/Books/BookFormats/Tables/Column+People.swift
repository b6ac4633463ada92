import Basics
import BookModel
import Documents

/// The cells of a row that name its authors. Each may help to read another.
struct AuthorCells {
  var names: Cell?
  /// "Author (Last, First)", which may name only the first author.
  var inverted: Cell?
  /// Whether a program makes `inverted` from the names, unless its user has corrected it.
  var isInvertedByProgram = false
  var given: Cell?
  var family: Cell?
  /// Columns such as "Other Authors".
  var further: [Cell] = []

  var count: Int { [names, inverted, given, family].count { $0 != nil } + further.count }

  /// The people in the columns of first and last names.
  fileprivate var splitPeople: [WrittenPerson] {
    guard let given = given?.text, let family = family?.text else {
      return (given ?? family).map { WrittenNames.people(in: $0.text) } ?? []
    }
    let lists = [family, given].map { text in
      text.piecesOutsideBrackets(around: [";", "|", "&", " and ", "/"])
    }
    let families = lists[0].count == 1 ? lists[1].map { _ in lists[0][0] } : lists[0]
    let pairs =
      families.count == lists[1].count ? Array(zip(families, lists[1])) : [(family, given)]
    return pairs.map { WrittenNames.person("\($0), \($1)") }
  }
}

extension Column {
  static func authors(_ part: FieldPath<AuthorCells, Cell?>, _ names: String, kind: Kind = .other)
    -> Column
  {
    Column(names, kind: kind) { record, cell in
      guard record.authorCells[keyPath: part] == nil else { return record.keep(cell) }
      // The semicolon of `&amp;` would part two people.
      let text =
        cell.text.has("&") && cell.text.has(";") ? try HTML.decodingEntities(cell.text) : cell.text
      record.authorCells[keyPath: part] = Cell(
        name: cell.name, text: text, conventions: cell.conventions)
    }
  }

  static func furtherAuthors(_ names: String) -> Column {
    Column(names) { record, cell in
      if !Vocabulary.isPlaceholder(cell.text) { record.authorCells.further.append(cell) }
    }
  }

  /// With no `role`, each person's is whatever follows the name in brackets.
  static func people(role: String?, _ names: String) -> Column {
    Column(names) { record, cell in
      guard !Vocabulary.isPlaceholder(cell.text) else { return }
      for person in WrittenNames.people(in: cell.text, order: cell.conventions.nameOrder) {
        var contributor = Book.Contributor(name: person.name, role: role ?? person.remark)
        if contributor.role == nil { contributor = WrittenNames.contributor(person.name) }
        let roles: [String?] = person.roles.isEmpty ? [contributor.role] : person.roles
        record.book.contributors += roles.map { .init(name: contributor.name, role: $0) }
        if person.isAbridged || role != nil && person.remark != nil { record.keepWhole(cell) }
      }
    }
  }
}

extension ImportRecord {
  /// Someone with no role is an author.
  mutating func add(_ person: WrittenPerson) {
    guard let name = person.name.nonBlank?.singleSpaced else { return }
    for role in person.roles.isEmpty ? [Roles.author] : person.roles {
      if role == Roles.author {
        book.authors.append(name)
        if let sortName = person.sortName { sortNames[name] = sortName.cleaned.singleSpaced }
      } else {
        book.contributors.append(Book.Contributor(name: name, role: role))
      }
    }
  }

  mutating func readAuthorCells() {
    var cells = authorCells
    if cells.count > 1, cells.names.map({ Vocabulary.isPlaceholder($0.text) }) == true {
      cells.names = nil
    }
    // Nearly every row of calibre's is like this, and need not be taken apart.
    if book.authors.count == 1, let (last, rest) = cells.inverted?.text.halves(at: ","),
      !last.has(" "), book.authors == [rest + " " + last]
    {
      cells.inverted = nil
    }
    var inverted: [WrittenPerson] = []
    if let cell = cells.inverted, !Vocabulary.isPlaceholder(cell.text) {
      inverted = WrittenNames.people(in: cell.text, order: .familyFirst)
    }
    let split = cells.splitPeople
    if let cell = cells.names {
      let first = inverted.first ?? (cells.given == nil ? nil : split.first)
      let order = first.flatMap { Self.order(of: cell.text, startingWith: $0) }
      add(
        WrittenNames.people(in: cell.text, order: order ?? cell.conventions.nameOrder), from: cell)
    }
    if let cell = cells.inverted, !inverted.isEmpty {
      if cells.names == nil, book.authors.isEmpty {
        // `learnFamilyNames` below restores the sort names that are more than the program's guess.
        add(inverted, from: cell)
        if cells.isInvertedByProgram { sortNames = [:] }
      }
      if !learnFamilyNames(from: inverted, mayBeGuessed: true) {
        if cells.isInvertedByProgram { leaveOut(cell.name) } else { keep(cell) }
      }
    }
    if let cell = cells.family ?? cells.given {
      if cells.names == nil, book.authors.isEmpty {
        add(split, from: cell)
      } else if !learnFamilyNames(from: split, mayBeGuessed: false) {
        for cell in [cells.given, cells.family] { if let cell { keep(cell) } }
      }
    }
    for cell in cells.further {
      add(WrittenNames.people(in: cell.text, order: cell.conventions.nameOrder), from: cell)
    }
  }

  private mutating func add(_ people: [WrittenPerson], from cell: Cell) {
    for person in people { add(person) }
    if people.contains(where: { $0.isAbridged || $0.remark != nil }) { keepWhole(cell) }
  }

  /// How a list is written, given who comes first in it: where that name ends, a person ends.
  private static func order(of list: String, startingWith first: WrittenPerson) -> NameOrder? {
    guard let (before, _) = list.halves(at: ",") else { return nil }
    let opening = NamePart(before).text.keyword
    if opening == first.name.keyword { return .givenFirst }
    return opening == first.sortName?.halves(at: ",")?.before.keyword ? .familyFirst : nil
  }

  /// Notes the family names that another column gives for the authors. Returns whether all `people`
  /// are among the authors. Programs guess by moving the last word, which tells nothing.
  private mutating func learnFamilyNames(from people: [WrittenPerson], mayBeGuessed: Bool) -> Bool {
    func words(_ name: String) -> [String] {
      name.pieces(between: " ,").filter { !NamePart.isSuffix($0) }.map(\.keyword)
    }
    // Each person is compared with each author, so a cell with thousands of names is not read to
    // its end.
    let authors = book.authors.prefix(100).map { (name: $0.cleaned.singleSpaced, words: words($0)) }
    var knowsAll = people.count <= 100
    for person in people.prefix(100) {
      let spelling = words(person.name).sorted()
      let same = authors.first { $0.words.sorted() == spelling }
      knowsAll = knowsAll && same != nil
      guard let sortName = person.sortName, let family = sortName.halves(at: ",")?.before,
        case let familyWords = words(family)
      else { continue }
      if let same {
        let isGuess = mayBeGuessed && familyWords == same.words.suffix(1)
        if !isGuess { sortNames[same.name] = sortName.cleaned.singleSpaced }
      } else if familyWords.count > 1,
        // "Vargas Luna, A." still tells where the family name of Ana Vargas Luna starts.
        let author = authors.first(where: {
          $0.words.dropFirst().reversed().starts(with: familyWords.reversed())
        })
      {
        let given = author.name.pieces(between: " ").prefix(author.words.count - familyWords.count)
        sortNames[author.name] = "\(family), \(given.joined(separator: " "))".cleaned
      }
    }
    return knowsAll
  }
}
