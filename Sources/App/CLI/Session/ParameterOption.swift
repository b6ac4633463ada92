import JSON
import RPC

/// An option that stands for a parameter, as `--min-rating` does for `minRating`.
struct ParameterOption {
  let parameter: String
  private(set) var option: Option
  let isFilter: Bool
  private let type: ValueType

  init(_ declared: Parameters.Declaration, help: String?, isFilter: Bool) {
    parameter = declared.name
    type = ValueType(of: declared)
    self.isFilter = isFilter
    let item = type.items ?? type
    let isList = type.items != nil
    let choices = item.choices
    var notes = [help ?? declared.summary.filter { $0 != "`" }]
    if (1...20).contains(choices.count) { notes.append("(\(choices.joined(separator: ", ")))") }
    if isList || type.isMap { notes.append("May be repeated.") }
    var option = Option(
      Self.name(for: parameter, isList: isList), Self.placeholder(for: parameter, item),
      notes.joined(separator: " "), completion: Self.completion(for: parameter, choices))
    option.isRepeatable = isList || type.isMap
    option.isNegatable = option.placeholder == nil && type.fallback == nil
    self.option = option
  }

  /// Nil unless the option is given. Keys of a map that it does not name keep their `saved` values.
  func value(in arguments: Arguments, over saved: JSON = .null) -> JSON? {
    arguments.has(option) ? type.value(of: arguments.all(option), over: saved) : nil
  }

  var isMap: Bool { type.isMap }

  func prefixed(with prefix: String) -> ParameterOption {
    var renamed = self
    renamed.option.name = prefix + option.name
    return renamed
  }

  /// Each mention of a list's option gives one item, so its name is singular. `--format` is what a
  /// command writes.
  private static func name(for parameter: String, isList: Bool) -> String {
    let name = ["allTags": "tag", "statuses": "status", "formats": "binding"][parameter]
    return name ?? String(parameter.dropLast(isList && parameter.hasSuffix("s") ? 1 : 0)).kebabCased
  }

  private static func placeholder(for parameter: String, _ type: ValueType) -> String? {
    let isDate =
      ["From", "To"].contains(where: parameter.hasSuffix)
      || ["date", "published"].contains(parameter)
    return switch type.names.first {
    case "boolean": nil
    case "integer", "number": "N"
    case "object": type.isMap ? "KEY=VALUE" : parameter == "readings" ? "DATES" : "NAME"
    default: isDate ? "DATE" : type.choices.isEmpty ? "TEXT" : "NAME"
    }
  }

  private static func completion(for parameter: String, _ choices: [String]) -> ShellCompletion {
    if parameter.lowercased().hasSuffix("tags") { return .tags }
    if ["author", "authors"].contains(parameter) { return .authors }
    if parameter == "series" { return .series }
    if parameter == "saved" { return .searches }
    if parameter.hasSuffix("Url") { return .files }
    return choices.isEmpty ? .nothing : .choices(choices)
  }
}
