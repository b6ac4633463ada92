import Foundation

/// The client's side of the connection, which may be a pipe, a socket, a file or a terminal.
struct MessageInput {
  enum Event {
    case bytes(ArraySlice<UInt8>)
    case end
    case outputClosed
  }

  private let descriptor: Int32
  private let output: Int32
  private var buffer = [UInt8](repeating: 0, count: 64 << 10)

  init(descriptor: Int32, watching output: Int32) {
    self.descriptor = descriptor
    self.output = output
  }

  /// Blocks until there is input, or nobody is left to read the replies.
  mutating func next() -> Event {
    while true {
      var watched = [
        pollfd(fd: descriptor, events: Int16(POLLIN), revents: 0),
        pollfd(fd: output, events: 0, revents: 0),
      ]
      if poll(&watched, 2, -1) < 0, errno == EINTR { continue }
      if watched[0].revents == 0, watched[1].revents & Int16(POLLERR | POLLHUP) != 0 {
        return .outputClosed
      }
      let count = read(descriptor, &buffer, buffer.count)
      if count > 0 { return .bytes(buffer[..<count]) }
      if count == 0 || (errno != EINTR && errno != EAGAIN) { return .end }
    }
  }
}
