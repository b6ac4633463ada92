import Basics

/// Builds an `XMLElement` from libxml2's stream of nodes.
///
/// A document's own entities are never expanded, and no DTD is loaded, so neither can reach a file
/// or fill the memory. HTML's entities, which XHTML takes from its DTD, are known by name.
struct XMLTreeReader {
  private static let maxBytes = 16 << 20
  private static let maxDepth = 100
  private static let maxNodes = 500_000

  private let xml: LibXML2
  private let reader: LibXML2.Reader
  private var nodesLeft = maxNodes
  /// Room for a namespace to be repeated in each element.
  private var bytesLeft = 4 * maxBytes

  static func root(of bytes: [UInt8]) throws -> XMLElement {
    guard bytes.count <= maxBytes else {
      throw unreadable("it is larger than \(Limits.describe(maxBytes))")
    }
    var counter = AttributeCounter()
    try counter.count(in: bytes)
    let xml = try LibXML2.loaded.get()
    let options = LibXML2.Option.noErrors | LibXML2.Option.noWarnings | LibXML2.Option.noNetwork
    return try bytes.withUnsafeBytes { buffer in
      xml.resetLastError()
      guard !buffer.isEmpty,
        let reader = xml.makeReader(buffer.baseAddress, Int32(buffer.count), nil, nil, options)
      else { throw unreadable("it is empty") }
      defer { xml.freeReader(reader) }
      var tree = XMLTreeReader(xml: xml, reader: reader)
      return try tree.readRoot()
    }
  }

  private mutating func readRoot() throws -> XMLElement {
    var open: [XMLElement] = []
    while xml.read(reader) == 1 {
      let content: XMLElement.Content?
      switch LibXML2.NodeType(rawValue: xml.nodeType(reader)) {
      case .element:
        guard open.count < Self.maxDepth else {
          throw Self.unreadable("its elements are nested more than \(Self.maxDepth) deep")
        }
        let isEmpty = xml.isEmptyElement(reader) == 1
        open.append(try readStartTag())
        content = isEmpty ? open.popLast().map { .element($0) } : nil
      case .endElement: content = open.popLast().map { .element($0) }
      case .documentType, nil: content = nil
      default: content = .text(try readText())
      }
      guard let content else { continue }
      if let parent = open.indices.last {
        open[parent].content.append(content)
      } else if case .element(let root) = content {
        return root
      }
    }
    throw Self.unreadable(lastError ?? "it ends too early")
  }

  private mutating func readStartTag() throws -> XMLElement {
    let name = try take(xml.localName(reader))
    let namespace = try take(xml.namespace(reader))
    var attributes: [String: String] = [:]
    for index in Int32(0)... {
      guard xml.moveToAttribute(reader, index) == 1 else { break }
      guard xml.isNamespaceDeclaration(reader) != 1 else { continue }
      let key = try take(xml.localName(reader))
      // Piece by piece, since asking for the whole value would expand its entities.
      var value = ""
      while xml.readAttributeValue(reader) == 1 { value += try readText() }
      if attributes[key] == nil { attributes[key] = value }
    }
    return XMLElement(
      name: name, namespace: namespace.isEmpty ? nil : namespace, attributes: attributes)
  }

  private mutating func readText() throws -> String {
    guard xml.nodeType(reader) == LibXML2.NodeType.entityReference.rawValue else {
      return try take(xml.value(reader))
    }
    let reference = "&\(try take(xml.localName(reader)));"
    let text = try HTML.decodingEntities(reference)
    guard text != reference else {
      throw Self.unreadable("it uses an entity of its own, \(reference.excerpt)")
    }
    return text
  }

  /// Copies one of libxml2's strings, within the limits.
  private mutating func take(_ characters: UnsafePointer<CChar>?) throws -> String {
    guard let text = characters.map({ String(cString: $0) }) else { return "" }
    nodesLeft = nodesLeft - 1
    bytesLeft = bytesLeft - text.utf8.count
    guard nodesLeft >= 0, bytesLeft >= 0 else { throw Self.unreadable("it has too many parts") }
    return text
  }

  /// An `xmlError` starts with two integers and its message.
  private var lastError: String? {
    let message = xml.lastError()?.load(
      fromByteOffset: 2 * MemoryLayout<Int32>.size, as: UnsafePointer<CChar>?.self)
    return message.map { String(cString: $0).singleSpaced.excerpt }
  }

  static func unreadable(_ problem: String) -> Failure {
    Failure(.badFile, "The XML cannot be read: \(problem).", facts: ["reason": .string(problem)])
  }
}

/// Refuses a crowded tag before libxml2 sees it, since that compares each attribute with every other.
struct AttributeCounter {
  private static let maxAttributes = 2_000

  private var attributes = 0
  private var previous = UInt8(0)

  mutating func count(in bytes: some Sequence<UInt8>) throws {
    for byte in bytes where byte > 0x20 {
      if byte == UInt8(ascii: "<") { attributes = 0 }
      if previous == UInt8(ascii: "="), byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "'") {
        attributes += 1
        guard attributes <= Self.maxAttributes else {
          throw XMLTreeReader.unreadable(
            "an element has more than \(Self.maxAttributes) attributes")
        }
      }
      previous = byte
    }
  }
}
