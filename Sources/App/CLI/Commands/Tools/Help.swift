import API
import Basics
import Library
import Networking
import RPC
import Service

extension Command {
  static var help: Command {
    Command(
      "help", "[COMMAND]", "Describe a command.", examples: ["almanac help city add"],
      completion: .commands, opensLibrary: false
    ) {
      try Help().show(topic: $0.operands, on: $0.output)
    }
  }

  static var man: Command {
    Command(
      "man", "", "Print the man page.", examples: ["almanac man | man -l -"], opensLibrary: false
    ) { session in
      let help = try Help()
      session.output.write(
        document: ManPage.text(
          name: About.name, version: About.version, program: help.program,
          commands: try Command.all.map(help.usage)))
    }
  }
}

/// Describes the program, its commands and its methods, and touches no data.
struct Help {
  private let methods: MethodTable

  /// With no variables, so that a wrong one cannot keep the help from showing.
  init() throws {
    methods = try Instance(options: GlobalOptions(parsing: []), variables: ["HOME": "/"]).methods
  }

  func show(topic words: [String], on screen: Screen) throws {
    let width = min(screen.width, 100)
    guard words.contains(where: { $0 != Option.json.flag }) else {
      return screen.write(program.help(width: width))
    }
    guard let (command, rest) = Command.named(in: words) else {
      throw UsageError(unknownCommand: words)
    }
    let page = try usage(of: command).help(width: width)
    guard command.completion == .methods else { return screen.write(page) }
    guard let name = rest.first(where: { !Arguments.isFlag($0) }) else {
      return screen.write(([page] + methods.all.map { Self.entry(for: $0, width: width) }).spaced)
    }
    screen.write(Self.page(of: try methods.method(named: name), width: width))
  }

  var program: Usage {
    let commands = Command.groups.map { heading, commands -> Usage.Section in
      (heading, [.definitions(commands.map { ($0.name, $0.summary) })])
    }
    let sources = Service.sources
    let variables = [
      (sources.keyVariables.joined(separator: ", "), "Keys for those services."),
      ("ALMANAC_CONTACT", "An e-mail address or URL for the User-Agent."),
      (
        "ALMANAC_<SERVICE>_URL",
        "A mirror of one of these: \(sources.flatMap(\.hosts).map(\.key).joined(separator: ", "))."
      ),
      ("NO_COLOR", "Turns colour off."),
    ]
    let server: [Usage.Block] = [
      .paragraph(
        "With no command, almanac reads JSON-RPC 2.0 requests on stdin, one a line, and answers on stdout. The method rpc.discover describes all the others."
      ), .examples(["echo '\(About.exampleRequest)' | almanac"]), .options(Option.forServer),
    ]
    let examples = ["almanac add 9780140449266", "almanac weather Madrid", "almanac list --help"]
    return Usage(
      synopses: ["almanac [OPTIONS]", "almanac COMMAND [ARGUMENTS] [OPTIONS]"],
      summary: About.summary,
      sections: [("The server", server)] + commands + [
        ("Examples", [.examples(examples)]), ("Options", [.options([.json] + Option.global)]),
        ("Environment, all optional", [.definitions(variables)]),
        (
          "Exit status",
          [.paragraph("0 for success, 1 when something failed, and 2 for a wrong command line.")]
        ),
      ])
  }

  func usage(of command: Command) throws -> Usage {
    let derived = try command.parameterOptions(in: methods)
    let own = command.options + derived.filter { !$0.isFilter }.map(\.option)
    let filters = derived.filter(\.isFilter).map(\.option)
    let related = command.subcommands
    var sections: [Usage.Section] = command.details.map { [(nil, [.paragraph($0)])] } ?? []
    sections.append(("Examples", [.examples(command.examples)]))
    if !related.isEmpty {
      sections.append(("Commands", [.definitions(related.map { ($0.name, $0.summary) })]))
    }
    if !own.isEmpty { sections.append(("Options", [.options(own)])) }
    if !filters.isEmpty {
      sections.append(
        (
          "Filters",
          [
            command.name == "list"
              ? .options(filters) : .paragraph("It takes the filters of almanac list.")
          ]
        ))
    }
    return Usage(
      synopses: ["almanac \(command.name) \(command.operands)".trimmed], summary: command.summary,
      sections: sections)
  }

  private static func entry(for method: Method, width: Int) -> [Text] {
    let names = method.typedParameters.map { $0.isRequired ? $0.name : "[\($0.name)]" }
    return ("\(method.name, .cyan): \(method.summary)" as Text).wrapped(to: width)
      + (names.isEmpty ? [] : Text(names.joined(separator: " ")).wrapped(to: width, after: "    "))
  }

  private static func page(of method: Method, width: Int) -> [Text] {
    let parameters = method.typedParameters.map { parameter -> [Text] in
      let type = ValueType(of: parameter)
      let meaning = parameter.summary + (type.fallback.map { " Default: \($0.text)." } ?? "")
      return [
        "  \(parameter.name, .cyan)=<\(type.description)>\(parameter.isRequired ? " (required)" : "")"
      ]
        + Text(meaning).wrapped(to: width, after: "      ")
    }
    return
      ([[Text(method.summary)] + (method.details.map { Text.paragraphs($0, width: width) } ?? [])]
      + parameters).spaced
  }
}
