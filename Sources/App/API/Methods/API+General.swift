import Basics
import BookFormats
import Database
import JSON
import RPC
import Service

extension API {
  var generalMethods: [Method] {
    [getSettings, updateSettings, subscribe, serverInfo, discover, shutdown]
  }

  private var getSettings: Method {
    Method(
      "getSettings", "Read the saved defaults.", effect: .reads,
      result: Schema<(settings: Settings, chosen: [String])>.object([
        Field("settings", .settings, "All settings.") { $0.settings },
        Field(
          "chosen", .array(.string),
          "Those that the user has set. For the others, a front end may follow the locale."
        ) { $0.chosen },
      ])
    ) { [self] _ in
      .inTurn(lanes.settings) { call in
        try self.service.read(call.context) {
          (
            try Settings(readingFrom: $0).inYear(self.service.clock.now.localDay.year),
            try Settings.chosen(in: $0)
          )
        }
      }
    }
  }

  private var updateSettings: Method {
    Method(
      "updateSettings", "Change saved defaults.",
      details: "Settings that are left out stay as they are, and null resets one.",
      effect: .replaces, example: #"{"sort": "author", "units": "imperial"}"#,
      result: Schema.settings.wrapped(as: "settings", "All settings.")
    ) { [self] params in
      let changes = params.fields(Settings.fields, blank: Settings(), nullClears: true)
      params.progress("Sorting")
      return holdingEveryLane { call in
        try self.service.updateSettings(resets: call.given(changes), call.context) {
          try call.apply(changes, to: &$0)
        }
      }
    }
  }

  private var subscribe: Method {
    Method(
      "subscribe", "Receive a `changed` notification after each change.",
      details: "Replaces the previous subscription. Other processes' changes are reported too.",
      effect: .controlsSession, example: #"{"topics": ["books", "notes"]}"#,
      result: Schema<[Topic]>.array(.choice).wrapped(as: "topics", "What is now subscribed to.")
    ) { [self] params in
      let topics = params.optional(
        "topics", .array(.choice), default: Topic.allCases, "An empty list unsubscribes.")
      return holdingEveryLane { call in
        let chosen = Set(try call[topics])
        let client = call.client
        try self.service.store.subscribe(to: chosen) { topic, ids in
          client?.waitForRoom()
          client?.notify("changed", Schema.change.encode((topic, ids)))
        }
        return Topic.allCases.filter(chosen.contains)
      }
    }
  }

  private var serverInfo: Method {
    Method(
      "serverInfo", "Describe this server: its version, folders and limits.", effect: .reads,
      result: Schema<Service>.object([
        Field("name", .string, "Always \"almanac\".") { _ in About.name },
        Field("version", .string, "The program's version.") { _ in About.version },
        Field("dataDir", .string, "The folder of the database and covers.") { $0.store.folder },
        Field("cacheDir", .string, "The folder of what can be fetched again.") { $0.cacheFolder },
        Field("schemaVersion", .integer, "The database's format.") { _ in
          Migrator.almanac.currentVersion
        },
        Field("limits", Schema.limits, "Past these, input is refused.") { _ in },
        Field("columnFields", .array(.string), "What `columns` of `importBooks` can name.") { _ in
          ColumnMap.fields
        },
      ])
    ) { [self] _ in .immediate { _ in self.service } }
  }

  private var discover: Method {
    Method(
      "rpc.discover", "Describe every method, as an OpenRPC document.", effect: .controlsSession,
      result: Schema.json(["type": "object"])
    ) { [self] _ in
      .immediate { _ in
        OpenRPC.document(
          info: [
            "title": "Almanac", "version": .string(About.version),
            "description": .string(About.summary),
          ], methods: self.methods.all,
          // `make golden` writes that file, by running each example.
          exampleResults: try JSON(parsing: PackageResources.ExampleResults_json),
          notifications: [
            "$/progress": Schema.progressNotification.describe(Definitions()),
            "changed": Schema.change.describe(Definitions()),
          ])
      }
    }
  }

  private var shutdown: Method {
    Method(
      "shutdown", "Stop reading, answer the requests already accepted, and exit.",
      effect: .controlsSession, result: Schema<Void>.object([])
    ) { _ in .immediate { call in call.client?.endSession() ?? () } }
  }
}

extension Schema where Value == (topic: Topic, ids: [Int]?) {
  fileprivate static let change = object([
    Field("topic", .choice, "What changed.") { $0.topic },
    Field("ids", Schema<[Int]>.array(.id).nullable, "Null when unknown or very many.") { $0.ids },
  ])
}

extension Schema where Value == Void {
  fileprivate static var limits: Schema {
    let limits = [
      ("messageBytes", Limits.message, "One message."),
      ("nesting", JSON.maximumDepth, "Levels of arrays and objects."),
      ("batchRequests", Limits.batchRequests, "Requests in one batch."),
      ("textBytes", Limits.text, "One text field."),
      ("serviceReplyBytes", Limits.serviceReply, "A service's reply, decompressed."),
      ("coverBytes", Limits.cover, "A cover, decompressed."),
      ("fileBytes", Limits.bookFile, "A book's file."),
      ("importBytes", Limits.importFile, "A file to import."),
      ("importRecords", Limits.importRecords, "Records in one import."),
      ("replyBytes", Limits.reply, "One reply, or batch of replies."),
      ("pendingRequests", Limits.pendingRequests, "Unanswered requests before reading pauses."),
      ("queuedBytes", Limits.queued, "Queued input and output before reading pauses."),
      ("messageValues", Limits.messageValues, "JSON values in one message."),
      ("cities", Limits.cities, "Saved cities."),
    ]
    return object(
      limits.map { name, value, summary in Field(name, .integer, summary) { _ in value } }
    )
    .named("Limits", "The server's size limits.")
  }
}
