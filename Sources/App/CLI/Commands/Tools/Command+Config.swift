import Basics
import JSON
import RPC

extension Command {
  static var config: Command {
    let unset = Option("unset", nil, "Put the setting back to its default.")
    return Command(
      "config", "[NAME [VALUE…]]", "Show the settings, or change one.",
      details:
        "A list takes several values. A table, such as reading-goals, takes KEY=VALUE, and keeps its other keys.",
      examples: [
        "almanac config", "almanac config units", "almanac config wind-unit beaufort",
        "almanac config wind-unit --unset",
      ],
      completion: .settings, options: [unset]
    ) { session in
      let before = try session.call("getSettings")
      guard let typed = session.operands.first else {
        guard !session.arguments.has(unset) else {
          throw session.usageError("Name the setting to unset.")
        }
        return session.showSettings(before)
      }
      let all = try session.instance.methods.method(named: "updateSettings").typedParameters
      guard let setting = all.first(where: { $0.name.kebabCased == typed.kebabCased }) else {
        throw UsageError(
          "There is no setting '\(typed.excerpt)'. \(Suggestion.help(for: typed, among: all.map(\.name.kebabCased)))"
        )
      }
      let (name, texts) = (setting.name, Array(session.operands.dropFirst()))
      guard !texts.isEmpty || session.arguments.has(unset) else {
        let value = before["settings"][name]
        return session.show(value, rows: [[value.plain]]) { Text(of: value).wrapped(to: $0) }
      }
      guard texts.isEmpty || !session.arguments.has(unset) else {
        throw session.usageError("--unset takes no value.")
      }
      let value =
        texts.isEmpty
        ? .null : ValueType(of: setting).value(of: texts, over: before["settings"][name])
      let result: JSON
      do { result = try session.call("updateSettings", .object([.init(name, value)])) } catch let
        error as Failure where error.kind == .invalidParams
      {
        throw UsageError(error.message.replacing("'\(name)", with: "'\(typed)"))
      }
      let saved = result["settings"][name].plain
      session.confirm(
        result, "\(name.kebabCased) is \(saved.isEmpty ? "not set" : saved, .bold)",
        fields: [name, saved])
    }
  }
}

extension Session {
  fileprivate func showSettings(_ result: JSON) {
    let settings = result["settings"].members ?? []
    show(result, rows: settings.map { [$0.key, $0.value.plain] }) { width in
      let entries = settings.map { setting in
        let isChosen = result["chosen"].items.contains(.string(setting.key))
        return (
          Text(setting.key.kebabCased, .cyan),
          Text(setting.value.plain.nonBlank ?? "-", isChosen ? .bold : .dim)
        )
      }
      return Text.definitions(entries, width: width)
    }
  }
}
