import Testing

@testable import CLI

struct ComparisonTests {
  private func keys(_ comparison: Comparison, _ old: String, _ new: String, method: String = "any")
    throws -> [String]
  {
    let (expected, actual) = (
      try Message.all(in: old, called: ""), try Message.all(in: new, called: "")
    )
    return comparison.differences(expected, actual, requests: #"{"id":1,"method":"\#(method)"}"#)
      .map(\.key)
  }

  private func reply(_ result: String) -> String { #"{"id":1,"result":\#(result)}"# }

  @Test(arguments: [
    ("{}", "result.a"), (#"{"a":[]}"#, "result.a[0]"), (#"{"a":[{}]}"#, "result.a[0].b"),
    (#"{"a":[{"b":true}]}"#, "result.a[0].b"),
    (#"{"a":[{"b":"1"}]}"#, "result.a[0].b"), (#"{"a":null}"#, "result.a"),
    (#"{"a":[{"b":1},2]}"#, "result.a[1]"),
  ])
  func whatIsLostOrAlteredDiffers(new: String, key: String) throws {
    #expect(try keys(.compatible, reply(#"{"a":[{"b":1}]}"#), reply(new)) == [key])
  }

  @Test func additionsAndWordingDifferOnlyWhenExact() throws {
    let (old, new) = (reply(#"{"n":4.0,"message":"a"}"#), reply(#"{"message":"b","new":1,"n":4}"#))
    #expect(try keys(.compatible, old, new) == [])
    #expect(try keys(.exact, old, new) == ["result.message", "result.new"])
  }

  @Test func nearlyEqualValuesDiffer() throws {
    #expect(
      try keys(.compatible, reply("9007199254740993"), reply("9007199254740992")) == ["result"])
    #expect(try keys(.compatible, reply("\"\u{E9}\""), reply("\"e\u{301}\"")) == ["result"])
    #expect(
      try keys(.compatible, reply(#""/tmp/covers/a.png""#), reply(#""$DATA/covers/b.png""#)) == [
        "result"
      ])
  }

  @Test func anExportMayGainColumns() throws {
    let old = reply(#"{"text":"title,pages\r\nEmma,1\r\n"}"#)
    #expect(
      try keys(
        .compatible, old, reply(#"{"text":"title,uid,pages\r\nEmma,x,1\r\n"}"#),
        method: "exportBooks") == [])
    #expect(
      try keys(
        .compatible, old, reply(#"{"text":"title,pages\r\nEmma,2\r\n"}"#), method: "exportBooks")
        == ["result.text[0].pages"])
  }

  @Test func aMissingMessageShiftsNoOther() throws {
    let (progress, second) = (#"{"method":"$/progress"}"#, #"{"id":2,"result":2}"#)
    #expect(
      try keys(
        .exact, [progress, reply("1"), second].joined(separator: "\n"), "[\(reply("1")),\(second)]")
        == [""])
    #expect(try keys(.compatible, reply("1"), reply("1") + "\n" + reply("1")) == [""])
    #expect(try keys(.compatible, reply("1"), #"{"id":1,"error":{"code":1}}"#) == [""])
  }
}
