import Basics
import BookFormats
import JSON

extension Command {
  static var cities: [Command] { [listCities, addCity, searchCities, editCity, removeCity] }

  private static var listCities: Command {
    Command(
      "city", "", "List the saved cities. The first is the default.", examples: ["almanac city"]
    ) { session in
      let result = try session.call("listCities")
      session.showPlaces(
        result["cities"].items, of: result,
        whenEmpty: "No cities yet. almanac city add NAME saves one.")
    }
  }

  private static var addCity: Command {
    Command(
      "city add", "NAME", "Save a city, by its name, postcode or coordinates.",
      examples: ["almanac city add paris, tx", "almanac city add 61.5,8.25 --label Cabin"],
      parameters: [
        .init(
          "addCity", only: ["label", "language", "source"], help: ["label": "Your own name for it."]
        )
      ]
    ) { session in
      let result = try session.call(
        "addCity", session.params.adding("name", .string(session.requiredWords())))
      let isNew = result["created"] == true
      session.confirmCity(
        isNew ? "Added" : "Already have", field: isNew ? "added" : "known", result)
      let others = result["alternatives"].items.prefix(3).map(\.placeName)
      guard isNew, !others.isEmpty, !session.wantsJSON, session.output.isTerminal else { return }
      session.output.write(
        Text("Also of that name: \(others.joined(separator: "; ")).", .dim).wrapped(
          to: session.output.width))
    }
  }

  private static var searchCities: Command {
    Command(
      "city search", "NAME", "Find places, and save none.",
      examples: ["almanac city search springfield"],
      parameters: [.init("searchCities", allBut: ["query"])]
    ) { session in
      let result = try session.call(
        "searchCities", session.params.adding("query", .string(session.requiredWords())))
      session.showPlaces(result["places"].items, of: result, whenEmpty: "No such place.")
    }
  }

  private static var editCity: Command {
    let unlabel = Option("no-label", nil, "Take its label off.")
    return Command(
      "city edit", "CITY", "Label a city, or move it in the list.",
      examples: ["almanac city edit madrid --label Home --position 1"], completion: .cities,
      options: [unlabel],
      parameters: [.init("updateCity", allBut: ["city"], help: ["label": "Your own name for it."])]
    ) { session in
      let changes =
        session.arguments.has(unlabel) ? session.params.adding("label", .null) : session.params
      guard changes != [:] else { throw session.usageError("Give --label or --position.") }
      let result = try session.call(
        "updateCity", changes.adding("city", session.city(session.requiredWords())))
      let isSame = result["change"].isNull
      session.confirmCity(
        isSame ? "Nothing changed in" : "Changed", field: isSame ? "unchanged" : "changed", result)
    }
  }

  private static var removeCity: Command {
    Command(
      "city remove", "CITY", "Remove a city.", examples: ["almanac city remove madrid"],
      completion: .cities
    ) { session in
      let result = try session.call("removeCity", ["city": session.city(session.requiredWords())])
      session.confirmCity("Removed", field: "removed", result)
    }
  }
}

extension Session {
  /// A number is a saved city's id, unless it is long and no city has that id: then it is a
  /// postcode.
  func city(_ name: String) throws -> JSON {
    guard let id = Int(name), String(id) == name else { return .string(name) }
    let isID =
      try name.count < 4 || call("listCities")["cities"].items.contains { $0["id"].int == id }
    return isID ? .integer(id) : .string(name)
  }

  fileprivate func confirmCity(_ verb: String, field: String, _ result: JSON) {
    let city = result["city"]
    let label = city["label"].string.map { " as " + $0 } ?? ""
    confirm(
      result, "\(verb) \(city.placeName, .bold)\(label) \("(id \(city["id"].plain))", .dim)",
      fields: [field, city["id"].plain, city.placeName])
  }

  fileprivate func showPlaces(_ places: [JSON], of result: JSON, whenEmpty: String) {
    let keys =
      (result["cities"].isNull ? [] : ["id", "label"]) + [
        "name", "region", "country", "latitude", "longitude",
      ]
    let columns = keys.map { key -> Table.Column in
      switch key {
      case "id": .init(key, alignsRight: true)
      case "latitude", "longitude": .init(key, alignsRight: true, rank: 2)
      default: .init(key, minWidth: 10, rank: key == "country" ? 1 : 0)
      }
    }
    show(result, rows: places.map { place in keys.map { place[$0].plain } }) { width in
      let rows = places.map { place in keys.map { Text(of: place[$0], $0 == "id" ? .cyan : .plain) }
      }
      let footer = places.isEmpty ? whenEmpty : result["attribution"]["text"].string
      return [
        Table(columns, rows: rows).lines(width: width),
        footer.map { Text($0, .dim).wrapped(to: width) } ?? [],
      ].spaced
    }
  }
}

extension JSON {
  /// "Paris, Texas, United States".
  var placeName: String {
    fields("name", "region", "country").filter { !$0.isEmpty }.uniqued { $0 }.joined(
      separator: ", ")
  }
}
