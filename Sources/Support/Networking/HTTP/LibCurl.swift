import Basics
import CCurl

extension LibCurl {
  /// Loaded on first use. Without libcurl the network counts as down, so cached responses still
  /// serve.
  static let loaded = Result {
    let library = try SharedLibrary(
      "libcurl", files: ["libcurl.so.4", "libcurl.4.dylib"], package: "libcurl4")
    var curl = LibCurl()
    if let missing = almanac_bind_curl(library.handle, &curl) {
      throw library.lacking(String(cString: missing))
    }
    return curl
  }.mapError { error in
    var failure = Failure(error)
    failure.isOutage = true
    return failure
  }
}

extension Web {
  package static func requireLibrary() throws { _ = try LibCurl.loaded.get() }
}
