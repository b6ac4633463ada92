import Basics
import JSON

/// A place, and its record if it is saved.
package struct City: Sendable, Equatable {
  package var id: Int?
  package var place: Place
  package var addedAt: Instant?
  package var uid: UID?
  package var label: String?
  /// Saved cities are listed in this order, then by id. A city keeps its value while other cities
  /// move.
  package var sortOrder = 0.0

  package init(id: Int? = nil, place: Place, addedAt: Instant? = nil, uid: UID? = nil) {
    self.id = id
    self.place = place
    self.addedAt = addedAt
    self.uid = uid
  }
}

extension City {
  package static let labelField = Field<City>(
    "label", \.label, Schema.cityLabel.nullable, "The user's own name for it, such as Home.")
}

extension Schema where Value == City {
  package static let city = object(
    blank: City(place: Place()),
    [Field("id", \.id, Schema<Int>.id.nullable, "Null when it is not saved.")]
      + Place.fields.map { Field($0, of: \City.place) }
      + [
        Field("addedAt", \.addedAt, Schema<Instant>.instant.nullable, "When it was saved."),
        Field(
          "uid", \.uid, Schema<UID>.uid.nullable, "Its permanent name; null when it is not saved."),
        City.labelField,
      ]
  ).named("City", "A place, with its id if it is saved.")
}

extension Schema where Value == String {
  /// Only what can be typed as a city's name.
  package static let cityLabel = Schema(
    ["type": "string", "minLength": 1, "maxLength": 200],
    expected: "up to 200 characters with a letter or digit among them, and not coordinates",
    decode: { json in
      guard let label = json.string?.nonBlank?.singleSpaced, let query = PlaceQuery(label),
        query.coordinates == nil
      else { return nil }
      return label
    }, encode: JSON.string)
}
