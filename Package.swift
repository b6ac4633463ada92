// swift-tools-version: 6.2
import PackageDescription

// A module can import only the modules that it lists here, and those that they list.
// docs/development/architecture.md says what each one holds.

let cSQLite = systemLibrary("CSQLite", package: "libsqlite3-dev")
let cCurl = systemLibrary("CCurl", package: "libcurl4-openssl-dev")
let cSystem = systemLibrary("CSystem")
let json = Module("JSON", in: .support)
let basics = Module("Basics", in: .support, uses: [json, cSystem])
let database = Module("Database", in: .support, uses: [basics, cSQLite])
let networking = Module("Networking", in: .support, uses: [database, cCurl])
let documents = Module("Documents", in: .support, uses: [basics])
let rpc = Module("RPC", in: .support, uses: [basics])

let bookModel = Module("BookModel", in: .books, uses: [basics], never: [database, networking])
let library = Module("Library", in: .books, uses: [bookModel, database], never: [networking])
let bookFormats = Module(
  "BookFormats", in: .books, uses: [bookModel, database, documents], never: [library, networking])
let catalogues = Module(
  "Catalogues", in: .books, uses: [bookModel, documents, networking], never: [library])
let bookFiles = Module("BookFiles", in: .books, uses: [documents, library, networking])
let bookImport = Module("BookImport", in: .books, uses: [bookFormats, catalogues, library])

let weather = Module("Weather", in: .weather, uses: [networking])

let sync = Module("Sync", in: .app, uses: [bookFormats, library, weather])
let service = Module("Service", in: .app, uses: [bookFiles, bookImport, rpc, sync])
let api = Module("API", in: .app, uses: [service])
let languageServer = Module("LanguageServer", in: .app, uses: [service])
let cli = Module("CLI", in: .app, uses: [api])
let almanac = Module("almanac", in: .app, uses: [cli, languageServer], make: executable)

bookModel.target.linkerSettings = [.linkedLibrary("_FoundationICU", .when(platforms: [.linux]))]
api.target.resources = [.embedInCode("ExampleResults.json")]

let tested = [
  json, basics, database, networking, documents, rpc, bookModel, library, bookFormats, catalogues,
  bookFiles, bookImport, weather, sync, service, api, languageServer, cli,
]

/// Seeded random values, and a whole library on a temporary folder.
let testSupport = Target.target(
  name: "TestSupport", dependencies: ["API"], path: "Tests/TestSupport")

let package = Package(
  name: "Almanac",
  platforms: [.macOS(.v15)],
  products: [.executable(name: "almanac", targets: ["almanac"])],
  targets: ([cSQLite, cCurl, cSystem, almanac] + tested).map(\.target) + [testSupport]
    + tested.map(\.tests)
)

/// A folder of `Sources`.
enum Folder: String {
  case support = "Support"
  case books = "Books"
  case weather = "Weather"
  case app = "App"

  func mayImport(_ other: Folder) -> Bool { self == .app || other == self || other == .support }
}

/// A target. Declaring one that breaks an import rule stops the build.
struct Module {
  let target: Target
  let folder: Folder
  /// The names of the modules that this one can import.
  let reach: Set<String>

  init(
    _ name: String, in folder: Folder, uses: [Module] = [], never forbidden: [Module] = [],
    make: (_ name: String, _ path: String) -> Target = { .target(name: $0, path: $1) }
  ) {
    self.folder = folder
    reach = Set(uses.flatMap { $0.reach.union([$0.target.name]) })
    target = make(name, "Sources/\(folder.rawValue)" + (folder == .weather ? "" : "/\(name)"))
    for other in uses.filter({ !folder.mayImport($0.folder) }) + forbidden
    where reach.contains(other.target.name) {
      fatalError("\(name) must not depend on \(other.target.name).")
    }
    guard target.type != .system else { return }
    target.dependencies = reach.sorted().map { .target(name: $0) }
    target.swiftSettings = [
      .treatAllWarnings(as: .error), .enableUpcomingFeature("ExistentialAny"),
    ]
  }

  var tests: Target {
    .testTarget(
      name: target.name + "Tests", dependencies: [.target(name: target.name), "TestSupport"])
  }
}

func systemLibrary(_ name: String, package: String? = nil) -> Module {
  Module(name, in: .support) {
    .systemLibrary(name: $0, path: $1, providers: package.map { [.apt([$0])] })
  }
}

func executable(name: String, path: String) -> Target { .executableTarget(name: name, path: path) }
