import Foundation
import Synchronization

/// Another program, which is often given a file that nobody has vouched for. Whatever the program does,
/// the server goes on: its time, memory and output are limited.
package struct ChildProcess {
  package enum Fault: Error, Equatable {
    case notInstalled
    case timedOut(seconds: Int)
    case tooMuchOutput
    /// `complaints` is the end of what the program wrote to stderr.
    case exited(status: Int32, complaints: String)
    case crashed(signal: Int32)
  }

  private static let maxMemoryKibibytes = 2 << 20
  private static let maxComplaintBytes = 2048
  /// Held from making pipes until they are safe from being inherited by another thread's child.
  private static let starting = Mutex(())

  /// The program's name, which is looked for on the `PATH`, and its arguments.
  let command: [String]
  let maxOutput: Int
  var timeoutSeconds: Int
  /// A long job is allowed its time only while it keeps writing.
  package var maxSilentSeconds = 20
  /// An open file for its stdin.
  package var input: Int32?
  /// By default it has only the few that find programs, and so none of the API keys.
  package var variables: [String: String]?
  /// The limit is on address space, which a program that maps large files exceeds harmlessly.
  package var limitsMemory = true
  /// Whether it can ask the user for a password.
  package var keepsTerminal = false
  /// Is given stderr as it comes, which then counts as writing.
  package var onProgress: ((ArraySlice<UInt8>) -> Void)?

  package init(command: [String], maxOutput: Int, timeoutSeconds: Int = 600) {
    self.command = command
    self.maxOutput = maxOutput
    self.timeoutSeconds = timeoutSeconds
  }

  /// Hands stdout to `receive` as it comes. The child is gone when this returns or throws.
  package func run(activity: Activity, receive: (ArraySlice<UInt8>) throws -> Void) throws {
    Background.assertMayBlock()
    let (id, output, errors) = try Self.starting.withLock { _ in try start() }
    var status: Int32?
    defer {
      if status == nil { end(id) }
      close(output)
      close(errors)
    }
    var streams = [output, errors].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
    var buffer = [UInt8](repeating: 0, count: 64 << 10)
    var complaints = [UInt8]()
    var received = 0
    let started = SuspendingClock.now
    var lastOutput = started
    while status == nil {
      try activity.checkCancellation()
      for (since, limit) in [(lastOutput, maxSilentSeconds), (started, timeoutSeconds)]
      where .now - since > .seconds(limit) {
        throw Fault.timedOut(seconds: limit)
      }
      // With both pipes closed the child is about to exit, and `poll` only passes a moment.
      let hasClosedBoth = streams.allSatisfy { $0.fd < 0 }
      if hasClosedBoth { status = Self.status(ofEnded: id) }
      guard status == nil else { break }
      guard poll(&streams, 2, hasClosedBoth ? 1 : 100) > 0 else {
        // A daemon that the child has started, such as ssh's, may keep stderr open for good.
        if streams[0].fd < 0 { status = Self.status(ofEnded: id) }
        continue
      }
      for index in streams.indices where streams[index].revents != 0 {
        let count = read(streams[index].fd, &buffer, buffer.count)
        if count <= 0 {
          if count == 0 || errno != EINTR { streams[index].fd = -1 }
        } else if streams[index].fd == errors {
          complaints = (complaints + buffer[..<count]).suffix(Self.maxComplaintBytes)
          if let onProgress {
            onProgress(buffer[..<count])
            lastOutput = .now
          }
        } else {
          received += count
          guard received <= maxOutput else { throw Fault.tooMuchOutput }
          try receive(buffer[..<count])
          lastOutput = .now
        }
      }
    }
    try Self.requireSuccess(status ?? 0, complaints: complaints)
  }

  /// Asks first, so that the child can delete its lock files.
  private func end(_ id: pid_t) {
    let target = keepsTerminal ? id : -id
    kill(target, SIGTERM)
    for _ in 0..<200 {
      guard Self.status(ofEnded: id) == nil else { return }
      usleep(1000)
    }
    kill(target, SIGKILL)
    while waitpid(id, nil, 0) < 0, errno == EINTR {}
  }

  /// Nil while the child runs. If our parent left SIGCHLD ignored there is no status, which counts
  /// as success.
  private static func status(ofEnded id: pid_t) -> Int32? {
    var status: Int32 = 0
    return waitpid(id, &status, WNOHANG) == 0 ? nil : status
  }

  private static func requireSuccess(_ status: Int32, complaints: [UInt8]) throws {
    let signal = status & 0x7F
    let code = status >> 8 & 0xFF
    if signal != 0 { throw Fault.crashed(signal: signal) }
    // The shell's codes for a program that it cannot run or find.
    if code == 126 || code == 127 { throw Fault.notInstalled }
    guard code != 0 else { return }
    throw Fault.exited(status: code, complaints: String(decoding: complaints, as: UTF8.self))
  }

  private func start() throws -> (id: pid_t, output: Int32, errors: Int32) {
    var (output, errors): ([Int32], [Int32]) = ([-1, -1], [-1, -1])
    var id = pid_t(0)
    var failure = pipe(&output) == 0 && pipe(&errors) == 0 ? 0 : errno
    for descriptor in output + errors { _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC) }
    if failure == 0 { failure = spawn(&id, output: output[1], errors: errors[1]) }
    for descriptor in failure == 0 ? [output[1], errors[1]] : output + errors { close(descriptor) }
    guard failure == 0 else {
      throw Failure(
        .storage, "Cannot start \(command.first ?? ""): \(String(cString: strerror(failure))).",
        retryable: true)
    }
    return (id, output[0], errors[0])
  }

  /// Foundation's `Process` would keep a thread and a run loop for good, and can set no limits.
  private func spawn(_ id: inout pid_t, output: Int32, errors: Int32) -> Int32 {
    #if os(macOS)
      var (actions, attributes): (posix_spawn_file_actions_t?, posix_spawnattr_t?)
      let newSession = POSIX_SPAWN_SETSID
    #else
      var actions = posix_spawn_file_actions_t()
      var attributes = posix_spawnattr_t()
      // POSIX_SPAWN_SETSID, which glibc declares only under _GNU_SOURCE.
      let newSession: Int32 = 0x80
    #endif
    posix_spawn_file_actions_init(&actions)
    posix_spawnattr_init(&attributes)
    defer {
      posix_spawn_file_actions_destroy(&actions)
      posix_spawnattr_destroy(&attributes)
    }
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO)
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO)
    if let input {
      posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO)
    } else {
      posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0)
    }
    // The server ignores SIGPIPE and its threads block signals. The child must not, so that it ends
    // if the server is killed. In a session of its own it has no terminal, and its children can be
    // killed with it.
    var none = sigset_t()
    var all = sigset_t()
    sigemptyset(&none)
    sigfillset(&all)
    posix_spawnattr_setsigmask(&attributes, &none)
    posix_spawnattr_setsigdefault(&attributes, &all)
    posix_spawnattr_setflags(
      &attributes,
      Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | (keepsTerminal ? 0 : newSession)))

    // The shell only sets the limits. It passes the command on as it is, and never reads it as code.
    let limits =
      "ulimit -c 0; ulimit -t \(timeoutSeconds)"
      + (limitsMemory ? "; ulimit -v \(Self.maxMemoryKibibytes)" : "")
    let arguments = (["sh", "-c", limits + #"; exec "$@""#, "sh"] + command).map { strdup($0) }
    let given =
      variables
      ?? ProcessInfo.processInfo.environment.filter {
        ["PATH", "HOME", "LD_LIBRARY_PATH"].contains($0.key)
      }
    let variables = given.map { strdup("\($0)=\($1)") }
    defer { for text in arguments + variables { free(text) } }
    return posix_spawn(&id, "/bin/sh", &actions, &attributes, arguments + [nil], variables + [nil])
  }
}
