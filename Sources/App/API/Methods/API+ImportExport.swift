import Basics
import BookFormats
import BookImport
import Database
import JSON
import Library
import RPC
import Service

extension API {
  var exchangeMethods: [Method] { [importBooks, loadCatalog, exportBooks, formatReferences] }

  private var importBooks: Method {
    Method(
      "importBooks", "Import books from a file or a folder.",
      details:
        "Reads PDFs and EPUBs, which stay where they are; the exports of Goodreads, StoryGraph, LibraryThing, calibre and Almanac, any "
        + "CSV or workbook with a title or ISBN column, a HackerBooks catalogue, a list of ISBNs, BibTeX, RIS, CSL-JSON, and "
        + "the highlights of Kindle, KOReader, Kobo and Readwise. Only "
        + "the ISBNs and DOIs of those files, and of records with no title, are looked up. A record changes only what it gave before "
        + "and the user has not edited. Otherwise it only adds, and `conflicts` lists the rest. "
        + "It is one transaction, and a bad record does not stop the others.",
      effect: .replaces, usesNetwork: true, errors: [.badFile],
      example: #"{"path": "goodreads_library_export.csv", "dryRun": true}"#,
      result: Schema.importResult
    ) { [self] params in
      let path = params.required(
        "path", .path, "The file, a folder of books, or a calibre library.")
      let format = params.optional(
        "format", Schema<ImportFormat>.choice, "Told from the content unless given.")
      let dryRun = params.dryRun()
      let preferFile = params.optional(
        "preferFile", .boolean, default: false,
        "For a book that is already there, the file's values replace the library's.")
      let dateOrder = params.optional(
        "dateOrder", Schema<DateOrder>.choice,
        "How to read a date such as 3/4/2021. Told from the file's other dates unless given.")
      let match = params.optional(
        "match", .choice, default: ImportOptions.Match.auto,
        "Which other editions join a saved book: with `auto` those of the same text from another source, with `edition` none, with `work` all."
      )
      let skipRemoved = params.optional(
        "skipRemoved", Schema<Bool>.boolean,
        "Leaves out the books that the user removed. True unless the file is Almanac's own export.")
      let types = params.optional(
        "types", .array(.itemType),
        "Takes only records of these types, such as `book`. All unless given.")
      let encoding = params.optional(
        "encoding", .encoding,
        "Of a text file, such as `windows-1250`. Guessed unless given or Unicode.")
      let sheet = params.optional("sheet", .nonBlank, "The only sheet of a workbook to read.")
      let columns = params.optional(
        "columns", .columnMap,
        "By a header or a column's number, the field that it holds, or null to leave it out. Remembered for the file; `{}` forgets."
      )
      params.progress("Reading the file")
      return .task(turns: [lanes.books]) { call in
        var options = ImportOptions()
        options.format = try call[format]
        options.dateOrder = try call[dateOrder]
        options.hints.encoding = try call[encoding]
        options.hints.sheet = try call[sheet]
        options.hints.columns = try call[columns]
        options.types = try call[types].flatMap { $0.isEmpty ? nil : $0 }
        options.isDryRun = try call[dryRun]
        options.prefersFile = try call[preferFile]
        options.match = try call[match]
        options.skipsRemoved = try call[skipRemoved]
        return try await self.service.importBooks(
          from: call[path], options: options, call.context)
      }
    }
  }

  private var loadCatalog: Method {
    Method(
      "loadCatalog", "Download a HackerBooks catalogue into the library, once.",
      details: "After one success it uses no network and changes nothing, so a client may call it "
        + "at every start. A refresh adds new books and follows changed links, and keeps "
        + "favourites, tags, notes and edits.",
      effect: .replaces, usesNetwork: true, errors: [.badFile],
      example: #"{"url": "https://example.org/books_readable.json"}"#, result: Schema.importResult
    ) { [self] params in
      let url = params.required("url", .nonBlank, "The catalogue's `http` or `https` address.")
      let refresh = params.optional("refresh", .boolean, default: false, "Downloads it again.")
      let skipRemoved = params.optional(
        "skipRemoved", .boolean, default: true, "Leaves out the books that the user removed.")
      params.progress("Loading the catalogue")
      return .task(turns: [lanes.books]) { call in
        try await self.service.loadCatalog(
          at: call[url], refresh: call[refresh], skipsRemoved: call[skipRemoved], call.context)
      }
    }
  }

