import JSON
import Networking

/// A country's official warnings, as pure functions that make requests and read replies.
protocol AlertProvider: Sendable {
  static var source: Source { get }
  init(_ environment: Environment)

  var service: WebService { get }
  var credit: Attribution { get }
  /// ISO 3166-1 codes.
  var countries: Set<String> { get }
  /// The service's language to use for a reader whose language is `reader`.
  func language(for reader: String) -> String
  func feed(language: String) -> Feed
  /// Without tests, cancellations and all-clears.
  func answer(in json: JSON, for place: Place, language: String) throws -> AlertAnswer
}

extension AlertProvider {
  var source: Source { Self.source }
  var credit: Attribution { source.credit }

  /// A reply with no list must not read as a reply with no warnings.
  func list(_ json: JSON) throws -> [JSON] {
    guard let list = json.array else { throw service.unusableReply("no list of warnings") }
    return list
  }

  /// A warning that cannot be read must not be left out in silence.
  func alert(id: JSON, event: String?, sender: String) throws -> Alert {
    guard let id = id.string ?? id.int.map(String.init), let event else {
      throw service.unusableReply("a warning with no id or name")
    }
    return Alert(id: id, event: event, sender: sender)
  }

  /// A feed of one call for each place. `isOutside` tells a refusal of the place from a failure.
  func feed(
    request: @escaping @Sendable (Place) -> HTTPRequest,
    isOutside: @escaping @Sendable (_ status: Int, _ detail: String) -> Bool = { _, _ in false }
  ) -> Feed {
    Feed(
      service: service, requests: { $0.map(request) },
      json: { [service] reply in
        if reply.status == 200 { return try service.json(in: reply.body) }
        let detail = (try? JSON(parsing: reply.body))?["detail"].string
        guard isOutside(reply.status, detail?.lowercased() ?? "") else {
          throw service.failure(for: reply, reason: detail)
        }
        return .outsideCoverage
      })
  }
}

extension JSON {
  /// What is cached for a place that a service refuses as not its own.
  static let outsideCoverage: JSON = ["almanacCovered": false]

  /// Whether a CAP status is that of a real warning. A warning with no status counts as real.
  var isActual: Bool { string.map { $0.lowercased() == "actual" } ?? true }

  /// The text of `name` in `language`, or else in `other`.
  func text(_ name: String, in language: String, or other: String) -> String? {
    self["\(name)_\(language)"].string ?? self["\(name)_\(other)"].string
  }
}
