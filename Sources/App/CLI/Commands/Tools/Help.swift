import API
import Basics
import Library
import Networking
import RPC
import Service

extension Command {
  static var help: Command {
    Command(
      "help", "[COMMAND]", "Describe a command, or with all the whole program.",
      examples: ["almanac help city add", "almanac help all"],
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
  private static let everything = "all"

  private let methods: MethodTable

  /// With no variables, so that a wrong one cannot keep the help from showing.
  init() throws {
    methods = try Instance(options: GlobalOptions(parsing: []), variables: ["HOME": "/"]).methods
  }

  func show(topic words: [String], on screen: Screen) throws {
    let width = min(screen.width, 100)
    guard words.contains(where: { $0 != Option.json.flag }) else {
      return screen.write(Self.overview(width: width))
    }
    guard words != [Self.everything] else { return screen.write(program.help(width: width)) }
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

  /// The commands, in two columns where those fit, so that they fill about one screen.
  private static func overview(width: Int) -> [Text] {
    let columns = width >= 76 ? 2 : 1
    let groups = Command.groups.flatMap { heading, commands -> [Text] in
      let entries = commands.filter { !$0.name.contains(" ") }.map {
        "  " + Text($0.name, .cyan).padded(to: 12) + Text(gists[$0.name] ?? $0.summary)
      }
      let rows = (entries.count + columns - 1) / columns
      let lines = (0..<rows).map { row in
        row + rows < entries.count
          ? entries[row].padded(to: 38) + entries[row + rows] : entries[row]
      }
      return [Text(heading, .bold)] + lines.map { $0.truncated(to: width) }
    }
    let flags = ([.json] + Option.global + Option.forServer).map(\.flag).joined(separator: " ")
    let more =
      "With no command it is a JSON-RPC server. almanac help \(everything) describes that, and \(flags)"
    return Text("almanac COMMAND [ARGUMENTS] [OPTIONS]").wrapped(
      to: width, after: Text("Usage: ", .bold)) + groups + [""]
      + Text(more).wrapped(to: width)
  }

  private static let gists = [
    "add": "by ISBN, DOI or title", "lookup": "online, saving nothing", "list": "with filters (ls)",
    "search": "books, notes and files", "show": "a book and its notes", "edit": "one book or many",
    "read": "start, log or finish", "note": "write or list notes", "open": "in the system's viewer",
    "send": "to an e-reader", "cite": "print references", "file": "list, add or remove",
    "split": "off an edition or file",
    "remove": "to the trash (rm)", "undo": "any change", "import": "a file or a folder",
    "export": "in eight formats",
    "tag": "list or rename", "author": "list or rename", "series": "list or rename",
    "saved": "your saved searches",
    "complete": "fill in missing details", "duplicates": "find or merge",
    "trash": "list, restore or empty",
    "stats": "of your reading", "backup": "copy the library", "restore": "a backup",
    "sync": "between your machines",
    "weather": "now and ahead", "city": "list, add or remove", "config": "show or change settings",
    "call": "any JSON-RPC method", "doctor": "find out what is wrong",
    "test": "run golden transcripts",
    "completions": "for your shell", "man": "print the man page", "help": "describe a command",
  ]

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
      sections: commands + [
        ("The server", server),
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
