import Basics
import Foundation

/// The moon on one of a place's days.
struct Moon: Sendable {
  enum Phase: String, Sendable, CaseIterable {
    case new, waxingCrescent, firstQuarter, waxingGibbous
    case full, waningGibbous, lastQuarter, waningCrescent
  }

  let phase: Phase
  /// The percentage of its disc that is lit at noon.
  let illumination: Double
  let icon: String

  /// New, full and the quarters each name the one day on which they occur.
  init(on date: CalendarDay, in zone: Zone, latitude: Double) {
    let start = zone.start(of: date)
    let end = zone.start(of: date.start.adding(seconds: 86_400).day)
    let first = Self.quarter(at: start)
    let last = Self.quarter(at: end)
    let index = first == last ? last * 2 + 1 : last * 2
    phase = Phase.allCases[index]
    illumination = 50 * (1 - cos(Self.elongation(at: start.adding(seconds: 43_200))))
    // South of the equator the moon is lit from the other side.
    icon = ["🌑", "🌒", "🌓", "🌔", "🌕", "🌖", "🌗", "🌘"][latitude < 0 ? (8 - index) % 8 : index]
  }

  /// From 0, after new moon, to 3.
  private static func quarter(at time: Instant) -> Int {
    (Int(exactly: (elongation(at: time) / (.pi / 2)).rounded(.down)) ?? 0) & 3
  }

  /// How far the moon is east of the sun, in radians, by the largest terms of the lunar theory.
  private static func elongation(at time: Instant) -> Double {
    let days = time.daysSinceJ2000
    let mean = (297.8502 + 12.190_749_12 * days).radians
    let sun = (357.5291 + 0.985_600_28 * days).radians
    let moon = (134.9634 + 13.064_992_95 * days).radians
    let terms: [(degrees: Double, angle: Double)] = [
      (6.289, moon), (-2.1, sun), (1.274, 2 * mean - moon), (0.658, 2 * mean), (0.214, 2 * moon),
      (0.11, mean),
    ]
    return terms.reduce(mean) { $0 + $1.degrees.radians * sin($1.angle) }
  }
}
