import Testing

@testable import Documents

struct HTMLTests {
  @Test(arguments: [
    ("<p>One</p><P class=x>Two<br/><br />three</p>", "One\n\nTwo\n\nthree"),
    ("a < b, Vec<T> and <b>c", "a < b, Vec<T> and c"),
    (
      "GrandPr&eacute; &#233;&#xE9; &amp;lt; &nope; &#xD800; R&D",
      "GrandPré éé &lt; &nope; &#xD800; R&D"
    ),
    ("don&#146;t &#x93;3 &times; 4&#148; &alpha;", "don’t “3 × 4” α"),
    ("<table><tr><th>a</th><td>b</td></tr><tr><td>c<td>d</table>e", "a\tb\nc\td\n\ne"),
    ("<style>p { color: red }</style>One<!-- <b>x</b> --> <script>a<b</script>two", "One two"),
    ("It explains <script> and <!-- well.", "It explains <script> and <!-- well."),
    ("<i>a</i> <spoiler>b</spoiler> <b>c</b>\nline\n\n  two", "a b c\nline\n\n  two"),
    ("one</body></html> two </div>three", "one two three"),
    ("<a href=\"x>open quote", "<a href=\"x>open quote"),
    ("<a title=\"it's\">日本語 😀</a> &#128512; &# &#; &", "日本語 😀 😀 &# &#; &"),
    ("<ul><li>a<li>b</ul>c<o:p></o:p>", "a\nb\n\nc"),
  ])
  func plainText(markup: String, text: String) throws {
    #expect(try HTML.plainText(markup) == text)
  }

  @Test func deepNestingLosesNoText() throws {
    let markup = String(repeating: "<b>x</i>", count: 9_000)
    #expect(try HTML.plainText(markup) == String(repeating: "x", count: 9_000))
  }

  @Test func entitiesAlone() throws {
    #expect(try HTML.decodingEntities("<b> &amp; Bront&euml;&#146;s") == "<b> & Brontë’s")
  }
}
