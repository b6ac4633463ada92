/// What Almanac asks the services and takes from their replies, wherever that has changed.
///
/// A recording holds only the URLs that its version asked for. So one of format 1 is replayed by
/// `format1`, which is the one place that says what 1.0.0 did. Whatever changes a URL, adds a call
/// or alters a value needs a rule here.
package struct FetchRules: Sendable {
  /// The ids of the only sources that `auto` knows; nil for all.
  var sources: Set<String>?
  /// Whether a book that lacks something is looked up in the next source too.
  package var mergesRecords = true
  /// Whether Open Library is asked for, and read for, more than its basic fields.
  package var wantsWholeRecords = true
  /// Whether a title is searched among those of all editions, and in the user's language.
  package var searchesEditions = true
  /// Whether an empty batch is checked with a known ISBN and split, or only repeated.
  package var splitsEmptyBatches = true
  /// Whether Google's covers are asked for over https, and without their drawn page curl.
  package var tidiesGoogleCovers = true
  /// Whether a local cover that is gone gives way to the ISBN's.
  package var replacesDeadCovers = true
  /// Whether Open-Meteo is asked only for the days and variables that a request needs.
  package var trimsForecasts = true
  /// Whether sun times are dated and filled in, rain counts for the day it falls on, and a missing
  /// UTC offset is taken from the country.
  package var correctsForecasts = true
  /// The only languages that weather is described in; nil for all.
  package var weatherLanguages: Set<String>?

  package static let current = FetchRules()

  static let format1 = FetchRules(
    sources: ["openLibrary", "googleBooks", "openMeteo", "openWeatherMap"], mergesRecords: false,
    wantsWholeRecords: false, searchesEditions: false, splitsEmptyBatches: false,
    tidiesGoogleCovers: false, replacesDeadCovers: false, trimsForecasts: false,
    correctsForecasts: false, weatherLanguages: ["de", "en", "es", "fr", "pt"])
}
