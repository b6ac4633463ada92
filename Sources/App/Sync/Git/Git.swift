import Basics
import Foundation
import JSON

/// Runs the `git` program on one bare repository. The user's own settings for SSH and credentials apply.
package struct Git {
  package struct Configuration: Sendable {
    /// The environment, without the API keys.
    package var variables: [String: String]
    /// Whether git may ask for a password on the terminal. A server's must not.
    package var mayPrompt = false
    package var isOffline = false
    /// How long a remote may say nothing.
    package var patience = Duration.seconds(45)

    package init(variables: [String: String]) { self.variables = variables }
  }

  /// Git has ended with an error, or has been silent for too long.
  struct Fault: Error {
    /// Nil after a time-out.
    let status: Int32?
    let message: String
  }

  /// They would point git at another repository, or make it log a password.
  private static let clearedVariables = [
    "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_NAMESPACE", "GIT_GRAFT_FILE", "GIT_SHALLOW_FILE",
    "GIT_QUARANTINE_PATH", "GIT_PREFIX", "GIT_DEFAULT_HASH", "GIT_CURL_VERBOSE", "GIT_TRACE",
    "ALMANAC_",
  ]
  private static let overrides = [
    "core.hooksPath=/dev/null", "core.fsync=committed", "core.logAllRefUpdates=false", "gc.auto=0",
    "maintenance.auto=false", "color.ui=false",
  ].flatMap { ["-c", $0] }

  let folder: String
  let configuration: Configuration
  let activity: Activity

  /// For a command that works on this machine. Returns its output.
  @discardableResult
  func run(_ arguments: [String], input: Spool? = nil) throws -> String {
    var output: [UInt8] = []
    try run(arguments, input: input) { output += $0 }
    return String(utf8: output).trimmed
  }

  func run(
    _ arguments: [String], input: Spool? = nil, receive: (ArraySlice<UInt8>) throws -> Void
  ) throws {
    var child = child(arguments)
    child.input = try input?.rewound()
    child.maxSilentSeconds = 600
    try wait(for: child, receive: receive)
  }

  /// For a command that talks to the remote. Its progress is reported under `message`.
  @discardableResult
  func transfer(_ arguments: [String], _ message: String) throws -> String {
    var child = child(arguments)
    child.keepsTerminal = configuration.mayPrompt
    child.maxSilentSeconds =
      configuration.mayPrompt ? 600 : Int(configuration.patience.seconds.rounded(.up))
    child.onProgress = { bytes in
      let words = String(utf8: bytes).pieces(between: " \r\n")
      guard let percent = words.last(where: { $0.hasSuffix("%") }).flatMap({ Int($0.dropLast()) }),
        (0...100).contains(percent)
      else { return }
      activity.report(message, done: percent, total: 100)
    }
    var output: [UInt8] = []
    try wait(for: child) { if output.count < 1 << 20 { output += $0 } }
    return String(utf8: output)
  }

  package static func requireInstalled(_ configuration: Configuration) throws {
    do {
      try Git(folder: "/dev/null", configuration: configuration, activity: Activity()).run([
        "version"
      ])
    } catch let fault as Fault {
      throw Failure(.missingDependency, "git does not run: \(fault.message)")
    }
  }

  private func child(_ arguments: [String]) -> ChildProcess {
    var variables = configuration.variables.filter { name, _ in
      !Self.clearedVariables.contains(where: name.hasPrefix)
    }
    variables["LC_ALL"] = "C"
    variables["GIT_ALLOW_PROTOCOL"] = configuration.isOffline ? "file" : "file:ssh:https:http"
    if !configuration.mayPrompt {
      variables["GIT_TERMINAL_PROMPT"] = "0"
      variables["GIT_ASKPASS"] = ""
      variables["SSH_ASKPASS_REQUIRE"] = "never"
      variables["GCM_INTERACTIVE"] = "never"
    }
    var child = ChildProcess(
      command: ["git", "--git-dir=" + folder, "--no-replace-objects"] + Self.overrides + arguments,
      maxOutput: Limits.syncedBytes, timeoutSeconds: 6 * 3600)
    child.variables = variables
    child.limitsMemory = false
    return child
  }

  private func wait(for child: ChildProcess, receive: (ArraySlice<UInt8>) throws -> Void) throws {
    do {
      try child.run(activity: activity, receive: receive)
    } catch let fault as ChildProcess.Fault {
      switch fault {
      case .notInstalled:
        throw Failure(
          .missingDependency, "Sync needs the program git. Install the package git.",
          facts: ["package": "git"])
      case .tooMuchOutput:
        throw Failure.limitExceeded(
          "The remote's files are larger than \(Limits.describe(Limits.syncedBytes)) in all.",
          limit: Limits.syncedBytes)
      case .timedOut(let seconds):
        throw Fault(status: nil, message: "There was no answer for \(seconds.counting("second")).")
      case .crashed(let signal): throw Fault(status: 128, message: "git ended on signal \(signal).")
      case .exited(let status, let complaints):
        throw Fault(status: status, message: Self.gist(of: complaints))
      }
    }
  }

  /// Without progress, hints and the advice that follows every failure to connect.
  private static func gist(of complaints: String) -> String {
    let noise = [
      "hint:", "To ", "Please make sure you have", "and the repository exists", "Total ", "Delta ",
    ]
    return complaints.pieces(between: "\r\n").filter { line in
      !line.contains("% (") && !line.hasSuffix(", done.") && !noise.contains(where: line.hasPrefix)
    }.prefix(6).joined(separator: " ").singleSpaced
  }
}
