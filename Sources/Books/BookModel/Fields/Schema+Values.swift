import Basics
import JSON

extension Schema where Value == ISBN {
  /// An integer has lost any zeros that it began with.
  package static let isbn = Schema(
    describe: { $0.isInput ? ["type": ["string", "integer"]] : ["type": "string"] },
    decode: { json in
      if let number = json.int, number > 0 {
        return try ISBN(number.padded(number >= 1_000_000 ? 10 : 0))
      }
      if json.double != nil { return try ISBN(json.text) }
      return try ISBN(Schema<String>.string.decode(json))
    }, encode: { .string($0.digits) })
}

extension Schema where Value == PartialDate {
  package static let partialDate = Schema(
    ["type": "string", "pattern": "^[0-9]{4}(-[0-9]{2}){0,2}$"],
    expected: #"a date such as "2009", "2009-03" or "2009-03-14""#,
    decode: { $0.string.flatMap(PartialDate.init(iso8601:)) }, encode: { .string($0.iso8601) })
}

extension Schema where Value == Book.Contributor {
  static let contributor = object(
    blank: Book.Contributor(name: "", role: nil),
    [
      Field("name", \.name, .nonBlank, "The person's name.", required: true),
      Field("role", \.role, Schema<String>.string.nullable, "Such as `translator`."),
    ]
  ).named("Contributor", "Someone other than an author who worked on a book.")

  static let storedContributor = Schema(
    [:], expected: "a contributor",
    decode: { .init(name: $0["name"].string ?? "", role: $0["role"].string) },
    encode: contributor.encode)
}

extension Schema where Value == Book.Reading {
  static let reading = object(
    blank: Book.Reading(started: nil, finished: nil),
    [
      Field("started", \.started, Schema<PartialDate>.partialDate.nullable, "Null when unknown."),
      Field("finished", \.finished, Schema<PartialDate>.partialDate.nullable, "Null when unknown."),
      Field("abandoned", \.isAbandoned, .boolean, "It was given up, and does not count as read."),
    ]
  ).named("BookReading", "One time that a book was read.")
}

extension Schema where Value == Book.Progress {
  static let progress = object(
    blank: Book.Progress(),
    [
      Field("page", \.page, Schema<Int>.count.nullable, "The page reached."),
      Field("percent", \.percent, Schema<Double>.number(0...100).nullable, "The share read."),
      Field("at", \.at, Schema<Instant>.instant.nullable, "When it was reached."),
      Field(
        "filePage", \.filePage, Schema<Int>.count.nullable, "The page of the book's file, from 1."),
      Field("file", \.file, Schema<UID>.uid.nullable, "The file that it is in."),
      Field("fileOffset", \.fileOffset, Schema<Int>.count.nullable, "The spot in that page."),
    ]
  ).named("ReadingProgress", "How far a reading has got. What is unknown is null.")
}

extension Schema where Value == Book.Loan {
  private static let borrower = Schema<String>(
    ["type": "string", "minLength": 1, "maxLength": 1000],
    expected: "a name of up to 1,000 characters",
    decode: { ($0.string?.nonBlank).flatMap { $0.unicodeScalars.count <= 1000 ? $0 : nil } },
    encode: JSON.string)

  static let loan = object(
    blank: Book.Loan(),
    [
      Field("to", \.to, borrower, "The borrower.", required: true),
      Field("since", \.since, Schema<PartialDate>.partialDate.nullable, "Null when unknown."),
    ]
  ).named("Loan", "A book that is lent out.")
}

extension Schema where Value == [String: String] {
  static let storedMap = Schema(
    [:], expected: "a map",
    decode: { $0.members.map { Dictionary($0.map { ($0.key, $0.value.string ?? "") }) { $1 } } },
    encode: textMap.encode)
}

extension Schema where Value == String {
  /// Composing text can lengthen it, so what is read back is not held to the limit on input.
  static let storedText = Schema([:], expected: "text", decode: \.string, encode: JSON.string)

  static let citationKey = Schema(
    ["type": "string", "minLength": 1, "maxLength": 200],
    expected: "a key of up to 200 characters without spaces or any of \(CitationKey.forbidden)",
    decode: { ($0.string?.nonBlank).flatMap { CitationKey.isValid($0) ? $0 : nil } },
    encode: JSON.string)
}

extension Schema where Value == Int {
  package static let year = integer(-9999...9999)
}