  private var formatReferences: Method {
    Method(
      "formatReferences", "Set books and articles as a list of references in a citation style.",
      details: "Needs pandoc. Takes `ids` or `where`, or neither for all.", effect: .reads,
      errors: [.notFound, .badFile, .missingDependency],
      example: #"{"ids": [1], "style": "apa"}"#,
      result: Schema<(text: String, count: Int)>.object([
        Field("text", .string, "The references, in the style's order.") { $0.text },
        Field("count", .integer, "How many.") { $0.count },
      ])
    ) { [self] params in
      let ids = params.optional(
        "ids", .array(.id), "These, which a numbered style takes in this order.")
      let filter = params.filter()
      let style = params.optional(
        "style", .nonBlank, default: "apa",
        "A CSL style's name, such as `ieee`, `mla` or `chicago`, or a path.")
      let language = params.optional(
        "language", .languageTag,
        "Of words such as \"and\" and \"edition\"; the style's own unless given.")
      let format = params.optional(
        "format", .choice, default: ReferenceList.Format.text, "How italics and links are written.")
      params.progress("Reading the references")
      return .task(turns: [lanes.books]) { call in
        guard try call[ids] == nil || call[filter] == nil else {
          throw Failure.invalidParameter("ids", "Give either 'ids' or 'where', not both.")
        }
        return try await self.service.formatReferences(
          of: call[ids].map { .ids($0) } ?? .filter(call[filter] ?? BookFilter(), OrderChoice()),
          style: call[style],
          language: call[language], format: call[format], call.context)
      }
    }
  }

  private var exportBooks: Method {
    Method(
      "exportBooks", "Export books to a file, or as text.",
      details: "Exports the books in `ids`, or those that pass the filters, or all. `json` holds "
        + "every field and note and imports back with nothing lost; unless `sort` is given its "
        + "books are in the order they were saved. `markdown` with a folder as `path` writes a file for each book.",
      effect: .replaces, errors: [.notFound, .conflict, .badFile],
      example: #"{"format": "bibtex", "tag": "classics"}"#,
      result: Schema<ExportResult>.object([
        Field("count", .integer, "The books exported.") { $0.count },
        Field("path", Schema.string.nullable, "The file, if one was asked for.") { $0.path },
        Field("text", Schema.string.nullable, "The export, if no file was asked for.") { $0.text },
        Field(
          "kept", .array(.string),
          "The pages in a folder that could not be read, and were left alone."
        ) { $0.kept },
      ])
    ) { [self] params in
      let format = params.required("format", Schema<ExportFormat>.choice, "What to write.")
      let ids = params.optional("ids", .array(.id), "These books, in this order. Takes no filter.")
      let list = ListParameters(&params, filters: BookFilter.basicFields)
      let filterObject = params.filter()
      let path = params.optional(
        "path", .path, "The file to write. Without it, `text` is returned.")
      let overwrite = params.overwrite()
      params.progress("Exporting")
      params.snapshot()
      return .inTurn(lanes.books) { call in
        let loose = try list.filter(in: call)
        let filter = try call[filterObject] ?? loose
        guard filter == loose || loose == BookFilter() else {
          throw Failure.invalidParameter(
            "where", "Give the filters either in 'where' or beside it, not both.")
        }
        guard try call[ids] == nil || filter == BookFilter() else {
          throw Failure.invalidParameter("ids", "Give either 'ids' or filters, not both.")
        }
        var request = try ExportRequest(
          call[ids].map { .ids($0) } ?? .filter(filter, list.order(in: call)), as: call[format])
        request.path = try call[path]
        request.overwrite = try call[overwrite]
        return try self.service.exportBooks(request, call.context)
      }
    }
  }
}

extension Parameters {

  mutating func overwrite() -> Parameter<Bool> {
    optional("overwrite", .boolean, default: false, "Replaces a file that is already at `path`.")
  }
}

extension Schema where Value == Changed<ImportReport> {
  fileprivate static var importResult: Schema {
    changed(ImportReport.fields).named("ImportReport", "What became of every record of a file.")
  }
}

extension Schema where Value == String {
  fileprivate static let encoding = Schema(
    ["type": "string"],
    expected: "the name of an encoding, such as \"windows-1250\", \"Shift_JIS\" or \"macintosh\"",
    decode: { $0.string.flatMap { $0.utf8.count < 40 ? Transcoder(from: $0)?.name : nil } },
    encode: JSON.string)
}

extension Schema where Value == ColumnMap {
  fileprivate static let columnMap = Schema(
    ["type": "object", "additionalProperties": ["type": ["string", "null"]]],
    expected: "an object of headers and fields",
    decode: { ($0.members?.count ?? .max) <= 1_000 ? try ColumnMap($0) : nil }, encode: \.json)
}
