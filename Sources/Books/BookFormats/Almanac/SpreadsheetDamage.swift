import Basics
import BookModel
import JSON

/// Tells what a spreadsheet does to a cell by itself from what a person does.
package enum SpreadsheetDamage {
  private static let errors: Set = [
    "#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!", "#ERROR!",
  ]
  /// In UTF-16 units: the limit of a cell, and that of older programs.
  private static let cellLimits = [255, 32_767]
  /// A date is a count of days, which for this century has five digits.
  private static let daySerials = 10_000.0..<100_000

  /// Whether opening and saving a cell with the value `old` can have made `new` of it.
  package static func explains<Record>(_ field: RecordField<Record>, from old: JSON, to new: JSON)
    -> Bool
  {
    guard old != new, !old.isNull, !new.isNull else { return false }
    func cell(_ value: JSON) -> String {
      value.string ?? value.array.map { $0.map { $0.string ?? $0.text }.joined(separator: "; ") }
        ?? value.text
    }
    switch field.form {
    case .date:
      return explains(date: PartialDate(iso8601: cell(old)), PartialDate(iso8601: cell(new)))
    case .number, .rating:
      guard let old = old.double, let new = new.double, old != old.rounded() else { return false }
      return daySerials.contains(new) || Double(JSON(old).text.filter(\.isNumber)) == new
    default: return explains(text: cell(old), cell(new))
    }
  }

  private static func explains(date old: PartialDate?, _ new: PartialDate?) -> Bool {
    guard let old, let new else { return false }
    let isYearAsSerial = old.month == nil && new.day != nil && (1903...1905).contains(new.year)
    guard old.year % 100 == new.year % 100 else { return isYearAsSerial }
    let isFilledIn = new.month == old.month ?? 1 && new.day == old.day ?? 1
    let isCut = new.day == nil && new.month ?? old.month == old.month
    let isSwapped = old.day != nil && (new.month, new.day) == (old.day, old.month)
    return isFilledIn || isCut && old.year == new.year || isSwapped || isYearAsSerial
  }

  private static func explains(text old: String, _ new: String) -> Bool {
    if errors.contains(new) || new.hasPrefix("Err:5")
      || new.count > 2 && new.allSatisfy({ $0 == "#" })
    {
      return true
    }
    if old.utf16.starts(with: new.utf16),
      cellLimits.contains(where: { ($0 - 2...$0).contains(new.utf16.count) })
    {
      return true
    }
    if ["TRUE", "FALSE"].contains(new), old.uppercased() == new { return true }
    if let before = number(in: old), let after = number(in: new) {
      let isRounded = new.has("E") || old.count > 15
      return isRounded ? abs(before - after) <= abs(before) / 100 : before == after
    }
    if isLikeADate(old), isLikeADate(new) || number(in: new) != nil { return true }
    return hasLostCharacters(old, new)
  }

  private static func number(in text: String) -> Double? {
    guard text.utf8.contains(where: \.isDigit) else { return nil }
    return Double(text.filter { !"'$€£%".contains($0) }.replacing(",", with: "."))
  }

  /// As "11/22/63", "1-2", "3:10" and "May 1968" are.
  private static func isLikeADate(_ text: String) -> Bool {
    let parts = text.lowercased().pieces(between: "/-.:, ")
    let numbers = parts.count { $0.utf8.allSatisfy(\.isDigit) }
    let words = parts.count { PartialDate.month(named: $0) != nil || $0 == "am" || $0 == "pm" }
    return (2...7).contains(parts.count) && numbers > 0 && numbers + words == parts.count
  }

  /// By being saved in a code page that lacks them, or opened in one.
  private static func hasLostCharacters(_ old: String, _ new: String) -> Bool {
    let present = Set(new.unicodeScalars)
    guard let lost = old.unicodeScalars.first(where: { !$0.isASCII && !present.contains($0) })
    else { return false }
    func count(_ marks: String, in text: String) -> Int {
      text.unicodeScalars.count(where: marks.unicodeScalars.contains)
    }
    let misread = String(String(lost).utf8.prefix(1).map { Character(Unicode.Scalar($0)) })
    let isLookAlike =
      old.unicodeScalars.count == new.unicodeScalars.count
      && zip(old.unicodeScalars, new.unicodeScalars).allSatisfy {
        $0 == $1 || $0.value > 0xFF && $1.value <= 0xFF
      }
    return isLookAlike
      || ["?\u{FFFD}", misread].contains { count($0, in: new) > count($0, in: old) }
  }
}
