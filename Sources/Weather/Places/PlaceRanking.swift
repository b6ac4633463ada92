import Basics
import Database

/// A place that a service found, and what helps to tell whether it is the one meant.
struct Candidate: Sendable {
  var place: Place
  /// Translations and postcodes.
  var otherNames: [String] = []
  /// Counties and the like, below its region.
  var districts: [String] = []
  /// Nil when the service never says.
  var population: Int?
  var isTown = true

  func isNamed(_ key: String) -> Bool {
    ([place.name] + otherNames).contains {
      [key, key + Respelling.citySuffix].contains($0.placeKey)
    }
  }
}

/// Candidates in the order a person would mean them. The services' own order is no guide: "New"
/// gives an airport fourth and New York last.
struct PlaceRanking: Sendable {
  /// How a name fits what was typed, as a factor on population. York comes before New York, yet
  /// Munich before a hamlet that is spelt München.
  private enum Fit: Double {
    case exact = 100
    case firstWords = 20
    /// The service found it under a name that it does not show.
    case unseen = 1
    case firstLetters = 0.1
  }

  private struct Entry {
    let candidate: Candidate
    let fit: Fit
    let isAdmitted: Bool

    var weight: Double { Double(max(candidate.population ?? 0, 100)) * fit.rawValue }
  }

  let query: PlaceQuery
  private var entries: [Entry] = []

  init(_ candidates: [Candidate], for query: PlaceQuery, languages: [String]) {
    self.query = query
    let key = query.name.placeKey
    let sorted = candidates.map { candidate in
      Entry(
        candidate: candidate, fit: Self.fit(of: candidate, to: key),
        isAdmitted: query.admits(
          candidate.place, districts: candidate.districts, languages: languages))
    }
    .sorted { left, right in
      if left.isAdmitted != right.isAdmitted { return left.isAdmitted }
      if left.candidate.isTown != right.candidate.isTown { return left.candidate.isTown }
      return left.weight > right.weight
    }
    for entry in sorted.prefix(500)
    where !entries.contains(where: { $0.candidate.place.isSame(as: entry.candidate.place) }) {
      entries.append(entry)
    }
  }

  init(only place: Place, for query: PlaceQuery) {
    self.query = query
    entries = [Entry(candidate: Candidate(place: place), fit: .exact, isAdmitted: true)]
  }

  private static func fit(of candidate: Candidate, to key: String) -> Fit {
    let name = candidate.place.name.placeKey
    if candidate.isNamed(key) { return .exact }
    if name.hasPrefix(key + " ") { return .firstWords }
    return name.hasPrefix(key) ? .firstLetters : .unseen
  }

  /// The candidates in the regions and country that were asked for.
  var matches: [Candidate] { entries.filter(\.isAdmitted).map(\.candidate) }

  /// Whether the best match is good enough to stop asking in other languages.
  var isConvincing: Bool {
    guard let best = entries.first, best.isAdmitted else { return false }
    guard let population = best.candidate.population else { return true }
    if best.fit == .exact, query.isPostcode || !query.qualifiers.isEmpty { return true }
    return best.candidate.isTown && best.fit != .firstLetters && population >= 10_000
  }

  /// Other towns with the typed name or the best match's, wherever they are.
  var namesakes: [Place] {
    let best = entries.first.flatMap { $0.isAdmitted ? $0.candidate.place : nil }
    let namesakes = entries.filter { entry in
      entry.candidate.isTown && entry.candidate.place != best
        && (entry.fit == .exact || entry.candidate.place.name == best?.name)
    }
    return namesakes.prefix(10).map(\.candidate.place)
  }

  func choice() throws -> Choice {
    if let best = matches.first {
      return Choice(place: best.place, alternatives: namesakes, otherNames: best.otherNames)
    }
    let advice =
      namesakes.isEmpty
      ? "Check the spelling, or try a larger town nearby."
      : "Did you mean \(namesakes.prefix(3).map(\.fullName).joined(separator: "; or "))?"
    throw Failure(
      .noMatch, "No place called \"\(query.text)\" was found. \(advice)",
      facts: [
        "value": .string(query.text), "alternatives": .array(namesakes.map(Schema.place.encode)),
      ])
  }
}

/// The place taken for a name, and those that were passed over.
package struct Choice: Sendable {
  package let place: Place
  package var alternatives: [Place] = []
  var otherNames: [String] = []
}

extension Choice {
  package init(_ place: Place) { self.init(place: place) }
}
