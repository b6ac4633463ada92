import Basics
import Database
import Library
import RPC
import Weather

extension Service {
  package struct Undone: Sendable {
    package let change: Int
    package let conflicts: [Conflict]
  }

  /// Runs in a turn that holds `books` and `cities`.
  package func undo(_ change: Int?, _ context: RequestContext) throws -> Changed<Undone> {
    try editLibrary(context) { try Self.undo(change, with: $0, activity: context.activity) }
  }

  static func undo(_ change: Int?, with editor: LibraryEditor, activity: Activity) throws -> Undone
  {
    var conflicts: [Conflict] = []
    let undone = try editor.journal.undo(change, activity: activity) { edit in
      conflicts +=
        try edit.kind == .city ? CityEditor(editor.journal).revert(edit) : editor.revert(edit)
    }
    return Undone(change: undone, conflicts: conflicts.reversed().uniqued { $0 })
  }
}
