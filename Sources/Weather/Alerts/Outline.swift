import Database
import JSON

/// The area of a GeoJSON Polygon or MultiPolygon.
struct Outline {
  private typealias Point = (x: Double, y: Double)

  /// In degrees. Shores are drawn roughly, and a harbour just beyond a shore shares the town's
  /// weather.
  private static let margin = 0.001

  /// Each polygon is its outer ring and its holes.
  private let polygons: [[[Point]]]

  /// Nil for any other geometry, and for a polygon with no corners.
  init?(_ geometry: JSON) {
    let shapes: [JSON]? =
      switch geometry["type"] {
      case "Polygon": [geometry["coordinates"]]
      case "MultiPolygon": geometry["coordinates"].array
      default: nil
      }
    polygons = (shapes ?? []).map { rings in
      (rings.array ?? []).map { ($0.array ?? []).compactMap(Self.point) }
    }
    guard !polygons.joined().joined().isEmpty else { return nil }
  }

  func touches(_ place: Place) -> Bool {
    let offsets = [0, -Self.margin, Self.margin]
    return offsets.contains { east in
      offsets.contains { north in contains((place.longitude + east, place.latitude + north)) }
    }
  }

  /// A ray from a point inside crosses the edges an odd number of times.
  private func contains(_ point: Point) -> Bool {
    polygons.contains { rings in
      let edges = rings.lazy.flatMap { zip($0, $0.dropFirst() + $0.prefix(1)) }
      let crossings = edges.count { (from: Point, to: Point) in
        guard (from.y > point.y) != (to.y > point.y) else { return false }
        return point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)
      }
      return !crossings.isMultiple(of: 2)
    }
  }

  private static func point(_ json: JSON) -> Point? {
    guard let x = json.array?.first?.double, let y = json.array?.dropFirst().first?.double else {
      return nil
    }
    return (x, y)
  }
}
