import Foundation

/// The local paths that a request may name.
package struct FileAccess: Sendable {
  package static let unrestricted = FileAccess()

  /// Resolved. Nil for no restriction.
  private var folders: [String]?
  private var askForFolders: @Sendable () throws -> [String] = { [] }

  private init() {}

  /// `askForFolders` may block, and is called only for a path that is outside `folders`.
  package init(folders: [String], else askForFolders: @escaping @Sendable () throws -> [String]) {
    self.folders = folders.compactMap(Files.resolved)
    self.askForFolders = askForFolders
  }

  package var isRestricted: Bool { folders != nil }

  package func allows(_ path: String) throws -> Bool {
    guard let folders else { return true }
    guard let target = Self.destination(of: Files.absolute(path)) else { return false }
    func holdsTarget(_ folder: String) -> Bool {
      (target + "/").utf8.starts(with: (folder == "/" ? folder : folder + "/").utf8)
    }
    return try folders.contains(where: holdsTarget)
      || askForFolders().compactMap(Files.resolved).contains(where: holdsTarget)
  }

  package func require(_ path: String, parameter: String) throws {
    guard try !allows(path) else { return }
    throw Failure.invalidParameter(parameter, Self.refusal(of: path), value: .string(path))
  }

  package static func refusal(of path: String) -> String {
    "\(path.excerpt) is outside the folders that this server may use. The user can allow a folder by starting almanac with --allow-dir DIR."
  }

  /// Where reading or making `path` would lead, though it may not be there yet. Nil for a circle of links.
  private static func destination(of path: String) -> String? {
    var path = path
    var missing: [String] = []
    var links = 0
    while path.utf8.count <= PATH_MAX, links < 40 {
      if let real = Files.resolved(path) {
        // What lies behind a `..` after a missing folder cannot be known before that folder is made.
        return missing.contains("..")
          ? nil : ([real == "/" ? "" : real] + missing.reversed()).joined(separator: "/")
      }
      let folder = Files.folder(of: path)
      if let target = try? FileManager.default.destinationOfSymbolicLink(atPath: path) {
        path = target.utf8.first == UInt8(ascii: "/") ? target : folder + "/" + target
        links += 1
      } else {
        guard folder != path else { return nil }
        missing.append(
          String(
            decoding: path.utf8.dropFirst(folder == "/" ? 1 : folder.utf8.count + 1), as: UTF8.self)
        )
        path = folder
      }
    }
    return nil
  }
}
