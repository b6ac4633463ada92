import Basics
import BookModel
import JSON
import Library
import Networking
import RPC
import Service

/// `limit` and `offset`.
struct WindowParameters {
  private let limit: Parameter<Int>
  private let offset: Parameter<Int>

  init(_ params: inout Parameters, usual: Int = 50, allowed: ClosedRange<Int> = 0...1000) {
    limit = params.optional("limit", .integer(allowed), default: usual, "The most to return.")
    offset = params.optional("offset", .count, default: 0, "How many to pass over first.")
  }

  func window(in call: Call) throws -> Window {
    try Window(limit: call[limit], offset: call[offset])
  }
}

/// The filters and order of `listBooks`.
struct ListParameters {
  private let filter: FieldParameters<BookFilter>
  private let sort: Parameter<BookSort?>
  private let descending: Parameter<Bool>
  private let favoritesFirst: Parameter<Bool?>

  init(_ params: inout Parameters, filters: [Field<BookFilter>] = BookFilter.fields) {
    filter = params.fields(filters, blank: BookFilter())
    sort = params.optional(
      "sort", .choice, "The saved setting unless given. Empty values come last.")
    descending = params.optional("descending", .boolean, default: false, "Reverses the order.")
    favoritesFirst = params.optional("favoritesFirst", .boolean, "The saved setting unless given.")
  }

  func filter(in call: Call) throws -> BookFilter {
    var value = BookFilter()
    try call.apply(filter, to: &value)
    return value
  }

  func order(in call: Call) throws -> OrderChoice {
    var choice = OrderChoice()
    choice.sort = try call[sort]
    choice.descending = try call[descending]
    choice.favoritesFirst = try call[favoritesFirst]
    return choice
  }
}

/// The fields of a book to set or clear, and the tags to add and remove.
struct BookEditParameters {
  private static let fileFields: FieldSet<Book> = [\.fileURL, \.files]

  /// Sets the fields that are given, and returns them.
  private let read: @Sendable (Call, inout Book) throws -> JSON
  private let addTags, removeTags: Parameter<[String]?>

  /// The fields are parameters of their own, or with `isNested` the members of `set`.
  init(_ params: inout Parameters, isNested: Bool = false) {
    if isNested {
      var members = Parameters()
      let fields = members.fields(Book.editableFields, blank: Book(), nullClears: true)
      let given = params.optional(
        "set", members.asObject.named("BookChanges", "Fields to set; null clears one.").abridged,
        "Fields as `updateBook` takes them. A list or a map, such as `readings` or `extra`, replaces the whole value."
      )
      read = { call, book in
        let members = try call[given] ?? [:]
        try fields.apply(members, to: &book)
        return members
      }
    } else {
      let fields = params.fields(Book.editableFields, blank: Book(), nullClears: true)
      read = { call, book in
        try call.apply(fields, to: &book)
        return .object(call.given(fields).keys.map { .init($0, call.json(named: $0)) })
      }
    }
    addTags = params.optional("addTags", .array(.string), "Tags to add to those it has.")
    removeTags = params.optional("removeTags", .array(.string), "Tags to take off it.")
  }

  /// Reads the parameters once, however many books they are applied to.
  func edit(in call: Call, at now: Instant) throws -> (inout Book) throws -> Void {
    var values = Book()
    let members = try read(call, &values)
    let names = (members.members ?? []).map(\.key)
    let (files, fileURL) = (values.files, members["fileUrl"].string?.nonBlank)
    let today = PartialDate(now.localDay)
    let given = FieldSet<Book> { names.contains($0.name) }
    let removed = Set(try (call[removeTags] ?? []).map(Book.tagKey))
    let added = try call[addTags] ?? []
    return { book in
      if !given.isEmpty {
        let before = book
        given.subtracting(Self.fileFields).copy(from: &values, to: &book)
        if names.contains("files") {
          book.setFiles(files, fileURL: names.contains("fileUrl") ? fileURL : book.fileURL)
        } else if names.contains("fileUrl") {
          book.fileURL = fileURL
        }
        try book.acceptValues(newSince: before)
        // Readings that come with the status are the user's own account, and get no date of ours.
        book.followStatus(since: before, today: book.readings == before.readings ? today : nil)
      }
      if !removed.isEmpty { book.tags.removeAll { removed.contains(Book.tagKey($0)) } }
      book.tags += added
    }
  }
}

extension Parameters {
  mutating func bookID(_ name: String = "id") -> Parameter<Int> {
    required(name, .id, "The book, as `listBooks` gives it.")
  }

  mutating func filter() -> Parameter<BookFilter?> {
    optional(
      "where", Schema.bookFilter.abridged,
      "Only these books: an object of the filters of `listBooks`.")
  }

  mutating func select() -> Parameter<FieldSelection?> {
    optional(
      "select", .selection,
      "The keys wanted of each book, such as `title` and `authors`. `id` always comes.")
  }

  mutating func dryRun() -> Parameter<Bool> {
    optional("dryRun", .boolean, default: false, "Reports what would happen, and changes nothing.")
  }

  mutating func bookSource() -> Parameter<SourceChoice?> {
    optional(
      "source", .bookSource,
      "The saved setting unless given. `auto` asks Open Library, then others as needed."
    )
  }
}

extension Failure {
  /// For a method that takes exactly one of several parameters.
  static func needsOne(of names: [String]) -> Failure {
    .invalidParameter(
      names.first ?? "", "Give exactly one of \(names.map { "'\($0)'" }.joined(separator: ", ")).")
  }
}
