import RPC

/// A command, declared once. Its parsing, help, completions and man page all come from this.
struct Command: Sendable {
  /// One word, or two as in `city add`.
  let name: String
  /// As help shows them, such as `BOOK [TEXT]`. Empty for a command that takes none.
  let operands: String
  let summary: String
  let details: String?
  let examples: [String]
  /// What a shell offers for an operand.
  let completion: ShellCompletion
  let options: [Option]
  /// More options, which stand for parameters of the methods.
  let parameters: [ParameterSelection]
  /// False for a command that opens it itself, or never.
  let opensLibrary: Bool
  let run: @Sendable (Session) throws -> Void

  init(
    _ name: String, _ operands: String, _ summary: String, details: String? = nil,
    examples: [String], completion: ShellCompletion = .nothing, options: [Option] = [],
    parameters: [ParameterSelection] = [], opensLibrary: Bool = true,
    run: @escaping @Sendable (Session) throws -> Void
  ) {
    self.name = name
    self.operands = operands
    self.summary = summary
    self.details = details
    self.examples = examples
    self.completion = completion
    self.options = options
    self.parameters = parameters
    self.opensLibrary = opensLibrary
    self.run = run
  }

  func parameterOptions(in methods: MethodTable) throws -> [ParameterOption] {
    let all = try parameters.flatMap { try $0.options(in: methods) }
    let taken = Set(all.filter { !$0.isFilter }.map(\.option.name))
    return all.map {
      $0.isFilter && taken.contains($0.option.name) ? $0.prefixed(with: "where-") : $0
    }
  }

  /// In the order of the help.
  static var groups: [(heading: String, commands: [Command])] {
    [
      (
        "Books",
        [.add, .lookup, .list, .search, .show, .edit, .read, .note, .open, .send, .cite] + files + [
          .split, .remove, .undo,
        ]
      ),
      (
        "The library",
        [.importBooks, .exportBooks] + names + savedSearches + [.complete] + duplicates + trash + [
          .stats, .backup, .restore,
        ] + syncing
      ),
      ("Weather", [.weather] + cities),
      ("Tools", [.config, .call, .doctor, .test, .completions, .man, .help]),
    ]
  }

  static var all: [Command] { groups.flatMap(\.commands) }

  private static let aliases = ["ls": "list", "rm": "remove"]

  /// Such as `city add`, for `city`.
  var subcommands: [Command] { Self.all.filter { $0.name.hasPrefix(name + " ") } }

  /// The `add` of `city add`.
  var lastWord: String { name.split(separator: " ").suffix(1).joined() }

  /// The command that the first one or two of `words` name, and the words that are left.
  static func named(in words: [String]) -> (command: Command, rest: [String])? {
    // The one option that may stand before the command, beside the global ones.
    let leading = words.prefix { $0 == Option.json.flag }
    let all = all
    let named = words.dropFirst(leading.count)
    for count in [2, 1] where named.count >= count {
      let name = named.prefix(count).map { aliases[$0] ?? $0 }.joined(separator: " ")
      guard let command = all.first(where: { $0.name == name }) else { continue }
      return (command, Array(leading + named.dropFirst(count)))
    }
    return nil
  }
}

extension Option {
  static let json = Option("json", nil, "Print the method's own result, as JSON.")
}

extension ShellCompletion {
  static let books = names(of: "books")
  static let tags = names(of: "tags")
  static let authors = names(of: "authors")
  static let series = names(of: "series")
  static let searches = names(of: "searches")
  static let settings = names(of: "settings")
  static let cities = names(of: "cities")
  static let methods = names(of: "methods")
  static let commands = names(of: "commands")
}
