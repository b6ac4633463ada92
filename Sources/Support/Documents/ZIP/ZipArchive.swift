import Basics

/// A ZIP archive whose entries are read in memory, so that no name in it ever becomes a path.
final class ZipArchive {
  let path: String
  private let library: LibZip
  private let archive: LibZip.Archive
  private var bytesLeft = DocumentLimits.unpacked

  init(path: String) throws {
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

  /// Nil when there is no such entry. Bytes are counted as they come, since a stated size may lie.
  func contents(of name: String, limit: Int) throws -> [UInt8]? {
    guard let index = index(of: name) else { return nil }
    guard let entry = library.openEntry(archive, index, 0) else {
      let isLocked = library.errorCode(library.error(archive)) == LibZip.noPassword
      throw isLocked ? Failure.cannotRead(path, "it is locked with a password") : damaged(name)
    }
    defer { _ = library.closeEntry(entry) }
    var contents = [UInt8]()
    var buffer = [UInt8](repeating: 0, count: 64 << 10)
    while case let count = Int(library.read(entry, &buffer, UInt64(buffer.count))), count != 0 {
      guard count > 0 else { throw damaged(name) }
      contents += buffer.prefix(count)
      bytesLeft -= count
      guard contents.count <= limit else { throw tooLarge("its \(name.excerpt)", limit: limit) }
      guard bytesLeft >= 0 else { throw tooLarge("it", limit: DocumentLimits.unpacked) }
    }
    return contents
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
