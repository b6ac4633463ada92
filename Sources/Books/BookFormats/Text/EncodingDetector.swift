#if canImport(_FoundationICU)
  import _FoundationICU
#endif

enum EncodingDetector {
  /// ICU's best guess at the encoding of text that is not UTF-8. It knows neither MacRoman nor CP866.
  static func guess(_ sample: [UInt8]) -> String? {
    #if canImport(_FoundationICU)
      var status = U_ZERO_ERROR
      guard let detector = swift_ucsdet_open(&status) else { return nil }
      defer { swift_ucsdet_close(detector) }
      return sample.map(CChar.init(bitPattern:)).withUnsafeBufferPointer { bytes in
        swift_ucsdet_setText(detector, bytes.baseAddress, Int32(clamping: bytes.count), &status)
        return swift_ucsdet_detect(detector, &status).flatMap { swift_ucsdet_getName($0, &status) }
          .map { String(cString: $0) }
      }
    #else
      return nil
    #endif
  }
}
