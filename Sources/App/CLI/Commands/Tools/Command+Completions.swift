extension Command {
  static var completions: Command {
    let shells = Shell.allCases.map(\.rawValue)
    return Command(
      "completions", "SHELL", "Print the completions for \(shells.listed(with: "or")).",
      details:
        "They complete commands, options and methods, and your own citation keys, tags and cities.",
      examples: [
        #"eval "$(almanac completions bash)""#, "almanac completions zsh >~/.zfunc/_almanac",
        "almanac completions fish >~/.config/fish/completions/almanac.fish",
      ], completion: .choices(shells), opensLibrary: false
    ) { session in
      guard let shell = session.words.flatMap(Shell.init) else {
        throw session.usageError("Name \(shells.listed(with: "or")).")
      }
      session.output.write(document: shell.script)
    }
  }
}
