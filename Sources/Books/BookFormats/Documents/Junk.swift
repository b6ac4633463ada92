import Basics
import BookModel

/// Tells what a person wrote in a file's metadata from what a program left there. Nil is junk.
enum Junk {
  private static let longestLine = 1_000

  private static let extensions = """
    ai book cdr doc docx dvi eps epub fm htm html indb indd lyx md mobi odt p65 pages pdf pmd ppt pptx
    ps pub qxd qxp rtf tex tif tiff txt vp wpd xls xlsx xml
    """.keywordSet
  /// Titles that programs fill in, with or without a number after them.
  private static let defaultTitles = """
    untitled untitled-document no-title title document dokument documento layout slide sheet
    presentation powerpoint-presentation print scan scanned-document new-document ohne-titel unbenannt
    sans-titre sin-título senza-titolo unknown
    """.keywordSet
  private static let defaultPeople = """
    admin administrator administrateur administrador author default guest owner root user usuario
    utilisateur windows-user microsoft-office-user unknown-author unbekannt inconnu desconocido
    """.keywordSet

  static func text(_ text: String?) -> String? {
    guard let text, text.utf8.count <= longestLine, let line = text.nonBlank?.singleSpaced,
      !Vocabulary.isPlaceholder(line), !line.unicodeScalars.contains("\u{FFFD}"),
      !(line.hasPrefix("[") && line.hasSuffix("]") && line.pieces(between: "[").count == 1)
    else { return nil }
    return line
  }

  static func title(_ title: String?) -> String? {
    guard let title = text(title) else { return nil }
    let keyword = title.keyword
    let stem = keyword.trimming("0123456789")
    let isFile =
      extensions.contains(title.fileExtension) || title.hasPrefix("/") || title.contains(":\\")
      || ["Microsoft Word - ", "Microsoft PowerPoint - "].contains(where: title.hasPrefix)
    // "1984" is a title, and an ISBN or a UUID is not.
    let isNumber =
      keyword.utf8.count > 8
      && keyword.utf8.allSatisfy { $0.isDigit || "abcdefx".utf8.contains($0) }
      && keyword.utf8.contains(where: \.isDigit)
    return isFile || isNumber || keyword.isEmpty || defaultTitles.contains(stem) ? nil : title
  }

  /// Without an e-mail address.
  static func person(_ name: String) -> String? {
    let name = name.trimmed.hasSuffix(">") ? name.halves(at: "<")?.before : name
    return text(name).flatMap { defaultPeople.contains($0.keyword) ? nil : $0 }
  }

  /// A file's name as a title.
  static func name(ofFile path: String) -> String {
    var name = path.fileName.cleaned
    if Book.File.mimeType(named: path) != nil { name = name.fileTitle }
    if name.fileExtension == "kepub" { name = name.fileTitle }
    return name.replacing("_", with: " ").nonBlank?.singleSpaced ?? "Untitled"
  }
}
