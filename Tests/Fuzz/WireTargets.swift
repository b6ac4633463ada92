import Foundation

@testable import API
@testable import Basics
@testable import Database
@testable import JSON
@testable import RPC
@testable import Service
@testable import Sync

func fuzzFraming(_ bytes: [UInt8]) {
  func frames(pieceSize: Int) -> [Deframer.Frame] {
    var deframer = Deframer(sizeLimit: 100)
    var frames: [Deframer.Frame] = []
    for start in stride(from: 0, to: bytes.count, by: pieceSize) {
      var piece = bytes[start...].prefix(pieceSize)
      while let frame = deframer.next(from: &piece) { frames.append(frame) }
    }
    return frames + [deframer.finish()].compactMap(\.self)
  }
  let (whole, inPieces) = (frames(pieceSize: 1 << 20), frames(pieceSize: 1 + bytes.count % 7))
  for case .message(let message) in whole + inPieces {
    require(message.count <= 100, "No message is past the limit")
  }
  // How much of an oversized line is kept depends on how it arrived.
  guard bytes.split(separator: 0x0A).allSatisfy({ $0.count <= 100 }) else { return }
  func blurred(_ frame: Deframer.Frame) -> Deframer.Frame {
    if case .oversized = frame { .oversized(start: []) } else { frame }
  }
  require(whole.map(blurred) == inPieces.map(blurred), "Where the input is cut makes no difference")
}

func fuzzJSON(_ bytes: [UInt8]) throws {
  let value = try JSON(parsing: bytes)
  let written = value.bytes
  require((try? JSON(parsing: written)) == value, "What is written reads back the same")
  require(!written.contains { $0 < 0x20 }, "Output is one line with no control character")
  _ = (value.int, value.double, value.excerpt)
}

/// As far as the check of the parameters. No handler runs, so no path or URL in the input is used.
func fuzzRequest(_ bytes: [UInt8]) throws {
  let json = try JSON(parsing: bytes)
  _ = HostRoots.folders(in: json["result"])
  let request = try Request(json)
  for dialect in dialects {
    do {
      guard case .call(let call) = try dialect.action(for: request) else { continue }
      try call.method.body.parameters.validate(call.params)
    } catch {
      let failure = Failure(error)
      require(failure.kind != .internalError, "Bad input is never our fault")
      require((try? JSON(parsing: failure.json.bytes)) != nil, "An error is JSON")
    }
  }
}

let fuzzedService: Service = {
  let folder = FileManager.default.currentDirectoryPath + "/data"
  let store = Store(folder: folder, migrator: .almanac)
  do { try store.open() } catch { fatalError("Cannot create \(folder)") }
  return Service(
    store: store, cacheFolder: folder, sources: offlineSources,
    sync: SyncConfiguration(git: .init(variables: [:]), version: ""))
}()

private let dialects: [any Dialect] = {
  let methods = API(fuzzedService).methods
  return [
    NativeDialect(methods: methods),
    MCPDialect(
      methods: methods, name: About.name, version: About.version, instructions: "",
      allowedFolders: []),
  ]
}()
