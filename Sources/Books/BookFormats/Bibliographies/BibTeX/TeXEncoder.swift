import Basics
import BookModel
import Foundation

/// Writes text as TeX. Classic BibTeX counts bytes, so there a letter with an accent is a command in braces, which it
/// can sort and abbreviate. BibLaTeX takes UTF-8.
struct TeXEncoder {
  let isClassic: Bool

  func text(_ text: String) -> String { spelled(TeX.escaped(text.singleSpaced)) }

  /// `protects` says which words keep their case, whatever the style. It is not asked of those in a span of their own.
  func rich(
    _ rich: RichText, protects: (_ word: String, _ isFirst: Bool) -> Bool = { _, _ in false }
  ) -> String {
    var (tex, fixed, isFirst) = ("", 0, true)
    for part in rich.parts {
      switch part {
      case .open(let style):
        fixed += style == .fixedCase ? 1 : 0
        tex += Self.commands[style] ?? "{"
      case .close(let style):
        fixed -= style == .fixedCase ? 1 : 0
        tex += "}"
      case .text(let text):
        for (index, word) in text.unicodeScalars.split(
          omittingEmptySubsequences: false, whereSeparator: { $0.isASCII && $0.isSpace }
        ).enumerated() {
          if index > 0, tex.utf8.last != .space { tex += " " }
          guard !word.isEmpty else { continue }
          let (plain, written) = (String(word), spelled(TeX.escaped(String(word))))
          // BibTeX takes a group that opens with a command for one letter, and changes its case.
          let isAfterBrace = fixed > 0 && tex.utf8.last == UInt8(ascii: "{")
          let inner = written.hasPrefix("\\") ? "{\(written)}" : written
          tex +=
            fixed == 0 && protects(plain, isFirst) ? "{\(inner)}" : isAfterBrace ? inner : written
          isFirst = false
        }
      }
    }
    return tex.trimmed
  }

  /// TeX, with each character beyond ASCII that has a command replaced by that.
  func spelled(_ tex: String) -> String {
    guard isClassic, !tex.utf8.allSatisfy({ $0 < 0x80 }) else { return tex }
    var result = ""
    var rest = Array(tex.unicodeScalars)[...]
    while let scalar = rest.first {
      let greek = rest.take { (0x370...0x3FF).contains($0.value) }
      guard greek.isEmpty else {
        // A whole word of Greek has letters and accents that maths lacks.
        let isSymbol = greek.count <= 2 && greek.allSatisfy { Self.commandsByCharacter[$0] != nil }
        result += greek.map { isSymbol ? Self.commandsByCharacter[$0] ?? "" : String($0) }.joined()
        continue
      }
      rest.removeFirst()
      result += scalar.isASCII ? String(scalar) : Self.command(for: scalar) ?? String(scalar)
    }
    return result
  }

  /// What a `.bib` must define so that pdfLaTeX does not stop at anything in `tex`. It lacks some letters in its
  /// default fonts, and most scripts altogether. Engines and documents that have them use their own.
  static func fallbacks(for tex: String) -> [String] {
    guard tex.utf8.contains(where: { $0 >= 0x80 || $0 == .backslash }) else { return [] }
    var definitions = missingFromDefaultFonts.filter { name, characters, _ in
      tex.unicodeScalars.contains(where: characters.unicodeScalars.contains)
        || strstr(tex, "{\\\(name)}") != nil || strstr(tex, "\\\(name){") != nil
    }.map { "\\ProvideTextCommandDefault{\\\($0.name)}\($0.definition)" }
    for scalar in Set(tex.unicodeScalars.filter { $0.value >= 0x180 && !known.contains($0) }) {
      let latin = String(scalar).transliterated.filter {
        $0.isASCII && ($0.isLetter || $0.isNumber || ".,;:!?()-".contains($0))
      }
      definitions.append(
        "\\almanacletter{\(scalar)}{\(command(for: scalar) ?? (latin.isEmpty && !scalar.isLetterOrNumber && !scalar.isSpace ? "?" : latin))}"
      )
    }
    return definitions
  }

