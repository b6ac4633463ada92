import Basics

/// Whom a request is to ask.
package enum SourceChoice: Sendable, Equatable {
  /// Each source that can be used, until one answers.
  case auto
  case only(id: String)

  package var name: String {
    if case .only(let id) = self { id } else { "auto" }
  }

  package func includes(_ source: Source, in environment: Environment) -> Bool {
    self == .auto
      ? !environment.lacksKey(for: source) && !environment.skips(source) : name == source.id
  }
}

extension Schema where Value == SourceChoice {
  package static func choice(among sources: [Source]) -> Schema {
    Schema<String>.oneOf(["auto"] + sources.map(\.id))
      .map(decode: { $0 == "auto" ? .auto : .only(id: $0) }, encode: \.name)
  }
}
