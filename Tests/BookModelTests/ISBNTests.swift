import TestSupport
import Testing

@testable import Basics
@testable import BookModel

struct ISBNTests {
  @Test(arguments: [
    "9780140449266", "0140449264", "140449264", "978-0-14-044926-6", " 0 14 044926 4\n",
    "978\u{2013}0\u{2011}14\u{2212}044926\u{A0}6", "ISBN 0140449264", "isbn:9780140449266",
    "ISBN-13: 978-0140449266", "ISBN-10 0140449264", "ISBN13:9780140449266", "urn:isbn:0140449264",
    "９７８－０１４０４４９２６６", "\u{200E} 978-0140449266", "978014044926651600",
    "9780140449266 51600", "SBN 14-044926-4",
  ])
  func spellings(text: String) throws {
    #expect(try ISBN(text).digits == "9780140449266")
  }

  @Test func anISBNThatStartsLikeALabelsLength() throws {
    #expect(try ISBN("ISBN 1305270339").digits == "9781305270336")
  }

  @Test(arguments: [
    ("", "length"), ("12345", "length"), ("97801404492660", "length"), ("01404492o4", "character"),
    ("X140449264", "character"), ("978014044926X", "character"), ("4006381333931", "prefix"),
    ("9790260000438", "prefix"), ("9780140449267", "checkDigit"), ("014044926X", "checkDigit"),
  ])
  func faultsAreNamed(text: String, reason: String) {
    let failure = #expect(throws: Failure.self) { try ISBN(text) }
    #expect(failure?.kind == .invalidISBN)
    #expect(failure?.facts["reason"].string == reason)
  }

  /// The check digit is found here by the standard's other definition, with weights from 10 down.
  @Test(arguments: 1...3 as ClosedRange<UInt64>)
  func bothFormsAgreeAndEveryTypingMistakeIsCaught(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    for _ in 0..<300 {
      let body = (0..<9).map { _ in random.int(0...9) }
      let check =
        (11 - body.enumerated().reduce(0) { $0 + (10 - $1.offset) * $1.element } % 11) % 11
      let short = body.map(String.init) + [check == 10 ? "x" : String(check)]
      let isbn = try ISBN(short.map { $0 + random.pick(["", "", "-", " "]) }.joined())
      #expect(isbn.isbn10 == short.joined().uppercased())
      #expect(try ISBN(isbn.digits) == isbn)

      for var digits in [short, isbn.digits.map(String.init)] {
        let place = random.int(0...digits.count - 1)
        digits[place] = random.pick((0...9).map(String.init).filter { $0 != digits[place] })
        #expect(throws: Failure.self) { try ISBN(digits.joined()) }
      }
    }
  }
}
