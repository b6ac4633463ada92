import Basics
import JSON
import RPC

/// Answers a shell that asks what may come next. Whatever goes wrong, it only offers less.
struct Completer {
  private typealias Choice = (word: String, meaning: String)

  private let instance: Instance
  /// The words before the one being typed, without the global options.
  private let earlier: [String]
  private let previous: String?
  private let current: String

  /// `request` is the shell's name, `--`, and the words up to the cursor.
  static func answer(_ request: [String], variables: [String: String], on screen: Screen) {
    guard let shell = request.first.flatMap(Shell.init) else { return }
    let (words, kept) = shell.words(from: Array(request.dropFirst(2)))
    guard let completer = try? Completer(words, variables: variables) else { return }
    guard let choices = completer.choices else { return screen.write(rows: [[Shell.filesAnswer]]) }
    screen.write(
      rows: choices.filter { $0.word.hasPrefix(completer.current) }.map {
        [String($0.word.dropFirst(kept.count)), $0.meaning]
      })
    completer.instance.close()
  }

  private init(_ words: [String], variables: [String: String]) throws {
    let before = Array(words.dropLast())
    current = words.last ?? ""
    previous = before.last
    // The last of them may be a flag that waits for its value.
    var options =
      try (try? GlobalOptions(parsing: before)) ?? GlobalOptions(parsing: before.dropLast())
    options.recordPath = nil
    options.replayPath = nil
    earlier = options.arguments.operands
    instance = try Instance(options: options, variables: variables)
  }

  /// Nil for the shell's own files.
  private var choices: [Choice]? {
    let named = Command.named(in: earlier)
    let own = named.map {
      $0.command.options
        + ((try? $0.command.parameterOptions(in: instance.methods)) ?? []).map(\.option) + [.json]
    }
    let options = (own ?? Option.forServer) + Option.global
    let valued = options.filter { $0.placeholder != nil }
    if let option = valued.first(where: { $0.flag == previous }) {
      return choices(for: option.completion)
    }
    if let option = valued.first(where: { current.hasPrefix($0.flag + "=") }) {
      return choices(for: option.completion, after: option.flag + "=")
    }
    if current.hasPrefix("-") {
      return options.flatMap { option in option.spellings.map { ($0, option.help.firstSentence) } }
    }
    guard let (command, rest) = named else { return earlier.isEmpty ? choices(for: .commands) : [] }
    if command.completion == .methods,
      let method = rest.lazy.compactMap({ try? instance.methods.method(named: $0) }).first
    {
      return parameters(of: method)
    }
    if command.completion == .settings, let name = rest.first {
      return choices(
        for: .choices(
          settings.first { $0.name.kebabCased == name.kebabCased }.map { ValueType(of: $0).offered }
            ?? []))
    }
    let inner = rest.isEmpty ? command.subcommands : []
    return inner.isEmpty
      ? choices(for: command.completion) : inner.map { ($0.lastWord, $0.summary) }
  }

  private func parameters(of method: Method) -> [Choice]? {
    guard let parameter = method.typedParameters.first(where: { current.hasPrefix($0.name + "=") })
    else {
      return method.typedParameters.map { ($0.name + "=", $0.summary.firstSentence) }
    }
    return choices(for: .choices(ValueType(of: parameter).offered), after: parameter.name + "=")
  }

  private var settings: [Parameters.Declaration] {
    (try? instance.methods.method(named: "updateSettings").typedParameters) ?? []
  }

  private func choices(for completion: ShellCompletion, after prefix: String = "") -> [Choice]? {
    let typed = String(current.dropFirst(prefix.count))
    /// Shells compare letter by letter, so a name goes on from the word that was begun, as it was typed.
    func continued(_ name: String) -> Choice? {
      let starts = name.indices.filter {
        $0 == name.startIndex || name[name.index(before: $0)] == " "
      }
      return starts.first { String(name[$0...].prefix(typed.count)).folded == typed.folded }
        .map { (typed + name[$0...].dropFirst(typed.count), $0 == name.startIndex ? "" : name) }
    }
    let choices: [Choice]
    switch completion {
    case .authors, .series:
      let (method, key) =
        completion == .authors ? ("listAuthors", "authors") : ("listSeries", "series")
      choices = saved(method, ["query": .string(typed), "limit": 200])[key].items.compactMap {
        continued($0["name"].plain)
      }
    case .searches:
      choices = (saved("getSettings")["settings"]["savedSearches"].members ?? []).map {
        ($0.key, "")
      }
    case .settings: choices = settings.map { ($0.name.kebabCased, $0.summary.firstSentence) }
    case .files: return nil
    case .choices(let words): choices = words.map { ($0, "") }
    case .commands:
      choices = Command.all.filter { !$0.name.contains(" ") }.map { ($0.name, $0.summary) }
    case .methods: choices = instance.methods.all.map { ($0.name, $0.summary) }
    case .tags:
      choices = saved("listSections")["sections"].items.filter { $0["kind"] == "tag" }.map {
        ($0["name"].plain, "")
      }
    case .cities:
      choices = saved("listCities")["cities"].items.map {
        ($0["label"].string ?? $0["name"].plain, $0.placeName)
      }
    case .books:
      // A key starts with its author's name, which a search finds.
      let name = String(current.prefix(while: \.isLetter))
      let params: JSON = [
        "query": .string(name), "select": ["citationKey", "title"], "sort": "updated",
        "descending": true, "limit": 200,
      ]
      choices = saved("listBooks", params)["books"].items.map { book in
        let key = book["citationKey"].plain
        return (key.hasPrefix(typed) ? nil : continued(book["title"].plain)) ?? (
          key, book["title"].plain
        )
      }
    case .nothing, .names: choices = []
    }
    return choices.map { (prefix + $0, $1) }
  }

  /// Pressing Tab must not create a library.
  private func saved(_ method: String, _ params: JSON = [:]) -> JSON {
    guard Files.exists(instance.service.store.path), (try? instance.open()) != nil else {
      return .null
    }
    return (try? PendingCall(method, params, in: instance.methods).wait()) ?? .null
  }
}

extension String {
  fileprivate var firstSentence: String { split(separator: ". ").first.map(String.init) ?? self }
}

extension ValueType {
  fileprivate var offered: [String] {
    names == ["boolean"] ? ["true", "false"] : (items ?? self).choices
  }
}
