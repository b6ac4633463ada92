import Basics
import Foundation

/// The `almanac` that runs a transcript, as a process of its own.
package struct ServerProgram: Sendable {
  private let flags: [String]
  private let variables: [String: String]

  package init(flags: [String], variables: [String: String]) {
    // `logReading` dates a reading by the local day, which must not depend on the machine.
    self.flags = flags
    self.variables = variables.merging(["TZ": "UTC"]) { $1 }
  }

  /// Feeds it the file `in` of `streams`, and returns its output. Files cannot fill up as pipes do.
  func run(_ moreFlags: [String], in folder: String, streamsIn streams: String) throws -> String {
    let output = streams + "/out"
    let errors = streams + "/errors"
    for path in [output, errors] { _ = FileManager.default.createFile(atPath: path, contents: nil) }
    let process = Process()
    process.executableURL = Bundle.main.executableURL
    process.currentDirectoryURL = URL(filePath: folder)
    process.arguments = flags + moreFlags
    process.environment = variables
    process.standardInput = try FileHandle(forReadingFrom: URL(filePath: streams + "/in"))
    process.standardOutput = try FileHandle(forWritingTo: URL(filePath: output))
    process.standardError = try FileHandle(forWritingTo: URL(filePath: errors))
    let ended = DispatchSemaphore(value: 0)
    process.terminationHandler = { _ in ended.signal() }
    try process.run()
    ended.wait()
    guard process.terminationReason == .exit, process.terminationStatus == 0 else {
      let complaint = try Files.text(of: errors).trimmingPrefix("almanac: ").replacing(
        streams + "/", with: "")
      let ending = process.terminationReason == .exit ? "status" : "signal"
      throw Failure(
        .badFile,
        "The server ended with \(ending) \(process.terminationStatus). \(String(complaint).excerpt.trimmed)"
      )
    }
    return try Files.text(of: output)
  }
}
