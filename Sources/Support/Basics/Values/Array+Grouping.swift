extension Array {
  /// In parts of `size`, of which the last may be shorter.
  package func chunks(of size: Int) -> [[Element]] {
    stride(from: 0, to: count, by: size).map { Array(self[$0...].prefix(size)) }
  }

  /// The first element for each key, in their order.
  @inlinable
  package func uniqued<Key: Hashable>(by key: (Element) -> Key) -> [Element] {
    guard count > 1 else { return self }
    var seen = Set<Key>()
    return filter { seen.insert(key($0)).inserted }
  }
}
