import TestSupport
import Testing

@testable import JSON
@testable import RPC

struct FramingTests {
  private func frames(in input: [UInt8], limit: Int = 100, pieceSize: () -> Int = { .max })
    -> [Deframer.Frame]
  {
    var deframer = Deframer(sizeLimit: limit)
    var frames: [Deframer.Frame] = []
    var rest = input[...]
    while !rest.isEmpty {
      var piece = rest.prefix(pieceSize())
      rest = rest.dropFirst(piece.count)
      while let frame = deframer.next(from: &piece) { frames.append(frame) }
    }
    return frames + [deframer.finish()].compactMap(\.self)
  }

  private func frames(in text: String) -> [Deframer.Frame] { frames(in: Array(text.utf8)) }

  private func message(_ text: String) -> Deframer.Frame { .message(Array(text.utf8)) }

  @Test(arguments: [Framing.lines, .headers])
  func messagesComeBackWhereverTheInputIsCut(framing: Framing) {
    var dice = SeededRandom(seed: 1)
    for _ in 0..<300 {
      let bodies = (0..<dice.int(1...5)).map { _ in JSON.array([.string(dice.text())]).bytes }
      var input: [UInt8] = []
      for body in bodies { framing.frame(body, into: &input) }
      let read = frames(in: input) { dice.int(1...9) }
      #expect(read == bodies.map(Deframer.Frame.message))
    }
  }

  @Test func linesMayComeFromWindowsAndTheLastNeedsNoEnd() {
    #expect(frames(in: "\u{FEFF}[1]\r\n \r\n\n[2]") == [message("[1]"), message("[2]")])
  }

  @Test(arguments: [Framing.lines, .headers])
  func aMessagePastTheLimitCostsOnlyItself(framing: Framing) {
    let bodies = [100, 101, 1].map { [UInt8](repeating: 0x31, count: $0) }
    var input: [UInt8] = []
    for body in bodies { framing.frame(body, into: &input) }
    #expect(
      frames(in: input) == [.message(bodies[0]), .oversized(start: bodies[1]), .message(bodies[2])])
  }

  @Test func aLengthThatIsTooShortSpoilsOneMessage() {
    let input = "Content-Length: 2\r\n\r\n[1]Content-Length: 3\r\n\r\n[2]"
    #expect(frames(in: input) == [message("[1"), message("[2]")])
  }

  @Test(arguments: [
    "Content-Length: x\r\n\r\n", "Content-Length: -1\r\n\r\n", "Content-Length: 9\r\n\r\n[1]",
  ])
  func badHeadersAreReported(input: String) {
    let areMalformed = frames(in: input).map { if case .malformed = $0 { true } else { false } }
    #expect(areMalformed == [true])
  }
}
