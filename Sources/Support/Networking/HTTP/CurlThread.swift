import Basics
import CCurl
import Foundation
import Synchronization

/// Drives every transfer through one multi handle, which keeps connections for reuse.
final class CurlThread: @unchecked Sendable {
  /// Started on first use: setting up TLS takes longer than answering most requests.
  private static let started = LibCurl.loaded.map(CurlThread.init)

  static var shared: CurlThread {
    get async throws { try await DispatchQueue.disk.perform { try started.get() } }
  }

  private enum Command {
    case start(CurlTransfer)
    case stop(CurlTransfer)
  }

  let curl: LibCurl
  /// Other threads may only wake the multi handle.
  private let multi: UnsafeMutableRawPointer?
  private let commands = Mutex<[Command]>([])
  /// By easy handle. Belongs to the thread.
  private var running: [UnsafeMutableRawPointer: CurlTransfer] = [:]

  private init(_ curl: LibCurl) {
    self.curl = curl
    multi = almanac_curl_init(curl) == CURLE_OK ? curl.multi_init() : nil
    if multi != nil { Thread { self.loop() }.start() }
  }

  func perform(_ transfer: CurlTransfer) async throws -> (reply: HTTPReply, redirect: String?) {
    guard multi != nil else { throw Failure(.network, "libcurl could not start.") }
    try Task.checkCancellation()
    post(.start(transfer))
    defer { if Task.isCancelled { post(.stop(transfer)) } }
    return try await transfer.outcome.value
  }

  private func post(_ command: Command) {
    commands.withLock { $0.append(command) }
    _ = curl.multi_wakeup(multi)
  }

  private func loop() {
    while true {
      for command in commands.withLock({ exchange(&$0, with: []) }) { obey(command) }
      var count: Int32 = 0
      _ = curl.multi_perform(multi, &count)
      while let message = curl.multi_info_read(multi, &count) {
        guard message.pointee.msg == CURLMSG_DONE, let handle = message.pointee.easy_handle
        else { continue }
        running[handle]?.finish(almanac_result(message))
        remove(handle)
      }
      for (handle, transfer) in running where transfer.failIfStalled() { remove(handle) }
      let nextCheck = running.values.compactMap(\.nextSpeedCheck).min()
      let wait = nextCheck.map { Int32(clamping: max(1, Int(($0 - .now).seconds * 1000))) }
      _ = curl.multi_poll(multi, nil, 0, wait ?? .max, nil)
    }
  }

  private func obey(_ command: Command) {
    switch command {
    case .start(let transfer):
      guard let handle = curl.easy_init() else { return transfer.finish(CURLE_FAILED_INIT) }
      transfer.configure(handle)
      running[handle] = transfer
      _ = curl.multi_add_handle(multi, handle)
    case .stop(let transfer):
      for (handle, candidate) in running where candidate === transfer { remove(handle) }
    }
  }

  private func remove(_ handle: UnsafeMutableRawPointer) {
    _ = curl.multi_remove_handle(multi, handle)
    curl.easy_cleanup(handle)
    running[handle] = nil
  }
}
