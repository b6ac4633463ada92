import AlmanacCore
import JSON
import Synchronization

/// A downloaded file that has no name yet.
package struct Download: Sendable {
  package static let headLength = 1024

  package let file: AtomicFile
  /// The first bytes, which tell its type.
  package let head: [UInt8]
}

extension Web {
  /// Streams `url` into `folder`. Nil when the server says that there is no such file.
  ///
  /// `checkHead` sees the first bytes as soon as they are in, and throws to give up on the rest.
  package func download(
    _ url: String, into folder: String, sizeLimit: Int, activity: Activity,
    checkHead: @escaping @Sendable ([UInt8]) throws -> Void = { _ in }
  ) async throws -> Download? {
    guard let address = WebAddress(url) else { throw Failure.notAWebAddress(url) }
    return try await within(downloadLimiter) {
      try Files.createPrivateFolder(folder)
      let file = try AtomicFile(in: folder)
      let sink = FileSink(file: file, activity: activity, check: checkHead)
      defer { sink.releaseFile() }
      var request = HTTPRequest(url)
      (request.download, request.sizeLimit) = (sink, sizeLimit)
      request.timeout = configuration.timeout
      let reply = try await send(request)
      if reply.status == 404 || reply.status == 410 { return nil }
      guard reply.status == 200 else {
        throw Service(id: address.host, name: address.host, interval: .zero).failure(for: reply)
          .with("url", JSON(url).excerpt)
      }
      let head = sink.head
      if head.count < Download.headLength { try checkHead(head) }
      return Download(file: file, head: head)
    }
  }
}

private final class FileSink: DownloadSink {
  private let activity: Activity
  private let check: @Sendable ([UInt8]) throws -> Void
  private let state: Mutex<(file: AtomicFile?, head: [UInt8], size: Int)>

  init(file: AtomicFile, activity: Activity, check: @escaping @Sendable ([UInt8]) throws -> Void) {
    (self.activity, self.check) = (activity, check)
    state = Mutex((file, [], 0))
  }

  var head: [UInt8] { state.withLock { $0.head } }

  /// The curl thread may hold the sink a moment longer, and a failed file must be gone by the reply.
  func releaseFile() { state.withLock { $0.file = nil } }

  func receive(_ bytes: UnsafeRawBufferPointer, expectedSize: Int?) throws {
    let size = try state.withLock { state in
      if state.head.count < Download.headLength {
        state.head += bytes.prefix(Download.headLength - state.head.count)
        if state.head.count == Download.headLength { try check(state.head) }
      }
      try state.file?.append(bytes)
      state.size += bytes.count
      return state.size
    }
    activity.report("Downloading", done: size, total: expectedSize)
  }
}
