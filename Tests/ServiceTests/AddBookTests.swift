import TestSupport
import Testing

@testable import Basics
@testable import BookModel
@testable import RPC
@testable import Service

struct AddBookTests {
  private let library: TemporaryLibrary

  init() throws { library = try TemporaryLibrary() }

  private func add(
    allowsDuplicate: Bool = false, _ setFields: @escaping @Sendable (inout Book) -> Void
  ) async throws -> (book: Book, created: Bool) {
    var addition = BookAddition(setFields: setFields)
    addition.allowsDuplicate = allowsDuplicate
    let lanes = library.service.lanes
    let context = RequestContext(
      name: "addBook", activity: Activity(), reserving: .separate([lanes.settings, lanes.books]))
    defer { context.giveUpAllTurns() }
    let added = try await library.service.addBook(addition, context).value
    return (added.book, added.created)
  }

  @Test func aNamesakeIsSavedOnlyWhenAskedFor() async throws {
    #expect(try await add { $0.title = "Emma" }.created)
    #expect(try await add { $0.title = " EMMA" }.created == false)
    #expect(try await add(allowsDuplicate: true) { $0.title = "Emma" }.book.id == 2)
  }

  @Test func aRemovedBookComesBackUnderItsOwnIds() async throws {
    let emma = try library.edit { try $0.add(Book(title: "Emma"), noting: ["Mine"]) }.value
    try library.edit { try $0.remove(id: emma.id) }
    #expect(try await add { $0 = emma }.book == emma)
    #expect(try library.read { try $0.note(id: 1).text } == "Mine")
  }

  @Test func aBookWithNoTitleNeedsALookup() async {
    #expect(await failureKind { try await add { _ in } } == .invalidParams)
    #expect(await failureKind { try await add { $0.isbn = try? ISBN("0140449264") } } == .network)
  }
}
