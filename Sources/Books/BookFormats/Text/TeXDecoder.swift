import Basics

/// Reads the TeX that bibliographies hold, in one pass. The toolchain has nothing for it.
struct TeXDecoder {
  var rest: ArraySlice<Unicode.Scalar>
  private var text = String.UnicodeScalarView()
  /// The accents that wait for their letter, the outermost first.
  private var accents: [Unicode.Scalar] = []
  /// For each open brace, what its end writes.
  private var closers: [String] = []
  private var isInQuotes = false
  private var isInMaths = false

  init(rest: ArraySlice<Unicode.Scalar>) { self.rest = rest }

  /// A paragraph's end comes out as a line feed.
  mutating func run() -> String {
    while let scalar = rest.popFirst() {
      switch scalar {
      case "\\": readCommand()
      case "{": closers.append("")
      case "}": write(closers.popLast() ?? "")
      case "~": write(" ")
      // A lone `$` is a price that its writer did not escape.
      case "$" where isInMaths || rest.prefix(200).contains("$"): isInMaths.toggle()
      case "^" where isInMaths, "_" where isInMaths: break
      case "-" where take("-"): write(take("-") ? "—" : "–")
      case "`" where take("`"):
        isInQuotes = true
        write("“")
      case "`": write("‘")
      case "'" where isInQuotes && take("'"):
        isInQuotes = false
        write("”")
      case _ where scalar.isSpace:
        let space = [scalar] + take(while: \.isSpace)
        if accents.isEmpty { write(space.count { $0 == "\n" } > 1 ? "\n" : " ") }
      default: write(String(scalar))
      }
    }
    return String(text)
  }

  private mutating func readCommand() {
    let letters = take { $0.isASCII && UInt8($0.value).lowercased.isLowercaseLetter }
    let name = String(String.UnicodeScalarView(letters.isEmpty ? take(count: 1) : letters))
    if let accent = Self.accents[name] {
      if !letters.isEmpty { _ = take(while: \.isSpace) }
      guard rest.starts(with: ["{", "}"]) else { return accents.append(accent) }
      return write(letters.isEmpty ? name : "")
    }
    if let symbol = Self.symbols[name] {
      // TeX drops the space after a command. Writers know that of letters, and forget it of signs.
      if symbol.first?.isLetter == true { _ = take(while: \.isSpace) }
      return write(accents.isEmpty ? symbol : ["ı": "i", "ȷ": "j"][symbol] ?? symbol)
    }
    if letters.isEmpty { return write(name) }
    if Self.switches.contains(name) { return _ = take(while: \.isSpace) }
    guard rest.first == "{", rest.dropFirst().first != "}" else {
      _ = take(while: \.isSpace)
      return write(name)
    }
    switch name {
    case "vphantom", "hphantom", "phantom", "noopsort", "noop", "index", "hspace", "href":
      _ = takeGroup()
    case "url", "path": text += takeGroup()
    case "mkbibquote", "enquote":
      _ = take("{")
      closers.append("”")
      write("“")
    default: break
    }
  }

  private mutating func write(_ more: String) {
    guard !more.isEmpty else { return }
    text += more.unicodeScalars
    text += exchange(&accents, with: []).reversed()
  }

  private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
    rest.first == scalar && rest.popFirst() != nil
  }

  private mutating func take(count: Int) -> ArraySlice<Unicode.Scalar> {
    defer { rest = rest.dropFirst(count) }
    return rest.prefix(count)
  }

  private mutating func take(while fits: (Unicode.Scalar) -> Bool) -> ArraySlice<Unicode.Scalar> {
    take(count: rest.prefix(while: fits).count)
  }

  /// What is between the brace that comes next and its partner.
  private mutating func takeGroup() -> ArraySlice<Unicode.Scalar> {
    var depth = 0
    var isEscaped = false
    let group = take { scalar in
      if !isEscaped { depth += scalar == "{" ? 1 : scalar == "}" ? -1 : 0 }
      isEscaped = scalar == "\\" && !isEscaped
      return depth > 0
    }
    _ = take("}")
    return group.dropFirst()
  }

  private static let accents: [String: Unicode.Scalar] = [
    "`": "\u{300}", "'": "\u{301}", "^": "\u{302}", "~": "\u{303}", "=": "\u{304}", "u": "\u{306}",
    ".": "\u{307}", "\"": "\u{308}", "h": "\u{309}", "r": "\u{30A}", "H": "\u{30B}", "v": "\u{30C}",
    "d": "\u{323}", "c": "\u{327}", "k": "\u{328}", "b": "\u{331}", "t": "\u{361}",
  ]

  private static let switches = Set(
    "bf bfseries em it itshape normalfont protect relax rm sc scshape sf sl tt upshape unskip xspace"
      .pieces(between: " "))

  private static let symbols: [String: String] = {
    var symbols = [
      "\\": " ", ",": " ", ";": " ", ":": " ", "\n": " ", "-": "", "/": "", "!": "", "@": "",
      "(": "", ")": "", "par": "\n", "newline": " ", "space": " ", "quad": " ", "nobreakspace": " ",
    ]
    let pairs = #"""
      aa å AA Å ae æ AE Æ oe œ OE Œ o ø O Ø l ł L Ł ss ß i ı j ȷ dh ð DH Ð dj đ DJ Đ th þ TH Þ ng ŋ NG Ŋ
      textbackslash \ backslash \ textasciitilde ~ textasciicircum ^ textasciigrave ` textless <
      textgreater > textbar | textbraceleft { textbraceright } textunderscore _ textdollar $ slash /
      hyphen - textendash – textemdash — textquotesingle ' textquotedbl " textquoteleft ‘
      textquoteright ’ textquotedblleft “ textquotedblright ” glqq „ grqq “ guillemotleft «
      guillemotright » textexclamdown ¡ textquestiondown ¿ dots … ldots … textellipsis … S § P ¶
      textsection § copyright © textcopyright © textregistered ® texttrademark ™ pounds £
      textsterling £ texteuro € euro € textdegree ° textbullet • textperiodcentered · cdot · times ×
      pm ± infty ∞ leq ≤ geq ≥ sim ∼ to → rightarrow → alpha α beta β gamma γ delta δ epsilon ε zeta ζ
      eta η theta θ iota ι kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi φ
      chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω
      """#.pieces(between: " \n")
    for index in stride(from: 1, to: pairs.count, by: 2) {
      symbols[pairs[index - 1]] = pairs[index]
    }
    return symbols
  }()
}
