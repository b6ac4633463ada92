import Basics

package enum BibliographyKeys {
  /// The keys of all entries in a BibTeX, RIS or CSL-JSON file, be they books or not.
  package static func read(_ path: String, activity: Activity) throws -> Set<String> {
    guard try Files.head(of: path, count: 1).size <= Limits.importFile else { return [] }
    let file = try TextFile(path: path, name: path, activity: activity)
    var keys: Set<String> = []
    if try JSONRecords.isJSON(file) {
      var splitter = JSONSplitter(file)
      try splitter.forEachElement { splitter in
        guard case .parsed(let item) = try splitter.value() else { return }
        keys.formUnion([item["id"].string, CSLJSON.key(of: item)].compactMap { $0 })
      }
    } else if path.lowercased().hasSuffix(".ris") {
      try RISRecords.forEachEntry(in: file) { keys.insert($0.key ?? "") }
    } else {
      return try read(bibtex: file)
    }
    return keys
  }

  package static func read(bibtex text: String) -> Set<String> {
    (try? read(bibtex: TextFile(utf8: Array(text.utf8)))) ?? []
  }

  private static func read(bibtex file: TextFile) throws -> Set<String> {
    var (reader, keys) = (BibTeXReader(file), Set<String>())
    while let entry = try reader.next() {
      keys.formUnion([entry.key] + (entry["ids"]?.pieces(between: ",") ?? []))
    }
    return keys
  }
}
