import Basics

/// A ZIP archive whose entries are read in memory, so that no name in it ever becomes a path.
final class ZipArchive {
  let path: String
  private let library: LibZip
  private let archive: LibZip.Archive
  /// Of all that is unpacked, in bytes.
  private let limit: Int
  private var unpacked = 0

  init(path: String, limit: Int = DocumentLimits.unpacked) throws {
    self.limit = limit
    Background.assertMayBlock()
    self.path = path
    library = try LibZip.loaded.get()
    guard let archive = library.open(path, LibZip.readOnly, nil) else {
      throw Failure.cannotRead(path, "it is damaged (its ZIP directory cannot be read)")
    }
    self.archive = archive
  }

  deinit { library.discard(archive) }

  func has(_ name: String) -> Bool { index(of: name) != nil }

  /// What the directory says that an entry unpacks to, which may be a lie.
  func statedSize(of name: String) -> Int {
    // The fourth word of a `zip_stat_t`.
    var status = [UInt64](repeating: 0, count: 32)
    guard let index = index(of: name), library.stat(archive, index, 0, &status) == 0 else {
      return 0
    }
    return Int(clamping: status[3])
  }

  /// Nil when there is no such entry.
  func contents(of name: String, limit: Int) throws -> [UInt8]? {
    guard let entry = try entry(name) else { return nil }
    var contents = [UInt8]()
    var buffer = [UInt8](repeating: 0, count: 64 << 10)
    while case let count = try buffer.withUnsafeMutableBytes(entry.read), count > 0 {
      contents += buffer.prefix(count)
      guard contents.count <= limit else { throw tooLarge("its \(name.excerpt)", limit: limit) }
    }
    return contents
  }

  /// The root of an entry that is XML. Nil when there is no such entry.
  func tree(of name: String) throws -> XMLElement? {
    guard let bytes = try contents(of: name, limit: DocumentLimits.tree) else { return nil }
    return try namingFaults(of: name) { try XMLElement(parsing: bytes) }
  }

  /// Does nothing when there is no such entry.
  func stream(_ name: String, activity: Activity, _ body: (XMLStream) throws -> Void) throws {
    guard let entry = try entry(name) else { return }
    let stream = try XMLStream {
      try activity.checkCancellation()
      return try entry.read(into: $0)
    }
    try namingFaults(of: name) { try body(stream) }
  }

  func entry(_ name: String) throws -> Entry? {
    guard let index = index(of: name) else { return nil }
    guard let handle = library.openEntry(archive, index, 0) else {
      let isLocked = library.errorCode(library.error(archive)) == LibZip.noPassword
      throw isLocked ? Failure.cannotRead(path, "it is locked with a password") : damaged(name)
    }
    return Entry(owner: self, name: name, handle: handle)
  }

  final class Entry {
    private let owner: ZipArchive
    private let name: String
    private let handle: LibZip.Entry

    fileprivate init(owner: ZipArchive, name: String, handle: LibZip.Entry) {
      self.owner = owner
      self.name = name
      self.handle = handle
    }

    deinit { _ = owner.library.closeEntry(handle) }

    /// Zero at the end. Bytes are counted as they come, since a stated size may lie.
    func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
      guard let start = buffer.baseAddress else { return 0 }
      let count = Int(owner.library.read(handle, start, UInt64(buffer.count)))
      guard count >= 0 else { throw owner.damaged(name) }
      owner.unpacked += count
      guard owner.unpacked <= owner.limit else { throw owner.tooLarge("it", limit: owner.limit) }
      return count
    }
  }

  private func namingFaults<Value>(of name: String, _ body: () throws -> Value) throws -> Value {
    do { return try body() } catch let failure as Failure {
      guard let reason = failure.facts["reason"].string else { throw failure }
      throw Failure.cannotRead(path, "its \(name.excerpt) is not usable XML (\(reason))")
    }
  }

  /// Books made on Windows often spell a name in another case than their archive does.
  private func index(of name: String) -> UInt64? {
    UInt64(exactly: library.locate(archive, name, 0))
      ?? UInt64(exactly: library.locate(archive, name, LibZip.ignoringCase))
  }

  private func damaged(_ name: String) -> Failure {
    .cannotRead(path, "it is damaged (its \(name.excerpt) cannot be unpacked)")
  }

  private func tooLarge(_ subject: String, limit: Int) -> Failure {
    .tooLarge(path, "\(subject) unpacks to more than \(Limits.describe(limit))", limit: limit)
  }
}
