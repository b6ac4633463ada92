import Basics

/// XML that is too large to be a tree, read a node at a time. Names have no prefix.
final class XMLStream {
  enum Node: Equatable {
    case start(String)
    /// Sent for an empty element too.
    case end(String)
    case text(String)
  }

  private let xml: LibXML2
  private var reader: LibXML2.Reader?
  /// Fills a buffer, and returns how much of it. Zero at the end.
  private let source: (UnsafeMutableRawBufferPointer) throws -> Int
  private var counter = AttributeCounter()
  /// What `source` threw, which cannot pass through libxml2.
  private var failure: (any Error)?
  private var emptyElement: String?

  init(source: @escaping (UnsafeMutableRawBufferPointer) throws -> Int) throws {
    self.source = source
    xml = try LibXML2.loaded.get()
    let options = LibXML2.Option.noErrors | LibXML2.Option.noWarnings | LibXML2.Option.noNetwork
    reader = xml.makeStreamReader(
      { context, buffer, count in
        Unmanaged<XMLStream>.fromOpaque(context).takeUnretainedValue()
          .fill(UnsafeMutableRawBufferPointer(start: buffer, count: Int(count)))
      }, nil, Unmanaged.passUnretained(self).toOpaque(), nil, nil, options)
  }

  deinit { reader.map(xml.freeReader) }

  /// Nil at the end.
  func next() throws -> Node? {
    if let name = emptyElement.take() { return .end(name) }
    while let reader, case let status = xml.read(reader), status >= 0, failure == nil {
      guard status > 0 else { return nil }
      switch LibXML2.NodeType(rawValue: xml.nodeType(reader)) {
      case .element:
        let name = Self.string(xml.localName(reader))
        if xml.isEmptyElement(reader) == 1 { emptyElement = name }
        return .start(name)
      case .endElement: return .end(Self.string(xml.localName(reader)))
      // Only a document type can declare entities, which may fill the memory.
      case .documentType: throw XMLTreeReader.unreadable("it declares a document type")
      case .text, .characterData, .whiteSpace, .significantWhiteSpace:
        return .text(Self.string(xml.value(reader)))
      case .entityReference, nil: continue
      }
    }
    throw failure ?? XMLTreeReader.unreadable("it is not well formed")
  }

  /// Of the element that has just started.
  func forEachAttribute(_ visit: (_ name: String, _ value: String) -> Void) {
    guard let reader else { return }
    for index in Int32(0)... {
      guard xml.moveToAttribute(reader, index) == 1 else { return }
      visit(Self.string(xml.localName(reader)), Self.string(xml.value(reader)))
    }
  }

  func attribute(_ name: String) -> String? {
    var found: String?
    forEachAttribute { if $0 == name, found == nil { found = $1 } }
    return found
  }

  /// Passes the rest of the element that has just started.
  func skipElement() throws {
    var depth = 1
    while depth > 0, let node = try next() {
      if case .start = node { depth += 1 } else if case .end = node { depth -= 1 }
    }
  }

  private func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Int32 {
    do {
      let count = try source(buffer)
      try counter.count(in: buffer.prefix(count))
      return Int32(clamping: count)
    } catch {
      // An early end, since libxml2 would print an error of its own.
      failure = failure ?? error
      return 0
    }
  }

  private static func string(_ text: UnsafePointer<CChar>?) -> String {
    text.map { String(cString: $0) } ?? ""
  }
}
