import Basics
import JSON
import Synchronization

/// The Model Context Protocol, with the methods as tools.
///
/// One process serves both eras: a request that names its revision in `_meta` gets the rules of
/// 2026-07-28, and any other those of the revision agreed by `initialize`.
package final class MCPDialect: Dialect {
  private static let metaPrefix = "io.modelcontextprotocol/"

  private let tools: [Method]
  private let serverInfo: JSON
  private let instructions: String
  private let allowedFolders: [String]
  private let roots = HostRoots()
  private let agreed = Mutex(MCPRevision.newestWithHandshake)

  package let cancelsNetworkWorkAtEnd = true
  package let answersCancelledRequests = false

  /// The revisions that can leave the id out require that; the older ones have only null.
  package var unknownID: JSON? { agreed.withLock { $0 >= .v20251125 ? nil : .null } }

  /// A tool may name the files in `allowedFolders` and in the host's roots, and no others.
  package init(
    methods: MethodTable, name: String, version: String, instructions: String,
    allowedFolders: [String]
  ) {
    self.allowedFolders = allowedFolders
    tools = methods.all.filter(\.isTool)
    serverInfo = ["name": .string(name), "version": .string(version)]
    self.instructions = instructions
  }

  package func accepts(id: JSON) -> Bool {
    id.string != nil || id.double.map { $0 == $0.rounded() } == true
  }

  package func action(for request: Request) throws -> Action {
    if request.method == "notifications/cancelled" {
      return .cancel(id: request.params["requestId"])
    }
    if request.method == "notifications/roots/list_changed" {
      roots.reset()
      return .respond(.result([:]))
    }
    if request.method == "initialize" { return .respond(.result(initialize(request.params))) }
    let revision: MCPRevision
    switch try self.revision(of: request) {
    case .supported(let known): revision = known
    case .refused(let error): return .respond(.error(error))
    }
    switch request.method {
    case "ping" where revision.hasHandshake:
      return .respond(.result([:]))
    case "server/discover":
      let result: JSON = [
        "supportedVersions": MCPRevision.allNames, "capabilities": ["tools": [:]],
        "instructions": .string(instructions),
      ]
      return .respond(.result(complete(result, in: .newest, isCacheable: true)))
    case "tools/list":
      guard request.params["cursor"].isNull else {
        throw Failure.invalidParameter("cursor", "The tools fit on one page; leave 'cursor' out.")
      }
      let result: JSON = ["tools": .array(tools.map { $0.tool(in: revision) })]
      return .respond(.result(complete(result, in: revision, isCacheable: true)))
    case "tools/call":
      return .call(try invocation(request.params, in: revision))
    default:
      throw Failure(.methodNotFound, "This MCP server has no method '\(request.method.excerpt)'.")
    }
  }

  private enum RevisionCheck {
    case supported(MCPRevision)
    case refused(error: JSON)
  }

  private func revision(of request: Request) throws -> RevisionCheck {
    let meta = request.params["_meta"]
    let asked = meta[Self.metaPrefix + "protocolVersion"]
    if asked.isNull, request.method != "server/discover" {
      return .supported(agreed.withLock { $0 })
    }
    guard let name = asked.string, meta[Self.metaPrefix + "clientCapabilities"].members != nil
    else {
      throw Failure.invalidParameter(
        "_meta", "'_meta' must have \(Self.metaPrefix)protocolVersion and clientCapabilities.")
    }
    if let revision = MCPRevision(rawValue: name) { return .supported(revision) }
    return .refused(error: [
      "code": .integer(-32022), "message": "This protocol version is not supported.",
      "data": ["supported": MCPRevision.allNames, "requested": asked.excerpt],
    ])
  }

  private func initialize(_ params: JSON) -> JSON {
    let asked = params["protocolVersion"].string.flatMap(MCPRevision.init(rawValue:))
    let revision = min(asked ?? .newestWithHandshake, .newestWithHandshake)
    agreed.withLock { $0 = revision }
    roots.reset(isOffered: params["capabilities"]["roots"].members != nil)
    return [
      "protocolVersion": .string(revision.rawValue), "capabilities": ["tools": [:]],
      "serverInfo": serverInfo, "instructions": .string(instructions),
    ]
  }

  private func invocation(_ params: JSON, in revision: MCPRevision) throws -> Invocation {
    let name = params["name"].string ?? ""
    guard let tool = tools.first(where: { $0.name == name }) else {
      let help = Suggestion.help(for: name, among: tools.map(\.name))
      throw Failure.invalidParameter("name", "There is no tool '\(name.excerpt)'. \(help)")
    }
    guard params["arguments"].isNull || params["arguments"].members != nil else {
      throw Failure.invalidParameter("arguments", "'arguments' must be an object.")
    }
    var invocation = Invocation(method: tool, params: params["arguments"])
    invocation.fileAccess = { self.fileAccess(for: params, in: revision, from: $0) }
    invocation.respond = { outcome in
      guard case .failure(let failure) = outcome, failure.facts == HostRoots.needed.facts else {
        return .result(self.complete(Self.toolResult(outcome, in: revision), in: revision))
      }
      return .result([
        "resultType": "input_required",
        "inputRequests": [HostRoots.requestName: ["method": "roots/list", "params": [:]]],
      ])
    }
    if let token = try? Parameters.token.decode(params["_meta"]["progressToken"]) {
      let highest = Mutex(-1)
      invocation.progress = { progress in
        // Progress must rise, so the start of a second phase is passed over.
        let previous = highest.withLock { highest in
          defer { highest = max(highest, progress.done) }
          return highest
        }
        guard progress.done > previous else { return nil }
        var params: JSON = ["progressToken": token, "progress": .integer(progress.done)]
        if let total = progress.total { params = params.adding("total", .integer(total)) }
        return ("notifications/progress", params.adding("message", .string(progress.message)))
      }
    }
    return invocation
  }

  private func fileAccess(for params: JSON, in revision: MCPRevision, from client: any Client)
    -> FileAccess
  {
    guard revision.hasHandshake else {
      let isOffered =
        params["_meta"][Self.metaPrefix + "clientCapabilities"]["roots"].members != nil
      let answer = params["inputResponses"][HostRoots.requestName]
      return FileAccess(folders: allowedFolders) {
        if isOffered, answer.isNull { throw HostRoots.needed }
        return HostRoots.folders(in: answer)
      }
    }
    // One request asks once, however many paths it has.
    let known = Mutex<[String]?>(nil)
    return FileAccess(folders: allowedFolders) { [roots] in
      let folders = known.withLock { $0 } ?? roots.folders(asking: client)
      known.withLock { $0 = folders }
      return folders
    }
  }

  /// A failure is a result too, so that the model can read it and correct its call.
  private static func toolResult(_ outcome: Result<JSON, Failure>, in revision: MCPRevision) -> JSON
  {
    func content(_ text: String) -> JSON { [["type": "text", "text": .string(text)]] }
    switch outcome {
    case .failure(let failure):
      return ["content": content("\(failure.kind): \(failure.message)"), "isError": true]
    case .success(let value):
      // Before this revision the text is all that a program gets, so it keeps every key.
      guard revision >= .v20250618 else {
        return ["content": content(value.text), "isError": false]
      }
      let compact = JSON.object(
        (value.members ?? []).map { .init($0.key, $0.value.withoutEmptyMembers) })
      return ["content": content(compact.text), "isError": false, "structuredContent": value]
    }
  }

  private func complete(_ result: JSON, in revision: MCPRevision, isCacheable: Bool = false) -> JSON
  {
    guard !revision.hasHandshake else { return result }
    let result = result.adding("resultType", "complete")
      .adding("_meta", [Self.metaPrefix + "serverInfo": serverInfo])
    return isCacheable ? result.adding("ttlMs", 3_600_000).adding("cacheScope", "public") : result
  }
}

extension JSON {
  /// Most of a book's fields are empty, and a model pays for each that it reads.
  fileprivate var withoutEmptyMembers: JSON {
    if let array { return .array(array.map(\.withoutEmptyMembers)) }
    guard let members else { return self }
    let filled = members.filter { !$0.value.isNull && $0.value != [] && $0.value != [:] }
    return .object(filled.map { Member($0.key, $0.value.withoutEmptyMembers) })
  }
}
