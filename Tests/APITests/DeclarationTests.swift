import TestSupport
import Testing

@testable import API
@testable import JSON
@testable import RPC

struct DeclarationTests {
  @Test func everyExampleIsValidAndEveryNameUnique() throws {
    let methods = try TemporaryLibrary().methods.all
    #expect(Set(methods.map(\.name)).count == methods.count)
    for method in methods {
      let parameters = method.body.parameters
      #expect(throws: Never.self, "\(method.name)") {
        try parameters.validate(JSON(parsing: method.example))
      }
      #expect(Set(parameters.declarations.map(\.name)).count == parameters.declarations.count)
    }
  }
}
