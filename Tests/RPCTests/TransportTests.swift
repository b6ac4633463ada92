import Foundation
import TestSupport
import Testing

@testable import Basics
@testable import JSON
@testable import RPC

@Suite(.timeLimit(.minutes(1)))
struct TransportTests {
  private let input = Pipe()
  private let output = Pipe()

  private func send(_ members: String) {
    input.fileHandleForWriting.write(Data("{\"jsonrpc\": \"2.0\", \(members)}\n".utf8))
  }

  private func receive() async throws -> JSON {
    try await DispatchQueue(label: "client").perform {
      try JSON(parsing: Array(output.fileHandleForReading.availableData))
    }
  }

  @Test func theServerCanAskTheClient() async throws {
    let ask = Method("ask", "", effect: .reads, result: Schema.json([:])) { _ in
      .task(turns: []) { try await $0.client?.request("name", ["of": "you"]) ?? .null }
    }
    let server = Server(
      dialect: NativeDialect(methods: MethodTable([ask])), options: .init(),
      output: output.fileHandleForWriting.fileDescriptor, onOutputClosed: {})
    async let served: Void = DispatchQueue(label: "server").perform {
      server.serve(input: input.fileHandleForReading.fileDescriptor)
    }
    send(#""id": 1, "method": "ask""#)
    #expect(
      try await receive() == ["jsonrpc": "2.0", "id": 1, "method": "name", "params": ["of": "you"]])
    send(#""id": 1, "result": "Ada""#)
    #expect(try await receive() == ["jsonrpc": "2.0", "id": 1, "result": "Ada"])

    send(#""id": "b", "method": "ask""#)
    send(#""id": \#(try await receive()["id"].text), "error": {"code": 5, "message": "No."}"#)
    #expect(try await receive()["error"]["message"] == "The client refused: No.")

    send(#""id": 9, "result": "to nothing that was asked""#)
    #expect(try await receive()["error"]["code"].int == Failure.Kind.invalidRequest.rawValue)

    send(#""id": "c", "method": "ask""#)
    _ = try await receive()
    try input.fileHandleForWriting.close()
    #expect(try await receive()["error"]["code"].int == Failure.Kind.cancelled.rawValue)
    try await served
  }

  @Test func aClientThatStopsReadingBlocksNoTask() async throws {
    let outbox = Outbox(descriptor: output.fileHandleForWriting.fileDescriptor, onClosed: {})
    let (events, message) = (Events(), [UInt8](repeating: 0x20, count: Limits.queued))
    let sender = Background.run {
      for _ in 1...2 { outbox.send(message) }
      await outbox.room()
      events.add("room")
    }
    await Background.run { events.add("another task") }.value
    try await DispatchQueue(label: "client").perform {
      var left = 2 * (message.count + 1)
      while left > 0 { left -= output.fileHandleForReading.availableData.count }
    }
    await sender.value
    #expect(events.all == ["another task", "room"])
  }

  @Test func methodsRunInProcess() async throws {
    let library = try TemporaryLibrary()
    let (methods, events) = (library.methods, Events())
    let added = try await methods.invoke(
      "addBook", ["title": "Emma"], activity: Activity { events.add($0.message) })
    #expect(try await methods.invoke("listBooks")["books"] == [added["book"]])
    #expect(events.all == ["Adding the book"])
    #expect(await failureKind { try await methods.invoke("getBook", ["id": 2]) } == .notFound)
    #expect(await failureKind { try await methods.invoke("getBook", ["di": 1]) } == .invalidParams)
    #expect(await failureKind { try await methods.invoke("nothing") } == .methodNotFound)
    withExtendedLifetime(library) {}
  }
}
