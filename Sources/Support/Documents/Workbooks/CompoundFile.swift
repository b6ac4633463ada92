/// The container of Microsoft Office's older files ([MS-CFB]). A damaged one gives a short stream, or none.
struct CompoundFile {
  static let signature: [UInt8] = [0xD0, 0xCF, 0x11, 0xE0, 0xA1, 0xB1, 0x1A, 0xE1]

  private let header: ArraySlice<UInt8>
  private let sectors: ArraySlice<UInt8>
  private let sectorSize: Int
  /// For each sector, the next of its stream.
  private var table: [UInt8] = []

  init(_ bytes: [UInt8]) {
    header = bytes.prefix(512)
    sectorSize = header.integer(at: 30, size: 2) == 12 ? 4096 : 512
    sectors = bytes.dropFirst(sectorSize)
    var list = Array(header.dropFirst(76))
    var next = header.integer(at: 68, size: 4)
    while list.count < bytes.count / 64, case let more = sector(next), !more.isEmpty {
      list += more.dropLast(4)
      next = more.integer(at: sectorSize - 4, size: 4)
      if more.count < sectorSize { break }
    }
    for offset in stride(from: 0, to: list.count, by: 4) where table.count < bytes.count {
      table += sector(list[...].integer(at: offset, size: 4))
    }
  }

  func stream(namedAnyOf names: [String]) -> [UInt8]? {
    let directory = chain(from: header.integer(at: 48, size: 4))
    let entries = stride(from: 0, to: directory.count, by: 128).map { directory[$0...].prefix(128) }
    let wanted = names.map { name in (name + "\0").utf8.flatMap { byte -> [UInt8] in [byte, 0] } }
    guard let root = entries.first,
      let entry = entries.first(where: { entry in wanted.contains { entry.starts(with: $0) } })
    else { return nil }
    let (start, size) = (entry.integer(at: 116, size: 4), entry.integer(at: 120, size: 4))
    guard size < header.integer(at: 56, size: 4) else {
      return Array(chain(from: start).prefix(size))
    }
    // Small streams share one, which has a table of its own.
    return Self.chain(
      from: start, of: chain(from: root.integer(at: 116, size: 4))[...], sectorSize: 64,
      table: chain(from: header.integer(at: 60, size: 4))[...])
  }

  private func sector(_ number: Int) -> ArraySlice<UInt8> {
    sectors.dropFirst(number * sectorSize).prefix(sectorSize)
  }

  private func chain(from start: Int) -> [UInt8] {
    Self.chain(from: start, of: sectors, sectorSize: sectorSize, table: table[...])
  }

  private static func chain(
    from start: Int, of sectors: ArraySlice<UInt8>, sectorSize: Int, table: ArraySlice<UInt8>
  ) -> [UInt8] {
    var (bytes, next) = ([UInt8](), start)
    // A damaged table may lead in a circle.
    while bytes.count < sectors.count, next * sectorSize < sectors.count {
      bytes += sectors.dropFirst(next * sectorSize).prefix(sectorSize)
      next = table.integer(at: 4 * next, size: 4)
    }
    return bytes
  }
}

extension ArraySlice<UInt8> {
  /// Little-endian. Bytes past the end count as zero.
  func integer(at offset: Int, size: Int) -> Int {
    dropFirst(offset).prefix(size).reversed().reduce(0) { $0 << 8 | Int($1) }
  }
}
