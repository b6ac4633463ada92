import Basics
import Networking

/// The weather providers, and how to call them.
package struct WeatherSources: Sendable {
  /// `auto` asks the preferred providers, and then the others in this order.
  private static let providerTypes: [any WeatherProvider.Type] = [
    OpenMeteo.self,
    OpenWeatherMap.self,
    MetNorway.self,
  ]

  package static var all: [Source] { providerTypes.map { $0.source } }

  /// The sources that give no forecast, only extras to go with a forecast.
  package static var extras: [Source] {
    [OpenMeteoAir.source]
      + Extras.alertProviderTypes.map { $0.source }.filter { $0.id != MetNorway.source.id }
  }

  /// Whether a key of the response cache belongs to a place or its weather.
  package static func owns(cacheKey key: String) -> Bool {
    ["forecast/", "fallback/", "places/", "found/", "alerts/", "air/", "minutes/"].contains(
      where: key.hasPrefix)
  }

  let context: SourceContext
  let providers: [any WeatherProvider]

  package init(_ context: SourceContext) {
    self.context = context
    let providers = Self.providerTypes.map { $0.init(context.environment) }
    self.providers = providers.filter(\.isPreferred) + providers.filter { !$0.isPreferred }
  }

  /// In the order to try them.
  func providers(for choice: SourceChoice) throws -> [any WeatherProvider] {
    let environment = context.environment
    let chosen = providers.filter { choice.includes($0.source, in: environment) }
    guard let keyless = chosen.first(where: { environment.lacksKey(for: $0.source) }),
      let variable = keyless.source.keyVariable
    else { return chosen }
    let other = Self.all.first { !environment.lacksKey(for: $0) }
    throw keyless.source.makeService(in: environment).keyFailure(
      variable: variable,
      "\(keyless.source.name) needs a key. Set \(variable)"
        + (other.map { ", or use the source \($0.id), which needs none." } ?? "."))
  }

  /// A source that finds no places leaves the search for places to `auto`.
  func placeProviders(for choice: SourceChoice) throws -> [any PlaceProvider] {
    let chosen = try providers(for: choice).compactMap { $0 as? any PlaceProvider }
    return chosen.isEmpty && choice != .auto ? try placeProviders(for: .auto) : chosen
  }

  /// The services count refused calls too, so a quota that is used up is not tried again at once.
  func call<Value>(
    _ service: WebService, _ request: HTTPRequest, weight: Double = 1, isBusy: (HTTPReply) -> Bool,
    read: (HTTPReply) throws -> Value
  ) async throws -> Value {
    try await context.web.call(service, request, weight: weight) {
      reply -> Result<Value, Failure> in
      do {
        return .success(try read(reply))
      } catch let failure as Failure
        where failure.kind == .rateLimited && reply.retryAfter == nil && !isBusy(reply)
      {
        return .failure(failure.with("service", .string(service.id)))
      }
    }.get()
  }
}

extension Failure {
  /// For where the types cannot show that there is always a provider.
  static let noSourceAsked = Failure(.internalError, "No source was asked. Please report it.")
}
