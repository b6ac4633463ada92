import Basics
import Database
import Library
import RPC
import Service

extension API {
  var completeBooks: Method {
    let listed = "the first \(CompletionReport.maxListed)"
    return Method(
      "completeBooks",
      "Fill the empty fields and covers of saved books online, as one change to undo.",
      details:
        "Nothing is overwritten. A book with no ISBN needs a DOI, or a sure match of title and "
        + "authors, and is given no ISBN. When cancelled, it saves what it has found.",
      effect: .replaces, usesNetwork: true, errors: [.apiKey],
      example: #"{"where": {"missing": ["language"]}}"#,
      result: Schema<Changed<CompletionReport>>.changed([
        Field("count", .integer, "The books that gained something, or would.") { $0.count },
        Field("matched", .integer, "The books that pass the filter.") { $0.matched },
        Field("notFound", .integer, "The books that no source has.") { $0.notFound },
        Field("failed", .integer, "The books that could not be looked up.") { $0.failed },
        Field("cancelled", .boolean, "Whether it was cancelled before the last book.") {
          $0.isCancelled
        },
        Field("books", .array(.completedBook), "What each gained: \(listed).") { $0.books },
        Field("problems", .array(.completionProblem), "Those not found or failed: \(listed).") {
          $0.problems
        },
        Field("attributions", .array(.attribution), "The credits for what was added.") {
          $0.attributions
        },
      ])
    ) { [self] params in
      let filter = params.filter()
      let source = params.bookSource()
      let dryRun = params.dryRun()
      params.progress("Completing books")
      return .task(turns: [lanes.books]) { call in
        try await self.service.completeBooks(
          call[filter] ?? BookFilter(), source: call[source], isDryRun: call[dryRun], call.context)
      }
    }
  }
}

extension Schema where Value == CompletionReport.Completed {
  fileprivate static let completedBook = object([
    Field("id", .id, "The book.") { $0.id },
    Field("title", .string, "Its title, cut short if it is long.") { $0.title },
    Field("fields", .array(.string), "The fields that were filled.") { $0.fields },
    Field("sources", .array(.bookSourceID), "Who had a record of it.") { $0.sources },
  ]).named("CompletedBook", "A book that gained something.")
}

extension Schema where Value == CompletionReport.Problem {
  fileprivate static let completionProblem = object([
    Field("id", .id, "The book.") { $0.id },
    Field("title", .string, "Its title, cut short if it is long.") { $0.title },
    Field("reason", .string, "Why, as a sentence.") { $0.reason },
  ]).named("CompletionProblem", "A book that could not be completed.")
}
