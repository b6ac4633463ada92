import Basics

extension String {
  /// The prose of a description in Markdown, without the sources and lists of links that editors add to it.
  var markdownProse: String {
    guard utf8.contains(where: "[*_-=#\\".utf8.contains) else { return self }
    var lines: [String] = []
    var isAfterLinks = false
    for line in split(omittingEmptySubsequences: false, whereSeparator: \.isNewline) {
      let line = String(line)
      guard
        line.wholeMatch(of: /\s{0,8}(\[[^\]]{1,100}\]:\s{0,8}\S.*|([-*_=]\s{0,2}){3,200})/) == nil
      else { continue }
      guard
        line.wholeMatch(
          of: /\s{0,8}([-*+]|\d{1,3}\.)?\s{0,8}\[[^\]]{1,300}\]\s?[(\[]\S{0,500}[)\]]\W{0,4}/)
          == nil
      else {
        // Such as "Also contained in:".
        if !isAfterLinks, let heading = lines.lastIndex(where: { $0.nonBlank != nil }),
          lines[heading].trimmed.hasSuffix(":"),
          lines[heading].count <= 60
        {
          lines.removeSubrange(heading...)
        }
        isAfterLinks = true
        continue
      }
      isAfterLinks = isAfterLinks && line.nonBlank == nil
      if line.nonBlank != nil || lines.last?.nonBlank != nil {
        lines.append(line.withoutInlineMarkdown)
      }
    }
    return lines.joined(separator: "\n").trimmed
  }

  private var withoutInlineMarkdown: String {
    replacing(
      /\s?\((?:[Ff]rom |[Ss]ource:? )?\[[^\]]{1,40}\]\s?(?:\[[^\]]{0,40}\]|\(https?:\S{1,500}?\))\)/,
      with: ""
    )
    .replacing(
      /\[([^\]]{1,300})\](?:\[[^\]]{0,40}\]|\((?:https?:|\/)(?:[^\s()]|\([^\s()]{0,100}\)){1,500}\))/
    ) { $0.1 }
    .replacing(/(^|[^\w*\\])(\*{1,3}|_{1,3})([^\s*_](?:[^*_]{0,500}[^\s*_\\])?)\2(?![\w*])/) {
      $0.1 + $0.3
    }
    .replacing(/^(?:#{1,6}|>)\s/, with: "")
    .replacing(/\\([*_\[\]()#.!-])/) { $0.1 }
  }
}
