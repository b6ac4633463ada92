import Basics
import JSON

extension Command {
  static var syncing: [Command] {
    [sync, setUpSync, syncStatus, dismissConflicts, stopSync, eraseSyncHistory]
  }

  private static var sync: Command {
    Command(
      "sync", "", "Take in the other machines' changes, and send this one's.",
      examples: ["almanac sync", "almanac sync --dry-run"], options: [.publish, .catchUp],
      parameters: [.init("sync", only: ["dryRun"])]
    ) { session in
      session.showSync(try session.call("sync", session.syncParams()))
    }
  }

  private static var setUpSync: Command {
    var folder = Option(
      "folder", "NAME=PATH", "Where this machine keeps a folder of books' files.",
      completion: .files)
    folder.isRepeatable = true
    return Command(
      "sync setup", "REMOTE", "Sync through a git repository: publish to an empty one, or join.",
      details:
        "REMOTE is a bare repository: a path, or an address for SSH or HTTPS. Books' files do not go into it. "
        + "Links to those under a named folder do, and each machine says where it keeps that folder.",
      examples: [
        "almanac sync setup /media/usb/library.git",
        "almanac sync setup nas:library.git --folder books=~/Books",
      ], completion: .files, options: [folder, .publish, .catchUp],
      parameters: [.init("setUpSync", only: ["dryRun"])]
    ) { [folder] session in
      guard session.operands.count == 1 else { throw session.usageError("Give one remote.") }
      var params = try session.syncParams().adding("remote", JSON(session.words))
      let folders = try session.arguments.all(folder).map { text in
        guard let (name, path) = text.halves(at: "=") else {
          throw UsageError("--folder takes a name and a path, as in books=~/Books.")
        }
        return JSON.Member(name, .string(path))
      }
      if !folders.isEmpty { params = params.adding("folders", .object(folders)) }
      let result = try session.call("setUpSync", params)
      session.showSync(result)
      guard !session.wantsJSON else { return }
      if let backup = result["backup"].string {
        session.warn("The library as it was before is in \(backup)")
      }
      session.warn(result["warning"].plain)
    }
  }

  private static var syncStatus: Command {
    Command(
      "sync status", "", "Show the remote, what is not yet sent, and the conflicts.",
      examples: ["almanac sync status"]
    ) { session in
      let result = try session.call("syncStatus")
      let folders =
        (result["folders"].members ?? []).map { ("folder", "\($0.key)=\($0.value.plain)") }
        + result["unplacedFolders"].items.map {
          ("folder", "\($0.plain) has no place here; --folder gives it one")
        }
      let paused = "after a restore; almanac sync --publish or --catch-up goes on"
      let facts =
        result["remote"].isNull
        ? [("remote", "none; almanac sync setup REMOTE names one")]
        : [
          ("remote", result["remote"].plain), ("synced", result["syncedAt"].string ?? "never"),
          ("unsent", result["unsent"].countsInWords ?? "nothing"),
        ]
          + (result["paused"] == true ? [("paused", paused)] : []) + folders
          + result["conflicts"].items.map { ("conflict \($0["id"].plain)", $0.conflictInWords) }
      try session.show(result, rows: facts.map { [$0, $1] }) { width in
        let synced = try session.dates().date(result["syncedAt"])
        return Text.definitions(
          facts.map { (Text($0, .dim), Text($0 == "synced" && !synced.isEmpty ? synced : $1)) },
          width: width)
      }
    }
  }

  private static var dismissConflicts: Command {
    Command(
      "sync dismiss", "[CONFLICT]", "Take one conflict, or all, off the list.",
      examples: ["almanac sync dismiss"]
    ) { session in
      let ids = try session.numericOperand("a conflict's number").map { JSON.array([.integer($0)]) }
      let result = try session.call("dismissSyncConflicts", ["ids": ids ?? .null])
      session.confirm(
        result, "Dismissed \(result["dismissed"].counting("conflict"))",
        fields: ["dismissed", result["dismissed"].plain])
    }
  }

  private static var stopSync: Command {
    Command(
      "sync stop", "", "Stop syncing on this machine. The library and the remote stay.",
      examples: ["almanac sync stop"]
    ) { session in
      let result = try session.call("stopSync")
      let wasOn = result["stopped"] == true
      session.confirm(
        result, wasOn ? "Stopped syncing" : "Sync was off", fields: [wasOn ? "stopped" : "off"])
    }
  }

  private static var eraseSyncHistory: Command {
    Command(
      "sync erase", "", "Erase the remote's history, and with it whatever was purged.",
      details: "It syncs first. The library stays whole, here and on the other machines.",
      examples: ["almanac sync erase"]
    ) { session in
      let result = try session.call("eraseSyncHistory")
      session.confirm(result, "Erased the remote's history", fields: ["erased"])
      session.warnOfSync(result)
      guard result["pruned"] == false, !session.wantsJSON else { return }
      session.warn(
        "The remote's host may keep the old commits for a while. To be sure, move to a new repository and delete this one."
      )
    }
  }
}

extension Option {
  fileprivate static let publish = Option(
    "publish", nil, "After a restore: take the other machines back too.")
  fileprivate static let catchUp = Option(
    "catch-up", nil, "After a restore: take in all that has happened since.")
}

extension Session {
  fileprivate func syncParams() throws -> JSON {
    guard !arguments.has(.publish) || !arguments.has(.catchUp) else {
      throw UsageError("Give --publish or --catch-up, not both.")
    }
    return params.adding(
      "afterRestore",
      arguments.has(.publish) ? "publish" : arguments.has(.catchUp) ? "catchUp" : .null)
  }

  fileprivate func showSync(_ result: JSON) {
    let verbs = params["dryRun"] == true ? ["Would receive", "Would send"] : ["Received", "Sent"]
    let sentences = zip(verbs, ["received", "sent"]).compactMap { verb, key in
      result[key].countsInWords.map { "\(verb) \($0)." }
    }
    let rows = ["received", "sent"].map {
      [$0] + result[$0].fields("books", "notes", "cities", "settings")
    }
    show(result, rows: rows) {
      Text(sentences.isEmpty ? "Up to date." : sentences.joined(separator: " ")).wrapped(
        to: $0, after: .done)
    }
    warnOfSync(result)
  }

  fileprivate func warnOfSync(_ result: JSON) {
    warn(
      ofConflictsIn: result,
      remedy: "almanac sync status lists conflicts until almanac sync dismiss.")
    for problem in wantsJSON ? [] : result["problems"].items {
      warn("Passed over in \(problem["path"].plain): \(problem["message"].plain)")
    }
  }
}

extension JSON {
  /// "2 books and 1 note"; nil for nothing.
  fileprivate var countsInWords: String? {
    [("books", "book"), ("notes", "note"), ("cities", "city"), ("settings", "setting")].compactMap {
      plural, noun in
      self[plural].int.flatMap { $0 > 0 ? $0.counting(noun, plural: plural) : nil }
    }.listed(with: "and").nonBlank
  }
}
