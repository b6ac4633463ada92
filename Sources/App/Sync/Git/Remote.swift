import Basics
import Foundation
import JSON

/// Where the repository is: a path, or an address for SSH or HTTP.
package struct Remote: Sendable, Equatable {
  private static let schemes = ["file", "ssh", "https", "http"]
  /// What Syncthing and Dropbox keep at the top of a folder that they copy.
  private static let copierMarks = [".stfolder": "Syncthing", ".dropbox.cache": "Dropbox"]

  /// As git is given it. It may hold a password, so messages use `label`.
  let address: String

  init(stored address: String) { self.address = address }

  /// No error repeats `text`.
  package init(_ text: String) throws {
    func refusal(_ reason: String) -> Failure { .invalidParameter("remote", reason) }
    let text = text.trimmed
    guard !text.isEmpty, text.utf8.count <= 4096, !text.hasPrefix("-"),
      !text.utf8.contains(where: { $0 < 0x20 || $0 == 0x7F })
    else { throw refusal("'remote' must be a path, or the address of a git repository.") }
    guard !text.hasPrefix("gcrypt::") else {
      throw refusal(
        "git-remote-gcrypt forces every push, so two machines would overwrite each other.")
    }
    // Git reads a colon before any slash as `host:path`, and two colons as the name of a helper.
    let start = text.prefix { $0 != "/" }
    let scheme =
      start.hasSuffix(":") && text.dropFirst(start.count).hasPrefix("//") ? start.dropLast() : nil
    guard
      scheme.map({ Self.schemes.contains(String($0)) }) ?? !start.prefix(while: { $0 != "[" })
        .contains("::")
    else { throw refusal("'remote' must be a path, or an address for ssh, https or http.") }
    address = start.contains(":") ? text : Files.absolute(text)
  }

  /// Nil for a repository on another machine.
  var path: String? { address.hasPrefix("/") ? address : Files.path(ofURL: address) }

  package var label: String { concealingPassword(in: address) }

  /// For HTTP the user's name goes too, since forges take a token there.
  func concealingPassword(in text: String) -> String {
    guard path == nil, let slashes = address.firstRange(of: "://"),
      let end = address.lastIndex(of: "@"), end > slashes.upperBound
    else { return text }
    let login = String(address[slashes.upperBound..<end])
    let password = login.halves(at: ":")?.after.nonBlank
    guard address.isWebURL || password != nil else { return text }
    return [password, password?.removingPercentEncoding].compactMap(\.self)
      .filter { $0.count > 3 }
      .reduce(text.replacing(login + "@", with: "")) { $0.replacing($1, with: "***") }
  }

  /// Such a program copies a repository's files one by one, and damages it when two machines write.
  func refuseIfCopiedByAnotherProgram() throws {
    guard var folder = path.flatMap(Files.resolved) else { return }
    while folder != "/" {
      for (mark, program) in Self.copierMarks where Files.exists("\(folder)/\(mark)") {
        throw Failure.invalidParameter(
          "remote",
          "\(label.excerpt) is inside a folder that \(program) copies, which damages git repositories. Choose another place."
        )
      }
      folder = Files.folder(of: folder)
    }
  }
}
