import Basics
import Library

/// Which record a file holds. Paths are part of the permanent format.
struct RecordName: Sendable, Hashable, Comparable {
  /// The folders, in the order in which a sync takes them in.
  enum Kind: String, Sendable, CaseIterable { case settings, names, imports, books, notes, cities }

  let kind: Kind
  /// A uid, or a hash in 16 hex digits.
  let key: String

  static let settings = RecordName(kind: .settings, key: "")

  init(kind: Kind, key: String) {
    self.kind = kind
    self.key = key
  }

  init(_ kind: Kind, _ uid: UID) { self.init(kind: kind, key: uid.text) }

  /// The file that an auxiliary record is in. Nil for one that stays on its machine.
  init?(holding row: AuxiliaryRow) {
    guard let kind = row.kind.home else { return nil }
    if kind == .books {
      guard let book = row.book else { return nil }
      self.init(.books, book)
    } else {
      self.init(kind: kind, key: row.key.hexDigits)
    }
  }

  /// Nil for a file that this version does not know, and leaves alone.
  init?(path: String) {
    let parts = path.utf8.dropLast(".json".utf8.count).split(separator: UInt8(ascii: "/"))
    guard let kind = parts.first.flatMap({ Kind(rawValue: String(utf8: $0)) }),
      let last = parts.last.map(String.init(utf8:))
    else { return nil }
    let key: String? =
      switch kind {
      case .settings: ""
      case .names, .imports: Int(hexDigits: last)?.hexDigits
      case .books, .notes, .cities: UID(last)?.text
      }
    guard let key else { return nil }
    self.init(kind: kind, key: key)
    guard self.path == path else { return nil }
  }

  /// The subfolder has a key's last two digits, since a uid begins with its time.
  var path: String {
    switch kind {
    case .settings: "settings.json"
    case .cities, .imports: "\(kind.rawValue)/\(key).json"
    case .books, .notes, .names: "\(kind.rawValue)/\(String(utf8: key.utf8.suffix(2)))/\(key).json"
    }
  }

  var uid: UID? { UID(key) }

  /// Within one kind. Uids are in the order in which their records were made.
  static func < (left: RecordName, right: RecordName) -> Bool { left.key < right.key }
}

extension Int {
  var hexDigits: String {
    let digits = String(UInt(bitPattern: self), radix: 16)
    return String(repeating: "0", count: 16 - digits.utf8.count) + digits
  }

  init?(hexDigits text: String) {
    guard text.utf8.count == 16, let bits = UInt(text, radix: 16) else { return nil }
    self.init(bitPattern: bits)
  }
}
