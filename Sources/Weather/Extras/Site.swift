import Basics

/// A place, with what its forecast adds to what is known of it.
struct Site: Sendable {
  let place: Place
  let zone: Zone
  private let zoneName: String?
  private let reportedCountry: String?

  init(_ place: Place, _ outlook: Outlook? = nil) {
    self.place = place
    zone = outlook?.zone ?? .utc
    zoneName = place.timeZone ?? outlook?.zoneName
    reportedCountry = outlook?.countryCode
  }

  /// Never a guess from the coordinates, as the wrong country's service would report no warnings.
  var countryCode: String? {
    place.countryCode ?? place.country.flatMap { Country.codes(called: $0.placeKey, in: []).first }
      ?? reportedCountry ?? ZoneTable.entries.first { $0.name == zoneName }?.countryCode
  }

  var isInEurope: Bool {
    guard let countryCode else { return false }
    return ["CY", "FO", "IS", "SJ", "XK"].contains(countryCode)
      || ZoneTable.entries.contains {
        $0.countryCode == countryCode && $0.name.hasPrefix("Europe/")
      }
  }
}
