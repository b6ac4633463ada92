import AlmanacCore
import JSON
import JSONSchema

extension Book {
  /// What `Book.fields` encode to, which a test holds it to. Spelt out because going through their
  /// key paths took 40% of the instructions of a `getBook`.
  var json: JSON {
    func map(_ map: [String: String]) -> JSON {
      map.isEmpty ? .object([]) : Schema.textMap.encode(map)
    }
    return .object([
      .init("id", .integer(id)),
      .init("title", .string(title)),
      .init("subtitle", JSON(subtitle)),
      .init("authors", JSON(authors)),
      .init("contributors", .array(contributors.map { Schema.contributor.encode($0) })),
      .init("isbn", JSON(isbn?.digits)),
      .init("publisher", JSON(publisher)),
      .init("published", JSON(published?.iso8601)),
      .init("pages", JSON(pages)),
      .init("language", JSON(language)),
      .init("description", JSON(description)),
      .init("subjects", JSON(subjects)),
      .init("series", JSON(series)),
      .init("seriesIndex", JSON(seriesIndex)),
      .init("coverUrl", JSON(coverURL)),
      .init("fileUrl", JSON(fileURL)),
      .init("identifiers", map(identifiers)),
      .init("tags", JSON(tags)),
      .init("favorite", .bool(favorite)),
      .init("status", JSON(status?.rawValue)),
      .init("rating", JSON(rating)),
      .init("readings", .array(readings.map { Schema.reading.encode($0) })),
      .init("review", JSON(review)),
      .init("citationKey", JSON(citationKey)),
      .init("extra", map(extra)),
      .init("importIds", map(importIDs)),
      .init("addedAt", JSON(addedAt?.iso8601)),
      .init("updatedAt", JSON(updatedAt?.iso8601)),
    ])
  }
}
