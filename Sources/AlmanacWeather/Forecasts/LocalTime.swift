import AlmanacCore
import Foundation

extension TimeZone {
  /// Foundation also takes offsets and odd spellings, which a service may not.
  init?(ianaName name: String) {
    let isPlausible =
      name.utf8.count <= 64 && (name.contains("/") || name == "UTC" || name == "GMT")
      && name.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "/_+-".contains($0)) }
    guard isPlausible else { return nil }
    self.init(identifier: name)
  }

  /// No clock is further from UTC, and `DateFormatter` traps from 15 hours on.
  init?(utcOffset: Int) {
    guard (-14 * 3600...14 * 3600).contains(utcOffset) else { return nil }
    self.init(secondsFromGMT: utcOffset)
  }

  /// For a place whose zone is unknown. An offset says nothing of next Sunday's clock change, so
  /// this prefers a zone of the same country that has that offset at `time`.
  init(guessedFor place: Place, utcOffset: Int?, at time: Instant?) {
    let changing = Self.namesWithClockChanges(around: place).lazy.compactMap(Self.init(ianaName:))
    self =
      time.flatMap { time in changing.first { $0.utcOffset(at: time) == utcOffset } }
      ?? utcOffset.flatMap(Self.init(utcOffset:))
      ?? Self(ianaName: Self.nauticalName(longitude: place.longitude)) ?? .gmt
  }

  /// The zone that ships keep. These names have their sign the wrong way round.
  static func nauticalName(longitude: Double) -> String {
    let hours = Int(exactly: (longitude / 15).rounded()) ?? 0
    return "Etc/GMT\(hours > 0 ? "-" : "+")\(hours.magnitude)"
  }

  /// This zone, or else its offset at `time`. `TimeZone` knows ICU's zones, but `DateFormatter` traps
  /// on one that the system has no file for: an old name, a new one, or any without tzdata.
  func formattable(at time: Instant) -> TimeZone {
    Files.exists("/usr/share/zoneinfo/\(identifier)")
      ? self : TimeZone(utcOffset: utcOffset(at: time)) ?? .gmt
  }

  func utcOffset(at time: Instant) -> Int { secondsFromGMT(for: time.date) }

  func day(at time: Instant) -> CalendarDay { time.adding(seconds: utcOffset(at: time)).day }

  func iso8601(_ time: Instant) -> String { time.iso8601(utcOffset: utcOffset(at: time)) }

  private static let europe = """
    AD AL AT AX BA BE BG CH CY CZ DE DK EE ES FI FO FR GB GG GI GR HR HU IE IM IT JE LI LT LU LV MC \
    MD ME MK MT NL NO PL PT RO RS SE SI SJ SK SM UA VA XK
    """.split(separator: " ")

  private static func namesWithClockChanges(around place: Place) -> [String] {
    switch (place.countryCode, State(of: place)?.code) {
    case ("US", "AZ"), ("US", "HI"), ("CA", "SK"), ("CA", "YT"), ("AU", "QLD"), ("AU", "NT"): []
    case ("CA", "BC"): ["America/Vancouver"]
    case ("CA", "AB"): ["America/Edmonton"]
    case ("US", _), ("CA", _):
      ["St_Johns", "Halifax", "New_York", "Chicago", "Denver", "Los_Angeles", "Anchorage"]
        .map { "America/\($0)" }
    case ("AU", _): ["Australia/Sydney", "Australia/Adelaide"]
    case ("CL", _) where place.latitude > -43.6: ["America/Santiago"]
    case ("CU", _): ["America/Havana"]
    case ("EG", _): ["Africa/Cairo"]
    case ("IL", _): ["Asia/Jerusalem"]
    case ("LB", _): ["Asia/Beirut"]
    case ("MA", _): ["Africa/Casablanca"]
    case ("NZ", _): ["Pacific/Auckland"]
    case (let code?, _) where europe.contains(code[...]):
      ["Atlantic/Azores", "Europe/London", "Europe/Paris", "Europe/Athens"]
    default: []
    }
  }
}
