import Networking

package enum BookSources {
  /// In the order that `auto` asks them.
  static let providers: [any BookProvider.Type] = [
    OpenLibrary.self,
    GoogleBooks.self,
    SRUProvider<DNB>.self,
    SRUProvider<BnF>.self,
    NDL.self,
    SRUProvider<K10plus>.self,
    Crossref.self,
  ]

  package static var all: [Source] { providers.map { $0.source } }
}

extension Source {
  /// A keyless catalogue that fills Open Library's gaps. Few publish a limit, so each gets one call
  /// at a time and one a second.
  static func catalogue(
    id: String, name: String, hosts: KeyValuePairs<String, [String]>, credit: Attribution
  ) -> Source {
    Source(
      id: id, name: name, hosts: hosts,
      rateLimit: RateLimit(interval: .seconds(1), pauseWhenRefused: .seconds(2), maxConcurrency: 1),
      credit: credit, backsUp: OpenLibrary.mirrorName)
  }

  /// A catalogue is used only for ISBN lookups: it has no covers, and `auto` does not search it.
  var isCatalogue: Bool { backsUp != nil }
}
