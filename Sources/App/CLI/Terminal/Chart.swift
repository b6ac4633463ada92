/// Numbers drawn with Unicode's blocks and Braille dots.
package enum Chart {
  /// A bar of `share` of `width` columns, to an eighth of a column. Anything above zero shows.
  package static func bar(_ share: Double, width: Int, _ style: Style) -> Text {
    let eighths = max(share > 0 ? 1 : 0, step(share, of: 8 * width))
    let tip = eighths % 8 == 0 ? "" : String(Array("▏▎▍▌▋▊▉")[eighths % 8 - 1])
    return Text(repeating: "█", eighths / 8, style) + Text(tip, style)
  }

  /// A track of `width` columns, of which the part between two shares is filled.
  package static func gauge(from start: Double = 0, to end: Double, width: Int, _ style: Style)
    -> Text
  {
    let first = step(start, of: width)
    let last = max(first, step(end, of: width))
    return Text(repeating: "─", first, .dim) + Text(repeating: "━", last - first, style)
      + Text(repeating: "─", width - last, .dim)
  }

  /// One column, filled from the bottom by `share`.
  package static func level(_ share: Double) -> Character {
    Array(" ▁▂▃▄▅▆▇█")[max(share > 0 ? 1 : 0, step(share, of: 8))]
  }

  /// A line through `points`, whose coordinates are shares of the width and the height. `style`
  /// colours a cell by the height of the line there.
  package static func curve(
    through points: [(x: Double, y: Double)], width: Int, height: Int, style: (Double) -> Style
  ) -> [Text] {
    guard width > 0, height > 0 else { return [] }
    // A Braille character is two dots wide and four high. These are their bits, from the top.
    let bits: [[UInt8]] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]]
    var dots = Array(repeating: [UInt8](repeating: 0, count: width), count: height)
    let right = 2 * width - 1
    let bottom = 4 * height - 1
    for (start, end) in zip(points, points.dropFirst()) {
      let steps = 1 + max(step(end.x - start.x, of: right), step(abs(end.y - start.y), of: bottom))
      for part in (0...steps).map({ Double($0) / Double(steps) }) {
        let x = step(start.x + part * (end.x - start.x), of: right)
        let y = bottom - step(start.y + part * (end.y - start.y), of: bottom)
        dots[y / 4][x / 2] |= bits[x % 2][y % 4]
      }
    }
    return dots.enumerated().map { row, cells in
      let characters = cells.map { $0 == 0 ? " " : Unicode.Scalar(0x2800 + UInt32($0)) ?? " " }
      let middle = 1 - (Double(row) + 0.5) / Double(height)
      return Text(String(String.UnicodeScalarView(characters)), style(middle))
    }
  }

  /// `share` as a whole number from 0 to `count`, even if `share` is out of range.
  package static func step(_ share: Double, of count: Int) -> Int {
    guard share > 0, count > 0 else { return 0 }
    return share >= 1 ? count : Int((share * Double(count)).rounded())
  }
}

/// Places values between the least and the greatest value of a series.
package struct Scale {
  private let lowest: Double
  private let span: Double

  package init(_ values: [Double]) {
    lowest = values.min() ?? 0
    span = (values.max() ?? 0) - lowest
  }

  /// From 0 to 1, and in the middle when all the values are equal.
  package func share(_ value: Double) -> Double { span > 0 ? (value - lowest) / span : 0.5 }
  package func value(at share: Double) -> Double { lowest + share * span }
}
