import Basics
import BookModel

/// An ISBN that may have been through a spreadsheet, which takes it for a number.
enum WrittenISBN {
  case valid(ISBN)
  /// Such as `9.78E+12`. The digits are gone.
  case rounded
  case invalid(reason: String)

  /// What keeps a spreadsheet from taking it for one.
  private static let wrappers = Array("[]'".utf8)

  init(_ text: String) {
    let bytes = text.withBytes { $0.filter { !Self.wrappers.contains($0) } }
    guard let digits = Self.spelledOut(bytes),
      !(digits.count == 13 && digits.suffix(6).allSatisfy { $0 == UInt8(ascii: "0") })
    else {
      self = .rounded
      return
    }
    let lostZeros = (7...8).contains(digits.count) && digits.dropLast().allSatisfy(\.isDigit)
    let zeros = String(repeating: "0", count: lostZeros ? 10 - digits.count : 0)
    do { self = .valid(try ISBN(zeros + String(utf8: digits))) } catch {
      // In a cell with several ISBNs or with a remark, the first ISBN will do.
      let words = text.pieces(between: ",;/| \n()[]").prefix(20)
      let first = words.lazy.filter { $0.utf8.count >= 10 }.compactMap { try? ISBN($0) }.first
      self = first.map(Self.valid) ?? .invalid(reason: Failure(error).message)
    }
  }

  /// Whether the text was meant as an ISBN, valid or not.
  static func resemblesOne(_ text: String) -> Bool {
    switch WrittenISBN(text) {
    case .valid, .rounded: true
    case .invalid:
      text.utf8.count(where: \.isDigit) >= 9
        && text.utf8.allSatisfy { $0.isDigit || "-xX ".utf8.contains($0) }
    }
  }

  /// Undoes a number's formatting: an exponent, `.0`, or marks between thousands. Nil when an
  /// exponent stands for digits that are not there.
  private static func spelledOut(_ bytes: [UInt8]) -> [UInt8]? {
    guard bytes.contains(where: { $0 == .comma || $0 == UInt8(ascii: ".") }) else { return bytes }
    let text = String(utf8: bytes).lowercased()
    guard let (mantissa, exponent) = text.halves(at: "e"), let power = Int(exponent),
      (6...12).contains(power), WrittenNumber.decimal(mantissa) != nil
    else { return WrittenNumber.whole(text).map { Array(String($0).utf8) } ?? bytes }
    let digits = mantissa.utf8.filter(\.isDigit)
    return digits.count > power ? Array(digits.prefix(power + 1)) : nil
  }
}
