import Basics

extension Zone {
  /// States that keep one time all year, in countries where their neighbours do not.
  private static let statesWithoutClockChanges: [String: Set<String>] = [
    "US": ["AZ", "HI"], "CA": ["SK", "YT"], "AU": ["QLD", "NT", "WA"],
  ]

  /// For a place whose zone is unknown. An offset says nothing of next Sunday's clock change, so
  /// this prefers the country's nearest zone that has that offset at `time`.
  init(guessedFor place: Place, utcOffset: Int?, at time: Instant?) {
    self =
      time.flatMap { time in
        Self.zonesOfCountry(of: place, at: time).first { $0.utcOffset(at: time) == utcOffset }
      }
      ?? utcOffset.flatMap(Self.init(utcOffset:)) ?? Self.nautical(at: place)
  }

  /// For a place of which not even the offset is known: its country's nearest zone, or with no
  /// country any zone whose town is near.
  init(nearestTo place: Place, at time: Instant) {
    self =
      Self.zonesOfCountry(of: place, at: time).first
      ?? Self.zones(ZoneTable.entries.filter { place.kilometres(to: $0) < 1000 }, from: place).first
      ?? Self.nautical(at: place)
  }

  private static func nautical(at place: Place) -> Zone {
    Zone(ianaName: nauticalName(longitude: place.longitude)) ?? .utc
  }

  /// The zone that ships keep. These names have their sign the wrong way round.
  static func nauticalName(longitude: Double) -> String {
    let hours = Int(exactly: (longitude / 15).rounded()) ?? 0
    return "Etc/GMT\(hours > 0 ? "-" : "+")\(hours.magnitude)"
  }

  /// The zones that may be the place's, the nearest first.
  private static func zonesOfCountry(of place: Place, at time: Instant) -> [Zone] {
    // Kosovo has no entry of its own.
    guard let country = place.countryCode == "XK" ? "RS" : place.countryCode else { return [] }
    let changesClocks = statesWithoutClockChanges[country].map {
      !$0.contains(State(of: place)?.code ?? "")
    }
    return zones(ZoneTable.entries.filter { $0.countryCode == country }, from: place)
      .filter { zone in changesClocks.map { $0 == zone.changesClocks(inYearFrom: time) } ?? true }
  }

  private static func zones(_ entries: [ZoneTable.Entry], from place: Place) -> [Zone] {
    entries.sorted { place.kilometres(to: $0) < place.kilometres(to: $1) }
      .compactMap { Zone(ianaName: $0.name) }
  }

  private func changesClocks(inYearFrom time: Instant) -> Bool {
    Set((0..<4).map { utcOffset(at: time.adding(seconds: $0 * 91 * 86_400)) }).count > 1
  }
}

extension Place {
  fileprivate func kilometres(to entry: ZoneTable.Entry) -> Double {
    var town = Place()
    town.latitude = entry.latitude
    town.longitude = entry.longitude
    return kilometres(to: town)
  }
}
