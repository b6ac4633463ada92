import CSystem

extension Unicode.Scalar {
  /// Whether a terminal would act on it rather than show it: a control character, or one that
  /// reverses the rest of the line.
  package var controlsTerminal: Bool {
    switch value {
    case ..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: true
    default: false
    }
  }
}

extension String {
  /// With a space for each tab and line end, and no other control character.
  package var printableLine: String {
    guard unicodeScalars.contains(where: \.controlsTerminal) else { return self }
    let kept = unicodeScalars.compactMap { scalar in
      scalar.controlsTerminal ? (scalar.properties.isWhitespace ? " " : nil) : scalar
    }
    return String(UnicodeScalarView(kept))
  }

  /// With its tabs and line feeds, and no other control character.
  package var printable: String {
    let kept = unicodeScalars.filter { !$0.controlsTerminal || $0 == "\n" || $0 == "\t" }
    return String(kept)
  }
}

extension Character {
  var columns: Int {
    if isASCII { return 1 }
    let scalars = unicodeScalars
    // A flag, a family or a symbol that is marked as an emoji is drawn as one picture.
    if scalars.count > 1, scalars.first?.properties.isEmoji == true,
      scalars.contains(where: { $0 == "\u{FE0F}" || $0.properties.isEmojiPresentation })
    {
      return 2
    }
    return scalars.reduce(0) { total, scalar in
      let known = Int(almanac_character_width(scalar.value))
      // A character that is newer than the system's table.
      let isWide = known < 0 && scalar.properties.isEmojiPresentation
      return total + (known >= 0 ? known : isWide ? 2 : 1)
    }
  }
}
