import Basics
import BookModel
import Documents
import Foundation

/// The markup that publishers send to Crossref. It is meant to be JATS, and comes in any case, under any prefix,
/// or escaped.
enum JATS {
  private static let htmlNames = [
    "italic": "i", "i": "i", "em": "i", "bold": "b", "b": "b", "strong": "b", "sup": "sup",
    "sub": "sub", "p": "p",
    "title": "h1", "sec": "div", "list": "ul", "list-item": "li", "ul": "ul", "ol": "ol",
    "li": "li", "break": "br", "br": "br",
    "div": "div", "h1": "h1", "h2": "h1", "h3": "h1", "h4": "h1",
  ]
  /// Any other word in angle brackets is text, unless it has a prefix.
  private static let droppedNames = Set(
    "sc scp underline monospace abstract ext-link xref uri span a u font styled-content named-content inline-formula label"
      .pieces(between: " "))

  static func plainText(_ markup: String) throws -> String { try HTML.plainText(html(markup)) }

  static func richText(_ markup: String) throws -> RichText {
    RichText(
      parts: try RichText(markup: html(markup).singleSpaced).parts.map { part in
        if case .text(let text) = part { .text(try HTML.decodingEntities(text)) } else { part }
      })
  }

  private static func html(_ markup: String) throws -> String {
    let tags = try NSRegularExpression(
      pattern:
        #"(?:<|&lt;)(/?)([A-Za-z][A-Za-z0-9]{0,20}:)?([A-Za-z][A-Za-z0-9-]{0,30})(?:\s[^<>]{0,300}?)?/?(?:>|&gt;)"#
    )
    let text = NSString(string: markup)
    var (html, end) = ("", 0)
    for match in tags.matches(in: markup, range: NSRange(location: 0, length: text.length)) {
      let name = text.substring(with: match.range(at: 3)).lowercased()
      guard
        htmlNames[name] != nil || droppedNames.contains(name)
          || match.range(at: 2).location != NSNotFound
      else { continue }
      html += text.substring(with: NSRange(location: end, length: match.range.location - end))
      html += htmlNames[name].map { "<\(text.substring(with: match.range(at: 1)))\($0)>" } ?? ""
      end = match.range.upperBound
    }
    return html + text.substring(from: end)
  }
}
