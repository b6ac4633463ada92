extension String {
  private static let reservedFileNames = Set(
    ["con", "prn", "aux", "nul"] + (0...9).flatMap { ["com\($0)", "lpt\($0)"] })

  /// Without what Windows, macOS, Linux, an e-reader or an Obsidian link would trip over.
  package func safeFileName(maxBytes: Int = 140) -> String {
    let words = unicodeScalars.split {
      $0.isSpace || #"/\:*?"<>|#^[]"#.unicodeScalars.contains($0) || $0.properties.isBidiControl
    }
    var name = ""
    var bytes = 0
    for character in words.map(String.init).joined(separator: " ").drop(while: {
      $0 == "." || $0 == " "
    }) {
      bytes += character.utf8.count
      guard bytes <= maxBytes else { break }
      name.append(character)
    }
    while name.last == "." || name.last == " " { name.removeLast() }
    let isReserved = Self.reservedFileNames.contains(String(name.lowercased().prefix { $0 != "." }))
    return name.isEmpty ? "Untitled" : isReserved ? "Book " + name : name
  }
}