  /// For the commands of BibLaTeX's that a field may have come with.
  static func classicStandIns(for tex: String) -> [String] {
    let bodies = [
      "mkbibquote": "[1]{``#1''}", "enquote": "[1]{``#1''}", "mkbibemph": "[1]{\\emph{#1}}",
      "mkbibitalic": "[1]{\\textit{#1}}",
      "mkbibparens": "[1]{(#1)}", "autocap": "[1]{#1}", "hyphen": "{-}", "adddot": "{.}",
      "addspace": "{ }", "bibstring": "[1]{#1}",
    ]
    return !tex.has("\\")
      ? []
      : bodies.filter { strstr(tex, "\\" + $0.key) != nil }.map { "\\providecommand{\\\($0)}\($1)" }
  }

  static let fallbackCommand =
    #"\providecommand{\almanacletter}[2]{\ifcsname u8:\detokenize{#1}\endcsname\else\expandafter\gdef\csname u8:\detokenize{#1}\endcsname{#2}\fi}"#

  private static func command(for scalar: Unicode.Scalar) -> String? {
    if let command = commandsByCharacter[scalar] { return command }
    let parts = Array(String(scalar).decomposedStringWithCanonicalMapping.unicodeScalars)
    guard parts.count == 2, parts[0].isASCII, let accent = accentsByMark[parts[1]] else {
      return nil
    }
    return accent.first?.isLetter == true
      ? "{\\\(accent){\(parts[0])}}" : "{\\\(accent)\(parts[0])}"
  }

  private static let known = Set("–—‘’“”„‚‹›…€™•†‡‰șțȘȚ".unicodeScalars)
  private static let accentsByMark = Dictionary(
    uniqueKeysWithValues: TeXSymbols.accents.filter { $0.key != "h" }.map { ($1, $0) })
  private static let commands: [RichText.Style: String] = [
    .italic: "\\emph{", .bold: "\\textbf{", .smallCaps: "\\textsc{",
    .superscript: "\\textsuperscript{",
    .subscript: "\\textsubscript{", .upright: "\\textup{",
  ]

  private static let commandsByCharacter: [Unicode.Scalar: String] = {
    let marks = [
      ("–", "--"), ("—", "---"), ("“", "``"), ("”", "''"), ("‘", "`"), ("’", "'"), ("\u{A0}", "~"),
      ("µ", "{$\\mu$}"),
    ]
    // pandoc knows no command for these, and pdfLaTeX reads them as they are.
    let text = TeXSymbols.text.filter { !"ðÐđĐþÞŋŊȷ«»„™°•·¡¿†€".contains($0.character) }.map {
      ($0.character, "{\\\($0.name)}")
    }
    let maths = TeXSymbols.maths.map { ($0.character, "{$\\\($0.name)$}") }
    let scripts =
      TeXSymbols.superscripts.map { (String($1), "\\textsuperscript{\($0)}") }
      + TeXSymbols.subscripts.map { (String($1), "\\textsubscript{\($0)}") }
    return Dictionary(
      (marks + text + maths + scripts).compactMap { text, command in
        text.unicodeScalars.first.map { ($0, command) }
      }
    ) { first, _ in first }
  }()

  private static let missingFromDefaultFonts:
    [(name: String, characters: String, definition: String)] = [
      ("k", "ąĄęĘįĮųŲǫǪ", "[1]{\\c{#1}}"), ("dh", "ð", "{d}"), ("DH", "Ð", "{D}"),
      ("dj", "đ", "{d}"), ("DJ", "Đ", "{D}"),
      ("th", "þ", "{th}"), ("TH", "Þ", "{Th}"), ("ng", "ŋ", "{ng}"), ("NG", "Ŋ", "{Ng}"),
      ("guillemetleft", "«", "{``}"),
      ("guillemetright", "»", "{''}"), ("guilsinglleft", "‹", "{`}"),
      ("guilsinglright", "›", "{'}"),
      ("quotedblbase", "„", "{,,}"), ("quotesinglbase", "‚", "{,}"),
    ]
}
