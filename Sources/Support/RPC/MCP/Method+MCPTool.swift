import Basics
import JSON

extension Method {
  /// The method as an MCP tool. Schemas are written out in place, as some hosts follow no `$ref`.
  func tool(in revision: MCPRevision) -> JSON {
    let definitions = Definitions()
    definitions.isInput = true
    definitions.isBrief = true
    var tool: JSON = [
      "name": .string(name),
      "description": .string(summary + (details.map { " " + $0 } ?? "")),
      // MCP carries the progress token in `_meta`, and a model waits for each answer, so needs no snapshot.
      "inputSchema": body.parameters.describe(
        in: definitions, without: [Parameters.progressTokenName, Parameters.snapshotName]
      ).withoutFinePrint,
    ]
    if revision >= .v20250618 { tool = tool.adding("outputSchema", describeResult(Definitions())) }
    guard revision >= .v20250326 else { return tool }
    return tool.adding(
      "annotations",
      [
        "readOnlyHint": .bool(effect == .reads),
        "destructiveHint": .bool([.replaces, .reverts, .exchanges].contains(effect)),
        "idempotentHint": .bool(effect != .adds && effect != .reverts),
        "openWorldHint": .bool(usesNetwork || effect == .exchanges),
      ])
  }
}

extension JSON {
  /// A schema without what would fill a model's context and teach it nothing: empty lists of
  /// required members, the lengths of texts, that counts are not negative and that flags are off.
  fileprivate var withoutFinePrint: JSON {
    if let items = array { return .array(items.map(\.withoutFinePrint)) }
    guard let members else { return self }
    let obvious = [Member("required", []), Member("minimum", 0), Member("default", false)]
    let kept = members.filter {
      !obvious.contains($0) && !["minLength", "maxLength"].contains($0.key)
    }
    return .object(
      kept.map {
        Member($0.key, ($0.key == "items" ? $0.value.asOneType : $0.value).withoutFinePrint)
      })
  }

  /// The first of a union's types. Some hosts refuse a whole server for a union among a list's items:
  /// https://github.com/github/copilot-cli/issues/4623
  private var asOneType: JSON {
    if let first = self["anyOf"].array?.first { return first.asOneType }
    guard let type = self["type"].array?.first else { return self }
    let narrowed = adding("type", type)
    return self["enum"].array.map { narrowed.adding("enum", .array($0.filter { !$0.isNull })) }
      ?? narrowed
  }
}
