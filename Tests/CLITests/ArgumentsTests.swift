import Testing

@testable import CLI

struct ArgumentsTests {
  private let title = Option("title", "TEXT", "")
  private let quiet = Option("quiet", nil, "")

  @Test func optionsMayStandAnywhere() throws {
    let given = try Arguments(
      ["a", "--title=x=y", "-", "-33.9,151", "--quiet", "--", "--title"], options: [title, quiet])
    #expect(given.operands == ["a", "-", "-33.9,151", "--title"])
    #expect(given[title] == "x=y" && given.has(quiet))
  }

  @Test func unknownWordsCanBeLeftForASecondPass() throws {
    let given = try Arguments(
      ["--other", "1", "--quiet", "--", "--quiet"], options: [quiet], leavingUnknown: true)
    #expect(given.operands == ["--other", "1", "--", "--quiet"])
  }

  @Test(arguments: [
    ["--title"], ["--title", "--quiet"], ["--title="], ["--quiet=1"], ["--no-quiet"], ["-x"],
    ["--title", "a", "--title", "b"],
  ])
  func mistakesAreRefused(words: [String]) {
    #expect(throws: UsageError.self) { try Arguments(words, options: [title, quiet]) }
  }

  @Test func bashsBrokenWordsAreJoined() {
    #expect(
      Shell.bash.words(from: ["list", "--sort", "=", "ti"]) == (["list", "--sort=ti"], "--sort="))
    #expect(Shell.bash.words(from: ["a", "=", "b", "key", "="]) == (["a=b", "key="], "key="))
    #expect(Shell.zsh.words(from: ["'two wo", #"a\ b"#]) == (["two wo", "a b"], ""))
  }
}
