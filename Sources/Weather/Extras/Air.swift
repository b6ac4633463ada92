import Basics

/// The air at one place and time. Particles are in µg/m³, and pollen in grains/m³.
struct Air: Sendable {
  enum Plant: String, Sendable, CaseIterable { case alder, birch, grass, mugwort, olive, ragweed }

  enum Scale: String, Sendable, CaseIterable { case european, us }

  enum Band: String, Sendable, CaseIterable {
    case good, fair, moderate, poor, veryPoor, extremelyPoor
    case unhealthyForSensitiveGroups, unhealthy, veryUnhealthy, hazardous
  }

  /// On the scale that people at the place know, since the same air scores differently on each.
  struct Rated: Sendable {
    let air: Air
    let time: String
    let scale: Scale?

    var index: Double? { scale.flatMap { air.indices[$0]?.rounded() } }
    var band: Band? { index.flatMap { scale?.band(of: $0) } }

    init(_ air: Air, at site: Site) {
      self.air = air
      time = site.zone.iso8601(air.time)
      let scales: [Scale] = site.isInEurope ? [.european, .us] : [.us, .european]
      scale = scales.first { air.indices[$0] != nil }
    }
  }

  let time: Instant
  let pm25: Double?
  let pm10: Double?
  var indices: [Scale: Double] = [:]
  var pollen: [Plant: Double] = [:]

  /// Too old to stand in for a reading that could not be fetched.
  func isOutdated(at now: Instant) -> Bool { abs(now - time) > 3 * 3600 }
}

extension Air.Scale {
  func band(of index: Double) -> Air.Band {
    let (bands, worst): (KeyValuePairs<Double, Air.Band>, Air.Band) =
      switch self {
      case .european:
        ([20: .good, 40: .fair, 60: .moderate, 80: .poor, 100: .veryPoor], .extremelyPoor)
      case .us:
        (
          [
            50: .good, 100: .moderate, 150: .unhealthyForSensitiveGroups, 200: .unhealthy,
            300: .veryUnhealthy,
          ], .hazardous
        )
      }
    return bands.first { index <= $0.key }?.value ?? worst
  }
}
