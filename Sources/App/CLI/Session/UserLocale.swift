import Basics
import Foundation
import JSON

/// The user's language, dates and units, from `LC_ALL`, its categories and `LANG`.
struct UserLocale: Sendable {
  /// A BCP 47 tag: the language of messages, in the region of dates. Nil in the C locale.
  private let language: String?
  private let measuringRegion: String?

  init(_ variables: [String: String]) {
    func parts(_ category: String) -> (language: String, region: String?)? {
      let name = ["LC_ALL", category, "LANG"].lazy.compactMap { variables[$0]?.nonBlank }.first
      // As in `pt_BR.UTF-8` or `de_DE@euro`.
      let parts = (name ?? "").prefix { $0 != "." && $0 != "@" }.split(separator: "_")
      guard let language = parts.first, (2...3).contains(language.count),
        language.utf8.allSatisfy(\.isLowercaseLetter)
      else { return nil }
      let region = parts.dropFirst().first {
        $0.count == 2 && $0.utf8.allSatisfy(\.isUppercaseLetter)
      }
      return (String(language), region.map(String.init))
    }
    let messages = parts("LC_MESSAGES")
    let time = parts("LC_TIME")
    language = (messages ?? time).map { chosen in
      [chosen.language, time?.region ?? chosen.region].compactMap(\.self).joined(separator: "-")
    }
    measuringRegion = parts("LC_MEASUREMENT")?.region
  }

  /// The language setting if the user has set it, else the locale's. `settings` is the result of
  /// `getSettings`.
  func language(given settings: JSON) -> String {
    (settings.hasChosen("language") ? nil : language) ?? settings["settings"]["language"].plain
  }

  /// A forecast's parameters, with the locale's choices where neither they nor the settings make one.
  func completing(_ params: JSON, given settings: JSON) -> JSON {
    func isOpen(_ name: String) -> Bool { params.member(name) == nil && !settings.hasChosen(name) }
    var params = params
    if isOpen("language"), let language { params = params.adding("language", .string(language)) }
    guard isOpen("units") else { return params }
    if ["US", "LR", "MM"].contains(measuringRegion) { return params.adding("units", "imperial") }
    guard measuringRegion == "GB" else { return params }
    let british = [("windUnit", "mph"), ("visibilityUnit", "mi")].filter { isOpen($0.0) }
    return british.reduce(params) { $0.adding($1.0, .string($1.1)) }
  }
}

extension JSON {
  fileprivate func hasChosen(_ setting: String) -> Bool {
    self["chosen"].items.contains(.string(setting))
  }
}
