import Basics
import BookFormats
import BookModel

/// LaTeX: any command with "cite" in its name, such as `\parencite*[see][3]{one,two}`.
struct LaTeXSyntax: Syntax {
  let names = ["tex", "latex", "ltx", "plaintex", "rnw", "sweave"]

  /// Commands with "cite" in their name whose first argument is not a key.
  private static let withoutKeys: Set = [
    "citetext", "citestyle", "setcitestyle", "citeindextrue", "citeindexfalse", "defcitealias",
    "citereset", "mancite", "newcites", "citesetup", "excite", "citeform", "citeleft", "citeright",
  ]
  private static let verbatim: Set = ["verbatim", "verbatim*", "lstlisting", "minted", "comment"]

  func scan(_ text: SourceText) -> Scan {
    var scan = Scan()
    var offset = 0
    while offset < text.count {
      if text[offset] == "%" {
        let end = text.endOfLine(from: offset)
        if offset < 4096, scan.root == nil {
          scan.root = Self.root(inComment: text[offset..<min(end, offset + 1000)])
        }
        offset = end
      } else if text[offset] == "\\" {
        let end = text.skip(from: offset + 1, while: \.isASCIILetter)
        offset = end == offset + 1 ? offset + 2 : read(command: offset..<end, in: text, into: &scan)
      } else {
        offset += 1
      }
    }
    return scan
  }

  /// `% !TEX root = ../main.tex`
  private static func root(inComment comment: String) -> String? {
    comment.halves(at: "=").flatMap {
      $0.before.keyword == "texroot" ? $0.after.trimming("\"").nonBlank : nil
    }
  }

  func allows(_ scalar: Unicode.Scalar) -> Bool { CitationKey.suitsBibTeX(scalar) }

  func citation(of key: String, page: Int?) -> String {
    "\\cite\(page.map { "[p.~\($0)]" } ?? ""){\(key)}"
  }

  func quotation(of text: String) -> String { "``\(TeX.escaped(text.singleSpaced))''" }

  /// Returns where to go on.
  private func read(command: Range<Int>, in text: SourceText, into scan: inout Scan) -> Int {
    let name = text[command.dropFirst()].lowercased()
    let afterName = command.upperBound + (text[command.upperBound] == "*" ? 1 : 0)
    func argument() -> (text: String, end: Int)? {
      let start = skipOptions(from: afterName, in: text)
      guard text[start] == "{", let end = text.endOfGroup(at: start, closedBy: "}") else {
        return nil
      }
      return (text[start + 1..<max(start + 1, end - 1)].trimmed, end)
    }
    switch name {
    case "verb", "lstinline":
      let closer = text[afterName] == "{" ? "}" : text[afterName]
      return text.skip(from: afterName + 1) { $0 != closer && !$0.isLineBreak }
    case "url", "href": return argument()?.end ?? afterName
    case "documentclass":
      scan.isWhole = argument()?.text != "subfiles"
      guard !scan.isWhole, text[afterName] == "[",
        let end = text.endOfGroup(at: afterName, closedBy: "]")
      else { break }
      scan.root = text[afterName + 1..<max(afterName + 1, end - 1)].nonBlank
    case "input", "include", "subfile", "inputiffileexists", "subfileinclude":
      let start = text.skip(from: afterName, while: \.isBlank)
      scan.includes.append(
        argument()?.text
          ?? text[start..<text.skip(from: start) { !$0.isSpace && !$0.isOne(of: "\\}%") }])
    case "import", "subimport", "inputfrom", "includefrom", "subinputfrom", "subincludefrom":
      guard let (folder, end) = argument(), text[end] == "{",
        let close = text.endOfGroup(at: end, closedBy: "}")
      else { break }
      scan.includes.append(folder + "/" + text[end + 1..<max(end + 1, close - 1)].trimmed)
    case "begin" where argument()?.text.hasPrefix("filecontents") == true:
      let end = text.find("\\end{filecontents", from: afterName) ?? text.count
      scan.definitions.formUnion(BibliographyKeys.read(bibtex: text[afterName..<end]))
      return end
    case "begin":
      if let (environment, end) = argument(), environment.hasSuffix("displaycquote") {
        return readKeys(
          of: environment, from: end, commandStart: command.lowerBound, in: text, into: &scan)
      }
      guard let (environment, end) = argument(), Self.verbatim.contains(environment.lowercased())
      else { break }
      return text.find("\\end{\(environment)}", from: end) ?? text.count
    case "bibitem": scan.definitions.insert(argument()?.text ?? "")
    case "bibliography", "nobibliography", "addbibresource", "addglobalbib", "addsectionbib":
      scan.usesBibTeX = name.hasSuffix("bibliography")
      for file in argument()?.text.split(separator: ",").map({ String($0).trimmed }) ?? [] {
        scan.bibliographies.append(
          !scan.usesBibTeX || file.hasSuffix(".bib") ? file : file + ".bib")
      }
    default:
      guard
        name.contains("cite") || name.hasSuffix("cquote")
          || ["bibentry", "fullentry"].contains(name), !Self.withoutKeys.contains(name),
        !["declare", "at", "on"].contains(where: name.hasPrefix)
      else { break }
      return readKeys(
        of: name, from: afterName, commandStart: command.lowerBound, in: text, into: &scan)
    }
    return afterName
  }

  private func readKeys(
    of name: String, from start: Int, commandStart: Int, in text: SourceText, into scan: inout Scan
  ) -> Int {
    var offset = start
    var ranges = [Range<Int>]()
    var isClosed = true
    repeat {
      var group = skipOptions(from: offset, in: text)
      // `\volcite{3}{key}` begins with a volume, and `\foreigntextcquote{german}{key}` with a language.
      if ["volcite", "foreign", "hyphen", "hybrid"].contains(where: name.contains),
        text[group] == "{",
        let end = text.endOfGroup(at: group, closedBy: "}")
      {
        group = skipOptions(from: end, in: text)
      }
      guard text[group] == "{" else { break }
      offset = group
      repeat {
        let key = skipSpace(from: offset + 1, in: text)
        let end = text.skip(from: key) { !$0.isSpace && !$0.isOne(of: ",{}%\\#") }
        if end > key, text[key..<end] != "*", !text[end].isOne(of: "\\#") {
          ranges.append(key..<end)
        }
        offset = skipSpace(from: end, in: text)
      } while text[offset] == ","
      isClosed = text[offset] == "}"
      if isClosed { offset += 1 }
    } while isClosed && name.hasSuffix("cites") && text[offset].isOne(of: "{[")
    scan.citations += ranges.map {
      Citation(
        key: text[$0], range: $0, whole: commandStart..<offset, form: .enclosed, isCertain: isClosed
      )
    }
    return offset
  }

  private func skipOptions(from start: Int, in text: SourceText) -> Int {
    var offset = text.skip(from: start, while: \.isBlank)
    for _ in 0..<5 {
      guard let closer: Unicode.Scalar = ["[": "]", "(": ")", "<": ">"][text[offset]],
        let end = text.endOfGroup(at: offset, closedBy: closer)
      else { break }
      offset = skipSpace(from: end, in: text)
    }
    return offset
  }

  /// Also passes comments, but not the end of a paragraph.
  private func skipSpace(from start: Int, in text: SourceText) -> Int {
    var offset = start
    while text[offset].isASCII && text[offset].isSpace && !text.endsParagraph(at: offset)
      || text[offset] == "%"
    {
      offset = text[offset] == "%" ? text.endOfLine(from: offset) : offset + 1
    }
    return offset
  }
}
