import AlmanacCore
import ArgumentParsing
import JSON
import Methods

/// Which of a method's parameters a command takes as options.
struct ParameterSelection: Sendable {
  private let method: String
  private let isChosen: @Sendable (String) -> Bool
  private let help: [String: String]
  private var areFilters = false

  /// `help` replaces those descriptions that speak of the protocol.
  init(_ method: String, only names: Set<String>, help: [String: String] = [:]) {
    (self.method, self.help, isChosen) = (method, help, { names.contains($0) })
  }

  /// A parameter that the method gains becomes an option too.
  init(_ method: String, allBut names: Set<String>, help: [String: String] = [:]) {
    let omitted = names.union([Parameters.progressTokenName, Parameters.snapshotName])
    (self.method, self.help, isChosen) = (method, help, { !omitted.contains($0) })
  }

  /// The filters of `listBooks`, which other methods take as `where`. `--tag` and `--status` may be
  /// repeated, so they stand for the lists.
  static var filters: ParameterSelection {
    var filters = ParameterSelection(
      "listBooks",
      allBut: [
        "query", "tag", "status", "sort", "descending", "favoritesFirst", "select", "limit",
        "offset",
      ],
      help: [
        "field": "Where to look for the words.", "ids": "This book.",
        "language": "A language tag. pt takes in pt-BR.",
        "allTags": "Has this tag, and any other that is given.",
        "anyTags": "Has one of these tags.",
        "notTags": "Has none of these tags.", "statuses": "Has one of these statuses.",
      ])
    filters.areFilters = true
    return filters
  }

  func options(in methods: MethodTable) throws -> [ParameterOption] {
    try methods.method(named: method).body.parameters.declarations.filter { isChosen($0.name) }
      .map { ParameterOption($0, help: help[$0.name], isFilter: areFilters) }
  }
}

/// An option that stands for a parameter, as `--min-rating` does for `minRating`.
struct ParameterOption {
  let parameter: String
  let option: Option
  let isFilter: Bool
  private let type: ValueType

  fileprivate init(_ declared: Parameters.Declaration, help: String?, isFilter: Bool) {
    (parameter, type, self.isFilter) = (declared.name, ValueType(of: declared), isFilter)
    let (item, isList) = (type.items ?? type, type.items != nil)
    let choices = item.choices
    var notes = [help ?? declared.summary.filter { $0 != "`" }]
    if (1...20).contains(choices.count) { notes.append("(\(choices.joined(separator: ", ")))") }
    if isList { notes.append("May be repeated.") }
    var option = Option(
      Self.name(for: parameter, isList: isList), Self.placeholder(for: parameter, item),
      notes.joined(separator: " "), completion: Self.completion(for: parameter, choices))
    option.isRepeatable = isList
    option.isNegatable = option.placeholder == nil && type.fallback == nil
    self.option = option
  }

  /// Nil unless the option is given.
  func value(in arguments: Arguments) -> JSON? {
    guard let text = arguments[option] else { return nil }
    return type.items.map { .array(arguments.all(option).flatMap($0.listedValues)) }
      ?? type.value(of: text)
  }

  /// Each mention of a list's option gives one item, so its name is singular.
  private static func name(for parameter: String, isList: Bool) -> String {
    let name = ["allTags": "tag", "statuses": "status"][parameter]
    return name ?? String(parameter.dropLast(isList && parameter.hasSuffix("s") ? 1 : 0)).kebabCased
  }

  private static func placeholder(for parameter: String, _ type: ValueType) -> String? {
    let isDate =
      ["From", "To"].contains(where: parameter.hasSuffix)
      || ["date", "published"].contains(parameter)
    return switch type.names.first {
    case "boolean": nil
    case "integer", "number": "N"
    case "object": "JSON"
    default: isDate ? "DATE" : type.choices.isEmpty ? "TEXT" : "NAME"
    }
  }

  private static func completion(for parameter: String, _ choices: [String]) -> Completion {
    if parameter.lowercased().hasSuffix("tags") { return .tags }
    if parameter.hasSuffix("Url") { return .files }
    return choices.isEmpty ? .nothing : .choices(choices)
  }
}

extension Failure {
  /// With the options that the user can type in place of the method's parameters, and its remedy
  /// as a command.
  func worded(for options: [ParameterOption]) -> Failure {
    var failure = self
    for each in options {
      let spellings = ["'\(each.parameter)'", "'\(each.parameter)[0]'", "\(each.parameter): true"]
      for spelling in spellings { failure.message.replace(spelling, with: each.option.flag) }
    }
    guard let remedy else { return failure }
    let advice =
      switch remedy {
      case .findBookID: "almanac list shows the books."
      case .findNoteID: "almanac note BOOK shows the ids."
      case .findCity: "almanac city shows those that are saved."
      case .findChange: "almanac undo --list shows the history."
      case .findRemovedBook: "almanac call listRemovedBooks shows those that can be restored."
      case .saveBook: "almanac add saves one."
      case .saveCity: "Name one, or save one with almanac city add NAME."
      case .attachFile: "Give it one with almanac edit BOOK --file-url PATH."
      }
    (failure.message, failure.remedy) = ("\(failure.message) \(advice)", nil)
    return failure
  }
}
