import CSQLite
import Foundation

package struct SQLiteError: Error, CustomStringConvertible {
  package enum Cause: Sendable {
    case busy, diskFull, readOnly, damaged, notADatabase, inputOutput, tooBig, interrupted, other
  }

  package let cause: Cause
  package let description: String

  init(status: Int32, handle: OpaquePointer?) {
    let systemError = handle.map { sqlite3_system_errno($0) } ?? 0
    cause =
      switch status & 0xFF {
      case SQLITE_BUSY, SQLITE_LOCKED, SQLITE_PROTOCOL: .busy
      case SQLITE_FULL: .diskFull
      case SQLITE_READONLY, SQLITE_PERM: .readOnly
      case SQLITE_CORRUPT: .damaged
      case SQLITE_NOTADB: .notADatabase
      case SQLITE_IOERR, SQLITE_CANTOPEN: .inputOutput
      case SQLITE_TOOBIG: .tooBig
      case SQLITE_INTERRUPT: .interrupted
      default: .other
      }
    let message = (handle == nil ? sqlite3_errstr(status) : sqlite3_errmsg(handle))
    let reason =
      cause == .inputOutput && systemError != 0 ? ": \(String(cString: strerror(systemError)))" : ""
    description = (message.map { String(cString: $0) } ?? "error \(status)") + reason
  }
}
