import Basics
import BookModel
import Dispatch
import Foundation
import JSON
import Synchronization

extension Command {
  static var add: Command {
    Command(
      "add", "[ISBN…|WORDS…]", "Add books by ISBN or DOI, or find one by its title and author.",
      details:
        "Words are searched for online: a terminal lets you choose, and a pipe only gets the list. "
        + "With no ISBN and no --title it reads an ISBN from each line of stdin, as a barcode "
        + "scanner types them. One that fails does not stop the others, and is listed on stderr at the end. The options apply to each "
        + "book. One that is there already gains the tags and other personal values that it lacks.",
      examples: [
        "almanac add 978-0-14-044926-6 --tag classics", "almanac add wizard of earthsea",
        "almanac add --status toRead <scanned.txt",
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
        let words = try session.requiredWords()
        // An ISBN that is typed with its spaces.
        if (try? ISBN(words)) != nil { return session.add([words], with: params) }
        guard namesBook || session.operands.contains(where: { $0.bookNumberKey != nil }) else {
          return try session.addFound(by: words, with: params)
        }
        guard !namesBook || session.operands.count == 1 else {
          throw session.usageError("--title, --isbn and --doi describe one book, not several.")
        }
        return session.add(session.operands, with: params)
      }
      guard !namesBook else { return session.confirmAddition(try session.call("addBook", params)) }
      if isatty(STDIN_FILENO) == 1 {
        session.warn("Scan or type an ISBN on each line. Ctrl-D ends.")
      }
      // So that the stderr of an earlier run can be piped in as it is.
      session.add(InputLines().lazy.filter { !$0.hasPrefix("almanac: ") }, with: params)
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
    "contributors": "Someone else who worked on it, as 'Robin Buss (translator)'.",
    "readings": "One time that it was read: the day it was finished, or START/END.",
    "loan": "Who has borrowed it.", "identifiers": "An identifier, as doi=10.1000/1.",
    "extra": "A field of your own, as box=4.", "csl": "A detail for citing, as page=12-30.",
    "addTags": "A tag to add.", "removeTags": "A tag to take off.",
  ]
}

extension Session {
  /// Lookups start as the numbers arrive, so that they share calls, and are reported in order.
  fileprivate func add(_ numbers: some Sequence<String>, with params: JSON) {
    let room = DispatchSemaphore(value: instance.options.isSequential ? 1 : 500)
    let reports = DispatchQueue(label: "almanac.add")
    let missed = Mutex<[String]>([])
    var count = 0
    for number in numbers {
      count += 1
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
          if ![.invalidISBN, .invalidParams].contains(failure.kind) {
            missed.withLock { $0.append(number) }
          }
        }
      }
    }
    reports.sync {}
    let again = missed.withLock { $0.uniqued { $0 } }
    guard !again.isEmpty, count > 1 || operands.isEmpty else { return }
    warn(
      "\(again.count == 1 ? "This was" : "These were") not added. To try again, pipe \(again.count == 1 ? "it" : "them") into almanac add:"
    )
    errors.write(rows: again.map { [$0] })
  }

  fileprivate func addFound(by words: String, with params: JSON) throws {
    let found = try searchOnline(words, limit: 10)
    show(found.result, rows: found.rows) { found.lines(width: $0) }
    guard isInteractive, output.isTerminal else {
      throw Failure(
        .noMatch, "Nothing was saved. Add one of these by its ISBN, or choose on a terminal.")
    }
    while let answer = ask("Add which? Its number, or Enter for none:") {
      guard let number = Int(answer), (1...found.books.count).contains(number) else { continue }
      return confirmAddition(
        try call("addBook", found.books[number - 1].merging(params.removing(["source"]))))
    }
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
