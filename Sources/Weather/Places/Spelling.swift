/// Guesses a name's language from its letters. Open-Meteo knows "München" and "東京" only when it is
/// asked in German and Japanese.
enum Spelling {
  private static let scripts: [(ClosedRange<UInt32>, [String])] = [
    (0x0370...0x03FF, ["el"]), (0x0400...0x04FF, ["ru", "uk", "sr"]), (0x0530...0x058F, ["hy"]),
    (0x0590...0x05FF, ["he"]), (0x0600...0x06FF, ["ar", "fa", "ur"]), (0x0900...0x097F, ["hi"]),
    (0x0980...0x09FF, ["bn"]), (0x0B80...0x0BFF, ["ta"]), (0x0E00...0x0E7F, ["th"]),
    (0x10A0...0x10FF, ["ka"]), (0x1EA0...0x1EFF, ["vi"]), (0x3040...0x30FF, ["ja"]),
    (0x4E00...0x9FFF, ["ja", "zh"]), (0xAC00...0xD7A3, ["ko"]),
  ]

  /// The most telling letters come first.
  private static let letters: KeyValuePairs = [
    "ß": ["de"], "ñ": ["es"], "ãõ": ["pt"], "łąęńśźż": ["pl"], "őű": ["hu"], "șțşţă": ["ro", "tr"],
    "ığ": ["tr"], "čřěšžůň": ["cs", "hr"], "øæå": ["da", "no", "sv"], "äöü": ["de", "sv", "fi"],
    "àèêëâîôçœ": ["fr", "pt", "it"], "áéíóú": ["es", "pt", "fr"],
  ]

  static func likelyLanguages(of name: String) -> [String] {
    let name = name.lowercased()
    return scripts.first { range, _ in name.unicodeScalars.contains { range.contains($0.value) } }?
      .1
      ?? letters.first { $0.key.contains(where: name.contains) }?.value ?? []
  }
}
