/// The kinds of cover and book file, told by their first bytes: names and headers often lie.
package enum FileType: String, Sendable {
  case jpg, png, gif, webp, pdf, epub

  package static let images: [FileType] = [.jpg, .png, .gif, .webp]
  package static let documents: [FileType] = [.pdf, .epub]

  package var mimeType: String {
    switch self {
    case .jpg: "image/jpeg"
    case .png, .gif, .webp: "image/\(rawValue)"
    case .pdf: "application/pdf"
    case .epub: "application/epub+zip"
    }
  }

  package init?(head: [UInt8]) {
    func has(_ text: String, at offset: Int = 0) -> Bool {
      head.dropFirst(offset).starts(with: text.utf8)
    }
    if head.starts(with: [0xFF, 0xD8, 0xFF]) {
      self = .jpg
    } else if head.first == 0x89, has("PNG", at: 1) {
      self = .png
    } else if has("GIF87a") || has("GIF89a") {
      self = .gif
    } else if has("RIFF"), has("WEBP", at: 8) {
      self = .webp
    } else if has("PK\u{3}\u{4}"),
      head.contains("mimetype".utf8) && !head.contains("opendocument".utf8)
        || head.contains("META-INF/container".utf8)
    {
      self = .epub
    } else if let start = head.firstRange(of: "%PDF-".utf8),
      !head[..<start.lowerBound].contains(UInt8(ascii: "<"))
    {
      // Readers allow some junk before the signature, but a web page that mentions it is no PDF.
      self = .pdf
    } else {
      return nil
    }
  }

  /// Whether an image is the single pixel that servers send in place of a missing cover.
  package func isPlaceholder(head: [UInt8]) -> Bool {
    func has(_ bytes: [UInt8], at offset: Int) -> Bool {
      head.dropFirst(offset).starts(with: bytes)
    }
    switch self {
    case .gif: return has([1, 0, 1, 0], at: 6)
    case .png: return has([0, 0, 0, 1, 0, 0, 0, 1], at: 16)
    case .jpg:
      // Segments give their lengths, and the frame's has the height and width.
      var offset = 2
      while offset + 3 < head.count, !(0xC0...0xC2).contains(head[offset + 1]) {
        offset += 2 + Int(head[offset + 2]) << 8 + Int(head[offset + 3])
      }
      return has([0, 1, 0, 1], at: offset + 5)
    case .webp, .pdf, .epub: return false
    }
  }
}
