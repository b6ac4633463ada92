import JSON

/// Every error that a client can see: a stable kind, a sentence fit for an alert, and the facts.
package struct Failure: Error, Sendable {
  package enum Kind: Int, Sendable, CaseIterable {
    case parseError = -32700
    case invalidRequest = -32600
    case methodNotFound = -32601
    case invalidParams = -32602
    case internalError = -32603
    case cancelled = -32800
    case invalidISBN = 1001
    case notFound = 1002
    case noMatch = 1003
    case conflict = 1004
    case badFile = 1005
    case limitExceeded = 1006
    case network = 2001
    case service = 2002
    case rateLimited = 2003
    case apiKey = 2004
    case urlRefused = 2005
    case storage = 3001
    case missingDependency = 3002
  }

  /// What would put it right. Each front end words this in terms of its own methods or commands.
  package enum Remedy: Sendable {
    case findBookID, findNoteID, findCity, saveBook, saveCity, attachFile, findChange,
      findRemovedBook, setUpSync, setUpSyncAgain, chooseAfterRestore
  }

  package var kind: Kind
  package var message: String
  /// An object, whose members join `kind` and `retryable` in the error's `data`.
  package var facts: JSON
  /// Whether the same request may succeed later with nothing changed.
  package var retryable: Bool
  /// A service could not answer, so another source or a cached response may be used instead.
  package var isOutage: Bool
  package var remedy: Remedy?

  package init(
    _ kind: Kind, _ message: String, facts: JSON = [:], retryable: Bool? = nil,
    remedy: Remedy? = nil
  ) {
    self.remedy = remedy
    self.kind = kind
    self.message = message
    self.facts = facts
    self.isOutage = kind == .network || kind == .service || kind == .rateLimited
    self.retryable = retryable ?? isOutage
  }

  package init(_ error: any Error) {
    switch error {
    case let failure as Failure: self = failure
    case is CancellationError: self = .cancelled
    default: self.init(.internalError, "Almanac failed unexpectedly (\(error)). Please report it.")
    }
  }

  package static let cancelled = Failure(.cancelled, "The request was cancelled.", retryable: true)

  package static func invalidParameter(
    _ name: String, _ message: String, value: JSON? = nil
  ) -> Failure {
    let failure = Failure(.invalidParams, message, facts: ["param": JSON(name).excerpt])
    return value.map { failure.with("value", $0.excerpt) } ?? failure
  }

  package static func limitExceeded(_ message: String, limit: Int) -> Failure {
    Failure(.limitExceeded, message, facts: ["limit": .integer(limit)])
  }

  package func with(_ fact: String, _ value: JSON) -> Failure {
    var copy = self
    copy.facts = facts.adding(fact, value)
    return copy
  }

  /// The JSON-RPC error object.
  package var json: JSON {
    let data: [JSON.Member] = [.init("kind", "\(kind)"), .init("retryable", .bool(retryable))]
    return [
      "code": .integer(kind.rawValue), "message": .string(message.cleaned),
      "data": .object(data + (facts.members ?? [])),
    ]
  }
}

extension Failure.Kind {
  package var meaning: String {
    switch self {
    case .parseError: "The message is not JSON."
    case .invalidRequest: "The message is not a JSON-RPC 2.0 request."
    case .methodNotFound: "There is no such method."
    case .invalidParams: "A parameter is missing, unknown or of the wrong type."
    case .internalError: "A fault in Almanac itself."
    case .cancelled: "The request was cancelled and had no effect."
    case .invalidISBN: "The ISBN has a wrong length, character, prefix or check digit."
    case .notFound: "There is no such saved book, note, city or change."
    case .noMatch: "The services answered properly and know no such ISBN or place."
    case .conflict: "A unique value is taken, someone else wrote first, or an output file exists."
    case .badFile: "A file or download is missing, unreadable or not what it should be."
    case .limitExceeded: "Something is larger than its limit."
    case .network: "No connection, a DNS or TLS fault, a timeout, or Almanac is offline."
    case .service: "A service sent an error status or an unusable reply."
    case .rateLimited: "A service's quota is used up."
    case .apiKey: "An API key is missing or was refused."
    case .urlRefused: "A download has a scheme or address that is not allowed."
    case .storage: "The data is damaged, read-only or busy, or the disk is full."
    case .missingDependency: "A system library or program that the request needs is not installed."
    }
  }
}
