import BookModel

extension TableLayout {
  /// Notion and Airtable head the first column "Name". Only an author shows that it names a book.
  static let notion = TableLayout(
    format: .csv, signatures: [["Name", "Author"], ["Name", "Authors"]],
    columns: [.title("Title, Book Title, Name")], finish: spreadsheet.finish)

  /// A person's own table, with its columns named in English or a neighbouring language.
  static let spreadsheet = TableLayout(
    format: .csv, signatures: [[]],
    columns: [
      .title(
        "title, book title, book name, titles, título, titre, titel, titolo, tytuł, "
          + "название, タイトル, 书名, 書名, 제목, book, libro, livre, buch"),
      .text(
        \.subtitle,
        "subtitle, subtitles, subtítulo, sous-titre, untertitel, sottotitolo, ondertitel"),
    ] + peopleColumns + editionColumns + readerColumns, finish: { $0.inferStatus() })

  private static let peopleColumns: [Column] = [
    // These columns come before "author", which would take "Author (Last)" for itself and a remark.
    .authors(
      \.inverted,
      "author (last first), authors (last first), author (surname first), "
        + "author (last name first name), author name (last first), sort author, "
        + "author sort name, authors sort"),
    .authors(
      \.given,
      "author first name, author first, author given name, author forename, "
        + "authors first name, first name, first names, given name, given names, forename, "
        + "vorname, prénom, voornaam"),
    .authors(
      \.family,
      "author last name, author last, author surname, author family name, "
        + "authors last name, last name, last names, family name, surname, nachname, "
        + "nom de famille, achternaam"),
    .authors(
      \.names,
      "authors, author, author name, author names, book author, book authors, "
        + "author (first last), authors (first last), main author, first author, author 1, "
        + "writer, writers, written by, by, creator, creators, autor, autores, autora, "
        + "autoras, autor/a, autor(en), autorin, autor/in, auteur, auteurs, autrice, autore, "
        + "autori, autoren, verfasser, schrijver, författare, forfatter, autorzy, автор, "
        + "авторы, 著者, 作者, 저자", kind: .people),
    .furtherAuthors("author 2, second author, secondary author, secondary authors"),
    .furtherAuthors("author 3, third author"),
    .furtherAuthors(
      "additional authors, additional author, other authors, other author, co-authors, "
        + "co-author"),
    .people(role: nil, "contributors, contributor"),
    .people(
      role: "translator",
      "translator, translators, translated by, traductor, traductores, traducteur, "
        + "traducteurs, übersetzer, traduttore, tradutor, vertaler"),
    .people(role: "editor", "editor, editors, edited by, herausgeber, curatore"),
    .people(
      role: "illustrator",
      "illustrator, illustrators, illustrated by, ilustrador, illustrateur, illustratore"),
    .people(role: "narrator", "narrator, narrators, narrated by, narrador, narrateur, sprecher"),
  ]

  private static let editionColumns: [Column] = [
    .isbn("isbn13, ean isbn13, ean"),
    .isbn("isbn, isbns, isbn number, isbn no, isbn #, isbn code, isbn/uid"),
    .isbn("isbn10, upc isbn10"),
    .text(
      \.publisher,
      "publisher, publishers, publisher name, published by, publishing house, editorial, "
        + "éditeur, verlag, editore, editora, uitgever, uitgeverij, förlag, wydawnictwo, "
        + "издательство, 出版社"),
    .published(
      "published, date published, publication date, publish date, published date, "
        + "pub date, date of publication, year published, publication year, published year, "
        + "publish year, pub year, year of publication, release date, release year, year, año, "
        + "année, jahr, erscheinungsjahr, anno, ano, jaar, fecha de publicación, "
        + "año de publicación, date de publication, date de parution, erscheinungsdatum"),
    .pages(
      "pages, number of pages, page count, pages count, num pages, no of pages, "
        + "# of pages, # pages, total pages, page total, print length, páginas, "
        + "número de páginas, nombre de pages, seiten, seitenzahl, pagine"),
    .extra(
      as: ExtraKey.volume,
      "volume, vol, volume number, volume no, volume #, vol no, vol #, #volume, volumen, "
        + "band, tome, tomo, deel, том, 巻"),
    .edition(
      "edition, edition number, #edition, edición, edizione, edição, auflage, ausgabe"),
    .text(
      \.publisherPlace,
      "publisher place, place of publication, publication place, place published, "
        + "publisher location, lugar de publicación, lieu de publication, erscheinungsort, verlagsort"
    ),
    .publication("publication, publication info, publication information, publication details"),
    .language(
      "language, languages, lang, language code, language 1, primary language, idioma, "
        + "idiomas, langue, langues, sprache, sprachen, lingua, taal, språk, język, язык"),
    .text(
      \.description,
      "description, descriptions, summary, synopsis, abstract, abstract note, blurb, "
        + "descripción, sinopsis, résumé, beschreibung, descrizione, descrição"),
    .list(\.subjects, "subjects, subject, subject headings"),
    .seriesIndex(
      "series index, series number, series #, series no, series num, series position, "
        + "series order, number in series, position in series, # in series"),
    .series("series, series name, series title, book series, serie, reihe"),
    .link(\.coverURL, "cover url, cover, cover image, cover image url, image url"),
    .link(\.fileURL, "file url, file, file path"),
    .format(
      "format, binding, book format, media, medium, #format, formato, encuadernación, reliure, einband"
    ),
    .firstPublished(
      "original publication year, first published, originally published, original year, original publication date, year first published, first publication"
    ),
    .identifier("amazon", "asin"),
    .doi("doi"),
    .identifier("lccn", "lccn"),
    .identifier("oclc", "oclc, oclc number"),
  ]

  private static let readerColumns: [Column] = [
    .list(
      \.tags,
      "tags, tag, my tags, manual tags, labels, label, keywords, keyword, etiquetas, "
        + "étiquettes, schlagwörter"),
    .list(\.tags, "genres, genre, categories, category, género, géneros, genere, kategorie"),
    .favorite("favorite, favourite, favorites, favourites, favorito, favori, favorit"),
    .owned("owned, owned copies, own, owned?, #owned, own it, i own it"),
    .text(
      \.shelfMark,
      "shelf mark, shelfmark, shelf location, physical location, location, call number, #location, signatur, cote, standort, ubicación"
    ),
    .status("status, reading status, read status, estado, statut"),
    Column("shelves, shelf, bookshelves, bookshelf") { record, cell in
      for shelf in cell.text.pieces(between: ",;|") { record.shelve(on: shelf) }
    },
    .rating(
      "my rating, your rating, rating, stars, star rating, score, valoración, puntuación, "
        + "bewertung"),
    .started(
      "date started, started, start date, started date, started on, started at, "
        + "started reading, read start, began, inicio"),
    .finished(
      "date read, date finished, finished, finish date, finished date, end date, "
        + "date ended, read date, read end, finished on, finished at, finished reading, "
        + "read on, date completed, completed date, completed, last date read, "
        + "fecha de lectura, gelesen am"),
    .readings("dates read, read dates, readings"),
    .wasRead("read, leído, lu, gelesen"),
    .text(\.review, "my review, your review, review, review text, reseña, critique, rezension"),
    .note("private notes, private note, private comments, private comment"),
    .note("notes, note, my notes, notas, notizen"),
    .note(
      "comments, comment, remarks, remark, comentarios, commentaire, commentaires, "
        + "kommentar"),
    .note("quotes, quote", kind: .quote),
    .instant(
      \.addedAt, "date added, added, added at, added on, added date, date entered, entry date"),
    .citationKey("citation key, cite key"),
  ]
}
