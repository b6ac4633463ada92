import JSON

extension JSON {
  /// The time in an ISO 8601 string.
  package var instant: Instant? { string.flatMap(Instant.init(iso8601:)) }

  /// A short form that is safe to echo in an error: a NUL would lose Emacs the whole reply.
  package var excerpt: JSON {
    if let string { return .string(string.excerpt) }
    let text = text
    return text.utf8.count <= 200 && !text.contains(#"\u0000"#) ? self : .string(text.excerpt)
  }
}
