import JSON

/// What an editor has said that it can do.
struct ClientCapabilities: Sendable {
  private let declared: JSON

  init(_ declared: JSON = .null) { self.declared = declared }

  var showsMarkdown: Bool {
    declared["textDocument"]["hover"]["contentFormat"].array?.first == "markdown"
  }
  var takesDiagnosticVersions: Bool {
    declared["textDocument"]["publishDiagnostics"]["versionSupport"] == true
  }
  var takesActionLiterals: Bool {
    !declared["textDocument"]["codeAction"]["codeActionLiteralSupport"].isNull
  }
  var takesPreferredActions: Bool {
    declared["textDocument"]["codeAction"]["isPreferredSupport"] == true
  }
  var appliesEdits: Bool { declared["workspace"]["applyEdit"] == true }
  var takesVersionedEdits: Bool {
    declared["workspace"]["workspaceEdit"]["documentChanges"] == true
  }
}
