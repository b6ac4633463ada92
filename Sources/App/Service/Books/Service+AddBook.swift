import Basics
import BookModel
import Database
import Library
import RPC

extension Service {
  /// Looks the book up unless it has a title. Uses a turn in `settings` and one in `books`.
  package func addBook(_ request: BookAddition, _ context: RequestContext) async throws
    -> Changed<AddedBook>
  {
    let addition = try ValidAddition(request)
    if addition.given.title.isEmpty, try await !isRemoved(addition.given.uid, context) {
      return try await addBook(addition, lookingUp: addition.lookupKey(), context)
    }
    context.giveUpTurn(in: lanes.settings)
    return try await editLibraryInGroupCommit(context, addition.save(with:))
  }

  private func isRemoved(_ uid: UID?, _ context: RequestContext) async throws -> Bool {
    guard let uid else { return false }
    return try await context.inTurn(lanes.books, keepingTurn: true) {
      try self.readLibrary(context) { try $0.removedBook(uid: uid) != nil }
    }
  }

  /// The lookup starts at once, and the book is saved in the request's turn. A book that is there by then
  /// is merged without waiting for the lookup, whatever becomes of that.
  private func addBook(
    _ addition: ValidAddition, lookingUp key: LookupKey, _ context: RequestContext
  ) async throws -> Changed<AddedBook> {
    let (options, wasSaved) = try await context.inTurn(lanes.settings) {
      try self.read(context) {
        (
          try Settings(readingFrom: $0).lookupOptions(source: addition.request.source),
          try key.savedID(in: Library($0)) != nil
        )
      }
    }
    let lookUp = { @Sendable in
      try await context.throttled { () -> @Sendable (LibraryEditor) throws -> AddedBook in
        let found = try await self.find(key, options).record
        return { try addition.save(found, for: key, with: $0) }
      }
    }
    // Skip the early lookup if the book is saved. A request ahead of this one may still remove it,
    // so check again in our turn.
    async let early = wasSaved ? nil : lookUp()
    let known = try await context.inTurn(lanes.books, keepingTurn: true) {
      try self.readLibrary(context) { try key.savedID(in: $0).map($0.book(id:)) }.map { saved in
        addition.isBare
          ? Changed(AddedBook(known: saved))
          : try self.editLibrary(context) { try addition.merge(into: saved.id, with: $0) }
      }
    }
    if let known { return known }
    let save = if let early = try await early { early } else { try await lookUp() }
    return try await context.inTurn(lanes.books) { try self.editLibrary(context, save) }
  }
}
