import AlmanacCore
import Foundation

/// Where the sun is, to within a few minutes, for when a source does not say whether it is day.
struct Sun {
  /// The elevation at sunrise, allowing for refraction and the size of the disc.
  private static let horizon = (-0.833).radians

  private let declination: Double
  /// Where it is noon.
  private let longitude: Double

  /// The low-precision formulae of the almanacs, in days from noon on 1 January 2000.
  init(at time: Instant) {
    let days = Double(time.unixSeconds - 946_728_000) / 86_400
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

  private func isUp(latitude: Double, hourAngle: Double) -> Bool {
    sin(latitude) * sin(declination) + cos(latitude) * cos(declination) * cos(hourAngle)
      > sin(Self.horizon)
  }
}
