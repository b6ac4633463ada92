import AlmanacCore

/// A ZIP archive whose entries are read in memory, so that no name in it ever becomes a path.
final class ZipArchive {
  let path: String
  private let library: LibZip
  private let archive: LibZip.Archive
  private var bytesLeft = DocumentLimits.unpacked

  init(path: String) throws {
    Background.assertMayBlock()
    (self.path, library) = (path, try LibZip.loaded.get())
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
    var (contents, buffer) = ([UInt8](), [UInt8](repeating: 0, count: 64 << 10))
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

/// The functions of libzip that are used here. Every one takes opaque pointers.
struct LibZip: Sendable {
  typealias Archive = OpaquePointer
  typealias Entry = OpaquePointer

  /// `ZIP_RDONLY`, `ZIP_FL_NOCASE` and `ZIP_ER_NOPASSWD`.
  static let readOnly: Int32 = 16
  static let ignoringCase: UInt32 = 1
  static let noPassword: Int32 = 26

  static let loaded = Result { try LibZip() }

  let open: @convention(c) (UnsafePointer<CChar>, Int32, UnsafeMutablePointer<Int32>?) -> Archive?
  let discard: @convention(c) (Archive) -> Void
  let locate: @convention(c) (Archive, _ name: UnsafePointer<CChar>, _ flags: UInt32) -> Int64
  let openEntry: @convention(c) (Archive, _ index: UInt64, _ flags: UInt32) -> Entry?
  let read: @convention(c) (Entry, UnsafeMutableRawPointer, _ count: UInt64) -> Int64
  let closeEntry: @convention(c) (Entry) -> Int32
  let error: @convention(c) (Archive) -> OpaquePointer
  let errorCode: @convention(c) (OpaquePointer) -> Int32

  private init() throws {
    let library = try SharedLibrary(
      "libzip", files: ["libzip.so.4", "libzip.so.5", "libzip.5.dylib"], package: "libzip4")
    open = try library.function("zip_open")
    discard = try library.function("zip_discard")
    locate = try library.function("zip_name_locate")
    openEntry = try library.function("zip_fopen_index")
    read = try library.function("zip_fread")
    closeEntry = try library.function("zip_fclose")
    error = try library.function("zip_get_error")
    errorCode = try library.function("zip_error_code_zip")
  }
}
