import JSON

/// A small drawing of a reading's condition.
enum SkyPicture {
  static let width = 13

  static func lines(for reading: JSON) -> [Text] {
    func drawn(_ style: Style, _ rows: String...) -> [Text] { rows.map { Text($0, style) } }
    let cloud = drawn(.plain, "    ╭──╮", " ╭──╯  ╰─╮", " ╰───────╯")
    let isDay = reading["isDay"] != false
    return switch reading["condition"].plain {
    case "clear" where isDay: drawn(.yellow, "   ╲ │ ╱", " ── ███ ──", "   ╱ │ ╲")
    case "clear": drawn(.yellow, "  ▄█▀   ·", " ██   ·", "  ▀█▄    ·")
    case "partlyCloudy":
      [
        Text(isDay ? " ╲│╱" : " ▄▀ ", .yellow) + "╭──╮",
        Text(isDay ? "─█" : " ▀", .yellow) + "╭─╯  ╰─╮", "  ╰──────╯",
      ]
    case "cloudy": cloud
    case "fog", "haze": drawn(.dim, " ─── ─────", "  ────── ──", " ──── ────")
    case "drizzle": cloud + drawn(.blue, "  ·  ·  ·")
    case "rain": cloud + drawn(.blue, "  ╱ ╱ ╱ ╱")
    case "freezingRain", "sleet": cloud + drawn(.cyan, "  ╱ * ╱ *")
    case "snow": cloud + drawn(.cyan, "  * * * *")
    case "thunderstorm": cloud + ["\("  ╱ ", .blue)\("ϟ ϟ", .yellow)\(" ╱", .blue)"]
    case "extreme": cloud + drawn(.red, "  ! ! ! !")
    default: drawn(.dim, "", "     ?")
    }
  }
}
