import Basics
import JSON

/// A point typed in place of a name: "45.51,-122.68", in degrees north and east.
struct Coordinates: Sendable {
  let latitude: Double
  let longitude: Double

  /// Nil unless these are two plain numbers, which may still be off the map.
  init?(parts: [String]) {
    let numbers = parts.compactMap(Self.degrees)
    guard parts.count == 2, numbers.count == 2 else { return nil }
    latitude = numbers[0]
    longitude = numbers[1]
  }

  var isOnEarth: Bool { abs(latitude) <= 90 && abs(longitude) <= 180 }

  var place: Place {
    var place = Place()
    place.name = "\(latitude.coordinateText), \(longitude.coordinateText)"
    place.latitude = latitude
    place.longitude = longitude
    return place
  }

  /// More than three digits before the point make a postcode.
  private static func degrees(_ text: String) -> Double? {
    let isNegative = text.hasPrefix("-") || text.hasPrefix("−")
    let digits = isNegative || text.hasPrefix("+") ? text.dropFirst() : text[...]
    guard digits.utf8.allSatisfy({ $0.isDigit || $0 == UInt8(ascii: ".") }),
      digits.prefix(while: { $0 != "." }).count <= 3
    else { return nil }
    return Double(digits).map { isNegative ? -$0 : $0 }
  }
}

extension Place {
  /// The parameters that most services take.
  var latLon: [(String, String?)] {
    [("lat", latitude.coordinateText), ("lon", longitude.coordinateText)]
  }

  var coordinatesKey: String { "\(latitude.coordinateText),\(longitude.coordinateText)" }
}

extension Double {
  /// A coordinate to about ten metres, and never with an exponent.
  var coordinateText: String { JSON(rounded(toPlaces: 4)).text }

  var radians: Double { self * .pi / 180 }
}
