extension OutlineEntry {
  /// From EPUB 3's navigation page, or EPUB 2's NCX file. `place` finds where a link leads.
  static func entries(inEPUBContents root: XMLElement, place: (String) -> (page: Int, offset: Int)?)
    -> [OutlineEntry]
  {
    var entries: [OutlineEntry] = []
    func add(_ items: [XMLElement], level: Int) {
      for item in items where entries.count < DocumentLimits.outlineEntries {
        let label = item.child("navLabel") ?? item.children.first { $0.name != "ol" }
        let link = item.child("content")?.attributes["src"] ?? label?.attributes["href"]
        let target = link.flatMap(place)
        entries.append(
          OutlineEntry(
            label?.text ?? "", page: target?.page, offset: target?.offset ?? 0, level: level))
        add(item.descendants(item.name), level: level + 1)
      }
    }
    // The other lists of a navigation page are of landmarks and printed pages.
    let lists = root.descendants("nav")
    let list = lists.first { $0.attributes["type"]?.split(separator: " ").contains("toc") == true }
    add((list ?? lists.first)?.descendants("li") ?? root.descendants("navPoint"), level: 1)
    return entries
  }
}
