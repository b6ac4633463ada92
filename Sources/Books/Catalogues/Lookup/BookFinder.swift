import Basics
import Database
import Networking

/// Finds books online.
package final class BookFinder: Sendable {
  static let secondsRecordIsFresh = 30 * 86_400

  let context: SourceContext
  let searches: CachedFetcher<Page<BookRecord>>
  /// For the replies that each caller reads for itself: follow-ups and DOIs.
  let bodies: CachedFetcher<[UInt8]>
  let lookups: CachedFetcher<BookRecord>
  /// The batch lookups, by the id of their source.
  let batchLookups: [String: any BatchLookup]
  /// By host, the services that serve covers under a rate limit.
  package let coverServices: [String: WebService]
  private let providers: [any BookProvider]

  package init(_ context: SourceContext) {
    self.context = context
    searches = context.makeFetcher()
    bodies = context.makeFetcher()
    lookups = context.makeFetcher()
    providers = BookSources.providers.map {
      $0.init(
        service: $0.source.makeService(in: context.environment), environment: context.environment)
    }
    coverServices = [OpenLibrary.coverHost: OpenLibrary.makeCoverService(in: context.environment)]
    batchLookups = providers.reduce(into: [:]) { $0[$1.source.id] = $1.makeBatchLookup(context) }
  }

  /// The providers to ask, in order. `auto` takes the providers that suit; a source that is named
  /// is always asked.
  func providers(for options: LookupOptions, suiting suits: (any BookProvider) -> Bool) throws
    -> [any BookProvider]
  {
    let chosen = providers.filter {
      options.source.includes($0.source, in: context.environment)
        && (options.source != .auto || suits($0))
    }
    let allowed = chosen.filter { !options.disabled.contains($0.source.id) }
    guard allowed.isEmpty else { return allowed }
    let names = chosen.map(\.service.name).joined(separator: ", ")
    throw Failure.invalidParameter(
      "source",
      "No source is left to ask: the disabledSources setting rules out \(names). Change it.",
      value: .string(options.source.name))
  }

  /// The reply is read here too, so that an unusable reply is tried again.
  func fetch<Value>(
    _ request: HTTPRequest, from provider: any BookProvider, checkedBy reader: CacheRequest<Value>
  ) async throws -> Fetched {
    func call(_ request: HTTPRequest) async throws -> Fetched {
      try await context.web.call(provider.service, request) { reply in
        _ = try reader.read(provider.body(of: reply))
        return Fetched(body: reply.body)
      }
    }
    do { return try await call(request) } catch let failure as Failure {
      guard let retry = provider.retry(request, after: failure) else { throw failure }
      return try await call(retry)
    }
  }
}
