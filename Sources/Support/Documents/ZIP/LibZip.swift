import Basics

/// The functions of libzip that are used here. Every function takes opaque pointers.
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
  let stat:
    @convention(c) (Archive, _ index: UInt64, _ flags: UInt32, UnsafeMutableRawPointer) -> Int32
  let closeEntry: @convention(c) (Entry) -> Int32
  let error: @convention(c) (Archive) -> OpaquePointer
  let errorCode: @convention(c) (OpaquePointer) -> Int32

  private init() throws {
    let library = try SharedLibrary(
      "libzip", files: ["libzip.so.4", "libzip.so.5", "libzip.5.dylib"], package: "libzip4",
      newerPackages: ["libzip4t64", "libzip5"])
    open = try library.function("zip_open")
    discard = try library.function("zip_discard")
    locate = try library.function("zip_name_locate")
    openEntry = try library.function("zip_fopen_index")
    read = try library.function("zip_fread")
    stat = try library.function("zip_stat_index")
    closeEntry = try library.function("zip_fclose")
    error = try library.function("zip_get_error")
    errorCode = try library.function("zip_error_code_zip")
  }
}
