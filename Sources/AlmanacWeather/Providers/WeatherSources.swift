import AlmanacCore
import AlmanacStore
import HTTP
import JSON

/// The two providers, and what it takes to ask them and keep their answers.
package struct WeatherSources: Sendable {
  let answers: AnswerCache
  let clock: WallClock
  private let web: Web
  private let variable: @Sendable (String) -> String?

  /// `variable` reads the environment, for the API keys.
  package init(
    web: Web, answers: AnswerCache, clock: WallClock,
    variable: @escaping @Sendable (String) -> String?
  ) {
    (self.web, self.answers, self.clock, self.variable) = (web, answers, clock, variable)
  }

  /// In the order to try them; never empty.
  func providers(for source: WeatherSource) throws -> [any WeatherProvider] {
    let openMeteo = OpenMeteo(key: variable(OpenMeteo.keyVariable))
    let openWeatherMap = variable(OpenWeatherMap.keyVariable).map(OpenWeatherMap.init)
    switch (source, openWeatherMap) {
    case (.openMeteo, _), (.auto, nil): return [openMeteo]
    case (.auto, let openWeatherMap?): return [openWeatherMap, openMeteo]
    case (.openWeatherMap, let openWeatherMap?): return [openWeatherMap]
    case (.openWeatherMap, nil): throw OpenWeatherMap.missingKey
    }
  }

  /// Both services count refused calls too, so a quota that is used up is not tried again at once.
  func call<Value>(
    _ service: Service, _ request: HTTPRequest, read: (HTTPReply) throws -> Value
  ) async throws -> Value {
    try await web.call(service, request) { reply -> Result<Value, Failure> in
      do {
        return .success(try read(reply))
      } catch let failure as Failure
        where failure.kind == .rateLimited && reply.retryAfter == nil && !OpenMeteo.isBusy(reply)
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
