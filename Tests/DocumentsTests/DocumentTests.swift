import Testing

@testable import Basics
@testable import Documents

struct DocumentTests {
  @Test(arguments: [
    ("ch%201.xhtml#top", "OEBPS/book.opf", "OEBPS/ch 1.xhtml"),
    ("../art/./a.png", "OEBPS/text/nav.xhtml", "OEBPS/art/a.png"),
    ("../../../a", "book.opf", "a"), ("/a/b", "OEBPS/book.opf", "a/b"),
    ("#top", "OEBPS/nav.xhtml", "OEBPS/nav.xhtml"), ("100%.xhtml", "book.opf", "100%.xhtml"),
  ])
  func linksStayInTheArchive(link: String, base: String, entry: String) {
    #expect(EPUBPackage.entry(at: link, from: base) == entry)
  }

  @Test func sectionsAreThoseThatAreThereEachOnce() throws {
    let xml = """
      <package><manifest><item id="a" href="a"/><item id="a2" href="a#2"/><item id="b" href="b"/>
      <item id="gone" href="gone"/><item id="art" href="art" media-type="image/png"/></manifest>
      <spine><itemref idref="art"/><itemref idref="b"/><itemref idref="gone"/><itemref idref="a"/>
      <itemref idref="a2"/><itemref idref="unlisted"/></spine></package>
      """
    let package = EPUBPackage(try XMLElement(parsing: Array(xml.utf8)), named: "p") { $0 != "gone" }
    #expect(package.sections == ["b", "a"])
    #expect(package.page(at: "a#2", from: "toc") == 2)
  }

  @Test func aTitleCannotPassForThePageCount() {
    #expect(PDFInfo(Array("Title: A\nPages: 1\nPages:   7\n".utf8)).pages == 7)
  }

  @Test(
    arguments: [
      (
        Array("<head><title>No</title></head><body><p>a\n b</p><pre>c\n d</pre>".utf8),
        "a b\n\nc\n d"
      ),
      (Array("<body><ruby>東<rt>とう</rt></ruby>京<script>x</script><br/>b".utf8), "東京\nb"),
      (Array("<?xml encoding=\"ISO-8859-1\"?><body>caf".utf8) + [0xE9], "café"),
      ([0xFF, 0xFE, 0x61, 0, 0xE9, 0], "aé"),
    ] as [([UInt8], String)])
  func textOfASection(page: [UInt8], text: String) throws {
    #expect(try HTML.text(ofPage: page, activity: Activity()) == text)
  }

  @Test func aChildThatKeepsWritingStillHasAnEnd() {
    var child = ChildProcess(
      command: ["sh", "-c", "while echo; do sleep 0.1; done"], maxOutput: .max)
    child.timeoutSeconds = 1
    #expect(throws: ChildProcess.Fault.timedOut(seconds: 1)) {
      try child.run(activity: Activity()) { _ in }
    }
  }

  @Test func aChildsArgumentsStayText() throws {
    var output: [UInt8] = []
    try ChildProcess(command: ["printf", "%s|", "$HOME `id`", "a; b"], maxOutput: 100)
      .run(activity: Activity()) { output += $0 }
    #expect(String(decoding: output, as: UTF8.self) == "$HOME `id`|a; b|")
  }
}
