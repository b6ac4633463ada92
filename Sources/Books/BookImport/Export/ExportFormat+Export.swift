import Basics
import BookFormats
import Database
import Library

extension Library: WriterContext {}

extension ExportFormat {
  /// Writes the books one at a time, to `destination` or else to the text that it returns.
  package func export(
    _ ids: [Int], from library: Library, to destination: Destination?, activity: Activity
  ) throws -> String? {
    let writer = writer
    var output = ExportOutput(file: destination?.file)
    try writer.begin(&output)
    for (index, id) in ids.enumerated() {
      try activity.checkCancellation()
      activity.report("Exporting", done: index, total: ids.count)
      if index > 0 { try output.write(writer.separator) }
      try writer.write(library.book(id: id), context: library, to: &output)
    }
    try writer.end(&output)
    let text = try output.finish()
    try activity.checkCancellation()
    try destination?.publish()
    return text
  }
}
