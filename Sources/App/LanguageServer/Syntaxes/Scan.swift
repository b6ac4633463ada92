/// One key in a document. Ranges are of bytes.
struct Citation: Sendable, Equatable {
  enum Form: Sendable {
    /// After an `@`.
    case bare
    /// Between brackets that are the key's own, as in `@{key}` or `<key>`.
    case enclosed
    /// In a string.
    case quoted
  }

  let key: String
  let range: Range<Int>
  /// The range of the whole citation: its brackets or command, and any other keys in them.
  var whole: Range<Int>
  var form = Form.bare
  /// False for what may as well be a person's handle or a label in another file.
  var isCertain = true
}

/// What a document says of its sources.
struct Scan: Sendable {
  var citations: [Citation] = []
  /// The bibliography files that the document names, as written.
  var bibliographies: [String] = []
  /// The files that it takes in, as written.
  var includes: [String] = []
  /// The main file that it names as its own.
  var root: String?
  /// Whether it can be built by itself.
  var isWhole = false
  /// Whether it reads its bibliography with classic BibTeX, as against BibLaTeX, pandoc or Typst.
  var usesBibTeX = false
  /// Keys and labels that the document defines itself.
  var definitions: Set<String> = []

  /// The citation whose key the selection touches, or else the nearest in the same brackets.
  func citation(at selection: Range<Int>) -> Citation? {
    let around = citations.filter { $0.whole.touches(selection) }
    return around.last { $0.range.lowerBound - 1 <= selection.lowerBound } ?? around.first
  }
}
