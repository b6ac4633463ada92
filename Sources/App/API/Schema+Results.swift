import Basics
import Database

extension Schema {
  /// `{<name>: [...], total}`.
  static func page<Item>(_ name: String, of item: Schema<Item>) -> Schema
  where Value == Page<Item> {
    object([
      Field(name, .array(item), "The part of the list that was asked for.") { $0.items },
      Field("total", .integer, "The length of the whole list.") { $0.total },
    ])
  }

  /// The result of a write: these fields, and `change`.
  static func changed<Inner>(_ fields: [Field<Inner>]) -> Schema where Value == Changed<Inner> {
    object(
      fields.map { Field($0, of: \Changed<Inner>.value) } + [
        Field("change", Schema<Int>.id.nullable, "For `undo`; null when nothing changed.") {
          $0.change
        }
      ])
  }

  /// The result of a write that has one other member, such as `{book, change}`.
  func changed(as name: String, _ summary: String) -> Schema<Changed<Value>> {
    .changed([Field(name, self, summary) { $0 }])
  }
}
