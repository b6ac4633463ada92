import Basics
import BookModel

/// The second line of a Kindle clipping, in any of the device's languages:
/// `- Your Highlight on page 27 | location 398-399 | Added on Thursday, 24 August 2017 22:31:50`.
struct KindleDetails {
  private(set) var kind = Note.Kind.quote
  private(set) var page: String?
  private(set) var location: String?
  /// As written, however implausible.
  private(set) var time: Instant?
  private var hasDatePart = false

  var timestamp: Timestamp { hasDatePart ? Timestamp(parsed: time) : .missing }

  private static let noteWords = words("note notiz nota notitie заметка примечание 笔记 筆記 メモ")
  private static let bookmarkWords = words(
    "bookmark lesezeichen marcador signet segnalibro bladwijzer закладка 书签 書籤 ブックマーク")
  private static let locationWords = words(
    "location loc position posicao posicion posizione emplacement locatie pos место месте позиция позиции 位置"
  )
  private static let pageWords = words("page seite pagina страниц")
  /// Words for "page" that follow the page number.
  private static let pageSigns = words("页 頁 ページ")

  init(_ line: String) {
    var parts = line.pieces(between: "|")
    if parts.count > 1, let date = parts.popLast() {
      time = Self.time(in: Self.tokens(of: date))
      hasDatePart = true
    }
    let tokens = Self.tokens(of: parts.joined(separator: " "))
    for (index, token) in tokens.enumerated() {
      let next = tokens[index...].dropFirst().drop { $0 == "no" }
      if Self.has(token, Self.noteWords) { kind = .note }
      if Self.has(token, Self.bookmarkWords) { kind = .bookmark }
      if Self.has(token, Self.locationWords) {
        location = Self.range(next.prefix(2).prefix { Int($0) != nil })
      }
      if Self.has(token, Self.pageWords) { page = next.first }
      if Self.has(token, Self.pageSigns) {
        page = tokens[..<index].suffix(2).first { Int($0) != nil }
      }
    }
  }

  /// Older devices cut the end short: `4536-37`.
  private static func range(_ ends: ArraySlice<String>) -> String? {
    guard let first = ends.first, let last = ends.dropFirst().first else { return ends.first }
    let whole = first.dropLast(last.count) + last
    return whole == first ? first : "\(first)-\(whole)"
  }

  /// A month's name with the day and the year, or else three numbers from the year down. Then the time.
  private static func time(in tokens: [String]) -> Instant? {
    var numbers = tokens.compactMap { Int($0) }
    if let month = tokens.lazy.compactMap(WrittenDate.month(named:)).first, numbers.count >= 2 {
      numbers.replaceSubrange(..<2, with: [numbers[1], month, numbers[0]])
    }
    numbers += [0, 0, 0]
    guard numbers.count >= 6,
      let day = CalendarDay(year: numbers[0], month: numbers[1], day: numbers[2]),
      numbers[3] < 24, numbers[4] < 60, numbers[5] < 60
    else { return nil }
    var hour = numbers[3]
    // German has an "am" too, before the date.
    let marks = tokens.drop { Int($0) == nil }
    if marks.contains(where: { has($0, ["am", "上午", "午前"]) }) { hour %= 12 }
    if marks.contains(where: { has($0, ["pm", "下午", "午後"]) }) { hour = hour % 12 + 12 }
    return day.start.adding(seconds: hour * 3600 + numbers[4] * 60 + numbers[5])
  }

  /// Runs of digits, of Latin letters, and of other scripts, folded.
  private static func tokens(of text: String) -> [String] {
    func kind(_ byte: UInt8) -> Int {
      byte.isDigit ? 1 : byte.isLowercaseLetter ? 2 : byte >= 0x80 ? 3 : 0
    }
    var tokens = [String]()
    var rest = Array(text.replacing("–", with: "-").replacing("—", with: "-").folded.utf8)[...]
    while let first = rest.first {
      let run = rest.prefix { kind($0) == kind(first) }
      if kind(first) != 0 { tokens.append(String(utf8: run)) }
      rest = rest.dropFirst(run.count)
    }
    return tokens
  }

  /// Chinese and Japanese run their words together.
  private static func has(_ token: String, _ words: [String]) -> Bool {
    token.utf8.first ?? 0 < 0x80 ? words.contains(token) : words.contains { token.contains($0) }
  }

  private static func words(_ list: String) -> [String] { list.folded.pieces(between: " ") }
}
