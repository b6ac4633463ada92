/// An element of an XML document, with all that is in it.
package struct XMLElement: Sendable {
  enum Content: Sendable {
    case text(String)
    case element(XMLElement)
  }

  /// Without its prefix, which differs from one writer to the next.
  package let name: String
  package let namespace: String?
  /// By their names without a prefix, so `opf:role` is `role`.
  package let attributes: [String: String]
  var content: [Content] = []

  package var children: [XMLElement] {
    content.compactMap { if case .element(let child) = $0 { child } else { nil } }
  }

  /// Its own text and that of the elements in it, in order and as it was written.
  package var text: String {
    content.map {
      switch $0 {
      case .text(let text): text
      case .element(let child): child.text
      }
    }.joined()
  }

  /// A nil namespace matches any, here and below.
  package func isNamed(_ name: String, in namespace: String? = nil) -> Bool {
    self.name == name && (namespace == nil || self.namespace == namespace)
  }

  package func children(_ name: String, in namespace: String? = nil) -> [XMLElement] {
    children.filter { $0.isNamed(name, in: namespace) }
  }

  package func child(_ name: String, in namespace: String? = nil) -> XMLElement? {
    children(name, in: namespace).first
  }

  /// At any depth, in the order of the document. Does not look inside the elements that match.
  package func descendants(_ name: String, in namespace: String? = nil) -> [XMLElement] {
    children.flatMap {
      $0.isNamed(name, in: namespace) ? [$0] : $0.descendants(name, in: namespace)
    }
  }
}

extension XMLElement {
  /// Reads a document's root, in whichever encoding it declares. Throws `badFile` for one that is
  /// broken or past the limits of `XMLTreeReader`. No other file or URL is ever opened.
  package init(parsing bytes: [UInt8]) throws {
    self = try XMLTreeReader.root(of: bytes)
  }
}
