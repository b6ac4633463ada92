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
      let sink = FileSink(file: try AtomicFile(in: folder), activity: activity, check: checkHead)
      var request = HTTPRequest(url)
      (request.download, request.sizeLimit) = (sink, sizeLimit)
      request.timeout = configuration.timeout
      let reply = try await send(request)
      if reply.status == 404 || reply.status == 410 { return nil }
      guard reply.status == 200 else {
        throw Service(id: address.host, name: address.host, interval: .zero).failure(for: reply)
          .with("url", JSON(url).excerpt)
      }
      let head = sink.state.withLock { $0.head }
      if head.count < Download.headLength { try checkHead(head) }
      return Download(file: sink.file, head: head)
    }
  }
}

private final class FileSink: DownloadSink {
  let file: AtomicFile
  let activity: Activity
  let check: @Sendable ([UInt8]) throws -> Void
  let state = Mutex((head: [UInt8](), size: 0))

  init(file: AtomicFile, activity: Activity, check: @escaping @Sendable ([UInt8]) throws -> Void) {
    (self.file, self.activity, self.check) = (file, activity, check)
  }

  func receive(_ bytes: UnsafeRawBufferPointer, expectedSize: Int?) throws {
    let size = try state.withLock { state in
      if state.head.count < Download.headLength {
        state.head += bytes.prefix(Download.headLength - state.head.count)
        if state.head.count == Download.headLength { try check(state.head) }
      }
      state.size += bytes.count
      return state.size
    }
    try file.append(bytes)
    activity.report("Downloading", done: size, total: expectedSize)
  }
}
