import Basics
import BookModel

/// BibTeX's lists of names: `von Last, Jr, First and First Last and {An Organisation}`.
struct BibTeXNames {
  let macros: TeXMacros
  /// What a "von" is, which BibLaTeX's option `useprefix` says.
  let particle: CitedName.Particle

  func names(in tex: String) -> [CitedName] {
    TeX.split(tex, at: [" and "]).filter { !$0.isEmpty }.flatMap { name -> [CitedName] in
      let written = TeX.split(name, at: [","]).filter { !plain($0).isEmpty }
      let parts = written.map(plain)
      let named = Dictionary(parts.compactMap { $0.halves(at: "=") }.map { ($0, $1) }) { first, _ in
        first
      }
      // Biber's `family=Gogh, given=Vincent, prefix=van`.
      if let family = named["family"] {
        let kind = named["useprefix"].map { $0 == "true" ? .nonDropping : .dropping } ?? particle
        return [
          CitedName(
            family: family, given: named["given"] ?? "", particle: named["prefix"] ?? "",
            kind: kind, suffix: named["suffix"] ?? "")
        ]
      }
      switch parts.count {
      case 0: return []
      case 1: return [inReadingOrder(written[0])]
      case 2: return [inverted(written[0], given: parts[1], suffix: "")]
      case 3 where parts[1...].contains(where: NamePart.isSuffix):
        let suffix = NamePart.isSuffix(parts[1]) ? 1 : 2
        return [inverted(written[0], given: parts[3 - suffix], suffix: parts[suffix])]
      default:
        // The file's writer joined people with commas, which BibTeX would refuse.
        return WrittenNames.people(in: plain(name)).map { person in
          var name = CitedName(person.name, as: PersonName(person.sortName ?? person.name))
          name.isDivided = person.sortName != nil
          return name
        }
      }
    }
  }

  private func plain(_ tex: String) -> String { TeXDecoder.decode(tex, macros: macros).plain }

  private func words(of tex: String) -> [(text: String, isParticle: Bool)] {
    TeX.split(tex, at: [" ", "~"]).map { word in
      let text = plain(word)
      return (
        text, text.first?.isLowercase == true && (!word.hasPrefix("{") || word.hasPrefix("{\\"))
      )
    }.filter { !$0.text.isEmpty }
  }

  private func inverted(_ family: String, given: String, suffix: String) -> CitedName {
    let words = words(of: family)
    let count = words.dropLast().prefix(while: \.isParticle).count
    var name = CitedName(
      family: words.dropFirst(count).map(\.text).joined(separator: " "), given: given,
      particle: words.prefix(count).map(\.text).joined(separator: " "), kind: particle,
      suffix: suffix)
    // As in "Humboldt, Alexander von".
    if case let parts = given.pieces(between: " "), let last = parts.dropFirst().last, count == 0,
      ["von", "van", "de", "zu", "da"].contains(last)
    {
      name.given = parts.dropLast().joined(separator: " ")
      name.particles = [(last, .dropping)]
    }
    return name
  }

  /// The family name starts at the first word in lower case, or is the last word. Only braces around several words
  /// say more of it than the spelling does.
  private func inReadingOrder(_ tex: String) -> CitedName {
    let words = words(of: tex)
    let start = words.dropLast().firstIndex(where: \.isParticle) ?? max(0, words.count - 1)
    let end = words.dropLast().lastIndex(where: \.isParticle).map { $0 + 1 } ?? start
    func text(_ range: Range<Int>) -> String { words[range].map(\.text).joined(separator: " ") }
    var name = CitedName(
      family: text(end..<words.count), given: text(0..<start), particle: text(start..<end),
      kind: particle)
    name.isDivided = words.last?.text.has(" ") == true && tex.hasSuffix("}")
    return name
  }
}
