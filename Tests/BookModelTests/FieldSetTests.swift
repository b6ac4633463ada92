import TestSupport
import Testing

@testable import BookModel

struct FieldSetTests {
  @Test func copyingTheDifferenceMakesTwoBooksEqual() {
    var dice = SeededRandom(seed: 1)
    for _ in 0..<200 {
      var old = dice.book()
      var new = dice.book()
      let changed = FieldSet(from: old, to: new)
      let differing = Book.fields.filter { $0.encode(old) != $0.encode(new) }
      #expect(changed.fields.map(\.name) == differing.map(\.name))
      changed.copy(from: &new, to: &old)
      #expect(old == new)
    }
  }

  @Test func aLiteralNamesItsFields() {
    let fields: FieldSet<Book> = [\.publisherPlace, \.id]
    #expect(fields.fields.map(\.name) == ["id", "publisherPlace"])
    #expect(FieldSet<Book>.all.subtracting(fields).fields.count == Book.declarations.count - 2)
  }
}
