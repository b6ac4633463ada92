import Basics
import Foundation

/// Tells whether a write-ahead log belongs to the database beside it.
///
/// SQLite applies any log that it finds, so a database that is copied over another is mixed with the
/// other's pages. Each commit therefore rewrites the one row of `last_commit` with a link: the id of
/// the commit before it, then its own. The file's last commit is in a link of its own log.
enum CommitChain {
  enum Verdict {
    case linked
    /// The log is empty, or was written by a release or a program that makes no links.
    case unknown
    case foreign
  }

  private static let mark = "almanac-commit:"
  private static let idLength = 16

  /// Call it in the transaction, under the write lock.
  static func addLink(in db: Connection) throws {
    let previous = try lastID(in: db) ?? firstID(after: db.fileHeader)
    let link = mark + previous + id(.random(in: 0...(.max)))
    try db.run("REPLACE INTO last_commit (id, link) VALUES (1, \(link))")
  }

  /// `file` is opened as immutable. Without the write lock, a checkpoint can make this err.
  static func verdict(onLogAt path: String, beside file: Connection, currentVersion: Int) -> Verdict
  {
    // A database uses a log from before its first write, and a backup never does.
    guard let header = file.fileHeader, header.usesLog else { return .foreign }
    let last = try? lastID(in: file)
    // A checkpoint that was cut short leaves a file which only its log makes whole.
    if last == nil, header.isAlmanacs, header.userVersion >= currentVersion { return .linked }
    let wanted = Array((last ?? firstID(after: header)).utf8)
    var verdict = Verdict.unknown
    forEachLink(inLogAt: path) { ids in
      let isFound = ids.starts(with: wanted) || ids.suffix(idLength).elementsEqual(wanted)
      verdict = isFound ? .linked : .foreign
      return !isFound
    }
    return verdict
  }

  private static func lastID(in db: Connection) throws -> String? {
    let link = try db.first("SELECT link FROM last_commit") { $0.string(0) }
    return link.flatMap { $0.hasPrefix(mark) ? String($0.suffix(idLength)) : nil }
  }

  /// Stands for a file that has no link yet, being new or of an earlier format.
  private static func firstID(after header: FileHeader?) -> String {
    id(UInt64(header?.userVersion ?? 0) << 32 | UInt64(header?.schemaCookie ?? 0))
  }

  private static func id(_ number: UInt64) -> String {
    let digits = String(number, radix: 16)
    return String(repeating: "0", count: idLength - digits.count) + digits
  }

  /// Gives the two ids of each link, newest first, while `body` returns true. A table's only row lies
  /// at the end of its page. See https://sqlite.org/fileformat2.html#the_write_ahead_log
  private static func forEachLink(inLogAt path: String, while body: (ArraySlice<UInt8>) -> Bool) {
    let descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC)
    guard descriptor >= 0 else { return }
    defer { close(descriptor) }
    func read(_ count: Int, at offset: Int) -> [UInt8] {
      var bytes = [UInt8](repeating: 0, count: count)
      return pread(descriptor, &bytes, count, off_t(offset)) == count ? bytes : []
    }
    let header = read(32, at: 0)
    let pageSize = Int(header.bigEndian(at: 8))
    guard pageSize >= 512 else { return }
    let frameSize = 24 + pageSize
    let linkLength = mark.utf8.count + 2 * idLength
    for frame in (0..<max(0, (Files.size(of: path) ?? 0) - header.count) / frameSize).reversed() {
      let start = header.count + frame * frameSize
      let tail = read(linkLength, at: start + frameSize - linkLength)
      // A frame with other salts is left over from before the log was last started anew.
      guard tail.starts(with: mark.utf8), read(8, at: start + 8).elementsEqual(header[16..<24])
      else { continue }
      guard body(tail.suffix(2 * idLength)) else { return }
    }
  }
}
