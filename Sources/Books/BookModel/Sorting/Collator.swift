import Basics

#if canImport(_FoundationICU)
  // Foundation compares two strings by locale, but gives no sort key, which an index needs. So
  // this calls the copy of ICU that Foundation is built on.
  import _FoundationICU

  /// Makes keys whose byte order is a language's alphabetical order. Case and the accents that
  /// the language passes over are ignored, and "Book 2" comes before "Book 10".
  final class Collator {
    private let handle: OpaquePointer

    init(language: String) throws {
      var status = U_ZERO_ERROR
      guard let handle = swift_ucol_open(language, &status) else {
        throw Failure.invalidParameter(
          "collation", "There is no alphabetical order for \(language).")
      }
      self.handle = handle
      swift_ucol_setStrength(handle, UCOL_PRIMARY)
      swift_ucol_setAttribute(handle, UCOL_NUMERIC_COLLATION, UCOL_ON, &status)
    }

    deinit { swift_ucol_close(handle) }

    /// Keys of different collator versions cannot be compared.
    var version: String {
      var parts = [UInt8](repeating: 0, count: 4)
      swift_ucol_getVersion(handle, &parts)
      return parts.map(String.init).joined(separator: ".")
    }

    /// Each byte of ICU's key is one character, which keeps their order.
    func key(for text: String) -> String {
      let units = Array(text.utf16.prefix(200))
      var bytes = [UInt8](repeating: 0, count: 1024)
      _ = swift_ucol_getSortKey(
        handle, units, Int32(clamping: units.count), &bytes, Int32(clamping: bytes.count))
      return String(String.UnicodeScalarView(bytes.prefix { $0 != 0 }.map(Unicode.Scalar.init)))
    }
  }
#else
  final class Collator {
    init(language: String) throws {
      throw Failure.invalidParameter("collation", "This build of Almanac cannot sort by language.")
    }

    var version: String { "" }

    func key(for text: String) -> String { text }
  }
#endif
