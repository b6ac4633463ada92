/// A program's usage, and that of its commands, in the `man` macros of roff.
package enum ManPage {
  package static func text(name: String, version: String, program: Usage, commands: [Usage])
    -> String
  {
    var lines = [".TH \(name.uppercased()) 1 \"\" \"\(name) \(version)\"", ".nh", ".ad l"]
    lines += [".SH NAME", "\(name) \\- \(escaped(program.summary))", ".SH SYNOPSIS"]
    lines += program.synopses.flatMap { [escaped($0), ".br"] }.dropLast()
    for (heading, blocks) in program.sections {
      lines += [".SH \(escaped((heading ?? "Description").uppercased()))"]
      lines += blocks.flatMap(Self.lines).drop { $0 == ".PP" }
    }
    lines.append(".SH THE COMMANDS IN FULL")
    for command in commands {
      lines += command.synopses.map { ".SS \(escaped($0))" } + [escaped(command.summary)]
      lines += command.sections.flatMap(\.blocks).flatMap(Self.lines)
    }
    return lines.map { $0 + "\n" }.joined()
  }

  private static func lines(of block: Usage.Block) -> [String] {
    switch block {
    case .paragraph(let text): [".PP", escaped(text)]
    case .examples(let lines): [".PP", ".RS 4", ".EX"] + lines.map(escaped) + [".EE", ".RE"]
    case .definitions(let entries):
      entries.flatMap { [".TP", "\\fB\(escaped($0.term))\\fR", escaped($0.meaning)] }
    }
  }

  /// Keeps quotes and dashes as a shell needs them, and a leading dot from being a request.
  private static func escaped(_ text: String) -> String {
    let names: [Unicode.Scalar: String] = [
      "\\": "\\e", "-": "\\-", "'": "\\(aq", "\"": "\\(dq", "`": "\\(ga", "~": "\\(ti", "\n": " ",
    ]
    return (text.hasPrefix(".") ? "\\&" : "")
      + text.unicodeScalars.map { scalar in
        let code = String(scalar.value, radix: 16, uppercase: true)
        let padding = String(repeating: "0", count: max(0, 4 - code.count))
        return names[scalar] ?? (scalar.isASCII ? String(scalar) : "\\[u\(padding)\(code)]")
      }.joined()
  }
}
