import Basics
import Database
import RPC
import Service

package enum About {
  package static let name = "almanac"
  /// The only place to change it: `make golden` copies it to the schema and the clients.
  package static let version = "2.0.0"
  package static let summary = "Keeps a person's books and the weather of their cities."
  package static let exampleRequest =
    #"{"jsonrpc":"2.0","id":1,"method":"addBook","params":{"isbn":"9780140449266"}}"#
}

/// Almanac's methods. Each reads its parameters, calls the service, and shapes the result.
package final class API: Sendable {
  let service: Service

  package init(_ service: Service) { self.service = service }

  var lanes: Service.Lanes { service.lanes }
  var database: Database { service.store.database }

  /// Every method, in the order of the reference.
  package var methods: MethodTable {
    MethodTable(
      lookupMethods + libraryMethods + browsingMethods + readingMethods + bulkMethods
        + attachmentMethods + documentMethods + noteMethods + tidyingMethods
        + historyMethods
        + exchangeMethods + backupMethods + syncMethods
        + cityMethods + forecastMethods + generalMethods)
  }

  /// For work that waits for, and holds up, everything else.
  func holdingEveryLane<Result>(_ run: @escaping @Sendable (Call) throws -> Result) -> Handler<
    Result
  > {
    .inTurn(lanes.books, alsoHolding: [lanes.cities, lanes.settings], run)
  }
}

extension Failure {
  /// With its remedy worded for a client of these methods.
  package var withAdvice: Failure {
    guard let remedy else { return self }
    let advice =
      switch remedy {
      case .findBookID: "listBooks shows the ids."
      case .findNoteID: "listNotes shows the ids."
      case .findCity: "listCities shows those that are saved."
      case .findChange: "listChanges shows the history."
      case .findRemovedBook: "listRemovedBooks shows those that can be restored."
      case .setUpSync: "setUpSync names a remote."
      case .setUpSyncAgain: "setUpSync with the same remote sends it what it lacks."
      case .chooseAfterRestore:
        "Give 'afterRestore': \"publish\" takes the other machines back too, and \"catchUp\" takes in all that has happened since."
      case .saveBook: "addBook saves one."
      case .saveCity: "Name one in 'city', or save one with addCity."
      case .attachFile: "Set its fileUrl with updateBook."
      }
    var failure = self
    failure.message = "\(message) \(advice)"
    failure.remedy = nil
    return failure
  }
}
