import Basics
import Documents
import Foundation
import Networking

/// The checks of this machine. They block.
extension Service {
  private static let minFreeBytes = 50 << 20

  /// Creates nothing. A library that is there is opened as by any command, and read whole.
  package func checkData() -> [Finding] {
    [
      Finding("Data folder") { try Self.check(folder: store.folder) }, checkLibrary(),
      Finding("Cache folder") { try Self.check(folder: cacheFolder) },
    ]
  }

  /// The settings, if there is a library to read them from.
  package var savedSettings: Settings? {
    Files.exists(store.path) ? try? store.database.read(Activity(), Settings.init) : nil
  }

  package static func checkPrograms() -> [Finding] {
    let dependencies: [(name: String, use: String, check: () throws -> Void)] = [
      ("libcurl", "the online services", Web.requireLibrary),
      ("libcrypto", "covers and downloads", { _ = try SHA256.hex("") }),
      ("libxml2", "library catalogues, HTML and EPUBs", Documents.XMLElement.requireLibrary),
      ("libzip", "EPUBs", DocumentFormat.epub.requireReader),
      ("poppler", "PDFs", DocumentFormat.pdf.requireReader),
      ("tzdata", "cities' local times", requireZones),
    ]
    return dependencies.map { name, use, check in
      do { try check() } catch {
        return Finding(name, .problem, "Needed for \(use).", advice: Failure(error).message)
      }
      return Finding(name, .ok, "For \(use)")
    }
  }

  private static func requireZones() throws {
    guard ZoneTable.entries.isEmpty else { return }
    throw Failure(
      .missingDependency, "The system has no time zone rules. Install the package tzdata.")
  }

  private func checkLibrary() -> Finding {
    guard Files.exists(store.path) else {
      return Finding("Library", .ok, "None yet. The first command makes it.")
    }
    return Finding("Library") {
      try store.open()
      let counts = try store.database.read { db in
        guard try !db.isDamaged() else {
          throw Failure(
            .storage,
            "\(store.path) is damaged. Copy the data folder, save what can be read with almanac export, and then restore a backup."
          )
        }
        return try [("book", "books"), ("note", "notes"), ("city", "cities")].map { table, plural in
          (try db.int("SELECT count(*) FROM \(raw: table)") ?? 0).counting(table, plural: plural)
        }
      }
      guard access(store.path, W_OK) == 0 else {
        let reason = Files.lastError
        throw Failure(
          .storage, "\(store.path) cannot be changed: \(reason). Check its owner and mode.")
      }
      return counts.joined(separator: ", ")
    }
  }

  /// For a folder that is not there yet, the one that it will be made in.
  private static func check(folder: String) throws -> String {
    var nearest = folder
    while !Files.exists(nearest), nearest != "/" { nearest = Files.folder(of: nearest) }
    guard Files.isFolder(nearest) else {
      throw Failure(.storage, "\(nearest) is a file. Move it, or choose another folder.")
    }
    guard access(nearest, W_OK | X_OK) == 0 else {
      let reason = Files.lastError
      throw Failure(
        .storage,
        "Nothing can be saved in \(nearest): \(reason). Check its owner and mode, or choose another folder."
      )
    }
    let free =
      (try? FileManager.default.attributesOfFileSystem(forPath: nearest)[.systemFreeSize]) as? Int
    if let free, free < minFreeBytes {
      throw Failure(
        .storage, "The disk of \(nearest) has only \(Limits.describe(free)) left. Free some space.")
    }
    return folder
  }
}
