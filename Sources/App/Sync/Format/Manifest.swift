import Basics
import JSON

/// `almanac.json`, which makes a repository a library.
struct Manifest {
  static let path = "almanac.json"
  /// Adding a field never raises it.
  static let format = 1

  let library: UID
  /// Rises each time that the history is erased.
  var generation: Int
  /// The lowest format that a program must know to take part.
  let minReader: Int
  private let json: JSON

  init(library: UID, generation: Int) {
    self.library = library
    self.generation = generation
    minReader = Self.format
    json = [
      "format": .integer(Self.format), "minReader": .integer(minReader),
      "library": .string(library.text),
    ]
  }

  init?(_ text: String) {
    guard let json = try? JSON(parsing: text), let minReader = json["minReader"].int else {
      return nil
    }
    let library = json["library"].string.flatMap(UID.init)
    let generation = json["generation"].int.flatMap { (1..<1 << 40).contains($0) ? $0 : nil }
    // A later format may say the rest in another way.
    guard minReader > Self.format || library != nil && generation != nil else { return nil }
    self.library = library ?? UID(time: .epoch, id: 0, entropy: 0)
    self.generation = generation ?? 1
    self.minReader = minReader
    self.json = json
  }

  var text: String { json.adding("generation", .integer(generation)).fileText }
}
