import Basics
import BookFormats
import BookImport
import Database
import Library
import RPC

package struct ExportRequest: Sendable {
  package enum Selection: Sendable {
    /// In this order.
    case ids([Int])
    case filter(BookFilter, OrderChoice)
  }

  let format: ExportFormat
  let selection: Selection
  /// Nil to have the export returned as text.
  package var path: String?
  package var overwrite = false

  package init(_ selection: Selection, as format: ExportFormat) {
    self.selection = selection
    self.format = format
  }
}

package struct ExportResult: Sendable {
  package let count: Int
  package var path: String?
  package var text: String?
  /// The files in a folder that were left alone.
  package var kept: [String] = []
}

extension Service {
  /// Runs in a turn in `books`.
  package func exportBooks(_ request: ExportRequest, _ context: RequestContext) throws
    -> ExportResult
  {
    try request.path.map { try context.fileAccess.require($0, parameter: "path") }
    if let path = request.path, request.format == .markdown, MarkdownFolder.isMeant(by: path) {
      return try read(context) { db in
        let ids = try request.ids(in: db)
        var folder = try MarkdownFolder(path: path, store: store, access: context.fileAccess)
        let kept = try folder.export(ids, from: Library(db), activity: context.activity)
        return ExportResult(count: ids.count - kept.count, path: path, kept: kept)
      }
    }
    let destination = try request.path.map {
      try Destination(path: $0, overwrite: request.overwrite, store: store)
    }
    return try read(context) { db in
      let ids = try request.ids(in: db)
      let text = try request.format.export(
        ids, from: Library(db), to: destination, activity: context.activity)
      if request.format == .json || request.format == .csv {
        try ExportLog(store: store).noteExport(of: db, at: clock.now)
      }
      return ExportResult(count: ids.count, path: request.path, text: text)
    }
  }
}

extension ExportRequest {
  func ids(in db: Connection) throws -> [Int] {
    switch selection {
    case .ids(let ids): return ids.uniqued { $0 }
    case .filter(let filter, let choice):
      // An import then numbers the books in the same order, whatever either library's settings.
      if format == .json, choice == OrderChoice() { return try Library(db).ids(filter) }
      let order = choice.order(given: try Settings(readingFrom: db))
      return try Library(db).ids(filter, order: order, window: .everything).items
    }
  }
}
