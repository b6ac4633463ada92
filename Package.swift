// swift-tools-version: 6.2
import PackageDescription

let strict: [SwiftSetting] = [
  .treatAllWarnings(as: .error),
  .enableUpcomingFeature("ExistentialAny"),
]

func module(
  _ name: String, _ dependencies: [Target.Dependency] = [], resources: [Resource]? = nil,
  linking: [LinkerSetting]? = nil
) -> Target {
  .target(
    name: name, dependencies: dependencies, resources: resources, swiftSettings: strict,
    linkerSettings: linking)
}

let package = Package(
  name: "Almanac",
  platforms: [.macOS(.v15)],
  products: [.executable(name: "almanac", targets: ["almanac"])],
  targets: [
    .systemLibrary(name: "CSQLite", providers: [.apt(["libsqlite3-dev"])]),
    .systemLibrary(name: "CCurl", providers: [.apt(["libcurl4-openssl-dev"])]),
    .systemLibrary(name: "CMalloc"),
    .systemLibrary(name: "CTerminal"),

    module("JSON"),
    module("SQLite", ["CSQLite"]),
    module("AlmanacCore", ["JSON"]),
    module("JSONSchema", ["AlmanacCore", "JSON"]),
    module("Markup", ["AlmanacCore", "JSON"]),
    module("Documents", ["AlmanacCore", "JSON", "Markup"]),
    module("HTTP", ["AlmanacCore", "CCurl", "JSON"]),
    module("Scheduling", ["AlmanacCore"]),
    module("Methods", ["AlmanacCore", "JSON", "JSONSchema", "Scheduling"]),
    module("JSONRPC", ["AlmanacCore", "JSON", "JSONSchema", "Methods"]),
    module("MCP", ["AlmanacCore", "JSON", "JSONRPC", "JSONSchema", "Methods"]),
    module("AlmanacStore", ["AlmanacCore", "JSON", "SQLite"]),
    module("AlmanacSources", ["AlmanacCore", "HTTP", "JSONSchema", "SQLite"]),
    module(
      "AlmanacBooks",
      [
        "AlmanacCore", "AlmanacSources", "AlmanacStore", "Documents", "HTTP", "JSON", "JSONSchema",
        "Markup",
        "SQLite",
      ], linking: [.linkedLibrary("_FoundationICU", .when(platforms: [.linux]))]),
    module(
      "AlmanacWeather",
      ["AlmanacCore", "AlmanacSources", "AlmanacStore", "HTTP", "JSON", "JSONSchema", "SQLite"]),
    module(
      "AlmanacExchange",
      [
        "AlmanacBooks", "AlmanacCore", "AlmanacStore", "Documents", "HTTP", "JSON", "JSONSchema",
        "Markup",
        "SQLite",
      ]),
    module(
      "AlmanacWorkflows",
      [
        "AlmanacBooks", "AlmanacCore", "AlmanacExchange", "AlmanacSources", "AlmanacStore",
        "AlmanacWeather", "Documents", "HTTP", "JSON", "JSONSchema", "Markup", "SQLite",
        "Scheduling",
      ]),
    module(
      "AlmanacAPI",
      [
        "AlmanacBooks", "AlmanacCore", "AlmanacExchange", "AlmanacSources", "AlmanacStore",
        "AlmanacWeather", "AlmanacWorkflows", "Documents", "JSON", "JSONSchema", "Methods",
        "Scheduling",
      ], resources: [.embedInCode("ExampleResults.json")]),
    module(
      "LanguageServer",
      [
        "AlmanacBooks", "AlmanacCore", "AlmanacExchange", "AlmanacStore", "AlmanacWorkflows",
        "JSON",
        "JSONRPC", "JSONSchema", "Methods", "Scheduling",
      ]),
    module("Terminal", ["AlmanacCore", "CTerminal"]),
    module("ArgumentParsing", ["AlmanacCore", "Terminal"]),
    module("Transcripts", ["AlmanacCore", "AlmanacExchange", "JSON", "SQLite"]),
    module(
      "AlmanacLaunch",
      [
        "AlmanacAPI", "AlmanacCore", "AlmanacSources", "AlmanacStore", "AlmanacWorkflows",
        "ArgumentParsing", "HTTP", "Methods",
      ]),
    module(
      "AlmanacCommands",
      [
        "AlmanacAPI", "AlmanacCore", "AlmanacLaunch", "AlmanacSources", "AlmanacWorkflows",
        "ArgumentParsing", "JSON", "JSONSchema", "Methods", "Terminal", "Transcripts",
      ]),

    .executableTarget(
      name: "almanac",
      dependencies: [
        "AlmanacAPI", "AlmanacCommands", "AlmanacCore", "AlmanacLaunch", "ArgumentParsing",
        "CMalloc", "JSONRPC", "LanguageServer", "MCP",
      ], swiftSettings: strict),

    .testTarget(
      name: "UnitTests",
      dependencies: [
        "AlmanacAPI", "AlmanacBooks", "AlmanacCommands", "AlmanacCore", "AlmanacExchange",
        "AlmanacSources", "AlmanacStore", "AlmanacWeather", "AlmanacWorkflows", "ArgumentParsing",
        "Documents", "HTTP", "JSON", "JSONRPC", "JSONSchema", "LanguageServer", "Markup", "Methods",
        "SQLite", "Scheduling", "Terminal", "Transcripts",
      ]),
  ]
)
