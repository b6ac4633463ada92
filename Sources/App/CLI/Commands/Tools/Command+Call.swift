import API
import Basics
import JSON
import RPC

extension Command {
  static var call: Command {
    let indent = Option("indent", nil, "Lay the JSON out on lines even in a pipe.")
    return Command(
      "call", "METHOD [KEY=VALUE…]", "Call any method, and print its result as JSON.",
      details:
        "A value is typed as the method declares it, so title=1984 is text and pages=328 a number. Repeat a key "
        + "for a list. KEY:=JSON gives exactly that JSON, as in subtitle:=null. almanac call METHOD --help describes a method.",
      examples: [
        "almanac call lookupISBN isbn=0140449264",
        "almanac call updateSettings units=metric readingGoal=20",
        "almanac call backup path=books.db",
      ], completion: .methods, options: [indent]
    ) { session in
      guard let name = session.operands.first else {
        throw UsageError("Name a method; --help lists them.")
      }
      let params = try session.instance.methods.method(named: name).params(
        from: session.operands.dropFirst())
      do throws(Failure) {
        session.show(
          json: try session.call(name, params), isIndented: session.arguments.has(indent))
      } catch {
        throw error.withAdvice
      }
    }
  }
}

extension Method {
  /// Those that a person may give.
  var typedParameters: [Parameters.Declaration] {
    let all = body.parameters.declarations.filter { $0.name != Parameters.progressTokenName }
    return all.filter(\.isRequired) + all.filter { !$0.isRequired }
  }

  fileprivate func params(from pairs: some Sequence<String>) throws -> JSON {
    try pairs.reduce([:] as JSON) { params, pair in
      let scalars = pair.unicodeScalars
      let key = String(scalars.prefix { $0 != "=" && $0 != ":" })
      let rest = scalars.dropFirst(key.unicodeScalars.count)
      let isJSON = rest.starts(with: ":=".unicodeScalars)
      guard !key.isEmpty, isJSON || rest.first == "=" else {
        throw UsageError("'\(pair.excerpt)' must be key=value. See --help.")
      }
      let text = String(rest.dropFirst(isJSON ? 2 : 1))
      let type = body.parameters.declarations.first { $0.name == key }.map(ValueType.init(of:))
      if !isJSON, let items = type?.items {
        return params.adding(key, .array(params[key].items + items.listedValues(in: text)))
      }
      guard params.member(key) == nil else { throw UsageError("\(key.excerpt) is given twice.") }
      guard isJSON else { return params.adding(key, type?.value(of: text) ?? .string(text)) }
      guard let value = try? JSON(parsing: text) else {
        throw UsageError("The value of \(key.excerpt):= is not JSON: \(text.excerpt)")
      }
      return params.adding(key, value)
    }
  }
}
