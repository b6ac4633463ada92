import Basics
import BookFormats
import Documents
import Foundation
import Networking
import Sync

/// The checks of this machine. They block.
extension Service {
  private static let minFreeBytes = 50 << 20

  /// Creates nothing. A library that is there is opened as by any command, and read whole.
  package func checkData() -> [Finding] {
    [
      Finding("Data folder") { try Self.check(folder: store.folder) }, checkLibrary(),
      checkBackups(), checkFiles(), checkSync(),
      Finding("Cache folder") { try Self.check(folder: cacheFolder) },
    ]
  }

  /// The settings, if there is a library to read them from.
  package var savedSettings: Settings? {
    Files.exists(store.path) ? try? store.database.read(Activity(), Settings.init) : nil
  }

  package func checkPrograms() -> [Finding] {
    let dependencies: [(name: String, use: String, check: () throws -> Void)] = [
      ("libcurl", "the online services", Web.requireLibrary),
      ("libcrypto", "covers and downloads", { _ = try SHA256.hex("") }),
      ("libxml2", "library catalogues, HTML and EPUBs", Documents.XMLElement.requireLibrary),
      ("libzip", "EPUBs and workbooks", DocumentFormat.epub.requireReader),
      ("FreeXL", ".xls workbooks", FreeXL.requireLibrary),
      ("poppler", "PDFs", DocumentFormat.pdf.requireReader),
      ("tzdata", "cities' local times", Self.requireZones),
    ]
    let optional: [(name: String, use: String, check: () throws -> Void)] = [
      ("git", "sync", { try Git.requireInstalled(self.syncConfiguration.git) }),
      ("qpdf", "PDFs' highlights and page labels", DocumentFormat.requireAnnotationReader),
      ("pandoc", "formatted references", ReferenceList.requirePandoc),
      ("CSL styles", "formatted references", CitationStyle.requireInstalled),
    ]
    return (dependencies + optional).map { name, use, check in
      do { try check() } catch {
        let isOptional = optional.contains { $0.name == name }
        return Finding(
          name, isOptional ? .skipped : .problem, "Needed for \(use).",
          advice: Failure(error).message)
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
    guard store.isInUse else {
      return Finding("Library", .ok, "None yet. The first command makes it.")
    }
    return Finding("Library") {
      try store.open()
      let counts = try store.database.read { db in
        guard try !db.isDamaged() else {
          throw Failure.restorable(
            "\(store.path) is damaged.", path: store.path,
            otherwise: "Before that, almanac export saves what can be read.")
        }
        return try LibraryCounts(in: db)
      }
      guard access(store.path, W_OK) == 0 else {
        let reason = Files.lastError
        throw Failure(
          .storage, "\(store.path) cannot be changed: \(reason). Check its owner and mode.")
      }
      return counts.summary
    }
  }

  private func checkFiles() -> Finding {
    guard let missing = store.isInUse ? try? missingFiles() : [] else {
      return Finding("Files", .skipped, "The library cannot be read")
    }
    guard !missing.isEmpty else { return Finding("Files", .ok, "Every linked file is there") }
    let named = missing.prefix(5).map { "\($0.link.excerpt) (book \($0.bookID))" }.joined(
      separator: ", ")
    return Finding(
      "Files", .problem,
      "Missing \(missing.count.counting("file")): \(named)\(missing.count > 5 ? ", and more" : "").",
      advice:
        "If they have moved, almanac import FOLDER finds them again. almanac file remove takes one off its book."
    )
  }

  private func checkSync() -> Finding {
    guard Files.exists(store.path),
      let state = try? store.database.read(Activity(), SyncState.init(in:))
    else {
      return Finding("Sync", .skipped, "Not set up")
    }
    return Finding("Sync") {
      try Synchronizer.check(state, syncConfiguration.git)
      return "\(state.remote.label) answers"
    }
  }

  private func checkBackups() -> Finding {
    guard savedSettings?.automaticBackups ?? true else {
      return Finding("Backups", .skipped, "Turned off in automaticBackups")
    }
    if let failure = automaticBackups.failure {
      return Finding(
        "Backups", .problem, "The last automatic backup failed. \(failure)",
        advice: "The next change tries again.")
    }
    let last = store.backups.all().first { $0.kind == .daily }
    return Finding(
      "Backups", .ok,
      last.map { "The last is from \($0.day.iso8601)" } ?? "None yet. The next change makes one.")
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
    if let free = Files.freeSpace(at: nearest), free < minFreeBytes {
      throw Failure(
        .storage, "The disk of \(nearest) has only \(Limits.describe(free)) left. Free some space.")
    }
    return folder
  }
}
