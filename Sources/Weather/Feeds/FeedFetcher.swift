import Basics
import JSON
import Networking

/// Fetches a feed for several places, in as few calls as its service allows.
struct FeedFetcher: Sendable {
  /// The service is up, and will not answer this request.
  private struct Rejection: Error {
    let reply: HTTPReply
    let failure: Failure
  }

  let sources: WeatherSources
  let feed: Feed
  /// What a 304 confirms.
  var previous: DatedAnswer?

  /// An outcome for each place, in their order. One place that the source rejects fails the whole call,
  /// so the halves are then asked apart.
  func fetch(_ places: [Place]) async -> [Result<Fetched, any Error>] {
    let bisection = Bisection<Place, Result<Fetched, any Error>, Rejection> { places in
      do {
        return .answered(try await answers(for: places).map { .success(Fetched(body: $0.bytes)) })
      } catch let rejection as Rejection {
        return .rejected(rejection)
      } catch {
        return .answered(places.map { _ in .failure(error) })
      }
    } rejectedAlone: { place, rejection in
      await Result(awaiting: { try await fetchOtherwise(place, after: rejection) })
    }
    do { return try await bisection.values(for: places) } catch {
      return places.map { _ in .failure(error) }
    }
  }

  private func fetchOtherwise(_ place: Place, after rejection: Rejection) async throws -> Fetched {
    var rejection = rejection
    for other in feed.alternatives(place, rejection.reply) {
      do {
        if let answer = try await answers(for: [other]).first { return Fetched(body: answer.bytes) }
      } catch let next as Rejection {
        rejection = next
        if feed.alternatives(place, next.reply).isEmpty { break }
      }
    }
    throw rejection.failure
  }

  private func answers(for places: [Place]) async throws -> [JSON] {
    let service = feed.service
    var replies: [JSON] = []
    for var request in feed.requests(places) {
      request.ifModifiedSince = previous?.lastModified
      var last: HTTPReply?
      do {
        let json = try await sources.call(
          service, request, weight: feed.weightOfPlace * Double(places.count), isBusy: feed.isBusy
        ) { reply in
          last = reply
          return try self.json(in: reply)
        }
        replies.append(json)
      } catch let failure as Failure
        where failure.kind == .service && failure.facts["status"] == 400
      {
        throw last.map { Rejection(reply: $0, failure: failure) } ?? failure
      }
    }
    let answers = feed.answers(replies)
    guard answers.count == places.count else {
      throw service.unusableReply("\(answers.count) answers for \(places.count) places")
        .with("service", .string(service.id))
    }
    return answers
  }

  private func json(in reply: HTTPReply) throws -> JSON {
    guard feed.obeysExpiry else { return try feed.json(reply) }
    if reply.status == 304, let previous { return previous.dated(by: reply) }
    return try DatedAnswer(json: feed.json(reply)).dated(by: reply)
  }
}
