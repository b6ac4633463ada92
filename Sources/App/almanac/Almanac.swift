import API
import Basics
import CLI
import CSystem
import Documents
import Foundation
import LanguageServer
import RPC
import Service

@main
enum Almanac {
  static func main() {
    // Queues move between threads, and glibc gives each thread an arena that keeps its own peak: a
    // flood of forecasts took twice the memory. A single arena made imports slower.
    almanac_limit_arenas(3)
    var status: Int32
    do {
      status = try run()
    } catch let error as UsageError {
      Log.say(error.message)
      status = 2
    } catch {
      Log.say(Failure(error).message)
      status = 1
    }
    Log.flush()
    // This skips the libraries' exit handlers, which are not safe while our threads run.
    _exit(status)
  }

  private static func run() throws -> Int32 {
    // Swift's runtime finds the arguments through /proc, and reports none when that is missing.
    // Going on would ignore --offline and --data-dir.
    guard !CommandLine.arguments.isEmpty else {
      throw UsageError("The command line cannot be read. Mount /proc and try again.")
    }
    let output = claimStandardStreams()
    // These become errors from `write`. Other signals end the process at once, as usual: whatever
    // has been answered is already on disk.
    signal(SIGPIPE, SIG_IGN)
    signal(SIGXFSZ, SIG_IGN)
    if CommandLine.arguments.count == 3, CommandLine.arguments[1] == FreeXL.childFlag {
      return try FreeXL.writeCells(of: CommandLine.arguments[2], to: output)
    }
    let options = try GlobalOptions(parsing: Array(CommandLine.arguments.dropFirst()))
    if options.isVerbose { Log.enable() }
    let given = options.arguments
    let isServer = given.operands.isEmpty && !given.has(.help) && !given.has(.version)
    if isServer { Service.warmUp() }
    let variables = ProcessInfo.processInfo.environment
    guard isServer else {
      return try Program(options: options, variables: variables, output: output).run()
    }
    return try serve(Instance(options: options, variables: variables), output: output)
  }

  private static func serve(_ instance: Instance, output: Int32) throws -> Int32 {
    try instance.open()
    defer { instance.close() }
    let options = instance.options
    let methods = instance.methods
    var serverOptions = Server.Options()
    serverOptions.isSequential = options.isSequential
    serverOptions.isRepeatable = options.isRecordingOrReplaying
    serverOptions.wording = { $0.withAdvice }
    let dialect: any Dialect =
      if options.arguments.has(.mcp) {
        MCPDialect(
          methods: methods, name: About.name, version: About.version, instructions: About.summary,
          allowedFolders: options.allowedFolders)
      } else if options.arguments.has(.lsp) {
        LSPDialect(
          service: instance.service, methods: methods, name: About.name, version: About.version)
      } else {
        NativeDialect(methods: methods)
      }

    if isatty(STDIN_FILENO) == 1 {
      Log.say(
        "Type a request, such as \(About.exampleRequest), or Ctrl-D to quit. "
          + "almanac --help lists the commands.")
    }
    Log.note("Serving the data in \(instance.folders.data)")
    Server(dialect: dialect, options: serverOptions, output: output) { _exit(0) }
      .serve(input: STDIN_FILENO)
    return dialect.finish()
  }

  /// Returns a private copy of stdout and points descriptor 1 at stderr, so that no stray print
  /// can corrupt the replies.
  private static func claimStandardStreams() -> Int32 {
    // A stream that the parent closed must not be reused for a file of ours.
    for descriptor in [STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO]
    where fcntl(descriptor, F_GETFD) < 0 {
      _ = open("/dev/null", O_RDWR)
    }
    let output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)
    dup2(STDERR_FILENO, STDOUT_FILENO)
    return output
  }
}
