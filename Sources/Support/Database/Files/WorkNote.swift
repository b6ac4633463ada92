import Basics
import Foundation

/// A link from the data folder to a folder in which files are being written. If the process is killed,
/// the next one follows the link and removes the partial files.
package final class WorkNote {
  private static let folderName = "writing"
  private let link: String

  /// Also removes what earlier processes left in `folder`. A note that cannot be made fails no export.
  package init(writingIn folder: String, dataFolder: String) {
    AtomicFile.removeLeftovers(in: folder)
    let notes = "\(dataFolder)/\(Self.folderName)"
    link = "\(notes)/\(String(UInt64.random(in: 0...(.max)), radix: 36))"
    mkdir(notes, 0o700)
    symlink(folder, link)
  }

  deinit {
    unlink(link)
    rmdir(Files.folder(of: link))
  }

  static func clearLeftovers(notedIn dataFolder: String) {
    let notes = "\(dataFolder)/\(folderName)"
    guard Files.exists(notes) else { return }
    for link in Files.names(in: notes).map({ "\(notes)/\($0)" }) {
      guard (try? FileManager.default.destinationOfSymbolicLink(atPath: link)) != nil else {
        continue
      }
      if !AtomicFile.removeLeftovers(in: link) { unlink(link) }
    }
    rmdir(notes)
  }
}
