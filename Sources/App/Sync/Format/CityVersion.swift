import Basics
import JSON
import Library
import Weather

/// A city as its file has it. Only its label and its position ever change.
struct CityVersion {
  static let label = "label"
  static let position = "position"

  /// Nil once it is purged.
  let city: City?
  let removal: Removal?
  let handEdits: [String: Instant]

  init(_ file: RecordFile, named name: RecordName) throws {
    removal = try Removal(file)
    handEdits = file.handEdits
    guard file[Member.removed]["purged"] != true else {
      city = nil
      return
    }
    let known = (Place.fields.map(\.name) + ["addedAt", Self.label]).map {
      JSON.Member($0, file[$0])
    }
    var read: City
    do {
      read = try Mismatch.reported { try Schema.city.decode(.object(known)) }
      read.addedAt = file["addedAt"].instant ?? name.uid?.time ?? .epoch
    } catch {
      throw UnreadableFile(reason: Failure(error).message)
    }
    read.uid = name.uid
    read.sortOrder = file[Self.position].double ?? 0
    city = read
  }

  var members: Members {
    var members = city?.members ?? [:]
    members[Member.removed] = removal?.json(isPurged: city == nil)
    return members
  }

  var lastTime: Instant {
    ([city?.addedAt, removal?.at].compactMap(\.self) + handEdits.values).max() ?? .epoch
  }
}

extension City {
  var members: Members {
    let all = Schema.city.encode(self).adding(CityVersion.position, JSON(sortOrder)).members ?? []
    return Members(all.filter { $0.key != "id" && !$0.value.isNull }.map { ($0.key, $0.value) }) {
      $1
    }
  }
}
