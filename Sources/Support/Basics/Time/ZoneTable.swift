import Foundation

/// tzdata's list of each country's zones, with the position of the town that each is named after.
package enum ZoneTable {
  package struct Entry: Sendable {
    package let countryCode: String
    package let latitude: Double
    package let longitude: Double
    package let name: String
  }

  /// Empty on a system without tzdata.
  package static let entries: [Entry] = {
    let file = FileManager.default.contents(atPath: "\(ZoneRules.folder)/zone.tab") ?? Data()
    return Array(file).split(separator: 0x0A).compactMap { line in
      let cells = line.split(separator: 0x09)
      guard line.first != UInt8(ascii: "#"), cells.count >= 3,
        let second = cells[1].dropFirst().firstIndex(where: { !$0.isDigit })
      else { return nil }
      return Entry(
        countryCode: String(decoding: cells[0], as: UTF8.self),
        latitude: degrees(cells[1][..<second], wholeDigits: 2),
        longitude: degrees(cells[1][second...], wholeDigits: 3),
        name: String(decoding: cells[2], as: UTF8.self))
    }
  }()

  static let names = Set(entries.map(\.name))

  /// From ISO 6709, such as `-0740023`, to the minute.
  private static func degrees(_ text: ArraySlice<UInt8>, wholeDigits: Int) -> Double {
    let digits = text.dropFirst().prefix(wholeDigits + 2)
    let number = Int(String(decoding: digits, as: UTF8.self)) ?? 0
    return (Double(number / 100) + Double(number % 100) / 60)
      * (text.first == UInt8(ascii: "-") ? -1 : 1)
  }
}
