import Basics
import BookModel
import Foundation

/// The links that Markdown, Obsidian and Notion put in a cell.
enum WrittenLink {
  /// Nil unless all of `text` is one link: `[label](address)`, `[[label]]` or `[[page|label]]`.
  static func label(of text: String) -> String? {
    guard text.hasPrefix("[") else { return nil }
    if text.hasPrefix("[["), text.hasSuffix("]]"),
      text.utf8.count(where: { $0 == UInt8(ascii: "]") }) == 2
    {
      return text.trimming("[]").pieces(between: "|").last
    }
    guard let (before, address) = text.bracketedEnding, before.hasSuffix("]"), isAddress(address)
    else { return nil }
    return String(before.dropFirst().dropLast()).nonBlank
  }

  /// A list of names with each link's label in its place, and no address.
  static func removed(from text: String) -> String {
    guard text.utf8.contains(where: { "[/@%".utf8.contains($0) }) else { return text }
    let labelled = text.replacingOccurrences(
      of:
        #"\[\[(?:[^\]|]{0,200}\|)?([^\]]{1,200})\]\]|\[([^\]]{1,200})\]\([^\s)]{0,500}[/.][^\s)]{0,500}\)"#,
      with: "$1$2", options: .regularExpression)
    let address =
      #"(?:https?://|www\.)[^\s)>\]]{0,500}[^\s)>\],;]|[\w.+-]{1,64}@[\w.-]{1,200}\w|(?<=\()[^\s()]{1,500}\.(?:md|html|csv)(?=\))"#
    return labelled.replacingOccurrences(
      of: #"\s?[(<\[]?(?:\#(address))[)>\]]?"#, with: "", options: .regularExpression
    ).nonBlank ?? text
  }

  private static func isAddress(_ text: String) -> Bool {
    !text.has(" ") && (text.has("/") || text.has("."))
  }
}
