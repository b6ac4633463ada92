import Basics

extension Failure {
  /// This failure with its parameters named as command-line options, and its remedy as a command.
  func worded(for options: [ParameterOption], typedAs arguments: Arguments) -> Failure {
    var failure = self
    func flag(_ name: Substring, isFilter: Bool) -> String? {
      let named = options.filter { $0.parameter == name }
      return (named.first { $0.isFilter == isFilter } ?? named.first).map {
        arguments.flag(of: $0.option)
      }
    }
    failure.message.replace(
      /'(where\.|set\.)?([a-zA-Z]{1,40})(\[\d{1,9}\])?(\.[a-zA-Z]{1,40})?'|([a-zA-Z]{1,40}): true/
    ) { match in
      let part = match.4.map { "the \($0.dropFirst()) of " } ?? ""
      return flag(match.2 ?? match.5 ?? "", isFilter: match.1 == "where.").map { part + $0 }
        ?? String(match.0)
    }
    guard let remedy else { return failure }
    let advice =
      switch remedy {
      case .findBookID: "almanac list shows the books."
      case .findNoteID: "almanac note BOOK shows the ids."
      case .findCity: "almanac city shows those that are saved."
      case .findChange: "almanac undo --list shows the history."
      case .findRemovedBook: "almanac trash shows those that can be restored."
      case .setUpSync: "almanac sync setup REMOTE does that."
      case .setUpSyncAgain: "almanac sync setup with the same remote sends it what it lacks."
      case .chooseAfterRestore:
        "almanac sync --publish takes the other machines back too, and almanac sync --catch-up takes in all that has happened since."
      case .saveBook: "almanac add saves one."
      case .saveCity: "Name one, or save one with almanac city add NAME."
      case .attachFile: "Give it one with almanac file add BOOK PATH."
      }
    failure.message = "\(failure.message) \(advice)"
    failure.remedy = nil
    return failure
  }
}
