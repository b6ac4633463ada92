import Basics
import BookModel
import Documents

/// A style in the Citation Style Language, read from this machine.
package struct CitationStyle: Sendable {
  package static let folder = "/usr/share/citation-style-language/styles"
  private static let maxBytes = 4 << 20
  private static let shortNames = [
    "mla": "modern-language-association", "chicago": "chicago-author-date",
    "harvard": "harvard-cite-them-right",
    "ama": "american-medical-association", "acs": "american-chemical-society",
    "mhra": "modern-humanities-research-association",
  ]

  /// Of an independent style. pandoc would fetch a dependent one's parent from the web.
  let bytes: [UInt8]
  /// The one that a dependent style asks for.
  private(set) var language: String?

  /// `name` is that of an installed style, or a path.
  package init(_ name: String, access: FileAccess) throws {
    var path = try Self.path(of: name)
    if Self.isPath(name) { try access.require(path, parameter: "style") }
    var (bytes, root) = try Self.read(path)
    if let parent = Self.parent(of: root) {
      language = root.attributes["default-locale"]
      let beside = "\(Files.folder(of: path))/\(parent).csl"
      path = try Files.exists(beside) && access.allows(beside) ? beside : Self.path(of: parent)
      (bytes, root) = try Self.read(path)
    }
    guard root.child("bibliography") != nil, Self.parent(of: root) == nil else {
      throw Failure.invalidParameter(
        "style", "The style \(name.excerpt) has no form for a list of references. Choose another.")
    }
    self.bytes = bytes
  }

  package static func requireInstalled() throws {
    guard !Files.isFolder(folder) else { return }
    throw Failure(
      .missingDependency,
      "No citation styles are installed. Install the package citation-style-language-styles, or give a style's path.",
      facts: ["package": "citation-style-language-styles"])
  }

  private static func isPath(_ name: String) -> Bool {
    name.has("/") || name.lowercased().hasSuffix(".csl")
  }

  private static func path(of name: String) throws -> String {
    guard !isPath(name) else { return Files.absolute(name) }
    try requireInstalled()
    let spelt = name.lowercased().pieces(between: " ").joined(separator: "-")
    let folders = [folder, folder + "/dependent"]
    if let path = folders.map({ "\($0)/\(shortNames[spelt] ?? spelt).csl" }).first(
      where: Files.exists)
    {
      return path
    }
    let near = folders.flatMap(Files.names(in:)).filter { $0.contains(spelt) }.sorted {
      ($0.count, $0) < ($1.count, $1)
    }.prefix(5).map { String($0.dropLast(4)) }
    throw Failure.invalidParameter(
      "style",
      "There is no style named \(name.excerpt). "
        + (near.isEmpty
          ? "They are in \(folder)." : "There are \(near.listed(with: "and")), among others."))
  }

  private static func read(_ path: String) throws -> (bytes: [UInt8], root: XMLElement) {
    try XMLElement.requireLibrary()
    let bytes = try Files.head(of: path, count: maxBytes).bytes
    guard let root = try? XMLElement(parsing: bytes), root.name == "style" else {
      throw Failure(
        .badFile, "\(path.excerpt) is not a CSL style.", facts: ["path": .string(path.excerpt)])
    }
    return (bytes, root)
  }

  private static func parent(of style: XMLElement) -> String? {
    style.descendants("link").first { $0.attributes["rel"] == "independent-parent" }.map {
      $0.attributes["href"]?.pieces(between: "/").last ?? ""
    }
  }
}
