import API
import Basics
import Foundation

/// Almanac as a command line: finds the command, runs it, and gives the exit status.
package struct Program {
  private let options: GlobalOptions
  private let variables: [String: String]
  private let output, errors: Screen

  package init(options: GlobalOptions, variables: [String: String], output: Int32) {
    self.options = options
    self.variables = variables
    self.output = Screen(descriptor: output, environment: variables, color: options.usesColor)
    errors = Screen(
      descriptor: STDERR_FILENO, environment: variables,
      color: options.usesColor == false ? false : nil)
  }

  package func run() throws -> Int32 {
    do {
      let status = try dispatch(options.arguments.operands)
      guard let fault = output.fault else { return status }
      throw Failure(.storage, "The output cannot be written: \(fault).")
    } catch let error as UsageError {
      errors.complain(error.message)
      return 2
    }
  }

  private func dispatch(_ words: [String]) throws -> Int32 {
    let given = options.arguments
    if given.has(.version), !given.has(.help) {
      output.write([Text("\(About.name) \(About.version)")])
      return 0
    }
    if words.first == Shell.completingCommand {
      Completer.answer(Array(words.dropFirst()), variables: variables, on: output)
      return 0
    }
    if given.has(.help) {
      try Help().show(topic: words, on: output)
      return 0
    }
    guard let (command, rest) = Command.named(in: words) else {
      throw UsageError(unknownCommand: words)
    }
    if let flag = Option.forServer.first(where: given.has)?.flag {
      throw UsageError("\(flag) is for the server, which is almanac with no command.")
    }
    let instance = try Instance(
      options: options, variables: variables,
      mayPrompt: errors.isTerminal && isatty(STDIN_FILENO) == 1)
    defer { instance.close() }
    return try run(
      Session(
        command, words: rest, instance: instance, variables: variables, output: output,
        errors: errors))
  }

  private func run(_ session: Session) throws -> Int32 {
    do {
      if session.command.opensLibrary { try session.instance.open() }
      try session.command.run(session)
    } catch let unclear as UnclearBook {
      unclear.show(in: session)
    } catch let failure as Failure {
      let parameter = failure.facts["param"].string?.trimmingPrefix("where.").trimmingPrefix("set.")
        .prefix { $0 != "[" && $0 != "." }
      let isOptionWrong = session.options.contains { $0.parameter[...] == parameter }
      session.fail(failure)
      if failure.kind == .invalidParams, isOptionWrong { return 2 }
    }
    return session.hasFailed ? 1 : 0
  }
}

extension Screen {
  func complain(_ message: String) {
    let line = Text("almanac: " + message)
    write(isTerminal ? line.wrapped(to: width) : [line])
  }
}

extension UsageError {
  init(unknownCommand words: [String]) {
    let word = words.first { $0 != Option.json.flag } ?? Option.json.flag
    let flags = (Option.global + Option.forServer).map(\.flag)
    self.init(unknown: word, among: Arguments.isFlag(word) ? flags : Command.all.map(\.name))
  }
}
