import Basics
import JSON

extension FieldType where Value == Book.Format? {
  static var format: Self {
    spelled(
      .choice, form: { _ in .format }, read: { Book.Format(rawValue: $0) }, write: { $0.rawValue })
  }
}

extension FieldType where Value == [Book.File] {
  static var files: Self {
    parts(.file, normalize: { $0.named() }) { [$0.url, $0.mimeType ?? ""] }
  }
}

extension FieldType where Value == [Book.Edition] {
  static var editions: Self {
    parts(.edition, normalize: { $0.named() }) { edition in
      [edition.publisher, edition.edition, edition.publisherPlace, edition.coverURL].compactMap(
        \.self)
        + edition.identifiers.values + edition.importIDs.values
    }
  }
}

extension FieldType {
  /// A list of objects that have uids of their own.
  private static func parts<Part>(
    _ schema: Schema<Part>, normalize: @escaping @Sendable ([Part]) -> [Part],
    texts: @escaping @Sendable (Part) -> [String]
  ) -> Self where Value == [Part] {
    Self(
      schema: .array(schema.abridged), encode: { .array($0.map(schema.encode)) },
      column: .json(.array(schema)),
      form: { _ in .json }, isEmpty: { $0.isEmpty }, normalize: { $0.isEmpty ? $0 : normalize($0) },
      forEachText: { parts, visit in for part in parts { texts(part).forEach(visit) } })
  }
}
