import BookModel

/// TeX's names for characters.
enum TeXSymbols {
  static let accents: [String: Unicode.Scalar] = [
    "`": "\u{300}", "'": "\u{301}", "^": "\u{302}", "~": "\u{303}", "=": "\u{304}", "u": "\u{306}",
    ".": "\u{307}", "\"": "\u{308}", "h": "\u{309}", "r": "\u{30A}", "H": "\u{30B}", "v": "\u{30C}",
    "d": "\u{323}", "c": "\u{327}", "k": "\u{328}", "b": "\u{331}", "t": "\u{361}",
  ]
  static let mathAccents: [String: Unicode.Scalar] = [
    "hat": "\u{302}", "widehat": "\u{302}", "tilde": "\u{303}", "widetilde": "\u{303}",
    "bar": "\u{304}",
    "overline": "\u{304}", "dot": "\u{307}", "ddot": "\u{308}", "acute": "\u{301}",
    "vec": "\u{20D7}",
  ]

  /// Letters, and signs that any TeX has. Of two names for one character, the first is written.
  static let text = pairs(
    """
    aa å AA Å ae æ AE Æ oe œ OE Œ o ø O Ø l ł L Ł ss ß i ı j ȷ dh ð DH Ð dj đ DJ Đ th þ TH Þ ng ŋ NG Ŋ ldots … dots …
    textellipsis … S § textsection § P ¶ copyright © textcopyright © textregistered ® texttrademark ™ pounds £
    textsterling £ texteuro € euro € textdegree ° textbullet • textperiodcentered · textexclamdown ¡
    textquestiondown ¿ guillemotleft « guillemotright » quotedblbase „ glqq „ dag †
    """)
  static let maths = pairs(
    """
    alpha α beta β gamma γ delta δ varepsilon ε epsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι kappa κ lambda λ mu μ
    nu ν xi ξ pi π rho ρ sigma σ varsigma ς tau τ upsilon υ varphi φ phi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ
    Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω times × pm ± mp ∓ div ÷ infty ∞ leq ≤ le ≤ geq ≥ ge ≥
    neq ≠ ne ≠ sim ∼ simeq ≃ approx ≈ equiv ≡ propto ∝ to → rightarrow → longrightarrow ⟶ leftarrow ← leftrightarrow ↔
    Rightarrow ⇒ mapsto ↦ in ∈ subset ⊂ subseteq ⊆ cup ∪ cap ∩ sum ∑ prod ∏ int ∫ partial ∂ nabla ∇ ell ℓ hbar ℏ
    otimes ⊗ oplus ⊕ odot ⊙ circ ∘ cdot ⋅ ast ∗ star ⋆ prime ′ langle ⟨ rangle ⟩ forall ∀ exists ∃ emptyset ∅
    wedge ∧ vee ∨ perp ⊥ aleph ℵ ll ≪ gg ≫ cdots ⋯
    """)
  /// Those that are only read.
  private static let others = pairs(
    #"""
    textbackslash \ backslash \ textasciitilde ~ textasciicircum ^ textasciigrave ` textless < textgreater >
    textbar | mid | textbraceleft { textbraceright } textunderscore _ textdollar $ slash / hyphen - textendash –
    endash – textemdash — emdash — textquotesingle ' textquotedbl " textquoteleft ‘ textquoteright ’
    textquotedblleft “ textquotedblright ” grqq “ cprime ′ bibrangedash – adddot . addcomma ,
    """#)

  static let byName: [String: String] = {
    let spaces = [
      "\\", ",", ";", ":", "\n", " ", "newline", "space", "quad", "qquad", "nobreakspace",
      "addspace",
    ].map { ($0, " ") }
    let nothings = ["-", "/", "!", "@"].map { ($0, "") }
    let greek = maths.prefix(38).map { ("text" + $0.name, $0.character) }
    return Dictionary(
      (text + maths + others).map { ($0, $1) } + spaces + nothings + greek + [("par", "\n")]
    ) { first, _ in first }
  }()

  static let superscripts = Dictionary(
    uniqueKeysWithValues: zip("0123456789+-()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿ"))
  static let subscripts = Dictionary(uniqueKeysWithValues: zip("0123456789+-()", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎"))
  static let doubleStruck = Dictionary(uniqueKeysWithValues: zip("CHNPQRZ", "ℂℍℕℙℚℝℤ"))

  private static func pairs(_ list: String) -> [(name: String, character: String)] {
    let words = list.pieces(between: " \n")
    return stride(from: 1, to: words.count, by: 2).map { (words[$0 - 1], words[$0]) }
  }
}
