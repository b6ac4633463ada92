import Basics

/// The little of a book's CSS that carries meaning. Converted books often have `<span class="c3">` for emphasis.
struct TextStyles {
  private static let maxBytes = 1 << 20
  /// By property and value, the class that stands for it in safe HTML.
  private static let known = [
    "font-style:italic": "italic", "font-style:oblique": "italic", "font-weight:bold": "bold",
    "font-weight:700": "bold", "font-variant:small-caps": "small-caps",
    "text-align:center": "center",
    "text-align:right": "right", "vertical-align:super": "super",
    "text-decoration:underline": "underline",
  ]

  /// By selectors such as `.c3` and `span.c3`.
  private var classes: [String: [String]] = [:]

  mutating func add(sheet: some Collection<UInt8>) {
    for rule in sheet.prefix(Self.maxBytes).split(separator: UInt8(ascii: "}")) {
      let parts = rule.split(separator: UInt8(ascii: "{")).suffix(2).map {
        String(decoding: $0, as: UTF8.self)
      }
      guard parts.count == 2, case let names = Self.classes(declaredIn: parts[1]), !names.isEmpty
      else { continue }
      // A comment or a statement may stand before the selectors.
      let selectors = parts[0].split { $0 == "/" || $0 == ";" || $0 == ">" }.last ?? ""
      for selector in selectors.split(separator: ",").map({ String($0).trimmed }) {
        classes[selector] = ((classes[selector] ?? []) + names).uniqued { $0 }
      }
    }
  }

  func classes(of element: String, _ attributes: (String) -> String?) -> [String] {
    let own = classes.isEmpty ? [] : attributes("class")?.split(separator: " ").prefix(8) ?? []
    let inherited = own.flatMap { (classes["." + $0] ?? []) + (classes["\(element).\($0)"] ?? []) }
    return (inherited + (attributes("style").map(Self.classes(declaredIn:)) ?? [])).uniqued { $0 }
  }

  private static func classes(declaredIn declarations: String) -> [String] {
    declarations.lowercased().filter { !$0.isWhitespace }.split(separator: ";").compactMap {
      known[String($0.prefix { $0 != "!" })]
    }
  }
}
