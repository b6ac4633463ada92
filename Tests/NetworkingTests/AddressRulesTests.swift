import Testing

@testable import Networking

/// Nothing here opens a socket.
struct AddressRulesTests {
  @Test(arguments: [
    "0.0.0.0", "10.0.0.1", "100.64.0.1", "127.255.0.1", "169.254.1.1", "172.16.0.1",
    "172.31.255.255",
    "192.168.1.1", "224.0.0.1", "255.255.255.255", "[::]", "[::1]", "[fe80::1]", "[fd00::1]",
    "[ff02::1]", "[::ffff:10.0.0.1]", "[::10.0.0.1]", "[64:ff9b::a00:1]", "[2002:a00:1::]",
    "localhost", "LOCALHOST.", "books.localhost", "0x7f.1", "2130706433", "0177.0.0.1",
  ])
  func privateHosts(host: String) throws {
    #expect(AddressRules.isPrivate(host: try #require(try WebAddress("http://\(host)/")).host))
  }

  @Test(arguments: [
    "9.255.255.255", "11.0.0.1", "100.128.0.1", "172.15.0.1", "172.32.0.1", "192.169.0.1",
    "[2a00::1]", "[::ffff:11.0.0.1]", "example.org", "localhost.example.org",
  ])
  func otherHosts(host: String) {
    #expect(!AddressRules.isPrivate(host: host))
  }

  @Test func proxyFollowsTheSchemeAndTheExemptions() throws {
    let rules = ProxyRules(environment: [
      "HTTPS_PROXY": "secure", "all_proxy": "other", "no_proxy": "a.example, .b.example",
    ])
    let urls = [
      "https://x.example", "http://x.example", "http://a.example", "https://www.b.example",
      "https://ba.example",
    ]
    let proxies = try urls.map { rules.proxy(for: try #require(try WebAddress($0))) }
    #expect(proxies == ["secure", "other", nil, nil, "secure"])
  }
}
