import Basics
import Dispatch
import Foundation
import JSON

extension Command {
  static var add: Command {
    Command(
      "add", "[ISBN…]", "Add books by ISBN or DOI, or one by its title.",
      details: "With no ISBN and no --title it reads an ISBN from each line of stdin, as a barcode "
        + "scanner types them. One that fails does not stop the others. The options apply to each "
        + "book. One that is there already gains the tags and other personal values that it lacks.",
      examples: [
        "almanac add 978-0-14-044926-6 --tag classics", "almanac add --status to-read <scanned.txt",
        "almanac add --title Emma --author 'Jane Austen'",
      ],
      parameters: [
        .init(
          "addBook",
          allBut: [
            "id", "uid", "revision", "addedAt", "updatedAt", "importIds", "notes", "progress",
            "files", "editions", "bibEntry",
          ],
          help: fieldHelp)
      ]
    ) { session in
      let params = session.params
      let namesBook = ["title", "isbn", "doi"].contains { params.member($0) != nil }
      guard session.operands.isEmpty || session.operands == ["-"] else {
        guard !namesBook || session.operands.count == 1 else {
          throw session.usageError("--title, --isbn and --doi describe one book, not several.")
        }
        return session.add(session.operands, with: params)
      }
      guard !namesBook else { return session.confirmAddition(try session.call("addBook", params)) }
      if isatty(STDIN_FILENO) == 1 {
        session.warn("Scan or type an ISBN on each line. Ctrl-D ends.")
      }
      session.add(InputLines(), with: params)
    }
  }

  /// For the fields whose description speaks of the protocol.
  static let fieldHelp = [
    "isbn": "Its ISBN, in any spelling.", "source": "Where to look it up.",
    "coverUrl": "Its cover: a URL or a path.",
    "fileUrl": "Its PDF or EPUB: a URL or a path.", "status": "How far you have got.",
    "owned": "You have a copy.",
    "review": "Your review.",
    "authors": "An author.", "tags": "A tag.", "subjects": "A subject.",
    "contributors": #"Someone else who worked on it: {"name": …, "role": "translator"}."#,
    "readings": #"One time that it was read: {"started": DATE, "finished": DATE}."#,
    "loan": #"Who has borrowed it: {"to": NAME, "since": DATE}."#,
    "addTags": "A tag to add.", "removeTags": "A tag to take off.",
  ]
}

extension Session {
  /// Lookups start as the numbers arrive, so that they share calls, and are reported in order.
  fileprivate func add(_ numbers: some Sequence<String>, with params: JSON) {
    let room = DispatchSemaphore(value: instance.options.isSequential ? 1 : 500)
    let reports = DispatchQueue(label: "almanac.add")
    for number in numbers {
      room.wait()
      let key = number.contains("/") ? "doi" : "isbn"
      let pending = PendingCall(
        "addBook", params.adding(key, .string(number)), in: instance.methods)
      reports.async { [self] in
        defer { room.signal() }
        let progress = ProgressLine(on: errors)
        progress?.show(.init(message: "Looking up \(number)", done: 0, total: nil))
        let outcome = Result { () throws(Failure) in try pending.wait() }
        progress?.close()
        switch outcome {
        case .success(let result): confirmAddition(result)
        case .failure(var failure):
          if !failure.message.contains(number) {
            failure.message = "\(number.excerpt): \(failure.message)"
          }
          fail(failure)
        }
      }
    }
    reports.sync {}
  }

  fileprivate func confirmAddition(_ result: JSON) {
    let book = result["book"]
    let isNew = result["created"] == true
    confirm(
      result,
      "\(isNew ? "Added" : result["change"].isNull ? "Already have" : "Added your values to") \(Text(book: book))",
      fields: [isNew ? "added" : "known"] + book.fields("id", "isbn", "title"))
    warn(ofConflictsIn: result, remedy: "almanac edit changes a value.")
  }
}
