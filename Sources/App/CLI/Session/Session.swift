import Basics
import JSON
import Synchronization

/// One run of a command: its arguments, the methods that it calls, and where it writes.
final class Session: Sendable {
  let command: Command
  let instance: Instance
  let arguments: Arguments
  let variables: [String: String]
  let output, errors: Screen
  let locale: UserLocale
  let options: [ParameterOption]
  private let failed = Atomic(false)

  init(
    _ command: Command, words: [String], instance: Instance, variables: [String: String],
    output: Screen, errors: Screen
  ) throws {
    self.command = command
    self.instance = instance
    self.variables = variables
    self.output = output
    self.errors = errors
    locale = UserLocale(variables)
    options = try command.parameterOptions(in: instance.methods)
    // The global ones have been taken out, and are here to be suggested for a typo.
    arguments = try Arguments(
      words, options: command.options + options.map(\.option) + [.json] + Option.global)
    if command.operands.isEmpty, let stray = operands.first {
      throw UsageError(unknown: stray, among: command.subcommands.map(\.lastWord))
    }
  }

  // MARK: Arguments

  var operands: [String] { arguments.operands }
  var wantsJSON: Bool { arguments.has(.json) }

  /// The operands as one text, so that a title needs no quotes. Nil when there are none.
  var words: String? { operands.isEmpty ? nil : operands.joined(separator: " ") }

  func requiredWords() throws -> String {
    guard let words else { throw usageError("Something is missing.") }
    return words
  }

  /// The operand as a number, or nil when there is none. `meaning` completes "… is not".
  func numericOperand(_ meaning: String) throws -> Int? {
    try words.map { text in
      guard let number = Int(text) else { throw usageError("'\(text.excerpt)' is not \(meaning).") }
      return number
    }
  }

  func usageError(_ problem: String) -> UsageError {
    UsageError("\(problem) Usage: almanac \(command.name) \(command.operands). See --help.")
  }

  /// The value of an option that takes a count or an id.
  func number(_ option: Option) throws -> Int? {
    try arguments[option].map { text in
      guard let number = Int(text), number >= 0 else {
        throw UsageError(
          "\(arguments.flag(of: option)) takes a whole number, not '\(text.excerpt)'.")
      }
      return number
    }
  }

  /// The parameters that the options give, without the filters.
  var params: JSON { values(of: options.filter { !$0.isFilter }) }
  var typedFilters: JSON { values(of: options.filter(\.isFilter)) }

  private func values(of options: [ParameterOption]) -> JSON {
    .object(
      options.compactMap { each in each.value(in: arguments).map { .init(each.parameter, $0) } })
  }

  // MARK: Methods

  @discardableResult
  func call(_ method: String, _ params: JSON = [:]) throws(Failure) -> JSON {
    let progress = ProgressLine(on: errors)
    defer { progress?.close() }
    let activity = Activity { progress?.show($0) }
    return try PendingCall(method, params, in: instance.methods, activity: activity).wait()
  }

  // MARK: Output

  /// Prints `result` with `--json`, else `lines` on a terminal, else `rows` with tabs.
  func show(
    _ result: JSON, rows: @autoclosure () throws -> [[String]],
    lines: (_ width: Int) throws -> [Text]
  )
    rethrows
  {
    if wantsJSON { return show(json: result) }
    if output.isTerminal { return output.write(try lines(output.width)) }
    output.write(rows: try rows())
  }

  func show(json: JSON, isIndented: Bool = false) {
    output.write(document: json.printable(isIndented: isIndented || output.isTerminal) + "\n")
  }

  /// Says what a write has done. `fields` are its line in a pipe.
  func confirm(_ result: JSON, _ message: Text, fields: [String]) {
    let mark: Text = result.member("change") == .null ? .skipped : .done
    show(result, rows: [fields]) { message.wrapped(to: $0, after: mark) }
  }

  /// Something that a person should know, and that is no part of the result.
  func warn(_ message: String) { errors.complain(message) }

  /// Reports a failure that does not end the command, which will exit with status 1.
  func fail(_ failure: Failure? = nil) {
    failed.store(true, ordering: .relaxed)
    if let failure { warn(failure.worded(for: options, typedAs: arguments).message) }
  }

  var hasFailed: Bool { failed.load(ordering: .relaxed) }
}
