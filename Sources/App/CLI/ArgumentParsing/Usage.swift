/// All that there is to say of a command, for its help and its part of the man page.
package struct Usage {
  package enum Block {
    case paragraph(String)
    /// Shell lines, which are shown as they are.
    case examples([String])
    case definitions([(term: String, meaning: String)])

    package static func options(_ options: [Option]) -> Block {
      .definitions(options.map { ($0.usage, $0.help) })
    }
  }

  package typealias Section = (heading: String?, blocks: [Block])

  let synopses: [String]
  let summary: String
  let sections: [Section]

  package init(synopses: [String], summary: String, sections: [Section]) {
    self.synopses = synopses
    self.summary = summary
    self.sections = sections
  }

  package func help(width: Int) -> [Text] {
    let usage = synopses.enumerated().flatMap { index, synopsis in
      Text(synopsis).wrapped(to: width, after: index == 0 ? Text("Usage: ", .bold) : "       ")
    }
    let body = sections.map { heading, blocks in
      (heading.map { [Text($0, .bold)] } ?? [])
        + blocks.map { $0.lines(width: width, margin: heading == nil ? "" : "  ") }.spaced
    }
    return ([usage, Text.paragraphs(summary, width: width)] + body).spaced
  }
}

extension Usage.Block {
  fileprivate func lines(width: Int, margin: Text) -> [Text] {
    switch self {
    case .paragraph(let text): Text.paragraphs(text, width: width, margin: margin)
    // A broken line could not be pasted.
    case .examples(let lines): lines.map { "  \($0)" }
    case .definitions(let entries):
      Text.definitions(
        entries.map { (Text($0.term, .cyan), Text($0.meaning)) }, width: width, margin: "  ")
    }
  }
}
