/// The first record of a file that was about a book. It keeps only parts of that record's hashes, since a
/// large import has a claim for each book.
struct Claim {
  private let number: Int32
  private let name: Int32
  private let details: Int32?

  init(row: Int, _ print: Fingerprint) {
    number = Int32(clamping: row)
    name = Int32(truncatingIfNeeded: print.keys.name)
    details = print.isAnonymous ? Int32(truncatingIfNeeded: print.detailsDigest) : nil
  }

  var row: Int { Int(number) }

  func hasName(of print: Fingerprint) -> Bool { name == Int32(truncatingIfNeeded: print.keys.name) }

  /// Only a record with no author has its details compared.
  func hasDetails(of print: Fingerprint) -> Bool {
    details == Int32(truncatingIfNeeded: print.detailsDigest)
  }
}
