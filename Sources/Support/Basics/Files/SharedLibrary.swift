import Foundation

/// A system library that is loaded when it is first needed. Linking libcurl alone would double
/// the start-up time of every run, also of those that never use the network.
package struct SharedLibrary {
  package let handle: UnsafeMutableRawPointer
  private let name: String
  private let package: String

  /// Loads the first of `files` that the system has. `package` is its name in Debian.
  package init(_ name: String, files: [String], package: String, newerPackages: [String] = [])
    throws
  {
    var reasons: [String] = []
    for file in files {
      if let handle = dlopen(file, RTLD_LAZY | RTLD_LOCAL) {
        self.handle = handle
        self.name = name
        self.package = package
        return
      }
      reasons.append(dlerror().map { String(cString: $0) } ?? file)
    }
    throw Failure.missingDependency(
      name, package: package, or: newerPackages, reason: reasons.first ?? "not found")
  }

  /// `Function` must be the `@convention(c)` type that the library's header declares.
  package func function<Function>(_ symbol: String) throws -> Function {
    guard let address = dlsym(handle, symbol) else { throw lacking(symbol) }
    return unsafeBitCast(address, to: Function.self)
  }

  package func lacking(_ symbol: String) -> Failure {
    .missingDependency(name, package: package, reason: "it has no \(symbol)")
  }
}

extension Failure {
  package static func missingDependency(
    _ name: String, package: String, or newer: [String] = [], reason: String
  ) -> Failure {
    Failure(
      .missingDependency,
      "This needs \(name), which cannot be loaded (\(reason)). Install the package \(([package] + newer).listed(with: "or")), "
        + "then restart Almanac.", facts: ["package": .string(package)])
  }
}
