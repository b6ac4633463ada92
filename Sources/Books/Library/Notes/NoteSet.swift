import Basics
import BookModel

/// The notes that a book has, to tell which of some given notes are new. Equal notes are counted,
/// so that a book with two of them gets both, and only once.
package struct NoteSet {
  private var ids: [Int: [Int]] = [:]

  package init(of bookID: Int, in library: Library) throws {
    try library.forEachNote(of: bookID) { insert($0) }
  }

  package mutating func insert(_ saved: Note) {
    ids[saved.contentHash, default: []].append(saved.id)
  }

  package func contains(_ note: Note) -> Bool { ids[note.contentHash] != nil }

  /// Each note, with the id of the saved one that it repeats. Those in `taken` are spoken for.
  package func pairing(_ notes: [Note], without taken: Set<Int> = []) -> [(note: Note, twin: Int?)]
  {
    var rest: [Int: ArraySlice<Int>] = [:]
    return notes.map { note in
      let hash = note.contentHash
      var free = (rest[hash] ?? ids[hash]?[...] ?? []).drop(while: taken.contains)
      defer { rest[hash] = free }
      return (note, free.popFirst())
    }
  }
}

extension Note {
  package var contentHash: Int {
    let place = "\(location ?? "") \(filePage ?? 0)"
    return StableHash(kind.rawValue, text?.trimmed ?? place, page.map(String.init) ?? "").value
  }
}
