import Basics
import BookModel
import Database
import JSON
import Library
import Weather

/// Patches the unsent fields into the remote's files.
struct Sender {
  /// A record as this library has it, beside what its file says.
  private struct Draft {
    var members: Members
    /// Nil when the file is to be written anew.
    var published: Members?
    var unreadable: Set<String> = []
    /// The members whose edits by hand are noted in the file.
    var isStamped: (String) -> Bool = { _ in false }
    /// Of a new book: the members that the user gave with it.
    var given: Set<String> = []
    var adapt: (_ value: JSON, _ member: String, _ former: JSON) -> JSON = { value, _, _ in value }
  }

  private static let editableNames = Set(
    Book.editableFields.map(\.name) + Note.editableFields.map(\.name))
  /// A citation key is made by the library unless it is edited.
  private static let personalNames = Set(
    Book.declarations.filter { $0.role == .personal }.map(\.name)
  )
  .subtracting(["citationKey"])

  let db: Connection
  let remote: RecordFiles
  let folders: SharedFolders
  let settings: Members

  private var library: Library { Library(db) }

  /// The new text of a record's file, and the number of members that differ. Nil if none does.
  func patch(_ name: RecordName) throws -> (text: String, changes: Int)? {
    let edits = try UnsentEdits(in: db).fields(of: name)
    let former = try remote.file(name)
    guard let draft = try draft(of: name, over: former, edits: edits) else { return nil }
    var file = draft.published == nil ? RecordFile() : former ?? RecordFile()
    var changed = draft.members.names(differingFrom: draft.published ?? [:]).union(draft.unreadable)
    if draft.published != nil {
      changed = changed.filter { edits[$0 == Member.mergedInto ? Member.removed : $0] != nil }
    }
    for member in changed {
      let value = draft.members[member].map { draft.adapt($0, member, file[member]) }
      let stamp = edits[member] ?? (draft.given.contains(member) ? edits[UnsentEdits.record] : nil)
      // A removal has a time of its own, and only a restore needs one here.
      let isStamped = draft.isStamped(member) || member == Member.removed && value == nil
      file.set(
        member, to: value, byHandAt: isStamped && stamp?.isByHand == true ? stamp?.time : nil)
    }
    guard !changed.isEmpty, case let text = file.text, text != former?.text else { return nil }
    guard text.utf8.count <= Limits.syncedFile else { throw UnreadableFile.tooLarge }
    return (text, changed.count)
  }

  private func draft(of name: RecordName, over file: RecordFile?, edits: [String: Stamp]) throws
    -> Draft?
  {
    switch name.kind {
    case .settings:
      return Draft(members: settings, published: file?.members, isStamped: { _ in true })
    case .names, .imports:
      var unreadable: [String: String] = [:]
      let published = file.map { AuxiliarySet($0, named: name, unreadable: &unreadable).members }
      return Draft(
        members: AuxiliarySet(try library.auxiliaryRows(in: name)).members, published: published,
        unreadable: Set(unreadable.keys))
    case .books: return try name.uid.flatMap { try draft(ofBook: $0, over: file, edits: edits) }
    case .notes: return try name.uid.flatMap { try draft(ofNote: $0, over: file, edits: edits) }
    case .cities: return try name.uid.flatMap { try draft(ofCity: $0, over: file, edits: edits) }
    }
  }

  private func draft(ofBook uid: UID, over file: RecordFile?, edits: [String: Stamp]) throws
    -> Draft?
  {
    let published = try file.map { try Version<Book>($0, named: RecordName(.books, uid)) }
    guard let stored = try library.stored(book: uid) else {
      let survivor = try library.survivor(of: uid) ?? published?.mergedInto
      return purging(published, edits: edits, reason: survivor == nil ? .byUser : .merge) {
        $0.mergedInto = survivor
      }
    }
    guard published != nil || stored.removal?.reason != .undo else { return nil }
    var version = try library.version(of: stored, in: folders, otherwise: published?.record)
    if stored.removal?.reason == .merge {
      version.mergedInto = version.mergedInto ?? published?.mergedInto
    }
    var draft = draft(of: version, over: published)
    draft?.given = Self.personalNames
    return draft
  }

  private func draft(ofNote uid: UID, over file: RecordFile?, edits: [String: Stamp]) throws
    -> Draft?
  {
    let published = try file.map { try Version<Note>($0, named: RecordName(.notes, uid)) }
    guard let stored = try library.stored(note: uid) else {
      let wentWithBook = published?.removal == nil && edits[Member.removed] == nil
      return purging(published, edits: edits, reason: .byUser) {
        $0.book = wentWithBook ? $0.book : nil
      }
    }
    // What was added and undone between two syncs is nobody else's business.
    if published == nil, try stored.removal != nil || library.id(uid: stored.book) == nil {
      guard stored.removal?.reason ?? .byUser == .byUser,
        try library.stored(book: stored.book)?.removal?.reason != .undo
          || remote.has(RecordName(.books, stored.book))
      else { return nil }
    }
    return draft(of: Version(stored), over: published)
  }

  private func draft<Record>(of version: Version<Record>, over published: Version<Record>?)
    -> Draft?
  {
    guard published?.isPurged != true || version.removal == nil else { return nil }
    var draft = Draft(members: version.members, isStamped: Self.editableNames.contains)
    guard let published, !published.isPurged else { return draft }
    draft.published = published.members
    draft.unreadable = Set(published.unreadable.keys)
    draft.adapt = published.keepingForeignParts
    return draft
  }

  /// Cuts a file down to the fact of its removal.
  private func purging<Record>(
    _ published: Version<Record>?, edits: [String: Stamp], reason: RemovedBook.Reason,
    _ adjust: (inout Version<Record>) -> Void
  ) -> Draft? {
    guard var version = published, !version.isPurged, let purge = edits[UnsentEdits.purged] else {
      return nil
    }
    version.isPurged = true
    version.removal = version.removal ?? Removal(reason, at: (edits[Member.removed] ?? purge).time)
    adjust(&version)
    return Draft(members: version.members)
  }

  private func draft(ofCity uid: UID, over file: RecordFile?, edits: [String: Stamp]) throws
    -> Draft?
  {
    let published = try file.map { try CityVersion($0, named: RecordName(.cities, uid)) }
    if let city = try CityStore(db).city(uid: uid) {
      return Draft(
        members: city.members, published: published?.city == nil ? nil : published?.members,
        isStamped: [CityVersion.label, CityVersion.position].contains)
    }
    guard let published, published.city != nil,
      let stamp = edits[Member.removed] ?? edits[UnsentEdits.purged]
    else { return nil }
    let removal = published.removal ?? Removal(.byUser, at: stamp.time)
    guard edits[UnsentEdits.purged] == nil else {
      return Draft(members: [Member.removed: removal.json(isPurged: true)])
    }
    var members = published.members
    members[Member.removed] = removal.json(isPurged: false)
    return Draft(members: members, published: published.members)
  }
}
