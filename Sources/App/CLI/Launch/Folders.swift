import Basics
import Foundation

/// Where the data and the cache are kept.
package struct Folders: Sendable {
  package let data: String
  package let cache: String
  /// Set for a replay that names no data folder, which must stay out of the user's own library.
  let scratch: ScratchFolder?

  init(options: GlobalOptions, environment: [String: String]) throws {
    func variable(_ name: String) -> String? { environment[name].flatMap { $0.isEmpty ? nil : $0 } }
    // The XDG specification says to ignore a relative path.
    func standard(_ name: String, else fallback: String) -> String {
      let base = variable(name).flatMap { $0.hasPrefix("/") ? $0 : nil }
      return (base ?? "\(variable("HOME") ?? NSHomeDirectory())/\(fallback)") + "/almanac"
    }
    func tidy(_ path: String) -> String {
      var path = Files.absolute(path)
      while path.count > 1, path.hasSuffix("/") { path.removeLast() }
      return path
    }
    let namedData = (options.dataFolder ?? variable("ALMANAC_DATA_DIR")).map(tidy)
    scratch =
      namedData == nil && options.replayPath != nil
      ? try ScratchFolder(in: tidy(variable("TMPDIR") ?? "/tmp")) : nil
    let chosenData = namedData ?? scratch?.path
    let chosenCache = (options.cacheFolder ?? variable("ALMANAC_CACHE_DIR")).map(tidy)

    data = chosenData ?? standard("XDG_DATA_HOME", else: ".local/share")
    cache =
      chosenCache ?? chosenData.map { $0 + "/cache" } ?? standard("XDG_CACHE_HOME", else: ".cache")
  }
}
