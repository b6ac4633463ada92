import Testing

@testable import Basics
@testable import Documents

struct XMLTests {
  private func parse(_ text: String) throws -> XMLElement {
    try XMLElement(parsing: Array(text.utf8))
  }

  private func problem(_ text: String) -> String {
    #expect(throws: Failure.self) { try parse(text) }?.message ?? ""
  }

  @Test func namesAreMatchedWithoutTheirPrefixes() throws {
    let root = try parse(
      """
      <a:list xmlns:a="urn:a" xmlns="urn:b"><a:item a:role="x &amp; y" id=""><item>inner</item></a:item>\
      <item/></a:list>
      """)
    #expect(root.isNamed("list", in: "urn:a") && root.attributes.isEmpty)
    #expect(root.children("item").map(\.namespace) == ["urn:a", "urn:b"])
    #expect(root.child("item")?.attributes == ["role": "x & y", "id": ""])
    #expect(root.descendants("item", in: "urn:b").map(\.text) == ["inner", ""])
  }

  @Test func textKeepsItsOrder() throws {
    #expect(try parse("<p>a <i>b</i><!-- no --> <![CDATA[<c>]]>&#233;</p>").text == "a b <c>é")
  }

  @Test func theDeclaredEncodingIsUsed() throws {
    let latin = Array("<?xml version='1.0' encoding='ISO-8859-1'?><p>".utf8) + [0xE9] + "</p>".utf8
    #expect(try XMLElement(parsing: latin).text == "é")
    let wide: [UInt8] = [0xFF, 0xFE] + "<p>é</p>".utf16.flatMap { [UInt8($0), UInt8(0)] }
    #expect(try XMLElement(parsing: wide).text == "é")
  }

  @Test func entitiesOfHTMLNeedNoDTD() throws {
    #expect(try parse("<!DOCTYPE p SYSTEM 'absent.dtd'><p>caf&eacute;</p>").text == "café")
  }

  @Test(arguments: [
    "<p>&e9;</p>", "<p a='&e9;'/>", "<p>&e1;</p>", "<p a='&e1;'/>", "<p>&file;</p>",
  ])
  func aDocumentsOwnEntitiesAreRefused(body: String) {
    let levels = (1...9).map {
      "<!ENTITY e\($0) '\(String(repeating: "&e\($0 - 1);", count: 10))'>"
    }
    let type =
      "<!DOCTYPE p [<!ENTITY file SYSTEM 'absent.txt'><!ENTITY e0 'ha'>\(levels.joined())]>"
    #expect(problem(type + body).contains("entity"))
  }

  @Test func whatIsBrokenOrTooLargeSaysSo() {
    #expect(problem("").contains("empty"))
    #expect(problem("<a><b></a>").contains("mismatch"))
    #expect(problem("<a>text").hasPrefix("The XML cannot be read"))
    let deep = String(repeating: "<a>", count: 200) + String(repeating: "</a>", count: 200)
    #expect(problem(deep).contains("nested"))
    #expect(
      problem("<a \((0...3000).map { "a\($0)=''" }.joined(separator: " "))/>").contains(
        "attributes"))
    #expect(problem("<a>\(String(repeating: "<b/>", count: 500_001))</a>").contains("too many"))
  }
}
