import Basics
import Database
import Foundation
import Synchronization

/// A country, or a state in one.
struct Area {
  let countryCode: String
  var stateCode: String?
}

extension Area {
  init(_ state: State) { self.init(countryCode: state.countryCode, stateCode: state.code) }
}

enum Country {
  /// What people write that is neither an ISO code nor Foundation's name.
  private static let nicknames = [
    "AE": ["uae"], "CD": ["drc", "congo"], "CG": ["congo"], "CI": ["ivory coast"], "CN": ["china"],
    "CZ": ["czech republic"], "GB": ["uk", "great britain", "britain"], "HK": ["hong kong"],
    "KR": ["korea"], "MM": ["myanmar", "burma"], "MO": ["macao", "macau"], "NL": ["holland"],
    "PS": ["palestine"], "TR": ["turkey"],
    "US": ["usa", "united states of america", "america", "eeuu", "ee uu"],
  ]
  private static let knownKeys = Mutex<[[String]: [String]]>([:])

  static func name(of code: String, in language: String) -> String? {
    // Foundation calls China "China mainland".
    let name = Locale(readerOf: language).localizedString(forRegionCode: code)
    return name == "China mainland" ? "China" : name
  }

  /// Its code, its nicknames, and its name in English, in its own language and in `languages`.
  static func keys(of code: String, in languages: [String]) -> [String] {
    knownKeys.withLock { known in
      if let keys = known[[code] + languages] { return keys }
      let own = Locale.Language(identifier: "und-\(code)").maximalIdentifier.baseLanguage
      let names = (["en", own] + languages).compactMap { name(of: code, in: $0) }
      let keys = ([code] + names).map(\.placeKey) + nicknames[code, default: []]
      if known.count < 10_000 { known[[code] + languages] = keys }
      return keys
    }
  }

  static func codes(called key: String, in languages: [String]) -> [String] {
    let codes = Locale.Region.isoRegions.map(\.identifier).filter { $0.count == 2 && $0 != "UK" }
    if codes.contains(key.uppercased()) { return [key.uppercased()] }
    if let nicknamed = nicknames.filter({ $0.value.contains(key) }).keys.min() {
      return [nicknamed]
    }
    guard key.utf8.count > 2 else { return [] }
    // Loading every country's own language is slow, so that comes last.
    for language in ["en"] + languages {
      if let code = codes.first(where: { name(of: $0, in: language)?.placeKey == key }) {
        return [code]
      }
    }
    guard State.all(called: key).isEmpty else { return [] }
    return codes.filter { keys(of: $0, in: languages).contains(key) }
  }
}

/// A state or province of the countries where people abbreviate them.
struct State: Equatable {
  let countryCode: String
  let code: String
  private let key: String

  func isCalled(_ key: String) -> Bool { key == self.key || key == code.lowercased() }

  static func all(called key: String) -> [State] { all.filter { $0.isCalled(key) } }

  private static let all: [State] = lists.flatMap { countryCode, list in
    list.split { $0 == "," || $0 == "\n" }.map { entry in
      let words = entry.split(separator: " ")
      return State(
        countryCode: countryCode, code: words.prefix(1).joined(),
        key: words.dropFirst().joined(separator: " ").lowercased())
    }
  }

  private static let lists: KeyValuePairs = [
    "US": """
    AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado, CT Connecticut
    DE Delaware, DC District of Columbia, FL Florida, GA Georgia, HI Hawaii, ID Idaho, IL Illinois
    IN Indiana, IA Iowa, KS Kansas, KY Kentucky, LA Louisiana, ME Maine, MD Maryland
    MA Massachusetts, MI Michigan, MN Minnesota, MS Mississippi, MO Missouri, MT Montana
    NE Nebraska, NV Nevada, NH New Hampshire, NJ New Jersey, NM New Mexico, NY New York
    NC North Carolina, ND North Dakota, OH Ohio, OK Oklahoma, OR Oregon, PA Pennsylvania
    RI Rhode Island, SC South Carolina, SD South Dakota, TN Tennessee, TX Texas, UT Utah
    VT Vermont, VA Virginia, WA Washington, WV West Virginia, WI Wisconsin, WY Wyoming
    """,
    "CA": """
    AB Alberta, BC British Columbia, MB Manitoba, NB New Brunswick, NL Newfoundland and Labrador
    NS Nova Scotia, NT Northwest Territories, NU Nunavut, ON Ontario, PE Prince Edward Island
    QC Quebec, SK Saskatchewan, YT Yukon
    """,
    "AU": """
    ACT Australian Capital Territory, NSW New South Wales, NT Northern Territory, QLD Queensland
    SA South Australia, TAS Tasmania, VIC Victoria, WA Western Australia
    """,
  ]
}

extension State {
  init?(of place: Place) {
    let states = place.region.map { Self.all(called: $0.placeKey) }
    guard
      let state = states?.first(where: { $0.countryCode == place.countryCode ?? $0.countryCode })
    else { return nil }
    self = state
  }
}
