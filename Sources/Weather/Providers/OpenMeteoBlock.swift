import Basics
import JSON
import Networking

/// A part of an Open-Meteo reply: columns beside a column of times. `current` has single values,
/// which read as one row. It goes by the units and time format that the reply states.
struct OpenMeteoBlock {
  private let values: JSON
  private let units: JSON
  private let service: WebService
  private let stamps: [JSON]
  /// The offset when the reply was made. All of its local times use it, even past a clock change:
  /// https://github.com/open-meteo/open-meteo/issues/261
  let utcOffset: Int

  init(_ name: String, in json: JSON, service: WebService) throws {
    guard let offset = json["utc_offset_seconds"].int, Zone(utcOffset: offset) != nil else {
      throw service.unusableReply("no forecast in it")
    }
    values = json[name]
    units = json["\(name)_units"]
    self.service = service
    utcOffset = offset
    stamps = values.isNull ? [] : values["time"].array ?? [values["time"]]
  }

  func times() throws -> [Instant] {
    try stamps.map { stamp in
      guard let time = instant(stamp) else { throw service.unusableReply("a time is unreadable") }
      return time
    }
  }

  func instants(_ name: String) throws -> [Instant?] { try column(name).map(instant) }

  /// The first of these columns that there is, in °C, km/h, mm or, for a distance, metres.
  func numbers(_ names: String...) throws -> [Double?] {
    let name = names.first { !values[$0].isNull } ?? ""
    let (zero, scale): (Double, Double) =
      switch units[name].string {
      case "°F": (32, 1 / Conversion.fahrenheitPerCelsius)
      case "m/s": (0, Conversion.kilometresPerHourPerMetrePerSecond)
      case "mp/h", "mph": (0, Conversion.kilometresPerMile)
      case "kn": (0, Conversion.kilometresPerNauticalMile)
      case "cm": (0, 10)
      case "inch": (0, Conversion.millimetresPerInch)
      case "ft": (0, Conversion.metresPerFoot)
      default: (0, 1)
      }
    return try column(name).map { $0.double.map { ($0 - zero) * scale } }
  }

  /// The named column, as long as the column of times. All null when the reply lacks the column.
  private func column(_ name: String) throws -> [JSON] {
    let value = values[name]
    let column = value.isNull ? stamps.map { _ in .null } : value.array ?? [value]
    guard column.count == stamps.count else {
      throw service.unusableReply("\(column.count) values of \(name) for \(stamps.count) times")
    }
    return column
  }

  private func instant(_ stamp: JSON) -> Instant? {
    stamp.int.map(Instant.init(unixSeconds:))
      ?? stamp.instant?.adding(seconds: -utcOffset)
  }
}
