import Foundation

/// Which addresses a download may reach: those of the public internet.
package enum AddressRules {
  /// Judges the 4 or 16 bytes of an IP address.
  package static func isPublic(_ address: [UInt8]) -> Bool {
    switch address.count {
    case 4: isPublic(version4: (address[0], address[1], address[2]))
    case 16: isPublic(version6: address)
    default: false
    }
  }

  /// Whether a host is known to be private without asking DNS: a literal address, or `localhost`.
  package static func isPrivate(host: String) -> Bool {
    let name = host.lowercased().trimmingCharacters(in: ["[", "]", "."])
    if name == "localhost" || name.hasSuffix(".localhost") { return true }
    for (family, length) in [(AF_INET, 4), (AF_INET6, 16)] {
      var address = [UInt8](repeating: 0, count: length)
      if inet_pton(family, name, &address) == 1 { return !isPublic(address) }
    }
    return false
  }

  private static func isPublic(version4 address: (UInt8, UInt8, UInt8)) -> Bool {
    switch address {
    case (0, _, _), (127, _, _): false  // this host
    case (10, _, _), (172, 16...31, _), (192, 168, _), (100, 64...127, _): false  // private
    case (169, 254, _): false  // link-local
    case (192, 0, 0), (198, 18...19, _), (224..., _, _): false  // reserved and multicast
    default: true
    }
  }

  private static func isPublic(version6 address: [UInt8]) -> Bool {
    let mapped: [UInt8] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF]
    let nat64: [UInt8] = [0, 0x64, 0xFF, 0x9B, 0, 0, 0, 0, 0, 0, 0, 0]
    if address.starts(with: mapped) || address.starts(with: nat64) {
      return isPublic(Array(address[12...]))
    }
    let sixToFour: [UInt8] = [0x20, 0x02]
    if address.starts(with: sixToFour) { return isPublic(Array(address[2..<6])) }
    // 2000::/3 is all of global unicast.
    return address[0] & 0xE0 == 0x20
  }
}
