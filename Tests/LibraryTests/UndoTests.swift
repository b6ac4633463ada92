import TestSupport
import Testing

@testable import Basics
@testable import BookModel
@testable import JSON
@testable import Library

struct UndoTests {
  private let library: TemporaryLibrary

  init() throws { library = try TemporaryLibrary() }

  private func book(_ id: Int) throws -> Book { try library.read { try $0.book(id: id) } }

  /// Without the revisions, which only ever rise.
  private func contents() throws -> [JSON] {
    try library.read { library in
      let books = try library.ids(BookFilter()).map { id in
        var book = try library.book(id: id)
        book.revision = 1
        return Schema.book.encode(book)
      }
      let notes = try library.noteIDs(NoteFilter(), window: .everything).items.map(
        library.note(id:))
      return books + notes.map(Schema.note.encode)
    }
  }

  @Test(arguments: [1, 2, 3, 4] as [UInt64])
  func undoingEachChangeInTurnPassesThroughEveryEarlierState(seed: UInt64) throws {
    var dice = SeededRandom(seed: seed)
    var states: [[JSON]] = []
    for _ in 0..<40 {
      let before = try contents()
      let change = try? library.edit { editor in
        let ids = try editor.library.ids(BookFilter()).shuffled(using: &dice)
        switch ids.count < 2 ? 0 : dice.int(0...7) {
        case 0: try editor.add(dice.book(), noting: ["first"])
        case 1: try editor.remove(id: ids[0])
        case 2: _ = try editor.merge([ids[1]], into: ids[0])
        case 3: try editor.addNote(Note(text: "later"), to: ids[0])
        case 4:
          _ = try editor.rename(.tag, "sf", to: dice.pick(["SF", "attic"]), activity: Activity())
        default: try editor.update(id: ids[0]) { dice.edit(&$0) }
        }
      }.change
      if change != nil { states.append(before) }
    }
    #expect(states.count > 20)
    for state in states.reversed() {
      #expect(try library.undo().isEmpty)
      #expect(try contents() == state)
    }
  }

  @Test func aFieldThatWasEditedSinceIsLeftAloneAndListed() throws {
    try library.edit { try $0.add(Book(title: "Emma")) }
    let both = try library.edit {
      try $0.update(id: 1) {
        $0.rating = 3
        $0.review = "Sly."
      }
    }
    try library.edit { try $0.update(id: 1) { $0.rating = 5 } }
    #expect(try library.undo(both.change).map(\.field) == ["rating"])
    #expect(try book(1).rating == 5)
    #expect(try book(1).review == nil)
  }

  @Test func aBookThatHasGainedANoteOutlivesTheUndoOfItsAddition() throws {
    let addition = try library.edit { try $0.add(Book(title: "Emma")) }
    try library.edit { try $0.addNote(Note(text: "Mine"), to: 1) }
    #expect(try library.undo(addition.change).map(\.field) == ["notes"])
    #expect(try book(1).title == "Emma")
  }

  @Test func undoingAnUndoRedoes() throws {
    try library.edit { try $0.add(Book(title: "Emma"), noting: ["Mine"]) }
    let added = try contents()
    try library.undo()
    #expect(try contents().isEmpty)
    try library.undo(2)
    #expect(try contents() == added)
  }
}
