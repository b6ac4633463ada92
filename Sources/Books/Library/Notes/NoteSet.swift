import Basics
import BookModel

/// The notes that a book has, to tell which of some given notes are new. Equal notes are counted,
/// so that a book with two of them gets both, and only once.
package struct NoteSet {
  private var counts: [Int: Int] = [:]

  package init(of bookID: Int, in library: Library) throws {
    try library.forEachNote(of: bookID) { insert($0) }
  }

  package mutating func insert(_ note: Note) { counts[note.contentHash, default: 0] += 1 }

  package func missing(from notes: [Note]) -> [Note] {
    var seen: [Int: Int] = [:]
    return notes.filter { note in
      let hash = note.contentHash
      seen[hash, default: 0] += 1
      return seen[hash, default: 0] > counts[hash, default: 0]
    }
  }
}

extension Note {
  package var contentHash: Int {
    let place = "\(location ?? "") \(filePage ?? 0)"
    return StableHash(kind.rawValue, text?.trimmed ?? place, page.map(String.init) ?? "").value
  }
}
