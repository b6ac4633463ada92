import Basics
import Database

/// What there is to know of a book or weather service apart from its requests and replies.
/// Settings, schemas, mirrors, recordings and `--help` all take it from here.
package struct Source: Sendable {
  package enum Key: Sendable {
    case none
    /// The variable of a key that the source can do without.
    case optional(String)
    /// The variable of a key without which `auto` does not ask the source.
    case required(String)
  }

  /// As in the `source` parameter.
  package let id: String
  /// As people write it.
  package let name: String
  /// By the `NAME` of each `ALMANAC_NAME_URL`, the hosts that a mirror there replaces.
  package let hosts: KeyValuePairs<String, [String]>
  package let key: Key
  package let rateLimit: RateLimit
  package let credit: Attribution
  /// For a source that fills the gaps of another: the `NAME` of the other source's mirror.
  package let backsUp: String?

  package init(
    id: String, name: String, hosts: KeyValuePairs<String, [String]>, key: Key = .none,
    rateLimit: RateLimit, credit: Attribution, backsUp: String? = nil
  ) {
    self.id = id
    self.name = name
    self.hosts = hosts
    self.key = key
    self.rateLimit = rateLimit
    self.credit = credit
    self.backsUp = backsUp
  }

  package var keyVariable: String? {
    switch key {
    case .none: nil
    case .optional(let variable), .required(let variable): variable
    }
  }

  /// `part` names a host of the source that has a rate limit of its own.
  package func makeService(
    in environment: Environment, part: (name: String, rateLimit: RateLimit)? = nil
  ) -> WebService {
    let limit = part?.rateLimit ?? rateLimit
    // What a mirror does says nothing of the service itself, or of another mirror.
    let mirrors = environment.mirrors(of: self).joined(separator: " ").nonBlank
    let mirrorHash = mirrors.map { String(UInt(bitPattern: StableHash($0).value), radix: 16) }
    return WebService(
      id: id, name: name,
      ledgerName: [id, part?.name, mirrorHash].compactMap(\.self).joined(separator: "-"),
      interval: (environment.hasContact ? limit.intervalWithContact : nil) ?? limit.interval,
      quotas: limit.quotas, pauseWhenRefused: limit.pauseWhenRefused,
      maxConcurrency: limit.maxConcurrency)
  }
}

package struct RateLimit: Sendable {
  let interval: Duration
  /// For a service that allows more to a client that says how to reach its user.
  let intervalWithContact: Duration?
  let quotas: [Quota]
  /// For a service whose 429 does not say how long to wait.
  let pauseWhenRefused: Duration?
  let maxConcurrency: Int

  package init(
    interval: Duration = .zero, intervalWithContact: Duration? = nil, quotas: [Quota] = [],
    pauseWhenRefused: Duration? = nil, maxConcurrency: Int = 4
  ) {
    self.interval = interval
    self.intervalWithContact = intervalWithContact
    self.quotas = quotas
    self.pauseWhenRefused = pauseWhenRefused
    self.maxConcurrency = maxConcurrency
  }
}

/// The credit that a source's terms require wherever its data is shown.
package struct Attribution: Sendable {
  package var text: String
  package var url: String

  package init(text: String, url: String) {
    self.text = text
    self.url = url
  }
}

extension Schema where Value == Attribution {
  package static let attribution = object([
    Field("text", .string, "The credit to show.") { $0.text },
    Field("url", .string, "Where the credit should link to.") { $0.url },
  ]).named("Attribution", "The credit that the source requires beside its data.")
}
