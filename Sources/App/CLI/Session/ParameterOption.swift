import JSON
import RPC

/// An option that stands for a parameter, as `--min-rating` does for `minRating`.
struct ParameterOption {
  let parameter: String
  let option: Option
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
    case "object": "JSON"
    default: isDate ? "DATE" : type.choices.isEmpty ? "TEXT" : "NAME"
    }
  }

  private static func completion(for parameter: String, _ choices: [String]) -> ShellCompletion {
    if parameter.lowercased().hasSuffix("tags") { return .tags }
    if parameter.hasSuffix("Url") { return .files }
    return choices.isEmpty ? .nothing : .choices(choices)
  }
}
