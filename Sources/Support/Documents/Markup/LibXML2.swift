import Basics
import Foundation

/// The functions of libxml2 that are used here.
///
/// They are declared by hand because SwiftPM can reach libxml2's headers only through pkg-config,
/// which also links the library. Every function takes opaque pointers, so no structure is repeated.
struct LibXML2: Sendable {
  typealias Document = OpaquePointer
  typealias Reader = OpaquePointer

  /// Values of `htmlParserOption`. The options that `xmlParserOption` shares have the same values.
  enum Option {
    static let recover: Int32 = 1 << 0
    static let noErrors: Int32 = 1 << 5
    static let noWarnings: Int32 = 1 << 6
    static let noNetwork: Int32 = 1 << 11
    static let noDepthLimit: Int32 = 1 << 19
    static let ignoreDeclaredEncoding: Int32 = 1 << 21
  }

  /// Values of `xmlReaderTypes`.
  enum NodeType: Int32 {
    case element = 1
    case text = 3
    case characterData = 4
    case entityReference = 5
    case documentType = 10
    case whiteSpace = 13
    case significantWhiteSpace = 14
    case endElement = 15
  }

  static let loaded = Result { try LibXML2() }

  let readHTML:
    @convention(c) (
      _ bytes: UnsafeRawPointer, _ count: Int32, _ url: UnsafePointer<CChar>?,
      _ encoding: UnsafePointer<CChar>, _ options: Int32
    ) -> Document?
  let freeDocument: @convention(c) (Document) -> Void
  let makeWalker: @convention(c) (Document) -> Reader?
  let freeReader: @convention(c) (Reader) -> Void
  let read: @convention(c) (Reader) -> Int32
  let nodeType: @convention(c) (Reader) -> Int32
  let localName: @convention(c) (Reader) -> UnsafePointer<CChar>?
  let value: @convention(c) (Reader) -> UnsafePointer<CChar>?
  let makeReader:
    @convention(c) (
      _ bytes: UnsafeRawPointer?, _ count: Int32, _ url: UnsafePointer<CChar>?,
      _ encoding: UnsafePointer<CChar>?, _ options: Int32
    ) -> Reader?
  let makeStreamReader:
    @convention(c) (
      _ read: @convention(c) (UnsafeMutableRawPointer, UnsafeMutableRawPointer, Int32) -> Int32,
      _ close: UnsafeRawPointer?, _ context: UnsafeMutableRawPointer, _ url: UnsafePointer<CChar>?,
      _ encoding: UnsafePointer<CChar>?, _ options: Int32
    ) -> Reader?
  let namespace: @convention(c) (Reader) -> UnsafePointer<CChar>?
  let isEmptyElement: @convention(c) (Reader) -> Int32
  let isNamespaceDeclaration: @convention(c) (Reader) -> Int32
  let moveToAttribute: @convention(c) (Reader, _ index: Int32) -> Int32
  let moveToElement: @convention(c) (Reader) -> Int32
  let readAttributeValue: @convention(c) (Reader) -> Int32
  let lastError: @convention(c) () -> UnsafeRawPointer?
  let resetLastError: @convention(c) () -> Void

  private init() throws {
    let library = try SharedLibrary(
      "libxml2", files: ["libxml2.so.2", "libxml2.so.16", "libxml2.2.dylib"], package: "libxml2",
      newerPackages: ["libxml2-16"])
    readHTML = try library.function("htmlReadMemory")
    freeDocument = try library.function("xmlFreeDoc")
    makeWalker = try library.function("xmlReaderWalker")
    freeReader = try library.function("xmlFreeTextReader")
    read = try library.function("xmlTextReaderRead")
    nodeType = try library.function("xmlTextReaderNodeType")
    localName = try library.function("xmlTextReaderConstLocalName")
    value = try library.function("xmlTextReaderConstValue")
    makeReader = try library.function("xmlReaderForMemory")
    makeStreamReader = try library.function("xmlReaderForIO")
    namespace = try library.function("xmlTextReaderConstNamespaceUri")
    isEmptyElement = try library.function("xmlTextReaderIsEmptyElement")
    isNamespaceDeclaration = try library.function("xmlTextReaderIsNamespaceDecl")
    moveToAttribute = try library.function("xmlTextReaderMoveToAttributeNo")
    moveToElement = try library.function("xmlTextReaderMoveToElement")
    readAttributeValue = try library.function("xmlTextReaderReadAttributeValue")
    lastError = try library.function("xmlGetLastError")
    resetLastError = try library.function("xmlResetLastError")
    let initialize: @convention(c) () -> Void = try library.function("xmlInitParser")
    initialize()
  }
}

enum MarkupEvent {
  /// `attributes` are by their names as written, and can be asked for only while the event is being visited.
  case start(element: String, attributes: (String) -> String?)
  case end(element: String)
  case text(String)
}

extension LibXML2 {
  private func attribute(_ wanted: String, in reader: Reader) -> String? {
    defer { _ = moveToElement(reader) }
    for index in Int32(0)..<64 {
      guard moveToAttribute(reader, index) == 1 else { break }
      guard localName(reader).map({ strcmp($0, wanted) }) == 0 else { continue }
      return value(reader).map { String(cString: $0) } ?? ""
    }
    return nil
  }

  /// Parses HTML however broken it is. Comments and the content of scripts and styles are left out.
  func walk(html: [UInt8], _ visit: (MarkupEvent) -> Void) throws {
    let options =
      Option.recover | Option.noErrors | Option.noWarnings | Option.noNetwork | Option.noDepthLimit
      | Option.ignoreDeclaredEncoding
    let unreadable = Failure(.badFile, "Some HTML is too large to read.")
    guard let count = Int32(exactly: html.count),
      let document = readHTML(html, count, nil, "UTF-8", options)
    else { throw unreadable }
    defer { freeDocument(document) }
    guard let reader = makeWalker(document) else { throw unreadable }
    defer { freeReader(reader) }
    func string(_ text: UnsafePointer<CChar>?) -> String { text.map { String(cString: $0) } ?? "" }
    while read(reader) == 1 {
      switch NodeType(rawValue: nodeType(reader)) {
      case .element:
        let (name, isEmpty) = (string(localName(reader)), isEmptyElement(reader) == 1)
        visit(.start(element: name) { attribute($0, in: reader) })
        if isEmpty { visit(.end(element: name)) }
      case .endElement: visit(.end(element: string(localName(reader))))
      case .text, .whiteSpace, .significantWhiteSpace: visit(.text(string(value(reader))))
      case .characterData, .entityReference, .documentType, nil: break
      }
    }
  }
}

extension XMLElement {
  package static func requireLibrary() throws { _ = try LibXML2.loaded.get() }
}
