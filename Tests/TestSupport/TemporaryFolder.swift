import Foundation

package final class TemporaryFolder: Sendable {
  package let path = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString).path

  package init() {}

  deinit { try? FileManager.default.removeItem(atPath: path) }
}
