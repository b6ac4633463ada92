import Basics
import BookModel
import JSON
import Library

/// A book or a note, as a sync handles it.
protocol SharedRecord: DeclaredRecord, Equatable {
  static var blank: Self { get }
  /// All but those that mean something only in one library, or follow from others.
  static var sharedFields: FieldSet<Self> { get }
  var uid: UID? { get set }
  var updatedAt: Instant? { get }
  /// The record as it would be stored. Throws if it cannot be.
  func accepted() throws -> Self
}

extension Book: SharedRecord {
  static let blank = Book()
  static let sharedFields = FieldSet<Book>.all.subtracting([\.id, \.revision, \.fileURL])

  func accepted() throws -> Book {
    let book = normalized
    guard !book.title.isEmpty else { throw UnreadableFile(reason: "It has no title.") }
    return book
  }
}

extension Note: SharedRecord {
  static let blank = Note()
  static let sharedFields = FieldSet<Note> { $0.role != .local }

  func accepted() throws -> Note {
    guard let note = try? validated() else {
      throw UnreadableFile(reason: "It has no text and no place.")
    }
    return note
  }
}

/// The names of the members that are no field of a record.
enum Member {
  static let removed = "removed"
  static let mergedInto = "mergedInto"
  static let book = "book"
}

/// A book or a note as one side has it, with nothing that is particular to one machine.
struct Version<Record: SharedRecord> {
  var record: Record
  var removal: Removal?
  /// Whether its content is gone for good. `record` is then blank.
  var isPurged = false
  /// The book that a note belongs to. A purged note has one if it left the library with that book.
  var book: UID?
  var mergedInto: UID?
  var auxiliary = AuxiliarySet()
  var handEdits: [String: Instant] = [:]
  /// The members whose values this version cannot read, with the reasons.
  var unreadable: [String: String] = [:]
  /// By field, the members of its parts that a later version has added.
  private(set) var foreignParts: [String: Set<String>] = [:]

  init(_ record: Record, removal: Removal?) {
    self.record = record
    self.removal = removal
  }

  init(_ file: RecordFile, named name: RecordName) throws {
    record = .blank
    removal = try Removal(file)
    isPurged = file[Member.removed]["purged"] == true
    book = file[Member.book].string.flatMap(UID.init)
    mergedInto = removal?.reason == .merge ? file[Member.mergedInto].string.flatMap(UID.init) : nil
    guard !isPurged else { return }
    guard name.kind != .notes || book != nil else {
      throw UnreadableFile(reason: "It names no book.")
    }
    handEdits = file.handEdits
    auxiliary = AuxiliarySet(file, named: name, unreadable: &unreadable)
    for field in Record.sharedFields.fields {
      guard let value = file.members[field.name], !value.isNull else { continue }
      do {
        try Mismatch.reported { try Mismatch.under(field.name) { try read(value, into: field) } }
      } catch {
        unreadable[field.name] = Failure(error).message
      }
    }
    record.uid = name.uid
    record = try record.accepted()
  }

  private mutating func read(_ json: JSON, into field: RecordField<Record>) throws {
    var value = try SharedLink.readingLinks(in: json, of: field.name)
    while true {
      do {
        return try field.json.assign(&record, value)
      } catch let mismatch as Mismatch {
        guard let name = mismatch.unknownMember, foreignParts[field.name]?.count ?? 0 < 20,
          foreignParts[field.name, default: []].insert(name).inserted
        else { throw mismatch }
        value = value.mappingParts { $0.filter { $0.key != name } }
      }
    }
  }

  var members: Members {
    var members = isPurged ? [:] : auxiliary.members
    members[Member.removed] = removal?.json(isPurged: isPurged)
    members[Member.mergedInto] = mergedInto.map { .string($0.text) }
    members[Member.book] = book.map { .string($0.text) }
    guard !isPurged else { return members }
    var (record, blank) = (record, Record.blank)
    for field in Record.sharedFields.differing(from: &blank, to: &record).fields {
      var value = field.encode(&record)
      switch field.form {
      case .json, .readings, .contributors:
        value = value.mappingParts { $0.filter { ![.null, false, [], [:]].contains($0.value) } }
      default: break
      }
      members[field.name] = SharedLink.writingLinks(in: value, of: field.name)
    }
    return members
  }

  /// Gives each part of a field's new value what a later version has added to that part in `former`.
  func keepingForeignParts(in value: JSON, of field: String, from former: JSON) -> JSON {
    guard let foreign = foreignParts[field], let parts = former.array else { return value }
    func identity(_ members: [JSON.Member]) -> JSON {
      let known = JSON.object(members.filter { !foreign.contains($0.key) })
      return known.member("uid") ?? known.sortingKeys
    }
    let added = Dictionary(
      parts.compactMap(\.members).map { (identity($0), $0.filter { foreign.contains($0.key) }) }
    ) { first, _ in first }
    return value.mappingParts { $0 + (added[identity($0)] ?? []) }
  }

  /// When it last changed or was removed.
  var lastTime: Instant {
    ([record.updatedAt, removal?.at].compactMap(\.self) + handEdits.values).max() ?? .epoch
  }
}

extension Removal {
  /// Nil for a record that is not removed.
  init?(_ file: RecordFile) throws {
    let json = file[Member.removed]
    guard !json.isNull else { return nil }
    guard let time = json["at"].instant else {
      throw UnreadableFile(reason: "Its removal has no time.")
    }
    self.init(json["reason"].string.flatMap(RemovedBook.Reason.init) ?? .byUser, at: time)
  }

  func json(isPurged: Bool) -> JSON {
    let json: JSON = ["at": .string(at.iso8601), "reason": .string(reason.rawValue)]
    return isPurged ? json.adding("purged", true) : json
  }
}

extension Library {
  /// `published` fills the places of the values that stay on this machine.
  func version(of stored: StoredBook, in folders: SharedFolders, otherwise published: Book?) throws
    -> Version<Book>
  {
    var version = Version(
      folders.shared(stored.book, otherwise: published ?? .blank), removal: stored.removal)
    guard let uid = stored.book.uid else { return version }
    version.auxiliary = AuxiliarySet(try auxiliaryRows(in: RecordName(.books, uid)))
    version.mergedInto = stored.removal?.reason == .merge ? try survivor(of: uid) : nil
    return version
  }
}

extension Version<Note> {
  init(_ stored: StoredNote) {
    var note = stored.note
    note.id = 0
    note.bookID = 0
    note.bookTitle = ""
    self.init(note, removal: stored.removal)
    book = stored.book
  }
}
