import JSON

enum MCPRevision: String, CaseIterable, Comparable {
  case v20241105 = "2024-11-05"
  case v20250326 = "2025-03-26"
  case v20250618 = "2025-06-18"
  case v20251125 = "2025-11-25"
  case v20260728 = "2026-07-28"

  static let newest = MCPRevision.v20260728
  static let newestWithHandshake = MCPRevision.v20251125
  static var allNames: JSON { JSON(allCases.reversed().map(\.rawValue)) }

  var hasHandshake: Bool { self <= .newestWithHandshake }

  static func < (left: Self, right: Self) -> Bool { left.rawValue < right.rawValue }
}
