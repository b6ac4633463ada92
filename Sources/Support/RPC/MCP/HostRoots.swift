import Basics
import Foundation
import JSON
import Synchronization

/// The folders that an MCP host has opened to its servers. The host is asked when a path first needs it.
final class HostRoots: Sendable {
  /// Ends a call of revision 2026-07-28, whose host then repeats it with the roots.
  static let needed = Failure(
    .invalidRequest, "The host's roots are needed.", facts: ["needsRoots": true])
  static let requestName = "roots"
  private static let patience = 10.0

  private let state = Mutex<(isOffered: Bool, generation: Int, folders: [String]?)>((false, 0, nil))

  func reset(isOffered: Bool? = nil) {
    state.withLock { $0 = (isOffered ?? $0.isOffered, $0.generation &+ 1, nil) }
  }

  /// Blocks. A host that does not answer has no roots.
  func folders(asking client: any Client) -> [String] {
    let (isOffered, generation, known) = state.withLock { $0 }
    guard isOffered, known == nil else { return known ?? [] }
    Background.assertMayBlock()
    let answer = Mutex<[String]>([])
    let answered = DispatchSemaphore(value: 0)
    Background.run {
      if let result = try? await client.request("roots/list", [:]) {
        let folders = Self.folders(in: result)
        answer.withLock { $0 = folders }
        self.state.withLock { if $0.generation == generation { $0.folders = folders } }
      }
      answered.signal()
    }
    _ = answered.wait(timeout: .now() + Self.patience)
    return answer.withLock { $0 }
  }

  static func folders(in result: JSON) -> [String] {
    (result["roots"].array ?? []).compactMap { $0["uri"].string.flatMap(Files.path(ofURL:)) }
  }
}
