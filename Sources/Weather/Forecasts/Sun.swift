import Basics
import Foundation

/// Where the sun is, to within a minute or two, for when a source does not say.
struct Sun {
  /// The elevation at sunrise, allowing for refraction and the size of the disc.
  private static let horizon = (-0.833).radians

  private let declination: Double
  /// The longitude at which it is noon.
  private let longitude: Double

  /// The low-precision formulae of the almanacs.
  init(at time: Instant) {
    let days = time.daysSinceJ2000
    let anomaly = (357.529 + 0.985_600_28 * days).radians
    let ecliptic = (280.459 + 0.985_647_36 * days + 1.915 * sin(anomaly)).radians
    let tilt = 23.439.radians
    let siderealTime = (280.460_62 + 360.985_647_366 * days).radians
    declination = asin(sin(tilt) * sin(ecliptic))
    longitude = atan2(cos(tilt) * sin(ecliptic), cos(ecliptic)) - siderealTime
  }

  func isUp(over place: Place) -> Bool {
    isUp(latitude: place.latitude.radians, hourAngle: place.longitude.radians - longitude)
  }

  /// False in polar night.
  func rises(over place: Place) -> Bool { isUp(latitude: place.latitude.radians, hourAngle: 0) }

  /// Sunrise and sunset, to the minute, of the day whose middle is about `noon`.
  static func daylight(around noon: Instant, over place: Place) -> Daylight {
    Daylight(
      sunrise: crossing(side: -1, of: noon, over: place),
      sunset: crossing(side: 1, of: noon, over: place))
  }

  /// The second pass takes the sun's position at the time that the first pass found.
  private static func crossing(side: Double, of noon: Instant, over place: Place) -> Instant? {
    var time = noon
    var hourAngle = (place.longitude.radians - Sun(at: noon).longitude).remainder(
      dividingBy: 2 * .pi)
    for _ in 0..<2 {
      guard let target = Sun(at: time).halfDay(latitude: place.latitude.radians).map({ $0 * side }),
        let seconds = Int(exactly: ((target - hourAngle) / .pi * 43_200).rounded())
      else { return nil }
      time = time.adding(seconds: seconds)
      hourAngle = target
    }
    return Instant(unixSeconds: (time.unixSeconds + 30) / 60 * 60)
  }

  /// The angle that the Earth turns from noon to sunset. Nil in polar day and night.
  private func halfDay(latitude: Double) -> Double? {
    let cosine =
      (sin(Self.horizon) - sin(latitude) * sin(declination)) / (cos(latitude) * cos(declination))
    return abs(cosine) < 1 ? acos(cosine) : nil
  }

  private func isUp(latitude: Double, hourAngle: Double) -> Bool {
    sin(latitude) * sin(declination) + cos(latitude) * cos(declination) * cos(hourAngle)
      > sin(Self.horizon)
  }
}

extension Instant {
  /// From noon on 1 January 2000, where astronomical formulae start.
  var daysSinceJ2000: Double { Double(unixSeconds - 946_728_000) / 86_400 }
}
