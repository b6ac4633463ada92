import Basics
import Database
import JSON
import RPC
import Sync

extension Service {
  /// Runs in a turn that holds `books`, `cities` and `settings`. `resets` is as for `Settings.update`.
  package func updateSettings(
    resets: [String: Bool], _ context: RequestContext, _ edit: (inout Settings) throws -> Void
  ) throws -> Settings {
    try store.database.write(context.activity) { transaction in
      let before = try sharedSettings(in: transaction.db)
      let settings = try Settings.update(
        in: transaction, activity: context.activity, year: clock.now.localDay.year, resets: resets,
        edit)
      let after = try sharedSettings(in: transaction.db)
      try UnsentEdits(marking: transaction)?
        .mark(settings: sharedSettingNames.filter { before[$0] != after[$0] }, at: clock.now)
      return settings
    }
  }

  package var sharedSettingNames: [String] { Settings.sharedNames }

  package func sharedSettings(in db: Connection) throws -> [String: JSON] {
    let settings = try Settings(readingFrom: db).inYear(clock.now.localDay.year)
    let chosen =
      try Settings.chosen(in: db) + (settings.readingGoals.isEmpty ? [] : ["readingGoals"])
    let fields = Settings.fields.filter {
      chosen.contains($0.name) && sharedSettingNames.contains($0.name)
    }
    return Dictionary(uniqueKeysWithValues: fields.map { ($0.name, $0.encode(settings)) })
  }

  package func set(
    setting name: String, to value: JSON, in transaction: Transaction, activity: Activity
  ) throws {
    guard let field = Settings.fields.first(where: { $0.name == name }) else { return }
    _ = try Settings.update(
      in: transaction, activity: activity, year: clock.now.localDay.year,
      resets: [name: value.isNull]
    ) { settings in
      guard !value.isNull else { return field.copy(&settings, Settings()) }
      try Mismatch.reported { try Mismatch.under(name) { try field.assign(&settings, value) } }
    }
  }
}
