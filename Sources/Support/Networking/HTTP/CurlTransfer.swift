import Basics
import CCurl
import Foundation

/// One request to one URL, without following redirects. Only the curl thread calls its methods.
final class CurlTransfer: @unchecked Sendable {
  enum Route {
    /// Any address, through the environment's proxy if there is one.
    case unrestricted
    case publicAddressesOnly
    case proxy(String)
  }

  let outcome = Promise<(reply: HTTPReply, redirect: String?)>()

  private let curl: LibCurl
  private let address: WebAddress
  private let request: HTTPRequest
  private let route: Route
  private let configuration: Web.Configuration
  private var handle: UnsafeMutableRawPointer?
  private var body: [UInt8] = []
  private var requestHeaders: UnsafeMutablePointer<curl_slist>?
  private var expires: Instant?
  private var lastModified: String?
  private var received = 0
  private var refusedAnAddress = false
  private var abortReason: (any Error)?
  private var checkpoint = (time: ContinuousClock.now, received: 0)

  init(
    _ request: HTTPRequest, to address: WebAddress, route: Route, configuration: Web.Configuration,
    curl: LibCurl
  ) {
    self.curl = curl
    self.request = request
    self.address = address
    self.route = route
    self.configuration = configuration
  }

  deinit {
    free(requestHeaders?.pointee.data)
    requestHeaders?.deallocate()
  }

  func configure(_ handle: UnsafeMutableRawPointer) {
    self.handle = handle
    let context = Unmanaged.passUnretained(self).toOpaque()
    let milliseconds = max(1, Int(request.timeout.seconds * 1000))
    almanac_set_text(curl, handle, CURLOPT_URL, address.url)
    almanac_set_text(curl, handle, CURLOPT_USERAGENT, configuration.userAgent)
    if let file = configuration.certificateFile {
      for option in [CURLOPT_CAINFO, CURLOPT_PROXY_CAINFO] {
        almanac_set_text(curl, handle, option, file)
      }
    }
    if let folder = configuration.certificateFolder {
      for option in [CURLOPT_CAPATH, CURLOPT_PROXY_CAPATH] {
        almanac_set_text(curl, handle, option, folder)
      }
    }
    almanac_set_text(curl, handle, CURLOPT_ACCEPT_ENCODING, "")
    almanac_set_number(curl, handle, CURLOPT_NOSIGNAL, 1)
    almanac_set_number(curl, handle, CURLOPT_CONNECTTIMEOUT_MS, milliseconds)
    if request.download == nil {
      almanac_set_number(curl, handle, CURLOPT_TIMEOUT_MS, milliseconds)
    }
    almanac_abandon_slow_lookups(curl, handle)
    almanac_on_body(curl, handle, Self.onBody, context)
    almanac_on_header(curl, handle, Self.onHeader, context)
    // Not CURLOPT_TIMEVALUE, which spells the date anew. A line break would start another header.
    if let date = request.ifModifiedSince, date.utf8.allSatisfy({ $0 >= 0x20 && $0 < 0x7F }) {
      requestHeaders = .allocate(capacity: 1)
      requestHeaders?.initialize(
        to: curl_slist(data: strdup("If-Modified-Since: \(date)"), next: nil))
      almanac_set_headers(curl, handle, requestHeaders)
    }
    switch route {
    case .unrestricted: break
    case .proxy(let proxy):
      almanac_set_text(curl, handle, CURLOPT_PROXY, proxy)
      almanac_set_text(curl, handle, CURLOPT_NOPROXY, "")
    case .publicAddressesOnly:
      almanac_set_text(curl, handle, CURLOPT_PROXY, "")
      almanac_on_socket(curl, handle, Self.onSocket, context)
    }
  }

  /// When a download must have grown by 1 KiB for each second of the timeout. libcurl's own
  /// low-speed rule counts whole seconds and averages over several more.
  var nextSpeedCheck: ContinuousClock.Instant? {
    request.download == nil ? nil : checkpoint.time + request.timeout
  }

  /// Fails the transfer if it has missed `nextSpeedCheck`.
  func failIfStalled() -> Bool {
    guard let nextSpeedCheck, nextSpeedCheck <= .now else { return false }
    finish(CURLE_OPERATION_TIMEDOUT)
    return true
  }

  func finish(_ code: CURLcode) {
    if let abortReason {
      outcome.resolve(.failure(abortReason))
    } else if code == CURLE_OK {
      let retryAfter = Int(clamping: almanac_retry_after(curl, handle))
      var reply = HTTPReply(
        status: almanac_status(curl, handle), body: body,
        retryAfter: retryAfter > 0 ? retryAfter : nil)
      reply.expires = expires
      reply.lastModified = lastModified
      outcome.resolve(
        .success((reply, almanac_redirect_url(curl, handle).map { String(cString: $0) })))
    } else if refusedAnAddress, code == CURLE_COULDNT_CONNECT {
      outcome.resolve(.failure(Failure.privateAddress(address)))
    } else {
      outcome.resolve(.failure(failure(for: code)))
    }
  }

