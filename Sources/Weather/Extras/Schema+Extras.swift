import Basics
import Networking

private let text = Schema.string.nullable
private let time = isoText(format: "date-time")

extension Schema {
  /// These fields, and the fields that every extra has.
  fileprivate static func extra<Inner>(_ fields: [Field<Value>]) -> Schema
  where Value == Extra<Inner> {
    object(
      fields + [
        Field("attribution", Schema<Attribution>.attribution.nullable, "To be shown with it.") {
          $0.credit
        },
        Field("fetchedAt", Schema<Instant>.instant.nullable, "When its service last answered.") {
          $0.fetchedAt
        },
        Field("error", .failure, "Why it is missing or old; null when it is neither.") {
          $0.failure
        },
      ])
  }
}

extension Schema where Value == Extra<Alerts> {
  static let alerts = extra([
    Field("coverage", .choice, "Only under `covered` does an empty list mean no warnings.") {
      $0.failure == nil ? $0.value?.coverage ?? .unavailable : Alerts.Coverage.unavailable
    },
    Field("items", .array(.alert), "In force or to come, the most severe first.") {
      $0.value?.items ?? []
    },
  ]).named("Alerts", "Official warnings for a place. Not a safety system.")
}

extension Schema where Value == Alerts.Item {
  fileprivate static let alert = object([
    Field("id", .string, "The service's own. An update may have a new one.") { $0.alert.id },
    Field("event", .string, "What it warns of.") { $0.alert.event },
    Field("headline", text, "One line.") { $0.alert.headline },
    Field("description", text, "What is expected.") { $0.alert.description },
    Field("instruction", text, "What to do.") { $0.alert.instruction },
    Field("consequences", text, "What it may lead to; only Norway says.") { $0.alert.consequences },
    Field("severity", .choice, "The sender's, or in Canada that of its colour.") {
      $0.alert.severity
    },
    Field("onset", time.nullable, "When it starts, with the city's offset.") { $0.onset },
    Field("ends", time.nullable, "Null until further notice.") { $0.ends },
    Field("sender", .string, "Who issued it.") { $0.alert.sender },
  ]).named("Alert", "An official warning, with its text unaltered.")
}

extension Schema where Value == Extra<Air.Rated> {
  private static let pollen = Schema<[Air.Plant: Double]>.object(
    Air.Plant.allCases.map { plant in Field(plant.rawValue, measure, "In grains/m³.") { $0[plant] }
    }
  ).named("Pollen", "The pollen in the air, by plant.")

  private static let band = Schema<Air.Band>.choice.named(
    "AirBand", "A range of an air quality scale.")

  static let air = extra([
    Field("time", time.nullable, "Of the reading, with the city's offset.") { $0.value?.time },
    Field("index", measure, "The air quality index; higher is worse.") { $0.value?.index },
    Field("scale", Schema<Air.Scale>.choice.nullable, "European in Europe, else that of the US.") {
      $0.value?.scale
    },
    Field("band", band.nullable, "What its scale calls the index.") {
      $0.value?.band
    },
    Field("pm25", measure, "Particles under 2.5 µm, in µg/m³.") { $0.value?.air.pm25 },
    Field("pm10", measure, "Particles under 10 µm, in µg/m³.") { $0.value?.air.pm10 },
    Field("pollen", pollen.nullable, "Null where it is not known, as outside Europe.") {
      $0.value.flatMap { $0.air.pollen.isEmpty ? nil : $0.air.pollen }
    },
  ]).named("Air", "Air quality and pollen.")
}

extension Schema where Value == Extra<Minutes> {
  private static let step = Schema<Minutes.Step>.object([
    Field("time", time, "Its end, with the city's offset.") { $0.time },
    Field("timeText", .string, "That time in the reader's language.") { $0.timeText },
    Field("precipitation", measure, "Its rain and melted snow.") { $0.precipitation },
    Field("precipitationRate", measure, "The same, per hour.") { $0.precipitationRate },
  ]).named("QuarterHour", "What falls in the fifteen minutes that end at `time`.")

  static let minutes = extra([
    Field("summary", text, "Such as \"Rain from about 14:15\"; null when unknown.") {
      $0.value?.summary
    },
    Field("steps", .array(step), "From the present quarter hour on.") { $0.value?.steps ?? [] },
  ]).named("Minutes", "Rain in the next two hours.")
}
