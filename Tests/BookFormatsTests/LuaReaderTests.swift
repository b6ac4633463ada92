import TestSupport
import Testing

@testable import BookFormats
@testable import JSON

struct LuaReaderTests {
  private func read(_ lua: String, pieceSize: Int = 64) throws -> JSON {
    try LuaReader.read(TextFile(bytes: Array(lua.utf8), pieceSize: pieceSize))
  }

  @Test(arguments: [
    (#"return { ["a"] = 1, b = true, [2] = 'x' }"#, #"{"a":1,"b":true,"2":"x"}"#),
    ("-- a comment\nreturn { a = { b = -1.5 }, }", #"{"a":{"b":-1.5}}"#),
    (#"return { a = "q\"\\\n\195\169" }"#, #"{"a":"q\"\\\né"}"#),
    ("return { a = \"one\\\ntwo\" }", #"{"a":"one\ntwo"}"#),
  ])
  func aTableIsRead(lua: String, json: String) throws {
    for pieceSize in [4, 5, 64] { #expect(try read(lua, pieceSize: pieceSize).text == json) }
  }

  @Test(arguments: [
    "return 1", "return { a = os.exit() }", "return { a = 'open }", "return {} print(1)",
    "return " + String(repeating: "{ a = ", count: 1000),
  ])
  func anythingButDataIsRefused(lua: String) async {
    #expect(await failureKind { try read(lua) } == .badFile)
  }

  @Test func anyTextSurvivesLuasDecimalEscapes() throws {
    var dice = SeededRandom(seed: 1)
    for _ in 0..<300 {
      let text = dice.text()
      let escaped = text.utf8.map { "\\" + Int($0).padded(3) }.joined()
      #expect(try read("return { a = \"\(escaped)\" }")["a"].string == text)
    }
  }
}
