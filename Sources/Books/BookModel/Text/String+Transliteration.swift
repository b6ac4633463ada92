import Basics
import Synchronization

#if canImport(_FoundationICU)
  // Foundation on Linux has no `applyingTransform`, so this calls the copy of ICU that it is built on.
  import _FoundationICU

  /// The address of ICU's transliterator, which takes a while to make and may be used by one thread at a time.
  private let transliterator = Mutex<UInt>(
    {
      var status = U_ZERO_ERROR
      let name = Array("Any-Latin; Latin-ASCII".utf16)
      return UInt(
        bitPattern: swift_utrans_openU(
          name, Int32(clamping: name.count), UTRANS_FORWARD, nil, 0, nil, &status))
    }())

  extension String {
    /// Its first 200 characters in Latin letters, by ICU's rules, which read all Han characters as Chinese.
    package var transliterated: String {
      let start = Array(String(unicodeScalars.prefix(200)).utf16)
      var units = start + repeatElement(0, count: 20 * start.count)
      var (length, limit, status) = (
        Int32(clamping: start.count), Int32(clamping: start.count), U_ZERO_ERROR
      )
      let capacity = Int32(clamping: units.count)
      transliterator.withLock {
        swift_utrans_transUChars(
          UnsafePointer(bitPattern: $0), &units, &length, capacity, 0, &limit, &status)
      }
      return status.rawValue > 0
        ? self : String(decoding: units.prefix(Int(length)), as: UTF16.self)
    }
  }
#else
  extension String {
    package var transliterated: String { self }
  }
#endif
