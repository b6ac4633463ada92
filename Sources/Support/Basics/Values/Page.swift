/// Part of a list, and the length of the whole.
package struct Page<Item: Sendable>: Sendable {
  package let items: [Item]
  package let total: Int

  package init(items: [Item], total: Int) {
    self.items = items
    self.total = total
  }

  package init(_ all: [Item], window: Window) {
    self.init(items: Array(all.dropFirst(window.offset).prefix(window.limit)), total: all.count)
  }

  package func map<Other>(_ transform: (Item) throws -> Other) rethrows -> Page<Other> {
    Page<Other>(items: try items.map(transform), total: total)
  }
}

/// Which part of a list is wanted.
package struct Window: Sendable {
  package var limit: Int
  package var offset: Int

  package static let everything = Window(limit: .max, offset: 0)

  package init(limit: Int, offset: Int) {
    self.limit = limit
    self.offset = offset
  }
}
