import Basics
import BookModel
import Foundation

/// A book's highlights, ready to tell which of them another repeats, extends or lies within.
package struct QuoteIndex {
  /// The most highlights that are compared at one place, which keeps the time linear.
  private static let maxCompared = 64

  package private(set) var notes: [Note] = []
  private var byText: [String: [Int]] = [:]
  private var byPlace: [Int: [Int]] = [:]

  package init() {}

  package mutating func append(_ note: Note) {
    notes.append(note)
    register(notes.count - 1)
  }

  package mutating func replace(at index: Int, with note: Note) {
    let hasMoved = (note.text, note.place) != (notes[index].text, notes[index].place)
    notes[index] = note
    if hasMoved { register(index) }
  }

  /// A highlight with the same words, or with more or fewer words at the same place. An overlap
  /// alone is not enough, since a location is coarser than a sentence.
  package func twin(of note: Note) -> Int? {
    let same = byText[note.passage]?.suffix(Self.maxCompared).first { index in
      notes[index].kind == note.kind && notes[index].passage == note.passage
        && (notes[index].overlaps(note)
          ?? (note.text != nil || notes[index].location == note.location))
    }
    return same
      ?? overlapping(note).last { notes[$0].extends(note) || note.extends(notes[$0]) }
  }

  func earlierSize(of note: Note) -> Int? {
    overlapping(note).last { note.isResized(from: notes[$0]) }
  }

  /// A remark's place is the end of its highlight, or within it. Of several there, it is on the one that was made
  /// with it, or else on the last of the `count` that were made before it.
  func quote(under remark: Note, madeAfter count: Int) -> Int? {
    let around = overlapping(remark).filter { notes[$0].kind == .quote }
    let ending = around.filter { notes[$0].place?.upperBound == remark.place?.upperBound }
    func wasMadeWithIt(_ index: Int) -> Bool {
      guard let one = notes[index].createdAt, let other = remark.createdAt else { return false }
      return abs(one.unixSeconds - other.unixSeconds) <= 2
    }
    let fitting = ending.isEmpty ? around : ending
    let together = fitting.filter(wasMadeWithIt)
    let likeliest = together.isEmpty ? fitting : together
    return likeliest.last { $0 < count } ?? likeliest.first
  }

  /// In the order that they were added.
  private func overlapping(_ note: Note) -> [Int] {
    Set(note.buckets.flatMap { byPlace[$0]?.suffix(Self.maxCompared) ?? [] }).sorted()
      .filter { notes[$0].overlaps(note) == true }
  }

  private mutating func register(_ index: Int) {
    byText[notes[index].passage, default: []].append(index)
    for bucket in notes[index].buckets { byPlace[bucket, default: []].append(index) }
  }
}

extension Note {
  /// Readers differ in the white space that they keep.
  fileprivate var passage: String { text?.singleSpaced ?? "\0\(location ?? "") \(page ?? 0)" }

  /// Its Kindle locations, or else its page, which is set apart by its sign.
  var place: ClosedRange<Int>? {
    let ends = location?.pieces(between: "-").map { UInt32($0).map(Int.init) } ?? []
    if let first = ends.first ?? nil, let last = ends.last ?? nil, first <= last {
      return first...last
    }
    return (page ?? filePage).map { ~$0...(~$0) }
  }

  fileprivate var buckets: [Int] {
    place.map { Array(($0.lowerBound / 8...$0.upperBound / 8).prefix(64)) } ?? []
  }

  /// Nil when the two notes' places cannot be compared.
  package func overlaps(_ other: Note) -> Bool? {
    if let filePage, let otherPage = other.filePage, file == other.file {
      guard filePage == otherPage, let start = fileOffset, let otherStart = other.fileOffset else {
        return filePage == otherPage
      }
      return start - otherStart <= other.fileLength ?? 0 && otherStart - start <= fileLength ?? 0
    }
    guard let mine = place, let theirs = other.place,
      (page == nil) == (other.page == nil) || mine.lowerBound >= 0,
      (mine.lowerBound < 0) == (theirs.lowerBound < 0)
    else { return page.flatMap { page in other.page.map { $0 == page } } }
    return mine.overlaps(theirs)
  }

  /// Whether its text holds all of the other's, and more.
  package func extends(_ other: Note) -> Bool {
    guard kind == other.kind, text != nil, other.text != nil else { return false }
    return passage != other.passage && strstr(passage, other.passage) != nil
  }

  /// Whether it is the other with its ends moved. A word or two from the midst of a passage were marked by themselves.
  func isResized(from other: Note) -> Bool {
    guard kind == .quote, other.kind == .quote, case let (mine, theirs) = (passage, other.passage),
      mine != theirs
    else { return false }
    if extends(other) || theirs.hasPrefix(mine) || theirs.hasSuffix(mine) { return true }
    let (short, long) = mine.utf8.count < theirs.utf8.count ? (mine, theirs) : (theirs, mine)
    let middle = String(short.dropFirst(short.count / 4).dropLast(short.count / 4))
    return middle.utf8.count >= 10 && strstr(long, middle) != nil
  }

  /// Keeps both remarks, unless one holds the other.
  package mutating func add(comment more: String?) {
    guard let more else { return }
    guard let present = comment, strstr(more, present) == nil else { return comment = more }
    if strstr(present, more) == nil { comment = present + "\n\n" + more }
  }
}
