import Basics
import BookModel
import JSON
import Library
import TestSupport
import Testing

@testable import Sync

struct FormatTests {
  private let uid = UID(time: Instant(unixSeconds: 1_700_000_000), id: 1, entropy: 0xAB)
  private let folders = SharedFolders(["books": "/nas/books"], dataFolder: "/data")

  @Test(arguments: 1...25 as ClosedRange<UInt64>)
  func aBookReadsBackFromItsFile(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    for _ in 0..<20 {
      var book = random.book()
      book.uid = uid
      book.files += ["/nas/books/a b/c%41.pdf", "/elsewhere/d.pdf", "https://books.example/e"].map {
        Book.File($0)
      }
      book = book.normalized
      let version = Version(folders.shared(book, otherwise: .blank), removal: nil)
      var file = RecordFile()
      for (name, value) in version.members { file.set(name, to: value) }
      #expect(!file.text.contains("/nas") && !file.text.contains("/elsewhere"))

      let read = try Version<Book>(
        RecordFile(bytes: Array(file.text.utf8)), named: RecordName(.books, uid))
      #expect(read.unreadable == [:])
      #expect(folders.local(read.record, keeping: book) == book)
    }
  }

  @Test func pathsNameTheirRecords() {
    let names = [
      RecordName(.books, uid), RecordName(.cities, uid),
      RecordName(kind: .names, key: (-2).hexDigits), .settings,
    ]
    #expect(
      names.map(\.path) == [
        "books/ab/018bcfe5-6800-7000-8001-0000000000ab.json",
        "cities/018bcfe5-6800-7000-8001-0000000000ab.json",
        "names/fe/fffffffffffffffe.json", "settings.json",
      ])
    #expect(names.map { RecordName(path: $0.path) } == names)
    for path in [
      "", "books", "books/.json", "books/01/\(uid.text).json", names[0].path.uppercased(),
      "settings/a.json",
    ] {
      #expect(RecordName(path: path) == nil)
    }
  }

  /// Other machines and later versions find baselines and renames by these, so they can never change.
  @Test func theHashesInFilesArePermanent() {
    var book = Book(title: "Dune")
    book.authors = ["Frank Herbert"]
    book.tags = ["SF"]
    book.extra = ["box": "4"]
    let keys = NameKind.allCases.map { $0.renameKey(for: "Ursula K. Le Guin") }
    let hashes =
      [StableHash("a").value] + keys + book.valueHashes.map { Int(truncatingIfNeeded: $0.bits) }
    #expect(
      hashes.map(\.hexDigits) == [
        "089be207b544f1e4", "e3f0b01669004df8", "fda1827630cf874b", "d225490d38572761",
        "2a75e9188918258c", "cc26ab31c1a1f9e6", "adea07b64e82586c", "3a539e8b960d8f82",
      ])
  }

  @Test func ofTwoVersionsOfABaselineOneStays() {
    func set(_ values: [UInt8]...) -> AuxiliarySet {
      AuxiliarySet(values.map { AuxiliaryRow(.baseline, key: 1, value: $0) })
    }
    let (base, ours, theirs) = (
      set([1, 0, 0, 0, 5]), set([1, 0, 0, 0, 6], [2, 0, 0, 0, 6]), set([1, 0, 0, 0, 7])
    )
    #expect(ours.merging(theirs, since: base) { _ in true } == ours)
    #expect(
      ours.merging(theirs, since: base) { _ in false } == set([1, 0, 0, 0, 7], [2, 0, 0, 0, 6]))
  }
}
