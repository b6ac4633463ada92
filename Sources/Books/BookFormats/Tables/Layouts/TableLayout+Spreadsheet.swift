import Basics
import BookModel

extension TableLayout {
  /// A person's own table. The names here are English or doubtful, and `Headers` has those of other languages.
  static let spreadsheet = TableLayout(
    format: .csv, signatures: [[]],
    columns: [
      title(
        "title, book title, book name, titles, name of book, title of book, name of the book, book"
      ).holding("title"),
      .text(\.subtitle, "subtitle, subtitles").holding("subtitle"),
    ] + peopleColumns + [
      // Notion and Airtable head the first column "Name". Only an author shows that it names a book.
      title(
        "name, nombre, nom, nome, naam, namn, nazwa, books, novel, work, obra, œuvre, opera, werk, 名称, 名前, 이름"
      )
      .holding("title") {
        !$0.fields.contains("title") && !$0.fields.isDisjoint(with: ["authors", "lastName"])
      }
    ] + editionColumns + readerColumns, finish: { $0.inferStatus() })

  /// In a table in Markdown, a title is often a link.
  private static func title(_ names: String) -> Column {
    let plain = Column.title(names)
    return Column(names, kind: .title) { record, cell in
      guard let label = WrittenLink.label(of: cell.text) else {
        return try plain.read(&record, cell)
      }
      try plain.read(&record, Cell(name: cell.name, text: label, conventions: cell.conventions))
      record.keepWhole(cell)
    }
  }

  private static let peopleColumns: [Column] = [
    // These columns come before "author", which would take "Author (Last)" for itself and a remark.
    .authors(
      \.inverted,
      "author (last first), authors (last first), author (surname first), "
        + "author (last name first name), author name (last first), sort author, "
        + "author sort name, authors sort"
    ).holding("invertedAuthors"),
    .authors(
      \.given,
      "author first name, author first, author given name, author forename, "
        + "authors first name, first name, first names, given name, given names, forename"
    ).holding("firstName"),
    .authors(
      \.family,
      "author last name, author last, author surname, author family name, "
        + "authors last name, last name, last names, family name, surname"
    ).holding("lastName"),
    .authors(
      \.given, "nombre, nome, nombre del autor, nombre autor, nome autore, nome do autor, first"
    )
    .holding("firstName") {
      $0.fields.contains("lastName") && !$0.fields.contains("firstName")
        && $0.fields.contains("title")
    },
    .authors(\.family, "nom, name, naam, last")
      .holding("lastName") {
        $0.fields.contains("firstName") && !$0.fields.contains("lastName")
          && $0.fields.contains("title")
      },
    .authors(
      \.names,
      "authors, author, author name, author names, author's name, name of author, book author, book authors, "
        + "author (first last), authors (first last), main author, first author, author 1, "
        + "writer, writers, written by, by, creator, creators", kind: .people
    ).holding("authors"),
    .furtherAuthors("author 2, second author, secondary author, secondary authors").holding(
      "otherAuthors"
    ) { _ in true },
    .furtherAuthors("author 3, third author").holding("otherAuthors") { _ in true },
    .furtherAuthors(
      "additional authors, additional author, other authors, other author, co-authors, co-author"
    ).holding("otherAuthors"),
    .people(role: nil, "contributors, contributor").holding("contributors"),
    .people(role: "translator", "translator, translators, translated by").holding("translator"),
    .people(role: "editor", "editor, editors, edited by").holding("editor"),
    .people(role: "illustrator", "illustrator, illustrators, illustrated by").holding(
      "illustrator"),
    .people(role: "narrator", "narrator, narrators, narrated by").holding("narrator"),
  ]

