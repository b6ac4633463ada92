import Basics

extension Failure {
  /// This failure with its parameters named as command-line options, and its remedy as a command.
  func worded(for options: [ParameterOption]) -> Failure {
    var failure = self
    for each in options {
      let spellings = ["'\(each.parameter)'", "'\(each.parameter)[0]'", "\(each.parameter): true"]
      for spelling in spellings { failure.message.replace(spelling, with: each.option.flag) }
    }
    guard let remedy else { return failure }
    let advice =
      switch remedy {
      case .findBookID: "almanac list shows the books."
      case .findNoteID: "almanac note BOOK shows the ids."
      case .findCity: "almanac city shows those that are saved."
      case .findChange: "almanac undo --list shows the history."
      case .findRemovedBook: "almanac call listRemovedBooks shows those that can be restored."
      case .setUpSync: "almanac sync setup REMOTE does that."
      case .setUpSyncAgain: "almanac sync setup with the same remote sends it what it lacks."
      case .chooseAfterRestore:
        "almanac sync --publish takes the other machines back too, and almanac sync --catch-up takes in all that has happened since."
      case .saveBook: "almanac add saves one."
      case .saveCity: "Name one, or save one with almanac city add NAME."
      case .attachFile: "Give it one with almanac edit BOOK --file-url PATH."
      }
    failure.message = "\(failure.message) \(advice)"
    failure.remedy = nil
    return failure
  }
}
