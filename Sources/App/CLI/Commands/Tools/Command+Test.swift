import Basics
import Foundation
import JSON
import Synchronization

extension Command {
  static var test: Command {
    let exact = Option("exact", nil, "Also fail on added keys and reworded messages.")
    let update = Option("update", nil, "Write the replies anew, from the recording.")
    let live = Option("live", nil, "Record the services anew, and then write the replies.")
    return Command(
      "test", "FOLDER…", "Check golden transcripts: requests, their recording and their replies.",
      details:
        "Each folder, or each one below it, holds requests.jsonl, recording.jsonl and replies.jsonl. It is run in "
        + "a fresh temporary data folder, with no network. A later version may add keys and reword messages. "
        + "The status is 1 if anything else differs.",
      examples: ["almanac test --live tests/first", "almanac test tests"], completion: .files,
      options: [exact, update, live],
      opensLibrary: false
    ) { session in
      let given = session.arguments
      let global = session.instance.options.arguments
      _ = try session.requiredWords()
      if let flag = [Option.dataFolder, .cacheFolder, .record, .replay].first(where: global.has)?
        .flag
      {
        throw UsageError(
          "test gives each run its own folders and recording, so it takes no \(flag).")
      }
      guard !given.has(live) || !global.has(.offline) else {
        throw UsageError("--live and --offline cannot be used together.")
      }
      let flags =
        [Option.now, .timeout].compactMap { option in global[option].map { "\(option.flag)=\($0)" }
        }
        + [Option.allowPrivateHosts].filter(global.has).map(\.flag)
      let mode: Transcript.Mode =
        given.has(live)
        ? .record : given.has(update) ? .update : .compare(given.has(exact) ? .exact : .compatible)
      let transcripts = try session.operands.flatMap(Transcript.all(in:)).uniqued {
        Files.resolved($0.folder)
      }
      let runs = session.run(
        transcripts, mode, server: ServerProgram(flags: flags, variables: session.variables))
      let failed = runs.count { $0.status == "failed" }
      session.show(
        [
          "passed": .integer(runs.count - failed), "failed": .integer(failed),
          "transcripts": .array(runs.map(\.json)),
        ], rows: runs.flatMap(\.rows)
      ) { width in
        let verdict =
          failed == 0
          ? Text("\(runs.count.counting("transcript")), none failed.", .green)
          : Text("\(failed) of \(runs.count) failed.", .red)
        return [runs.flatMap { $0.lines(width: width) }, [verdict]].spaced
      }
      if failed > 0 { session.fail() }
    }
  }
}

extension Session {
  /// One for each core at a time. The services are asked by one only, as runs share no rate limit.
  fileprivate func run(_ transcripts: [Transcript], _ mode: Transcript.Mode, server: ServerProgram)
    -> [Run]
  {
    let progress = ProgressLine(on: errors)
    let finished = Mutex<[Int: Run]>([:])
    defer { progress?.close() }
    @Sendable func run(_ index: Int) {
      progress?.show(
        .init(message: "Running", done: finished.withLock(\.count), total: transcripts.count))
      let outcome = Result { try transcripts[index].run(mode, with: server) }.mapError {
        Failure($0)
      }
      finished.withLock { $0[index] = Run(folder: transcripts[index].folder, outcome: outcome) }
    }
    if case .record = mode {
      transcripts.indices.forEach(run)
    } else {
      DispatchQueue.concurrentPerform(iterations: transcripts.count, execute: run)
    }
    return finished.withLock { $0.sorted { $0.key < $1.key }.map(\.value) }
  }
}

private struct Run: Sendable {
  let folder: String
  let outcome: Result<Transcript.Outcome, Failure>

  private var differences: [Difference] { (try? outcome.get().differences) ?? [] }
  private var rewritten: [String] { (try? outcome.get().rewritten) ?? [] }
  private var error: String? {
    if case .failure(let failure) = outcome { failure.message } else { nil }
  }

  var status: String {
    error != nil || !differences.isEmpty ? "failed" : rewritten.isEmpty ? "ok" : "updated"
  }

  /// A difference has no `expected` for what is new, and no `actual` for what is gone.
  var json: JSON {
    let differences = differences.map { each -> JSON in
      let values = [("expected", each.expected), ("actual", each.actual)].compactMap { key, value in
        value.map { JSON.Member(key, $0) }
      }
      return
        (["id": each.id ?? .null, "method": JSON(each.method), "key": .string(each.key)] as JSON)
        .merging(.object(values))
    }
    return [
      "folder": .string(folder), "status": .string(status), "error": JSON(error),
      "rewritten": JSON(rewritten), "differences": .array(differences),
    ]
  }

  var rows: [[String]] {
    guard !differences.isEmpty else {
      return [[status, folder] + (error.map { [$0] } ?? rewritten)]
    }
    return differences.map {
      [status, folder, $0.request, $0.key, $0.values.expected, $0.values.actual]
    }
  }

  func lines(width: Int) -> [Text] {
    let heading = [
      Text(folder),
      Text(rewritten.isEmpty ? "" : "rewrote " + rewritten.listed(with: "and"), .yellow),
    ].joined(by: .dot)
    var lines = heading.wrapped(to: width, after: status == "failed" ? .failed : .done)
    var request = ""
    lines += error.map { Text($0).wrapped(to: width, after: "  ") } ?? []
    for each in differences {
      if each.request != request {
        lines += Text(each.request, .bold).wrapped(to: width, after: "  ")
      }
      request = each.request
      lines += each.key.isEmpty ? [] : Text(each.key).wrapped(to: width, after: "    ")
      lines += Text(each.values.expected, .red).wrapped(
        to: width, after: Text("      expected ", .dim))
      lines += Text(each.values.actual, .green).wrapped(
        to: width, after: Text("           got ", .dim))
    }
    return lines
  }
}

extension Difference {
  fileprivate var request: String {
    [id.map { "request \($0.text)" } ?? "notification", method].compactMap(\.self).joined(
      separator: " ")
  }

  /// Two long texts are shown from a little before the place where they part.
  fileprivate var values: (expected: String, actual: String) {
    let old = expected?.text ?? "nothing"
    let new = actual?.text ?? "nothing"
    let shared = zip(old.unicodeScalars, new.unicodeScalars).prefix { $0 == $1 }.count
    func shown(_ text: String) -> String {
      (shared > 100 ? "…" + String(text.unicodeScalars.dropFirst(shared - 30)) : text).excerpt
    }
    return (shown(old), shown(new))
  }
}
