import Basics
import Foundation
import JSON

/// The real network: mirrors, keys, redirects and the address guard, over libcurl.
struct NetworkTransport: Transport {
  private static let maxRedirects = 5

  let configuration: Web.Configuration

  func send(_ request: HTTPRequest) async throws -> HTTPReply {
    guard !configuration.isOffline else {
      throw Failure(
        .network, "Almanac is offline and has no saved answer. Start it without --offline.",
        retryable: false)
    }
    let thread = try await CurlThread.shared
    var request = request
    let deadline = ContinuousClock.now + request.timeout
    var address = try firstAddress(of: request)
    for hop in 0...Self.maxRedirects {
      // A service's own host is trusted wherever it resolves; an address that it redirects to is not.
      let isService = request.download == nil && hop == 0
      if request.download == nil { request.timeout = deadline - .now }
      let transfer = CurlTransfer(
        request, to: address, route: isService ? .unrestricted : try route(to: address),
        configuration: configuration, curl: thread.curl)
      let (reply, redirect) = try await thread.perform(transfer)
      Log.note("GET \(request.url) -> \(reply.status)")
      guard let redirect, (300..<400).contains(reply.status) else {
        return withoutKey(reply, of: request)
      }
      guard let next = try WebAddress(redirect) else {
        throw Failure(.urlRefused, "\(address.host) redirects to a URL that is not http or https.")
      }
      address = next
    }
    throw Failure(
      request.download == nil ? .service : .urlRefused,
      "\(address.host) redirects more than \(Self.maxRedirects) times. Check the URL.",
      retryable: false)
  }

  private func firstAddress(of request: HTTPRequest) throws -> WebAddress {
    var url = request.url
    if let address = try WebAddress(url), let mirror = configuration.mirrors[address.host] {
      url = mirror.trimmingCharacters(in: ["/"]) + address.pathAndQuery
    }
    if let key = request.key {
      url += "\(url.contains("?") ? "&" : "?")\(key.parameter)=\(key.value.percentEncoded)"
    }
    guard let address = try WebAddress(url) else { throw Failure.notAWebAddress(request.url) }
    return address
  }

  private func route(to address: WebAddress) throws -> CurlTransfer.Route {
    let isMirror = try Set(configuration.mirrors.values).contains {
      try WebAddress($0)?.origin == address.origin
    }
    if configuration.allowsPrivateHosts || isMirror { return .unrestricted }
    guard !AddressRules.isPrivate(host: address.host) else { throw Failure.privateAddress(address) }
    return configuration.proxies.proxy(for: address).map { .proxy($0) } ?? .publicAddressesOnly
  }

  /// Error pages quote the URL they were asked for, key included. A key too short to be real is left
  /// in a successful reply, where it would match ordinary text.
  private func withoutKey(_ reply: HTTPReply, of request: HTTPRequest) -> HTTPReply {
    guard let key = request.key?.value, key.utf8.count >= 8 || reply.status != 200 else {
      return reply
    }
    var reply = reply
    for spelling in Set([key, key.percentEncoded]) {
      reply.body.replace(Array(spelling.utf8), with: Array("REDACTED".utf8))
    }
    return reply
  }
}

extension Failure {
  static func notAWebAddress(_ url: String) -> Failure {
    Failure(
      .urlRefused, "Only http and https URLs can be downloaded, and \(url.excerpt) is not one.",
      facts: ["url": JSON(url).excerpt])
  }
}
