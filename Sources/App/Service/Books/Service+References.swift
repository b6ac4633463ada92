import Basics
import BookFormats
import BookImport
import Dispatch
import Library
import RPC

extension Service {
  /// Reads the books in the request's turn, and gives that up while pandoc runs.
  package func formatReferences(
    of selection: ExportRequest.Selection, style: String, language: String?,
    format: ReferenceList.Format, _ context: RequestContext
  ) async throws -> (text: String, count: Int) {
    let (list, count) = try await context.inTurn(lanes.books) {
      try self.read(context) { db in
        let (ids, library) = (try ExportRequest(selection, as: .cslJSON).ids(in: db), Library(db))
        guard ids.count <= ReferenceList.maxCount else {
          throw Failure.limitExceeded(
            "That is more than \(ReferenceList.maxCount) references. Choose fewer.",
            limit: ReferenceList.maxCount)
        }
        var list = ReferenceList()
        try context.activity.forEach(ids, "Reading the references") {
          try list.add(library.book(id: $0), context: library)
        }
        return (list, ids.count)
      }
    }
    let text = try await context.throttled {
      try await Self.pandocQueue.perform {
        try list.text(
          in: CitationStyle(style, access: context.fileAccess), language: language, format: format,
          activity: context.activity)
      }
    }
    return (text, count)
  }

  /// Of its own, so that a long list delays no other work on files.
  private static let pandocQueue = DispatchQueue(label: "almanac.pandoc")
}
