import Basics
import BookModel
import JSON

extension Receiver {
  /// With `keepsOurs`, every setting stays as it is here, and is sent.
  func receiveSettings(keepsOurs: Bool) throws {
    try passingOverUnreadable(.settings) {
      guard let file = try arrivals.remote.file(.settings) else { return }
      let current = try host.sharedSettings(in: editor.transaction.db)
      let base = arrivals.baseFile(.settings)
      let edits = try unsent.fields(of: .settings)
      var differing = Set<String>()
      for name in host.sharedSettingNames {
        let (ours, theirs) = (current[name] ?? .null, file[name].sortingKeys)
        var value = keepsOurs ? ours : theirs
        if let stamp = edits[name], !keepsOurs {
          let prefersOurs = stamp.isByHand && file.handEdits[name].map { $0 < stamp.time } ?? true
          var conflicts: [MergeConflict] = []
          value = Self.merge(
            ours, theirs, since: base?[name] ?? .null, prefersOurs, name, &conflicts)
          try report(conflicts, in: nil, titled: "Settings")
        }
        if value != theirs { differing.insert(name) }
        guard value != ours.sortingKeys else { continue }
        do {
          try host.set(setting: name, to: value, in: editor.transaction, activity: activity)
          report.received.add(to: .settings)
        } catch let failure as Failure
          where [.invalidParams, .missingDependency].contains(failure.kind)
        {
          report.addProblem(failure.message, in: .settings)
        }
      }
      try settle(.settings, differing: differing, marked: edits)
    }
  }

  /// A setting that is an object is merged key by key, and each key's value is taken whole.
  private static func merge(
    _ ours: JSON, _ theirs: JSON, since base: JSON, _ prefersOurs: Bool, _ name: String,
    _ conflicts: inout [MergeConflict]
  ) -> JSON {
    func choose(_ ours: JSON, _ theirs: JSON, _ base: JSON, _ field: String) -> JSON {
      let (ours, theirs, base) = (ours.sortingKeys, theirs.sortingKeys, base.sortingKeys)
      guard ours != base, ours != theirs else { return theirs }
      guard theirs != base else { return ours }
      let (kept, offered) = prefersOurs ? (ours, theirs) : (theirs, ours)
      conflicts.append(MergeConflict(field: field, kept: kept, offered: offered))
      return kept
    }
    let keys = Set([ours, theirs].flatMap { $0.members ?? [] }.map(\.key))
    guard !keys.isEmpty else { return choose(ours, theirs, base, name) }
    let members = keys.sorted().map {
      JSON.Member($0, choose(ours[$0], theirs[$0], base[$0], "\(name).\($0)"))
    }
    .filter { !$0.value.isNull }
    return members.isEmpty ? .null : JSON.object(members).sortingKeys
  }
}
