import Basics
import BookModel
import Foundation
import JSON

/// References that pandoc sets in a citation style.
package struct ReferenceList: Sendable {
  package enum Format: String, Sendable, CaseIterable { case text, markdown, html }

  package static let maxCount = 5_000

  private var items: [JSON] = []

  package init() {}

  package mutating func add(_ book: Book, context: some WriterContext) throws {
    let item = try CSLWriter.item(for: book, in: context)
    // The address becomes a link, which must not be able to run a script. The rest is seldom printed, and may be long.
    let unused =
      ["abstract", "keyword", "annote"] + (item["URL"].string?.isWebURL == false ? ["URL"] : [])
    items.append(.object((item.members ?? []).filter { !unused.contains($0.key) }))
  }

  package static func requirePandoc() throws { _ = try pandoc(["--version"], activity: Activity()) }

  /// It blocks.
  package func text(in style: CitationStyle, language: String?, format: Format, activity: Activity)
    throws -> String
  {
    guard !items.isEmpty else { return "" }
    let folder = NSTemporaryDirectory() + "almanac-" + UUID().uuidString
    try Files.createPrivateFolder(folder)
    defer { try? FileManager.default.removeItem(atPath: folder) }
    // With this option, which APA has, pandoc runs the word "others" into the name before it.
    let rules =
      items.contains(where: \.namesOthers)
      ? Array(String(utf8: style.bytes).replacing(#"et-al-use-last="true""#, with: "").utf8)
      : style.bytes
    for (name, bytes) in [("style.csl", rules), ("items.json", JSON.array(items).bytes)] {
      guard FileManager.default.createFile(atPath: "\(folder)/\(name)", contents: Data(bytes))
      else {
        throw Failure(.storage, "Cannot write to \(folder). Is the disk full?")
      }
    }
    let writer =
      [.text: "plain", .markdown: "commonmark-raw_html", .html: "html"][format] ?? "plain"
    let tag = (language ?? style.language).flatMap { try? Schema.languageTag.decode(.string($0)) }
    return try Self.pandoc(
      [
        "--sandbox", "--quiet", "--data-dir=" + folder, "--from=csljson", "--to=" + writer,
        "--wrap=none", "--citeproc", "--csl=\(folder)/style.csl",
      ]
        + (tag.map { ["--metadata=lang:" + $0] } ?? []) + ["\(folder)/items.json"],
      activity: activity)
  }

  private static func pandoc(_ arguments: [String], activity: Activity) throws -> String {
    var child = ChildProcess(
      command: ["pandoc"] + arguments, maxOutput: Limits.reply / 4, timeoutSeconds: 120)
    child.maxSilentSeconds = 120
    var output: [UInt8] = []
    do { try child.run(activity: activity) { output += $0 } } catch let fault as ChildProcess.Fault
    {
      switch fault {
      case .notInstalled:
        throw Failure(
          .missingDependency, "This needs pandoc 2.15 or later. Install the package pandoc.",
          facts: ["package": "pandoc"])
      case .exited(_, let complaints):
        throw Failure(
          .badFile, "pandoc could not set the references: \(complaints.singleSpaced.excerpt)")
      case .timedOut, .tooMuchOutput, .crashed:
        throw Failure.limitExceeded(
          "pandoc could not set so many references. Ask for fewer.", limit: maxCount)
      }
    }
    return String(utf8: output)
  }
}

extension JSON {
  /// Of an item: whether one of its lists of names ends in "and others".
  fileprivate var namesOthers: Bool {
    members?.contains { $0.value.array?.last?["literal"].string == CitedName.others.family }
      ?? false
  }
}
