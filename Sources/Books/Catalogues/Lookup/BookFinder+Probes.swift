import Basics
import BookModel
import Documents
import Networking

extension BookFinder {
  private static let knownCover = "https://\(OpenLibrary.coverHost)/b/id/14564134-S.jpg"

  package var probes: [Probe] {
    BookSources.providers.flatMap { provider in
      let source = provider.source
      let lookup = Probe(source) {
        var options = LookupOptions(source: .only(id: source.id), disabled: [], language: "en")
        options.isRaw = true
        _ = try await self.lookUp(ISBN(provider.knownISBN), options)
      }
      return source.id == OpenLibrary.source.id ? [lookup, coverProbe] : [lookup]
    }
  }

  private var coverProbe: Probe {
    Probe(OpenLibrary.source, part: "covers", mirrorName: "COVERS") { [context] in
      let service = OpenLibrary.makeCoverService(in: context.environment)
      try await context.web.call(service, HTTPRequest(Self.knownCover)) { reply in
        if reply.status == 404 { throw Failure(.noMatch, "There is no such cover.") }
        guard reply.status == 200 else { throw service.failure(for: reply) }
        guard FileType(head: reply.body) != nil else { throw service.unusableReply("no image") }
      }
    }
  }
}
