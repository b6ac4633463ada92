extension String {
  /// The last part of a path.
  package var fileName: String {
    String(utf8: utf8.split(separator: UInt8(ascii: "/")).last ?? utf8[...])
  }

  /// In lower case, and empty when the name has none.
  package var fileExtension: String {
    let parts = fileName.pieces(between: ".")
    return parts.count > 1 ? parts.last?.lowercased() ?? "" : ""
  }

  /// The last part of a path without its ending, for a book whose title is not known.
  var fileTitle: String {
    let name = pieces(between: "/").last ?? ""
    return name.lastIndex(of: ".").map { String(name[..<$0]) } ?? name
  }

  var namesABookFile: Bool {
    let path = isWebURL ? pieces(between: "?#").first ?? self : self
    return [".pdf", ".epub"].contains(where: path.lowercased().hasSuffix)
  }
}