  private static let editionColumns: [Column] = [
    .isbn("isbn13, ean isbn13, ean").holding("isbn"),
    .isbn("isbn, isbns, isbn number, isbn no, isbn #, isbn code, isbn/uid").holding("isbn"),
    .isbn("isbn10, upc isbn10").holding("isbn"),
    .text(\.publisher, "publisher, publishers, publisher name, published by, publishing house")
      .holding("publisher"),
    .published(
      "published, date published, publication date, publish date, published date, "
        + "pub date, date of publication, year published, publication year, published year, "
        + "publish year, pub year, year of publication, release date, release year, year"
    ).holding("published"),
    .pages(
      "pages, number of pages, page count, pages count, num pages, no of pages, "
        + "# of pages, # pages, total pages, page total, print length"
    ).holding("pages"),
    .extra(
      as: ExtraKey.volume, "volume, vol, volume number, volume no, volume #, vol no, vol #, #volume"
    ).holding("volume"),
    .edition("edition, edition number, #edition").holding("edition"),
    .text(
      \.publisherPlace,
      "publisher place, place of publication, publication place, place published, publisher location"
    ).holding("publisherPlace"),
    .publication("publication, publication info, publication information, publication details")
      .holding("publication"),
    .language("language, languages, lang, language code, language 1, primary language").holding(
      "language"),
    .text(
      \.description, "description, descriptions, summary, synopsis, abstract, abstract note, blurb"
    ).holding("description"),
    .list(\.subjects, "subjects, subject, subject headings").holding("subjects"),
    .seriesIndex(
      "series index, series number, series #, series no, series num, series position, "
        + "series order, number in series, position in series, # in series"
    ).holding("seriesIndex"),
    .series("series, series name, series title, book series").holding("series"),
    .link(\.coverURL, "cover url, cover, cover image, cover image url, image url").holding(
      "coverUrl"),
    .link(\.fileURL, "file url, file, file path").holding("fileUrl"),
    .format("format, binding, book format, media, medium, #format").holding("format"),
    .firstPublished(
      "original publication year, first published, originally published, original year, "
        + "original publication date, year first published, first publication"
    ).holding("firstPublished"),
    .identifier("amazon", "asin").holding("asin"),
    .doi("doi").holding("doi"),
    .identifier("lccn", "lccn").holding("lccn"),
    .identifier("oclc", "oclc, oclc number").holding("oclc"),
  ]

  private static let readerColumns: [Column] = [
    .list(\.tags, "tags, tag, my tags, manual tags, labels, label, keywords, keyword").holding(
      "tags"),
    .list(\.tags, "genres, genre, categories, category").holding("genres"),
    .favorite("favorite, favourite, favorites, favourites").holding("favorite"),
    .owned("owned, owned copies, own, #owned, own it, i own it").holding("owned"),
    .text(
      \.shelfMark, "shelf mark, shelf location, physical location, location, call number, #location"
    ).holding("shelfMark"),
    .status("status, reading status, read status").holding("status"),
    Column("shelves, shelf, bookshelves, bookshelf") { record, cell in
      for shelf in cell.text.pieces(between: ",;|") { record.shelve(on: shelf) }
    }.holding("shelves"),
    .text(
      \.review, "bewertung, valoración, évaluation, avaliação, valutazione, beoordeling, 評価, 评价"
    )
    .holding("review") { $0.mostly { WrittenNumber.rating($0) == nil && $0.utf8.count > 12 } },
    .rating("my rating, your rating, rating, stars, star rating, score, my score, personal rating")
      .holding("rating"),
    // A French note and a Spanish nota are a mark as often as a remark.
    .rating("note, ma note, nota, mi nota, notas, notes, avis, review, mark, grade, rate, points")
      .holding("rating") {
        !$0.fields.contains("rating")
          && $0.mostly { WrittenNumber.rating($0).map { $0 <= 100 } ?? false }
      },
    .started(
      "date started, started, start date, started date, started on, started at, "
        + "started reading, read start, began, start"
    ).holding("started"),
    .finished(
      "date read, date finished, finished, finish date, finished date, end date, "
        + "date ended, read date, read end, finished on, finished at, finished reading, "
        + "read on, date completed, completed date, completed, last date read, finish, end, "
        + "year read, year finished, read in, read year"
    ).holding("finished"),
    .finished("month read, month finished, when read")
      .holding("finished") {
        !$0.fields.contains("finished") && $0.mostly { WrittenDate($0, thisYear: 2000) != nil }
      },
    .readings("dates read, read dates, readings").holding("readings"),
    .wasRead("read").holding("read"),
    .text(\.review, "my review, your review, review, review text").holding("review"),
    .note("private notes, private note, private comments, private comment").holding("notes") { _ in
      true
    },
    .note("notes, note, my notes").holding("notes"),
    .note("comments, comment, remarks, remark, thoughts, my thoughts").holding("comments"),
    .note("quotes, quote, favorite quote, favourite quote", kind: .quote).holding("quotes"),
    .instant(
      \.addedAt, "date added, added, added at, added on, added date, date entered, entry date"
    ).holding("addedAt"),
    .citationKey("citation key, cite key").holding("citationKey"),
  ]
}