  private func receive(_ bytes: UnsafeRawBufferPointer) throws {
    let sink = almanac_status(curl, handle) == 200 ? request.download : nil
    let limit = sink == nil ? Limits.serviceReply : request.sizeLimit
    let declared = Int(clamping: almanac_content_length(curl, handle))
    // Counted here, after decompression: libcurl's own size cap sees only declared lengths.
    received += bytes.count
    guard received <= limit, declared <= limit else {
      throw Failure.limitExceeded(
        "\(address.host) sent more than the \(Limits.describe(limit)) allowed.", limit: limit)
    }
    if Double(received - checkpoint.received) >= request.timeout.seconds * 1024 {
      checkpoint = (.now, received)
    }
    guard let sink else { return body += bytes }
    try sink.receive(bytes, expectedSize: declared >= received ? declared : nil)
  }

  private func receive(header line: UnsafeRawBufferPointer) {
    guard line.count < 200, let colon = line.firstIndex(of: UInt8(ascii: ":")) else { return }
    let value = String(decoding: line[(colon + 1)...], as: UTF8.self).trimmed
    switch String(decoding: line[..<colon], as: UTF8.self).lowercased() {
    case "expires": expires = Instant(httpDate: value)
    case "last-modified": lastModified = value.nonBlank
    default: break
    }
  }

  private static let onHeader: curl_write_callback = { bytes, _, count, context in
    guard let context else { return 0 }
    Unmanaged<CurlTransfer>.fromOpaque(context).takeUnretainedValue()
      .receive(header: UnsafeRawBufferPointer(start: bytes, count: count))
    return count
  }

  private static let onBody: curl_write_callback = { bytes, _, count, context in
    guard let context else { return 0 }
    let transfer = Unmanaged<CurlTransfer>.fromOpaque(context).takeUnretainedValue()
    do {
      try transfer.receive(UnsafeRawBufferPointer(start: bytes, count: count))
      return count
    } catch {
      transfer.abortReason = error
      return 0
    }
  }

  /// Sees each resolved address before anything is sent to it.
  private static let onSocket: curl_opensocket_callback = { context, _, target in
    guard let context, let target,
      let start = MemoryLayout<curl_sockaddr>.offset(of: \.addr)
    else { return -1 }
    let socketAddress = UnsafeRawBufferPointer(
      start: UnsafeRawPointer(target) + start, count: Int(target.pointee.addrlen))
    // Where `sin_addr` and `sin6_addr` lie in their structures.
    let (offset, length) = target.pointee.family == AF_INET ? (4, 4) : (8, 16)
    guard AddressRules.isPublic(Array(socketAddress.dropFirst(offset).prefix(length))) else {
      Unmanaged<CurlTransfer>.fromOpaque(context).takeUnretainedValue().refusedAnAddress = true
      return -1
    }
    return socket(target.pointee.family, target.pointee.socktype, target.pointee.protocol)
  }

  private func failure(for code: CURLcode) -> Failure {
    let host = address.host
    let reason = curl.easy_strerror(code).map { String(cString: $0) } ?? "error \(code.rawValue)"
    switch code {
    case CURLE_OPERATION_TIMEDOUT:
      return Failure(
        .network, "\(host) timed out. Try again, or raise --timeout.", facts: ["reason": "timeout"])
    case CURLE_COULDNT_RESOLVE_HOST:
      return Failure(.network, "Cannot find \(host). Check your connection.")
    case CURLE_COULDNT_CONNECT:
      return Failure(.network, "Cannot connect to \(host). Check your connection.")
    case CURLE_PEER_FAILED_VERIFICATION, CURLE_SSL_CACERT_BADFILE:
      return Failure(
        .network, "The TLS certificate of \(host) is not trusted. Check your clock and proxy.",
        retryable: false)
    case CURLE_BAD_CONTENT_ENCODING, CURLE_WEIRD_SERVER_REPLY, CURLE_UNSUPPORTED_PROTOCOL:
      return Failure(.service, "\(host) sent an unusable reply (\(reason)). Try again later.")
    default:
      return Failure(.network, "The connection to \(host) failed (\(reason)). Try again.")
    }
  }
}

extension Failure {
  static func privateAddress(_ address: WebAddress) -> Failure {
    Failure(
      .urlRefused,
      "\(address.host) is a loopback or private address. Start Almanac with "
        + "--allow-private-hosts to download from it.", facts: ["host": .string(address.host)])
  }
}

extension Instant {
  /// Reads "Sat, 14 Mar 2026 12:20:00 GMT", the only form that a server may send.
  fileprivate init?(httpDate text: String) {
    let parts = text.split(separator: " ")
    let months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(separator: " ")
    guard parts.count == 6, let month = months.firstIndex(of: parts[2]) else { return nil }
    self.init(iso8601: "\(parts[3])-\((month + 1).padded(2))-\(parts[1])T\(parts[4])")
  }
}
