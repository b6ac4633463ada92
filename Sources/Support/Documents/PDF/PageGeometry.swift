/// A rectangle on a page as it is shown, in fractions of the page's width and height from the top left.
package struct PageBox: Sendable, Equatable {
  package let left, top, right, bottom: Double

  /// Around some points.
  init(around points: [(x: Double, y: Double)]) {
    left = points.map(\.x).min() ?? 0
    right = points.map(\.x).max() ?? 0
    top = points.map(\.y).min() ?? 0
    bottom = points.map(\.y).max() ?? 0
  }

  var center: (x: Double, y: Double) { ((left + right) / 2, (top + bottom) / 2) }

  func contains(_ point: (x: Double, y: Double)) -> Bool {
    left <= point.x && point.x <= right && top <= point.y && point.y <= bottom
  }
}

/// How a PDF's page is cropped and turned.
struct PageGeometry {
  /// Left, bottom, right and top, in the file's own coordinates.
  private var media: [Double] = []
  private var crop: [Double] = []
  private var rotation = 0

  /// By page, from the lines of `pdfinfo -box` such as "Page 3 rot: 90".
  static func all(inPDFInfo output: [UInt8]) -> [Int: PageGeometry] {
    var pages: [Int: PageGeometry] = [:]
    for line in output.split(separator: 0x0A) {
      let words = String(decoding: line, as: UTF8.self).split(separator: " ")
      guard words.count >= 4, words[0] == "Page", let page = Int(words[1]) else { continue }
      let numbers = words.dropFirst(3).compactMap { Double($0) }.filter(\.isFinite)
      switch words[2] {
      case "rot:": pages[page, default: PageGeometry()].rotation = Int(words[3]) ?? 0
      case "MediaBox:": pages[page, default: PageGeometry()].media = numbers
      case "CropBox:": pages[page, default: PageGeometry()].crop = numbers
      default: break
      }
    }
    return pages.filter { _, page in
      page.media.count == 4 && page.crop.count == 4 && page.crop[0] < page.crop[2]
        && page.crop[1] < page.crop[3]
    }
  }

  /// Where a point in the file's own coordinates is shown.
  func shown(x: Double, y: Double) -> (x: Double, y: Double) {
    let across = (x - crop[0]) / (crop[2] - crop[0])
    let down = (crop[3] - y) / (crop[3] - crop[1])
    return switch rotation {
    case 90: (1 - down, across)
    case 180: (1 - across, 1 - down)
    case 270: (down, 1 - across)
    default: (across, down)
    }
  }

  /// pdftotext measures from the top left of the turned page before it is cropped.
  func shown(textX x: Double, y: Double) -> (x: Double, y: Double) {
    switch rotation {
    case 90: shown(x: media[0] + y, y: media[1] + x)
    case 180: shown(x: media[2] - x, y: media[1] + y)
    case 270: shown(x: media[2] - y, y: media[3] - x)
    default: shown(x: media[0] + x, y: media[3] - y)
    }
  }
}
