import Basics

/// The flags that the server and every command take.
package struct GlobalOptions: Sendable {
  package var dataFolder: String?
  package var cacheFolder: String?
  package var isOffline: Bool
  package var timeout: Duration?
  package var now: Instant?
  package var recordPath: String?
  package var replayPath: String?
  package var allowsPrivateHosts: Bool
  package var isVerbose: Bool
  /// Nil leaves it to whether there is a terminal.
  package let usesColor: Bool?
  package let allowedFolders: [String]
  /// For the flags that are not read here, and for the command with its own arguments.
  package let arguments: Arguments

  package init(parsing words: [String]) throws {
    // The last of a repeated flag counts, so that an alias can be overridden.
    let options = (Option.global + Option.forServer).map { option in
      var option = option
      option.isRepeatable = true
      return option
    }
    // As with ls and git, --color may stand alone.
    let end = words.firstIndex(of: "--") ?? words.count
    let whole = zip(words.indices, words.dropFirst() + [""]).map { index, next in
      index < end && words[index] == Option.color.flag && !Option.colorChoices.contains(next)
        ? "--color=always" : words[index]
    }
    arguments = try Arguments(whole, options: options, leavingUnknown: true)
    let color = arguments[.color] ?? "auto"
    guard Option.colorChoices.contains(color) else {
      throw UsageError("--color takes auto, always or never, not '\(color.excerpt)'.")
    }
    usesColor = color == "auto" ? nil : color == "always"
    dataFolder = arguments[.dataFolder]
    cacheFolder = arguments[.cacheFolder]
    recordPath = arguments[.record]
    replayPath = arguments[.replay]
    isOffline = arguments.has(.offline)
    allowsPrivateHosts = arguments.has(.allowPrivateHosts)
    isVerbose = arguments.has(.verbose)
    allowedFolders = arguments.all(.allowFolder).map(Files.absolute)
    if let folder = allowedFolders.first(where: { !Files.isFolder($0) }) {
      throw UsageError("--allow-dir takes a folder, and \(folder) is none.")
    }
    timeout = try arguments[.timeout].map { text in
      guard let seconds = Double(text), seconds > 0, seconds <= 1_000_000 else {
        throw UsageError("--timeout takes seconds, above 0 and up to 1000000, not '\(text)'.")
      }
      return .seconds(seconds)
    }
    now = try arguments[.now].map { text in
      guard let now = Instant(iso8601: text) else {
        throw UsageError("--now takes a time such as 2026-03-14T09:00:00Z, not '\(text)'.")
      }
      return now
    }
    for (one, other) in [(Option.record, Option.replay), (.mcp, .lsp)]
    where arguments.has(one) && arguments.has(other) {
      throw UsageError("\(one.flag) and \(other.flag) cannot be used together.")
    }
    guard allowedFolders.isEmpty || arguments.has(.mcp) else {
      throw UsageError("--allow-dir is for --mcp.")
    }
  }

  package var isRecordingOrReplaying: Bool { recordPath != nil || replayPath != nil }

  /// A replay gives the same replies only if requests run in the order that they did when recorded.
  package var isSequential: Bool { arguments.has(.sequential) || isRecordingOrReplaying }
}

extension Option {
  package static let global = [
    dataFolder, cacheFolder, offline, timeout, sequential, now, record, replay, allowPrivateHosts,
    color, verbose, version, help,
  ]
  /// Those that make no sense with a command.
  package static let forServer = [mcp, allowFolder, lsp, stdio]

  package static let dataFolder = Option(
    "data-dir", "DIR", "Keep the library here (ALMANAC_DATA_DIR).", completion: .files)
  package static let cacheFolder = Option(
    "cache-dir", "DIR", "Keep downloads here (ALMANAC_CACHE_DIR).", completion: .files)
  package static let offline = Option("offline", nil, "Use saved answers and no network.")
  package static let timeout = Option("timeout", "SECONDS", "Bound one service call (15).")
  package static let sequential = Option(
    "sequential", nil, "Finish each request before starting the next.")
  package static let now = Option("now", "TIME", "Freeze the clock at an ISO 8601 instant.")
  package static let record = Option(
    "record", "FILE", "Save every HTTP exchange to FILE.", completion: .files)
  package static let replay = Option(
    "replay", "FILE", "Answer from a recording, with no network.", completion: .files)
  package static let allowPrivateHosts = Option(
    "allow-private-hosts", nil, "Let downloads reach private addresses.")
  fileprivate static let colorChoices = ["auto", "always", "never"]
  package static let color = Option(
    "color", "WHEN", "auto, never, or always, which gives a pipe the tables too.",
    completion: .choices(colorChoices))
  package static let verbose = Option("verbose", nil, "Log to stderr.")
  package static let version = Option("version", nil, "Print the version.")
  package static let help = Option("help", nil, "Print the help.")
  package static let mcp = Option("mcp", nil, "Speak the Model Context Protocol.")
  package static let allowFolder = Option(
    "allow-dir", "DIR", "Let MCP tools use the files in DIR. Repeatable.", completion: .files)
  package static let lsp = Option("lsp", nil, "Be a language server for citations.")
  package static let stdio = Option("stdio", nil, "Accepted, since editors add it.")
}
