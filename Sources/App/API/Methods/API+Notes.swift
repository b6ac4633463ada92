import Basics
import BookModel
import Database
import Library
import RPC

extension API {
  var noteMethods: [Method] { [addNote, updateNote, removeNote, listNotes] }

  private var addNote: Method {
    Method(
      "addNote", "Add a note, quote or bookmark to a book.",
      details: "It needs `text`, a place such as `page`, or both.", effect: .adds,
      errors: [.notFound],
      example: #"{"bookId": 1, "kind": "quote", "text": "Wait and hope.", "page": 1243}"#,
      result: Schema<Note>.noteResult
    ) { [self] params in
      let bookID = params.bookID("bookId")
      let fields = params.fields(Note.editableFields, blank: Note())
      return .inTurn(lanes.books) { call in
        var note = Note()
        try call.apply(fields, to: &note)
        if note.filePage != nil {
          // Before the transaction, since it may read the file.
          let book = try self.service.readLibrary(call.context) { try $0.book(id: call[bookID]) }
          try note.acceptFile(in: book)
          note.acceptLabel(try self.service.label(ofPageOf: note, in: book, call.context))
        }
        return try self.service.editLibrary(call.context) { editor in
          if note.file != nil { try note.acceptFile(in: editor.library.book(id: call[bookID])) }
          return try editor.addNote(note, to: call[bookID])
        }
      }
    }
  }

  private var updateNote: Method {
    Method(
      "updateNote", "Change a note.",
      details: "Fields that are left out stay as they are, and null clears one.",
      effect: .replaces, errors: [.notFound], example: #"{"id": 1, "page": 1244}"#,
      result: Schema<Note>.noteResult
    ) { [self] params in
      let id = params.required("id", .id, "The note, as `listNotes` gives it.")
      let fields = params.fields(Note.editableFields, blank: Note(), nullClears: true)
      return .inTurn(lanes.books) { call in
        try self.service.editLibrary(call.context) { editor in
          try editor.updateNote(id: call[id]) { note in
            let old = note
            try call.apply(fields, to: &note)
            try note.acceptFile(in: editor.library.book(id: note.bookID), newSince: old)
          }
        }
      }
    }
  }

  private var removeNote: Method {
    Method(
      "removeNote", "Remove a note, and return it.", effect: .replaces, errors: [.notFound],
      example: #"{"id": 1}"#, result: Schema<Note>.noteResult
    ) { [self] params in
      let id = params.required("id", .id, "The note, as `listNotes` gives it.")
      return .inTurn(lanes.books) { call in
        try self.service.editLibrary(call.context) { try $0.removeNote(id: call[id]) }
      }
    }
  }

  private var listNotes: Method {
    Method(
      "listNotes", "List and search notes, in the order of their books and pages.", effect: .reads,
      errors: [.notFound], example: #"{"bookId": 1, "query": "hope"}"#,
      result: Schema.page("notes", of: .note)
    ) { [self] params in
      let bookID = params.optional("bookId", .id, "Only this book's.")
      let kind = params.optional("kind", Schema<Note.Kind>.choice, "Only this kind.")
      let query = params.optional("query", .string, "Each word must start a word of the text.")
      let paging = WindowParameters(&params)
      return .inTurn(lanes.books) { call in
        let filter = try NoteFilter(bookID: call[bookID], kind: call[kind], query: call[query])
        return try self.service.readLibrary(call.context) { library in
          var budget = ReplyBudget()
          return try library.noteIDs(filter, window: paging.window(in: call)).map {
            try budget.admit(library.note(id: $0))
          }
        }
      }
    }
  }
}

extension Schema where Value == Note {
  fileprivate static var noteResult: Schema<Changed<Note>> { note.changed(as: "note", "The note.") }
}
