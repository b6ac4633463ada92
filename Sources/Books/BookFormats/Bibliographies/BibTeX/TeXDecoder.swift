import Basics
import BookModel

/// Reads the TeX that bibliographies hold, in time that is linear in its length. The toolchain has nothing for it.
struct TeXDecoder {
  private typealias Input = ArraySlice<Unicode.Scalar>

  /// Of arguments and macros within one another. What lies deeper is read as it stands.
  private static let maxDepth = 12

  private let macros: TeXMacros
  private var parts: [RichText.Part] = []
  /// Since the last of `parts`.
  private var text: [UInt8] = []
  private var lastWritten: Unicode.Scalar = " "
  /// The accents that wait for their letter, the outermost first.
  private var accents: [Unicode.Scalar] = []
  /// For each open brace, the styles and the text that its end closes.
  private var groups: [(styles: [RichText.Style], closer: String)] = [([], "")]
  private var isInQuotes = false
  private var isInMaths = false
  /// How many characters macros may yet expand to.
  private var budget: Int

  /// A paragraph's end comes out as a blank line, and other white space as one space.
  static func decode(_ tex: String, macros: TeXMacros) -> RichText {
    guard tex.utf8.contains(where: { $0 < .space || #"\{}$~-`"#.utf8.contains($0) }) else {
      return RichText(plain: tex.cleaned.singleSpaced)
    }
    var decoder = TeXDecoder(macros: macros, budget: 10 * tex.utf8.count + 10_000)
    decoder.read(Array(tex.unicodeScalars)[...], depth: 0)
    while !decoder.groups.isEmpty { decoder.closeGroup() }
    while decoder.text.last?.isWhiteSpace == true { decoder.text.removeLast() }
    decoder.flush()
    return RichText(parts: decoder.parts)
  }

  private init(macros: TeXMacros, budget: Int) {
    self.macros = macros
    self.budget = budget
  }

  private mutating func read(_ input: Input, depth: Int) {
    var rest = input
    while let scalar = rest.popFirst() {
      switch scalar {
      case "\\": readCommand(from: &rest, depth: depth)
      case "{":
        // BibTeX takes a group that opens with a command for one letter, and changes its case.
        openGroup(
          groups.count == 1 && !isInMaths && accents.isEmpty && rest.first != "\\"
            && rest.first != "}" ? .fixedCase : nil)
      case "}": if groups.count > 1 { closeGroup() }
      case "~": write(" ")
      // A lone `$` is a price that its writer did not escape.
      case "$" where isInMaths || rest.prefix(500).contains("$"):
        _ = rest.take("$")
        toggleMaths()
      case "^" where isInMaths && depth < Self.maxDepth,
        "_" where isInMaths && depth < Self.maxDepth:
        write(Self.script(plain(rest.takeArgument(), depth: depth), mark: scalar))
      case "-" where !isInMaths && rest.take("-"): write(rest.take("-") ? "—" : "–")
      case "`":
        isInQuotes = isInQuotes || rest.first == "`"
        write(rest.take("`") ? "“" : "‘")
      case "'" where isInQuotes && rest.take("'"):
        isInQuotes = false
        write("”")
      case _ where scalar.isSpace:
        let breaks = rest.take(while: \.isSpace).count { $0 == "\n" } + (scalar == "\n" ? 1 : 0)
        if accents.isEmpty { write(breaks > 1 ? "\n" : " ") }
      default: write(String(scalar))
      }
    }
  }

  private mutating func readCommand(from rest: inout Input, depth: Int) {
    let name = rest.takeCommandName()
    let isWord = name.utf8.first?.lowercased.isLowercaseLetter == true
    let mayNest = depth < Self.maxDepth
    if let macro = macros.byName[name], mayNest, budget > 0 {
      _ = rest.take(while: \.isSpace)
      return read(expand(macro, from: &rest)[...], depth: depth + 1)
    }
    if let accent = TeXSymbols.accents[name] ?? TeXSymbols.mathAccents[name] {
      if isWord { _ = rest.take(while: \.isSpace) }
      guard rest.starts(with: ["{", "}"]) else { return accents = accents.suffix(7) + [accent] }
      return write(isWord ? "" : name)
    }
    if let symbol = TeXSymbols.byName[name] {
      // TeX drops the space after a command. Writers know that of letters, and forget it of signs.
      if symbol.first?.isLetter == true, !isInMaths { _ = rest.take(while: \.isSpace) }
      return write(accents.isEmpty ? symbol : ["ı": "i", "ȷ": "j"][symbol] ?? symbol)
    }
    guard isWord else { return ["(", ")"].contains(name) ? toggleMaths() : write(name) }
    let hasGroup = rest.first == "{" && rest.dropFirst().first != "}"
    switch name {
    case _ where Self.switches.keys.contains(name):
      _ = rest.take(while: \.isSpace)
      if let style = Self.switches[name] ?? nil, !isInMaths { open(style) }
    case "vphantom", "hphantom", "phantom", "noopsort", "noop", "index", "hspace", "href",
      "foreignlanguage", "textcolor":
      _ = rest.takeArgument()
      if rest.take("{") { openGroup(nil) }
    case "url", "path", "nolinkurl": write(String(String.UnicodeScalarView(rest.takeArgument())))
    case "mkbibquote" where hasGroup, "enquote" where hasGroup, "mkbibparens" where hasGroup:
      _ = rest.take("{")
      write(name == "mkbibparens" ? "(" : "“")
      groups.append(([], name == "mkbibparens" ? ")" : "”"))
    case "frac" where mayNest, "dfrac" where mayNest, "tfrac" where mayNest,
      "nicefrac" where mayNest:
      let top = plain(rest.takeArgument(), depth: depth)
      write(Self.bracketed(top) + "/" + Self.bracketed(plain(rest.takeArgument(), depth: depth)))
    case "sqrt" where mayNest: write("√" + Self.bracketed(plain(rest.takeArgument(), depth: depth)))
    case "Bbb" where mayNest, "mathbb" where mayNest:
      write(
        String(plain(rest.takeArgument(), depth: depth).map { TeXSymbols.doubleStruck[$0] ?? $0 }))
    case "ensuremath" where mayNest: write(plain(rest.takeArgument(), depth: depth))
    // A command that is not known is taken for markup of its argument.
    case _ where hasGroup && rest.take("{"): openGroup(isInMaths ? nil : Self.styles[name])
    default:
      // With none it stands for its name, as `\LaTeX` and `\log` do.
      if lastWritten.isLetterOrNumber, !name.hasSuffix("TeX") { write(" ") }
      write(name)
      if name.hasSuffix("TeX"), rest.first == " ",
        rest.dropFirst().first?.properties.isLowercase == true
      {
        return _ = rest.popFirst()
      }
      if rest.first?.isLetterOrNumber == true { write(" ") }
    }
  }

  private mutating func expand(_ macro: TeXMacros.Macro, from rest: inout Input) -> [Unicode.Scalar]
  {
    let arguments = (0..<macro.arguments).map { _ in rest.takeArgument() }
    var (expansion, body) = ([Unicode.Scalar](), macro.body[...])
    while let scalar = body.popFirst(), expansion.count < budget {
      guard scalar == "#", let number = body.first.flatMap({ Int(String($0)) }),
        arguments.indices.contains(number - 1)
      else {
        expansion.append(scalar)
        continue
      }
      body.removeFirst()
      expansion += arguments[number - 1]
    }
    budget -= expansion.count + macro.body.count + 1
    return expansion
  }

  /// The text of an argument in maths.
  private mutating func plain(_ argument: Input, depth: Int) -> String {
    var inner = TeXDecoder(macros: macros, budget: budget)
    inner.isInMaths = true
    inner.read(argument, depth: depth + 1)
    inner.flush()
    budget = inner.budget
    return RichText(parts: inner.parts).plain.trimmed
  }

  private static func script(_ text: String, mark: Unicode.Scalar) -> String {
    if ["∘", "′", "*", "∗"].contains(text) { return text == "∘" ? "°" : text }
    let small = text.compactMap {
      (mark == "^" ? TeXSymbols.superscripts : TeXSymbols.subscripts)[$0]
    }
    return small.count == text.count ? String(small) : String(mark) + bracketed(text)
  }

  private static func bracketed(_ text: String) -> String {
    text.allSatisfy { $0.isLetter || $0.isNumber } ? text : "(\(text))"
  }

  private mutating func toggleMaths() {
    if isInMaths, groups.count > 1 {
      closeGroup()
    } else if !isInMaths {
      openGroup(groups.count == 1 ? .fixedCase : nil)
    }
    isInMaths.toggle()
  }

  private mutating func openGroup(_ style: RichText.Style?) {
    groups.append(([], ""))
    if let style { open(style) }
  }

  private mutating func open(_ style: RichText.Style) {
    guard let last = groups.indices.last else { return }
    flush()
    parts.append(.open(style))
    groups[last].styles.append(style)
  }

  private mutating func closeGroup() {
    guard let group = groups.popLast() else { return }
    write(group.closer)
    if !group.styles.isEmpty { flush() }
    parts += group.styles.reversed().map { .close($0) }
  }

  private mutating func write(_ more: String) {
    guard let last = more.unicodeScalars.last else { return }
    if more == "\n" {
      if text.last == .space { text.removeLast() }
      if !text.isEmpty, lastWritten != "\n" { text += [.lineFeed, .lineFeed] }
    } else if more != " " || !lastWritten.isSpace {
      text += more.utf8
    } else {
      return
    }
    lastWritten = last
    while let accent = accents.popLast() { text += accent.utf8 }
  }

  private mutating func flush() {
    if !text.isEmpty { parts.append(.text(String(utf8: exchange(&text, with: [])).cleaned)) }
  }

  private static let styles: [String: RichText.Style] = [
    "emph": .italic, "textit": .italic, "textsl": .italic, "mkbibemph": .italic,
    "mkbibitalic": .italic, "textbf": .bold,
    "mkbibbold": .bold, "textsc": .smallCaps, "textsuperscript": .superscript,
    "textsubscript": .subscript,
    "textup": .upright, "NoCaseChange": .fixedCase,
  ]
  private static let switches: [String: RichText.Style?] = Dictionary(
    uniqueKeysWithValues: [
      ("em", .italic), ("it", .italic), ("itshape", .italic), ("sl", .italic), ("bf", .bold),
      ("bfseries", .bold), ("sc", .smallCaps), ("scshape", .smallCaps),
    ]
      + """
      normalfont protect relax rm sf tt upshape unskip xspace cal scr frak germ bold mathcal mathrm mathbf mathit mathsf \
      mathfrak mathscr left right big Big displaystyle nolimits limits small footnotesize allowbreak break nobreak autocap
      """.pieces(between: " ").map { ($0, nil) })
}
