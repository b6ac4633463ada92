import Basics
import Testing

@testable import Sync

struct RemoteTests {
  @Test(arguments: [
    "/media/usb/library.git", "file:///media/usb/library.git", "nas:library.git",
    "git@forge.example:me/library.git", "ssh://git@[::1]:2222/library.git",
    "https://forge.example/me/library.git", "/media/a::b/c:d.git",
  ])
  func anAddressIsGivenToGitAsItIs(address: String) throws {
    #expect(try Remote(address).address == address)
    #expect(try Remote(address).label == address)
  }

  @Test(arguments: [
    "", "-oProxyCommand=x", "--upload-pack=x", "ext::sh -c x", "ext::[x", "fd::3",
    "gcrypt::nas:library",
    "git://forge.example/library", "ftp://me:secret@forge.example/x", "nas:a\nb",
  ])
  func otherAddressesAreRefusedWithoutBeingRepeated(address: String) {
    let failure = #expect(throws: Failure.self) { try Remote(address) }
    #expect(failure?.json.text.contains("secret") == false)
  }

  @Test func aRelativePathIsMadeAbsolute() throws {
    #expect(try Remote("library.git").path == Files.absolute("library.git"))
  }

  @Test(arguments: ["me:s3cret", "s3cret", "me:s3cret@x", "me:s3cret%2Fx", "me:s3cret/x"])
  func aPasswordIsNeverShown(login: String) throws {
    let remote = try Remote("https://\(login)@forge.example/library.git")
    #expect(remote.label == "https://forge.example/library.git")
    #expect(
      !remote.concealingPassword(in: "fatal: cannot read '\(remote.address)/'").contains("s3cret"))
  }
}
