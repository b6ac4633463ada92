import Basics
import JSON

extension String {
  /// Text from a service, or nil when it is blank or too long to store.
  package var storable: String? { utf8.count <= Limits.text ? nonBlank : nil }
}

extension JSON {
  package var storableText: String? { string?.storable }

  /// The storable texts in an array, or a lone one.
  package var storableTexts: [String] { (array ?? [self]).compactMap(\.storableText) }

  /// Only a web URL: a service must never point a book at a local file.
  package var webURL: String? { storableText.flatMap { $0.isWebURL ? $0 : nil } }

  /// Services write 0 for a page count that they do not know.
  package var pageCount: Int? { int.flatMap { $0 > 0 ? $0 : nil } }
}
