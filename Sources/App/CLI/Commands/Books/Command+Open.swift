import Basics
import BookModel
import Foundation
import JSON

extension Command {
  static var open: Command {
    let file = Option(
      "file", "FILE", "Which of its files: a number from almanac file, a name or an ending.")
    return Command(
      "open", "BOOK", "Open a book's file in the system's viewer.", details: Session.bookNames,
      examples: ["almanac open emma", "almanac open emma --file pdf"], completion: .books,
      options: [file]
    ) { session in
      let book = try session.namedBook()
      let chosen = try session.arguments[file].map { try session.file(named: $0, of: book)["uid"] }
      let result = try session.call("getFile", ["id": book["id"], "file": chosen ?? .null])
      let path = result["path"].plain
      // The system goes by the name, and would run a script or edit a text.
      guard Book.File.mimeType(named: path) != nil else {
        throw Failure(
          .badFile, "\(path) is not named as a book is, so the system would not know its viewer.")
      }
      try openInViewer(path, variables: session.variables)
      session.confirm(
        result, "Opened \(Text(book: book))", fields: ["opened", book["id"].plain, path])
    }
  }

  /// Some openers end only with the viewer, so one that has not failed within a moment is left running.
  private static func openInViewer(_ path: String, variables: [String: String]) throws {
    #if os(macOS)
      let opener = "open"
    #else
      let opener = "xdg-open"
    #endif
    let script = """
      command -v \(opener) >/dev/null || exit 127
      \(opener) "$1" </dev/null >/dev/null 2>&1 &
      for _ in 1 2 3 4 5 6 7 8 9 10; do kill -0 $! 2>/dev/null || { wait $!; exit; }; sleep 0.1; done
      """
    var child = ChildProcess(command: ["sh", "-c", script, "sh", path], maxOutput: 0)
    child.variables = variables.filter { !$0.key.hasSuffix("_API_KEY") }
    child.limitsMemory = false
    do { try child.run(activity: Activity()) { _ in } } catch let fault as ChildProcess.Fault {
      let cause =
        fault == .notInstalled ? "\(opener) is not installed" : "\(opener) found no viewer for it"
      throw Failure(.missingDependency, "\(path) cannot be opened: \(cause).")
    }
  }
}
