/// SHA-256, from OpenSSL's libcrypto, which libcurl needs anyway.
package enum SHA256 {
  private struct LibCrypto: Sendable {
    let algorithm: @convention(c) () -> OpaquePointer?
    let digest:
      @convention(c) (
        _ bytes: UnsafeRawPointer?, _ count: Int, _ digest: UnsafeMutablePointer<UInt8>,
        _ length: UnsafeMutablePointer<UInt32>?, _ algorithm: OpaquePointer?,
        _ engine: OpaquePointer?
      ) -> Int32
  }

  private static let crypto = Result {
    let library = try SharedLibrary(
      "libcrypto", files: ["libcrypto.so.3", "libcrypto.so.1.1"], package: "libssl3")
    return try LibCrypto(
      algorithm: library.function("EVP_sha256"), digest: library.function("EVP_Digest"))
  }

  /// In lower-case hexadecimal.
  package static func hex(_ text: String) throws -> String {
    let crypto = try crypto.get()
    let bytes = Array(text.utf8)
    var digest = [UInt8](repeating: 0, count: 32)
    guard crypto.digest(bytes, bytes.count, &digest, nil, crypto.algorithm(), nil) == 1 else {
      throw Failure.missingDependency("libcrypto", package: "libssl3", reason: "it has no SHA-256")
    }
    return digest.hexadecimal
  }
}

extension Sequence<UInt8> {
  package var hexadecimal: String {
    let digits = Array("0123456789abcdef".utf8)
    return String(
      decoding: flatMap { [digits[Int($0 >> 4)], digits[Int($0 & 0xF)]] }, as: UTF8.self)
  }
}
