import Basics
import BookFormats
import BookImport
import Library

extension Project {
  /// TeX finds these in its own folders, where an empty file beside the document would hide them.
  private static let sharedNames = ["ieee", "biblatex-examples", "xampl", "abbrev", "mrabbrev"]

  /// Brings the `.bib` of each of the document's manuscripts up to date. It is made only with `mayCreate`.
  func keepBibliographies(from library: Library, mayCreate: Bool) throws {
    for manuscript in try manuscripts() {
      let named = manuscript.bibliographies.filter { $0.hasSuffix(".bib") && !$0.contains("\\") }
      let path =
        named.first { KeptBibliography(path: $0).isOurs } ?? named.last(where: Self.isFree)
        ?? manuscript.main.withoutFileEnding + ".bib"
      guard mayCreate || KeptBibliography(path: path).isOurs else { continue }
      let sharers = try [manuscript] + manuscripts(sharing: path, with: manuscript)
      // A key that two bibliographies define is an error.
      let cited = try sharers.reduce(into: Set<String>()) {
        $0.formUnion($1.citedKeys.subtracting(try keys(of: $1, except: path)))
      }
      try KeptBibliography(path: path).update(
        citing: cited, isClassic: sharers.contains(where: \.usesBibTeX), from: library)
    }
  }

  private static func isFree(_ path: String) -> Bool {
    let name = path.fileName
    return !Files.exists(path) && Files.isFolder(Files.folder(of: path))
      && !sharedNames.contains(where: name.lowercased().hasPrefix)
      && !Files.exists(Files.absolute("~/texmf/bibtex/bib/" + name))
  }
}
