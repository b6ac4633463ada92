import AlmanacCore
import AlmanacSources
import HTTP

extension BookFinder {
  /// For each source, a book that it has been seen to know.
  private static let knownISBNs = [
    "openLibrary": OpenLibrary.knownISBN, "googleBooks": "9780099560432", "dnb": "9783862729852",
    "bnf": "9782072862014", "ndl": "9784048740135", "k10plus": "9786054791712",
    "crossref": "9783540762430",
  ]
  private static let knownCover = "https://\(OpenLibrary.coverHost)/b/id/14564134-S.jpg"

  package var probes: [Probe] {
    BookSources.all.flatMap { source in
      let lookup = Probe(source) {
        var options = LookupOptions(source: .only(id: source.id), disabled: [], language: "en")
        options.isRaw = true
        _ = try await self.lookUp(ISBN(Self.knownISBNs[source.id] ?? ""), options)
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
