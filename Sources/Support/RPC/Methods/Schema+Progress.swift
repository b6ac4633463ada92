import Basics
import JSON

extension Schema where Value == (token: JSON, value: Activity.Progress) {
  /// The parameters of `$/progress`.
  package static let progressNotification = object([
    Field("token", Parameters.token, "The request's `progressToken`.") { $0.token },
    Field(
      "value",
      Schema<Activity.Progress>.object([
        Field("message", .string, "What is being done.") { $0.message },
        Field("done", .integer, "Bytes or records so far.") { $0.done },
        Field("total", Schema<Int>.integer.nullable, "Null when unknown.") { $0.total },
      ]), "How far the request has come."
    ) { $0.value },
  ])
}
