"""A method for each of Almanac's.

Written from Schemas/openrpc.json by `make golden`; do not edit.
"""

import abc
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from ._params import UNSET, StrPath, Unset, absolute, changes, given
from .types import (
    AddBookResult,
    AddCityResult,
    AddFileResult,
    AddNoteResult,
    BackupResult,
    Book,
    BookChangesInput,
    BookEdition,
    BookEditionInput,
    BookField,
    BookFile,
    BookFileInput,
    BookFilterInput,
    BookInfo,
    BookKey,
    BookReading,
    BookReadingInput,
    BookSource,
    Change,
    City,
    CityInput,
    CompleteBooksResult,
    Contributor,
    ContributorInput,
    DismissSyncConflictsResult,
    EraseSyncHistoryResult,
    ExportBooksResult,
    FindDuplicatesResult,
    FindInFileResult,
    Forecast,
    ForecastAllResult,
    FormatReferencesResult,
    GetBookResult,
    GetCoverResult,
    GetFileResult,
    GetPageResult,
    GetSettingsResult,
    ImportReport,
    IndexFilesResult,
    ItemType,
    ListAuthorsResult,
    ListBackupsResult,
    ListBooksResult,
    ListChangesResult,
    ListCitiesResult,
    ListNotesResult,
    ListRemovedBooksResult,
    ListSectionsResult,
    ListSeriesResult,
    Loan,
    LoanInput,
    LogReadingResult,
    LookupDOIResult,
    LookupISBNResult,
    MarkDistinctResult,
    MergeBooksResult,
    MergeDuplicatesResult,
    Note,
    NoteInput,
    Place,
    Progress,
    PurgeHistoryResult,
    ReadingProgress,
    ReadingProgressInput,
    ReadingStats,
    ReadingStatus,
    RemoveBookResult,
    RemoveBooksResult,
    RemoveCityResult,
    RemoveFileResult,
    RemoveNoteResult,
    RenameAuthorResult,
    RenameSeriesResult,
    RenameTagResult,
    RestoreBackupResult,
    RestoreBookResult,
    SearchBooksResult,
    SearchCitiesResult,
    SearchLibraryResult,
    ServerInfoResult,
    SetUpSyncResult,
    ShutdownResult,
    SplitBookResult,
    StopSyncResult,
    SubscribeResult,
    SyncResult,
    SyncStatusResult,
    UndoResult,
    UpdateBookResult,
    UpdateBooksResult,
    UpdateCityResult,
    UpdateNoteResult,
    UpdateSettingsResult,
)


class AsyncMethods(abc.ABC):
    @abc.abstractmethod
    async def call(
        self,
        method: str,
        params: Mapping[str, Any] | None = None,
        *,
        timeout: float | None = None,
        on_progress: Callable[[Progress], object] | None = None,
    ) -> Any:
        """Sends one request and gives its result."""

    @abc.abstractmethod
    def _watch(self, on_change: Callable[[Change], object]) -> None:
        """Replaces the callback for changes."""

    async def lookup_isbn(
        self,
        isbn: str | int,
        *,
        source: Literal[
            "auto",
            "openLibrary",
            "googleBooks",
            "dnb",
            "bnf",
            "ndl",
            "k10plus",
            "crossref",
        ]
        | None = None,
        raw: bool | None = None,
        refresh: bool | None = None,
        snapshot: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> LookupISBNResult:
        """Look a book up online by its ISBN, without saving it.

        Answers are cached for 30 days. When a fetch fails, an older one comes back as stale.

        Args:
            isbn: 10 or 13 digits, as typed, pasted or scanned.
            source: The saved setting unless given. `auto` asks Open Library, then others as
                needed.
            raw: Adds the service's own reply.
            refresh: Ignores a cached answer.
            snapshot: Waits for no earlier request.
        """
        params = {
            "isbn": isbn,
            "source": source,
            "raw": raw,
            "refresh": refresh,
            "snapshot": snapshot,
        }
        result: LookupISBNResult = await self.call(
            "lookupISBN",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def lookup_doi(
        self,
        doi: str,
        *,
        raw: bool | None = None,
        refresh: bool | None = None,
        snapshot: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> LookupDOIResult:
        """Look a book, chapter or article up at Crossref by its DOI, without saving it.

        Args:
            doi: Bare, or as a doi.org address.
            raw: Adds the service's own reply.
            refresh: Ignores a cached answer.
            snapshot: Waits for no earlier request.
        """
        params = {
            "doi": doi,
            "raw": raw,
            "refresh": refresh,
            "snapshot": snapshot,
        }
        result: LookupDOIResult = await self.call(
            "lookupDOI",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def search_books(
        self,
        query: str | None = None,
        *,
        title: str | None = None,
        author: str | None = None,
        isbn: str | int | None = None,
        source: Literal[
            "auto",
            "openLibrary",
            "googleBooks",
            "dnb",
            "bnf",
            "ndl",
            "k10plus",
            "crossref",
        ]
        | None = None,
        limit: int | None = None,
        offset: int | None = None,
        language: str | None = None,
        snapshot: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> SearchBooksResult:
        """Search online for books by title, author, ISBN or free text.

        Give at least one of `query`, `title`, `author` and `isbn`. Each result is one
        edition, which `addBook` takes as it is.

        Args:
            query: Any words, or an ISBN.
            title: Words of the title.
            author: Words of an author's name.
            isbn: An ISBN, in any spelling.
            source: The saved setting unless given. `auto` asks Open Library, then others as
                needed.
            limit: The most to return.
            offset: How many to pass over first.
            language: The language of the editions to prefer; the saved setting unless given.
            snapshot: Waits for no earlier request.
        """
        params = {
            "query": query,
            "title": title,
            "author": author,
            "isbn": isbn,
            "source": source,
            "limit": limit,
            "offset": offset,
            "language": language,
            "snapshot": snapshot,
        }
        result: SearchBooksResult = await self.call(
            "searchBooks",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def add_book(
        self,
        isbn: str | int | BookInfo | Book | None = None,
        *,
        id: int | None = None,
        title: str | None = None,
        subtitle: str | None = None,
        authors: Sequence[str] | None = None,
        contributors: Sequence[ContributorInput | Contributor] | None = None,
        publisher: str | None = None,
        published: str | None = None,
        pages: int | None = None,
        language: str | None = None,
        description: str | None = None,
        subjects: Sequence[str] | None = None,
        series: str | None = None,
        series_index: float | None = None,
        cover_url: str | None = None,
        file_url: str | None = None,
        identifiers: Mapping[str, str] | None = None,
        tags: Sequence[str] | None = None,
        favorite: bool | None = None,
        status: Literal["toRead", "reading", "paused", "read", "abandoned"] | None = None,
        rating: float | None = None,
        readings: Sequence[BookReadingInput | BookReading] | None = None,
        review: str | None = None,
        citation_key: str | None = None,
        extra: Mapping[str, str] | None = None,
        import_ids: Mapping[str, str] | None = None,
        added_at: str | None = None,
        updated_at: str | None = None,
        uid: str | None = None,
        revision: int | None = None,
        progress: ReadingProgressInput | ReadingProgress | None = None,
        loan: LoanInput | Loan | None = None,
        edition: str | None = None,
        publisher_place: str | None = None,
        format: Literal["hardcover", "paperback", "ebook", "audiobook"] | None = None,
        first_published: int | None = None,
        owned: bool | None = None,
        shelf_mark: str | None = None,
        editions: Sequence[BookEditionInput | BookEdition] | None = None,
        files: Sequence[BookFileInput | BookFile] | None = None,
        type: ItemType | None = None,
        csl: Mapping[str, str] | None = None,
        bib_entry: str | None = None,
        notes: Sequence[NoteInput | Note] | None = None,
        source: Literal[
            "auto",
            "openLibrary",
            "googleBooks",
            "dnb",
            "bnf",
            "ndl",
            "k10plus",
            "crossref",
        ]
        | None = None,
        allow_duplicate: bool | None = None,
        doi: str | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> AddBookResult:
        """Save a book, by its ISBN, its DOI or its fields.

        With no `title` the DOI or else the ISBN is looked up, and fields that are given win.
        With a `title` no network is used, so any BookInfo or Book can be passed as it is. A
        book that is already there only gains the personal values, notes and file that it
        lacks. A removed book's `uid` restores that book.

        Args:
            isbn: Read in any spelling, and written as 13 digits. Or a whole BookInfo or Book,
                which the other arguments override.
            id: The library's own number for it, never reused.
            title: The title, without subtitle or series.
            subtitle: The subtitle.
            authors: The authors' names, in order.
            contributors: Translators, editors and others.
            publisher: The publisher of this edition.
            published: When this edition came out.
            pages: The number of pages.
            language: A BCP 47 tag, such as `es`.
            description: What the book is about, as plain text.
            subjects: A catalogue's subject headings.
            series: The name of its series.
            series_index: Its place there; may be 1.5.
            cover_url: The cover: a web or `file:` URL, or an absolute path.
            file_url: The `url` of its first file. Setting it replaces that file.
            identifiers: Its ids elsewhere, by the name of the site.
            tags: The user's shelves. Case is ignored.
            favorite: Whether it is a favourite.
            status: How far the user has got.
            rating: Stars; fractions are allowed.
            readings: Each time that it was read.
            review: The user's review.
            citation_key: Unique in the library. Made when the book is added, and stable until
                it is set.
            extra: Imported columns that have no field of their own.
            import_ids: By source, the record it was imported from, which lets a later import
                recognise it.
            added_at: When it joined the library.
            updated_at: When it last changed.
            uid: Its permanent name, which exports carry.
            revision: Rises with each edit; see `ifRevision`.
            progress: How far the current reading has got; see `logReading`.
            loan: Who has borrowed it.
            edition: As printed, such as `2nd ed.`
            publisher_place: Where it was published.
            format: The binding or medium of this edition.
            first_published: The year of the work; negative for BC.
            owned: Whether the user has a copy.
            shelf_mark: Where it stands.
            editions: Its other editions, each with `isbn`, `format`, `publisher`, `published`
                and `pages`.
            files: Its files, each with `uid`, `url` and `mimeType`; see `addFile`.
            type: Its CSL item type, such as `article-journal` or `chapter`; `book` unless
                given.
            csl: The CSL variables that have no field, such as `container-title`, `volume`,
                `issue`, `page` and `URL`.
            bib_entry: Its entry in the bibliography that it came from. What is not edited is
                exported as it stands there.
            notes: Notes, as `addNote` takes them.
            source: The saved setting unless given. `auto` asks Open Library, then others as
                needed.
            allow_duplicate: Saves a book with no ISBN even if one of the same title and
                authors is there.
            doi: Saved as `identifiers.doi`.
        """
        params = {
            "id": id,
            "title": title,
            "subtitle": subtitle,
            "authors": authors,
            "contributors": contributors,
            "isbn": isbn,
            "publisher": publisher,
            "published": published,
            "pages": pages,
            "language": language,
            "description": description,
            "subjects": subjects,
            "series": series,
            "seriesIndex": series_index,
            "coverUrl": cover_url,
            "fileUrl": file_url,
            "identifiers": identifiers,
            "tags": tags,
            "favorite": favorite,
            "status": status,
            "rating": rating,
            "readings": readings,
            "review": review,
            "citationKey": citation_key,
            "extra": extra,
            "importIds": import_ids,
            "addedAt": added_at,
            "updatedAt": updated_at,
            "uid": uid,
            "revision": revision,
            "progress": progress,
            "loan": loan,
            "edition": edition,
            "publisherPlace": publisher_place,
            "format": format,
            "firstPublished": first_published,
            "owned": owned,
            "shelfMark": shelf_mark,
            "editions": editions,
            "files": files,
            "type": type,
            "csl": csl,
            "bibEntry": bib_entry,
            "notes": notes,
            "source": source,
            "allowDuplicate": allow_duplicate,
            "doi": doi,
        }
        result: AddBookResult = await self.call(
            "addBook",
            given(params, spread="isbn"),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def get_book(
        self,
        id: int | None = None,
        *,
        isbn: str | int | None = None,
        citation_key: str | None = None,
        snapshot: bool | None = None,
        timeout: float | None = None,
    ) -> GetBookResult:
        """Read one saved book, by its id, ISBN or citation key.

        Args:
            id: The book, as `listBooks` gives it.
            isbn: Its ISBN, in any spelling.
            citation_key: Its citation key, in any case.
            snapshot: Waits for no earlier request.
        """
        params = {
            "id": id,
            "isbn": isbn,
            "citationKey": citation_key,
            "snapshot": snapshot,
        }
        result: GetBookResult = await self.call(
            "getBook",
            given(params),
            timeout=timeout,
        )
        return result

    async def update_book(
        self,
        id: int,
        *,
        title: str | Unset = UNSET,
        subtitle: str | Unset | None = UNSET,
        authors: Sequence[str] | Unset | None = UNSET,
        contributors: Sequence[ContributorInput | Contributor] | Unset | None = UNSET,
        isbn: str | int | Unset | None = UNSET,
        publisher: str | Unset | None = UNSET,
        published: str | Unset | None = UNSET,
        pages: int | Unset | None = UNSET,
        language: str | Unset | None = UNSET,
        description: str | Unset | None = UNSET,
        subjects: Sequence[str] | Unset | None = UNSET,
        series: str | Unset | None = UNSET,
        series_index: float | Unset | None = UNSET,
        cover_url: str | Unset | None = UNSET,
        file_url: str | Unset | None = UNSET,
        identifiers: Mapping[str, str] | Unset | None = UNSET,
        tags: Sequence[str] | Unset | None = UNSET,
        favorite: bool | Unset | None = UNSET,
        status: Literal["toRead", "reading", "paused", "read", "abandoned"] | Unset | None = UNSET,
        rating: float | Unset | None = UNSET,
        readings: Sequence[BookReadingInput | BookReading] | Unset | None = UNSET,
        review: str | Unset | None = UNSET,
        citation_key: str | Unset | None = UNSET,
        extra: Mapping[str, str] | Unset | None = UNSET,
        import_ids: Mapping[str, str] | Unset | None = UNSET,
        progress: ReadingProgressInput | ReadingProgress | Unset | None = UNSET,
        loan: LoanInput | Loan | Unset | None = UNSET,
        edition: str | Unset | None = UNSET,
        publisher_place: str | Unset | None = UNSET,
        format: Literal["hardcover", "paperback", "ebook", "audiobook"] | Unset | None = UNSET,
        first_published: int | Unset | None = UNSET,
        owned: bool | Unset | None = UNSET,
        shelf_mark: str | Unset | None = UNSET,
        editions: Sequence[BookEditionInput | BookEdition] | Unset | None = UNSET,
        files: Sequence[BookFileInput | BookFile] | Unset | None = UNSET,
        type: ItemType | Unset | None = UNSET,
        csl: Mapping[str, str] | Unset | None = UNSET,
        bib_entry: str | Unset | None = UNSET,
        add_tags: Sequence[str] | Unset | None = UNSET,
        remove_tags: Sequence[str] | Unset | None = UNSET,
        if_revision: int | Unset | None = UNSET,
        added_at: str | Unset | None = UNSET,
        updated_at: str | Unset | None = UNSET,
        uid: str | Unset | None = UNSET,
        revision: int | Unset | None = UNSET,
        timeout: float | None = None,
    ) -> UpdateBookResult:
        """Change a saved book.

        Fields that are left out stay as they are, and null clears one. A list or a map, such
        as `readings` or `extra`, replaces the whole value; `logReading` adds to the readings.
        A cleared `citationKey` is made anew. A whole Book is accepted, and its `uid`,
        `revision` and timestamps ignored.

        Args:
            id: The book, as `listBooks` gives it.
            title: The title, without subtitle or series.
            subtitle: The subtitle.
            authors: The authors' names, in order.
            contributors: Translators, editors and others.
            isbn: Read in any spelling, and written as 13 digits.
            publisher: The publisher of this edition.
            published: When this edition came out.
            pages: The number of pages.
            language: A BCP 47 tag, such as `es`.
            description: What the book is about, as plain text.
            subjects: A catalogue's subject headings.
            series: The name of its series.
            series_index: Its place there; may be 1.5.
            cover_url: The cover: a web or `file:` URL, or an absolute path.
            file_url: The `url` of its first file. Setting it replaces that file.
            identifiers: Its ids elsewhere, by the name of the site.
            tags: The user's shelves. Case is ignored.
            favorite: Whether it is a favourite.
            status: How far the user has got.
            rating: Stars; fractions are allowed.
            readings: Each time that it was read.
            review: The user's review.
            citation_key: Unique in the library. Made when the book is added, and stable until
                it is set.
            extra: Imported columns that have no field of their own.
            import_ids: By source, the record it was imported from, which lets a later import
                recognise it.
            progress: How far the current reading has got; see `logReading`.
            loan: Who has borrowed it.
            edition: As printed, such as `2nd ed.`
            publisher_place: Where it was published.
            format: The binding or medium of this edition.
            first_published: The year of the work; negative for BC.
            owned: Whether the user has a copy.
            shelf_mark: Where it stands.
            editions: Its other editions, each with `isbn`, `format`, `publisher`, `published`
                and `pages`.
            files: Its files, each with `uid`, `url` and `mimeType`; see `addFile`.
            type: Its CSL item type, such as `article-journal` or `chapter`; `book` unless
                given.
            csl: The CSL variables that have no field, such as `container-title`, `volume`,
                `issue`, `page` and `URL`.
            bib_entry: Its entry in the bibliography that it came from. What is not edited is
                exported as it stands there.
            add_tags: Tags to add to those it has.
            remove_tags: Tags to take off it.
            if_revision: Fails with 1004 unless the book still has this `revision`.
            added_at: When it joined the library.
            updated_at: When it last changed.
            uid: Its permanent name, which exports carry.
            revision: Rises with each edit; see `ifRevision`.
        """
        params = {
            "id": id,
            "title": title,
            "subtitle": subtitle,
            "authors": authors,
            "contributors": contributors,
            "isbn": isbn,
            "publisher": publisher,
            "published": published,
            "pages": pages,
            "language": language,
            "description": description,
            "subjects": subjects,
            "series": series,
            "seriesIndex": series_index,
            "coverUrl": cover_url,
            "fileUrl": file_url,
            "identifiers": identifiers,
            "tags": tags,
            "favorite": favorite,
            "status": status,
            "rating": rating,
            "readings": readings,
            "review": review,
            "citationKey": citation_key,
            "extra": extra,
            "importIds": import_ids,
            "progress": progress,
            "loan": loan,
            "edition": edition,
            "publisherPlace": publisher_place,
            "format": format,
            "firstPublished": first_published,
            "owned": owned,
            "shelfMark": shelf_mark,
            "editions": editions,
            "files": files,
            "type": type,
            "csl": csl,
            "bibEntry": bib_entry,
            "addTags": add_tags,
            "removeTags": remove_tags,
            "ifRevision": if_revision,
            "addedAt": added_at,
            "updatedAt": updated_at,
            "uid": uid,
            "revision": revision,
        }
        result: UpdateBookResult = await self.call(
            "updateBook",
            changes(params),
            timeout=timeout,
        )
        return result

    async def remove_book(
        self,
        id: int,
        *,
        timeout: float | None = None,
    ) -> RemoveBookResult:
        """Remove a book with its notes.

        `undo` or `restoreBook` brings it back. A file of the user's own is never deleted.

        Args:
            id: The book, as `listBooks` gives it.
        """
        params = {
            "id": id,
        }
        result: RemoveBookResult = await self.call(
            "removeBook",
            given(params),
            timeout=timeout,
        )
        return result

    async def list_books(
        self,
        query: str | None = None,
        *,
        field: Literal["any", "title", "author", "isbn"] | None = None,
        author: str | None = None,
        tag: str | None = None,
        untagged: bool | None = None,
        favorite: bool | None = None,
        status: Literal["toRead", "reading", "paused", "read", "abandoned"] | None = None,
        ids: Sequence[int] | None = None,
        all_tags: Sequence[str] | None = None,
        any_tags: Sequence[str] | None = None,
        not_tags: Sequence[str] | None = None,
        statuses: Sequence[ReadingStatus | None] | None = None,
        series: str | None = None,
        language: str | None = None,
        publisher: str | None = None,
        min_rating: float | None = None,
        max_rating: float | None = None,
        min_pages: int | None = None,
        max_pages: int | None = None,
        published_from: str | None = None,
        published_to: str | None = None,
        finished_from: str | None = None,
        finished_to: str | None = None,
        added_from: str | None = None,
        added_to: str | None = None,
        missing: Sequence[BookField] | None = None,
        lent: bool | None = None,
        formats: Sequence[Literal["hardcover", "paperback", "ebook", "audiobook"]] | None = None,
        owned: bool | None = None,
        shelf_mark: str | None = None,
        first_published_from: int | None = None,
        first_published_to: int | None = None,
        types: Sequence[ItemType] | None = None,
        saved: str | None = None,
        sort: Literal[
            "title",
            "author",
            "added",
            "published",
            "rating",
            "pages",
            "finished",
            "series",
            "updated",
            "firstPublished",
        ]
        | None = None,
        descending: bool | None = None,
        favorites_first: bool | None = None,
        where: BookFilterInput | None = None,
        select: Sequence[BookKey] | None = None,
        limit: int | None = None,
        offset: int | None = None,
        snapshot: bool | None = None,
        timeout: float | None = None,
    ) -> ListBooksResult:
        """List, filter and search the saved books.

        The filters combine. Name the keys that you need in `select`, since whole books are
        long. `readingStats` gives counts of what was read, and `searchLibrary` forgives
        typos.

        Args:
            query: Plain text. Each word must start a word of the title, subtitle, authors,
                series, publisher or tags, ignoring case and accents. An ISBN matches in any
                spelling.
            field: Where `query` looks; `any` unless given.
            author: An author's whole name.
            tag: A whole tag.
            untagged: Whether the books have no tag.
            favorite: Whether they are favourites.
            status: Their reading status.
            ids: Only these books.
            all_tags: They have each of these tags.
            any_tags: They have one of these tags at least.
            not_tags: They have none of these tags.
            statuses: Their status is one of these; null stands for none.
            series: A series' whole name.
            language: `pt` takes in `pt-BR`.
            publisher: A publisher's whole name.
            min_rating: The fewest stars.
            max_rating: The most stars.
            min_pages: The fewest pages.
            max_pages: The most pages.
            published_from: Published in or after this year, month or day.
            published_to: Published in or before it.
            finished_from: A reading finished in or after it.
            finished_to: That reading finished in or before it.
            added_from: Added in or after it, by the local day.
            added_to: Added in or before it.
            missing: Each of these fields is empty.
            lent: Whether they have a `loan`.
            formats: An edition of theirs has one of these.
            owned: Whether they are owned.
            shelf_mark: A whole shelf mark.
            first_published_from: The work came out in or after this year.
            first_published_to: In or before it.
            types: Their `type` is one of these.
            saved: The name of one of the setting `savedSearches`.
            sort: The saved setting unless given. Empty values come last.
            descending: Reverses the order.
            favorites_first: The saved setting unless given.
            where: Only these books: an object of the filters of `listBooks`.
            select: The keys wanted of each book, such as `title` and `authors`. `id` always
                comes.
            limit: The most to return.
            offset: How many to pass over first.
            snapshot: Waits for no earlier request.
        """
        params = {
            "query": query,
            "field": field,
            "author": author,
            "tag": tag,
            "untagged": untagged,
            "favorite": favorite,
            "status": status,
            "ids": ids,
            "allTags": all_tags,
            "anyTags": any_tags,
            "notTags": not_tags,
            "statuses": statuses,
            "series": series,
            "language": language,
            "publisher": publisher,
            "minRating": min_rating,
            "maxRating": max_rating,
            "minPages": min_pages,
            "maxPages": max_pages,
            "publishedFrom": published_from,
            "publishedTo": published_to,
            "finishedFrom": finished_from,
            "finishedTo": finished_to,
            "addedFrom": added_from,
            "addedTo": added_to,
            "missing": missing,
            "lent": lent,
            "formats": formats,
            "owned": owned,
            "shelfMark": shelf_mark,
            "firstPublishedFrom": first_published_from,
            "firstPublishedTo": first_published_to,
            "types": types,
            "saved": saved,
            "sort": sort,
            "descending": descending,
            "favoritesFirst": favorites_first,
            "where": where,
            "select": select,
            "limit": limit,
            "offset": offset,
            "snapshot": snapshot,
        }
        result: ListBooksResult = await self.call(
            "listBooks",
            given(params),
            timeout=timeout,
        )
        return result

    async def search_library(
        self,
        query: str,
        *,
        scope: Sequence[Literal["books", "notes", "files"]] | None = None,
        where: BookFilterInput | None = None,
        select: Sequence[BookKey] | None = None,
        limit: int | None = None,
        offset: int | None = None,
        snapshot: bool | None = None,
        timeout: float | None = None,
    ) -> SearchLibraryResult:
        """Search the saved books, notes and files for what is meant, best first.

        Looks in every text of a book, and ranks title and author highest. Words may be run
        together or apart, and a typo is corrected when the words as typed find nothing. The
        scope `files` finds pages, once `indexFiles` has run; there a quoted phrase matches as
        one.

        Args:
            query: Plain text; each word may be the start of one.
            scope: Where to look.
            where: Only these books: an object of the filters of `listBooks`.
            select: The keys wanted of each book, such as `title` and `authors`. `id` always
                comes.
            limit: The most to return.
            offset: How many to pass over first.
            snapshot: Waits for no earlier request.
        """
        params = {
            "query": query,
            "scope": scope,
            "where": where,
            "select": select,
            "limit": limit,
            "offset": offset,
            "snapshot": snapshot,
        }
        result: SearchLibraryResult = await self.call(
            "searchLibrary",
            given(params),
            timeout=timeout,
        )
        return result

    async def list_sections(
        self,
        *,
        group_by: Literal["tag", "status", "series", "yearRead", "saved"] | None = None,
        snapshot: bool | None = None,
        timeout: float | None = None,
    ) -> ListSectionsResult:
        """List the library's sections: by tag, status, series, year read or saved search.

        `listBooks` gives a section's books, by the filter that its `kind` names: for
        `yearRead`, `finishedFrom` and `finishedTo`.

        Args:
            group_by: What makes a section.
            snapshot: Waits for no earlier request.
        """
        params = {
            "groupBy": group_by,
            "snapshot": snapshot,
        }
        result: ListSectionsResult = await self.call(
            "listSections",
            given(params),
            timeout=timeout,
        )
        return result

    async def list_authors(
        self,
        query: str | None = None,
        *,
        limit: int | None = None,
        offset: int | None = None,
        snapshot: bool | None = None,
        timeout: float | None = None,
    ) -> ListAuthorsResult:
        """List the authors of the saved books, by family name.

        Args:
            query: Each word must start a word of the name.
            limit: The most to return.
            offset: How many to pass over first.
            snapshot: Waits for no earlier request.
        """
        params = {
            "query": query,
            "limit": limit,
            "offset": offset,
            "snapshot": snapshot,
        }
        result: ListAuthorsResult = await self.call(
            "listAuthors",
            given(params),
            timeout=timeout,
        )
        return result

    async def list_series(
        self,
        query: str | None = None,
        *,
        where: BookFilterInput | None = None,
        select: Sequence[BookKey] | None = None,
        limit: int | None = None,
        offset: int | None = None,
        snapshot: bool | None = None,
        timeout: float | None = None,
    ) -> ListSeriesResult:
        """List the series of the saved books, and what to read next in each.

        Args:
            query: Each word must start a word of the name.
            where: Only these books: an object of the filters of `listBooks`.
            select: The keys wanted of each book, such as `title` and `authors`. `id` always
                comes.
            limit: The most to return.
            offset: How many to pass over first.
            snapshot: Waits for no earlier request.
        """
        params = {
            "query": query,
            "where": where,
            "select": select,
            "limit": limit,
            "offset": offset,
            "snapshot": snapshot,
        }
        result: ListSeriesResult = await self.call(
            "listSeries",
            given(params),
            timeout=timeout,
        )
        return result

    async def log_reading(
        self,
        id: int,
        *,
        page: int | None = None,
        percent: float | None = None,
        finished: bool | None = None,
        file_page: int | None = None,
        file_offset: int | None = None,
        file: str | None = None,
        date: str | None = None,
        timeout: float | None = None,
    ) -> LogReadingResult:
        """Say how far a book has been read, or that it is finished.

        Give one of `page`, `percent` and `finished`; `filePage` may join or replace the first
        two. It opens or closes a reading, sets the status, and keeps the earlier readings.

        Args:
            id: The book, as `listBooks` gives it.
            page: The page reached.
            percent: The share read.
            finished: True when it is finished.
            file_page: The page reached in the book's file.
            file_offset: The spot in that page.
            file: The uid of one of its `files`; the first that is there and can serve unless
                given.
            date: When that was; today in the local time zone unless given.
        """
        params = {
            "id": id,
            "page": page,
            "percent": percent,
            "finished": finished,
            "filePage": file_page,
            "fileOffset": file_offset,
            "file": file,
            "date": date,
        }
        result: LogReadingResult = await self.call(
            "logReading",
            given(params),
            timeout=timeout,
        )
        return result

    async def reading_stats(
        self,
        year: int | None = None,
        *,
        where: BookFilterInput | None = None,
        limit: int | None = None,
        snapshot: bool | None = None,
        timeout: float | None = None,
    ) -> ReadingStats:
        """Count the books and pages read, by year, month, rating, author, tag and language.

        Each finished reading counts, so a book that was read twice counts twice, and an
        abandoned one not at all.

        Args:
            year: Only the readings finished in it.
            where: Only these books: an object of the filters of `listBooks`.
            limit: The most authors, tags and languages to list.
            snapshot: Waits for no earlier request.
        """
        params = {
            "year": year,
            "where": where,
            "limit": limit,
            "snapshot": snapshot,
        }
        result: ReadingStats = await self.call(
            "readingStats",
            given(params),
            timeout=timeout,
        )
        return result

    async def update_books(
        self,
        where: BookFilterInput,
        *,
        set: BookChangesInput | Unset | None = UNSET,
        add_tags: Sequence[str] | Unset | None = UNSET,
        remove_tags: Sequence[str] | Unset | None = UNSET,
        dry_run: bool | Unset | None = UNSET,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> UpdateBooksResult:
        """Change every book that passes a filter, as one change to undo.

        Args:
            where: The books: an object with one filter of `listBooks` or more.
            set: Fields as `updateBook` takes them. A list or a map, such as `readings` or
                `extra`, replaces the whole value.
            add_tags: Tags to add to those it has.
            remove_tags: Tags to take off it.
            dry_run: Reports what would happen, and changes nothing.
        """
        params = {
            "where": where,
            "set": set,
            "addTags": add_tags,
            "removeTags": remove_tags,
            "dryRun": dry_run,
        }
        result: UpdateBooksResult = await self.call(
            "updateBooks",
            changes(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def remove_books(
        self,
        where: BookFilterInput,
        *,
        dry_run: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> RemoveBooksResult:
        """Remove every book that passes a filter, with its notes, as one change to undo.

        Args:
            where: The books: an object with one filter of `listBooks` or more.
            dry_run: Reports what would happen, and changes nothing.
        """
        params = {
            "where": where,
            "dryRun": dry_run,
        }
        result: RemoveBooksResult = await self.call(
            "removeBooks",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def complete_books(
        self,
        *,
        where: BookFilterInput | None = None,
        source: Literal[
            "auto",
            "openLibrary",
            "googleBooks",
            "dnb",
            "bnf",
            "ndl",
            "k10plus",
            "crossref",
        ]
        | None = None,
        dry_run: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> CompleteBooksResult:
        """Fill the empty fields and covers of saved books online, as one change to undo.

        Nothing is overwritten. A book with no ISBN needs a DOI, or a sure match of title and
        authors, and is given no ISBN. When cancelled, it saves what it has found.

        Args:
            where: Only these books: an object of the filters of `listBooks`.
            source: The saved setting unless given. `auto` asks Open Library, then others as
                needed.
            dry_run: Reports what would happen, and changes nothing.
        """
        params = {
            "where": where,
            "source": source,
            "dryRun": dry_run,
        }
        result: CompleteBooksResult = await self.call(
            "completeBooks",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def get_cover(
        self,
        id: int | None = None,
        *,
        isbn: str | int | None = None,
        url: str | None = None,
        snapshot: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> GetCoverResult:
        """Get a book's cover as a file, fetching it on first use.

        Give one of `id`, `isbn` and `url`. A saved book's cover is kept with the data, and
        any other in the cache. A book with no cover gets one from its file.

        Args:
            id: A saved book.
            isbn: Any book, saved or not.
            url: The `coverUrl` of a search result.
            snapshot: Waits for no earlier request.
        """
        params = {
            "id": id,
            "isbn": isbn,
            "url": url,
            "snapshot": snapshot,
        }
        result: GetCoverResult = await self.call(
            "getCover",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def get_file(
        self,
        id: int,
        *,
        file: str | None = None,
        snapshot: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> GetFileResult:
        """Get one of a book's files, fetching it on first use.

        Downloads are kept in the cache. A local file is returned in place.

        Args:
            id: The book, as `listBooks` gives it.
            file: The uid of one of its `files`; the first that is there and can serve unless
                given.
            snapshot: Waits for no earlier request.
        """
        params = {
            "id": id,
            "file": file,
            "snapshot": snapshot,
        }
        result: GetFileResult = await self.call(
            "getFile",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def add_file(
        self,
        id: int,
        url: str,
        *,
        timeout: float | None = None,
    ) -> AddFileResult:
        """Give a book a further file, which stays where it is.

        Args:
            id: The book, as `listBooks` gives it.
            url: A web or `file:` URL, or a path.
        """
        params = {
            "id": id,
            "url": url,
        }
        result: AddFileResult = await self.call(
            "addFile",
            given(params),
            timeout=timeout,
        )
        return result

    async def remove_file(
        self,
        id: int,
        file: str,
        *,
        timeout: float | None = None,
    ) -> RemoveFileResult:
        """Take a file off a book. The file itself is never deleted.

        Args:
            id: The book, as `listBooks` gives it.
            file: Its uid in the book's `files`.
        """
        params = {
            "id": id,
            "file": file,
        }
        result: RemoveFileResult = await self.call(
            "removeFile",
            given(params),
            timeout=timeout,
        )
        return result

    async def get_page(
        self,
        id: int,
        page: int,
        *,
        width: int | None = None,
        file: str | None = None,
        include: Sequence[Literal["html", "words", "quotes"]] | None = None,
        snapshot: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> GetPageResult:
        """Read a page of a book's PDF, or a section of its EPUB.

        Downloads the file first if need be.

        Args:
            id: The book, as `listBooks` gives it.
            page: Counted in the file, not as it is printed.
            width: In pixels.
            file: The uid of one of its `files`; the first that is there and can serve unless
                given.
            include: More to give.
            snapshot: Waits for no earlier request.
        """
        params = {
            "id": id,
            "page": page,
            "width": width,
            "file": file,
            "include": include,
            "snapshot": snapshot,
        }
        result: GetPageResult = await self.call(
            "getPage",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def find_in_file(
        self,
        id: int,
        query: str,
        *,
        file: str | None = None,
        limit: int | None = None,
        offset: int | None = None,
        snapshot: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> FindInFileResult:
        """Find a text in one book's PDF or EPUB.

        Ignores case, accents and hyphens. Needs no index.

        Args:
            id: The book, as `listBooks` gives it.
            query: Plain text.
            file: The uid of one of its `files`; the first that is there and can serve unless
                given.
            limit: The most to return.
            offset: How many to pass over first.
            snapshot: Waits for no earlier request.
        """
        params = {
            "id": id,
            "query": query,
            "file": file,
            "limit": limit,
            "offset": offset,
            "snapshot": snapshot,
        }
        result: FindInFileResult = await self.call(
            "findInFile",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def index_files(
        self,
        *,
        where: BookFilterInput | None = None,
        snapshot: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> IndexFilesResult:
        """Index the text of the books' files, for `searchLibrary`.

        Reads only what is new or changed, and downloads nothing. Other requests go on
        meanwhile, so await its reply before searching.

        Args:
            where: Only these books: an object of the filters of `listBooks`.
            snapshot: Waits for no earlier request.
        """
        params = {
            "where": where,
            "snapshot": snapshot,
        }
        result: IndexFilesResult = await self.call(
            "indexFiles",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def add_note(
        self,
        book_id: int,
        *,
        kind: Literal["note", "quote", "bookmark"] | None = None,
        text: str | None = None,
        page: int | None = None,
        file_page: int | None = None,
        location: str | None = None,
        comment: str | None = None,
        file: str | None = None,
        position: float | None = None,
        file_offset: int | None = None,
        file_length: int | None = None,
        timeout: float | None = None,
    ) -> AddNoteResult:
        """Add a note, quote or bookmark to a book.

        It needs `text`, a place such as `page`, or both.

        Args:
            book_id: The book, as `listBooks` gives it.
            kind: A note unless given.
            text: The note, the quoted words or a label.
            page: The printed page that it belongs to.
            file_page: The page of the book's file, from 1, for `getPage`.
            location: A place that is no page number, such as `xiv` or `398-399`.
            comment: The reader's remark on a quote.
            file: The uid of the book's file that `filePage` is in.
            position: Orders the notes that have no page: any number that grows through the
                book.
            file_offset: Where in `filePage` it is, as `getPage` counts.
            file_length: A quote's extent from there.
        """
        params = {
            "bookId": book_id,
            "kind": kind,
            "text": text,
            "page": page,
            "filePage": file_page,
            "location": location,
            "comment": comment,
            "file": file,
            "position": position,
            "fileOffset": file_offset,
            "fileLength": file_length,
        }
        result: AddNoteResult = await self.call(
            "addNote",
            given(params),
            timeout=timeout,
        )
        return result

    async def update_note(
        self,
        id: int,
        *,
        kind: Literal["note", "quote", "bookmark"] | Unset | None = UNSET,
        text: str | Unset | None = UNSET,
        page: int | Unset | None = UNSET,
        file_page: int | Unset | None = UNSET,
        location: str | Unset | None = UNSET,
        comment: str | Unset | None = UNSET,
        file: str | Unset | None = UNSET,
        position: float | Unset | None = UNSET,
        file_offset: int | Unset | None = UNSET,
        file_length: int | Unset | None = UNSET,
        timeout: float | None = None,
    ) -> UpdateNoteResult:
        """Change a note.

        Fields that are left out stay as they are, and null clears one.

        Args:
            id: The note, as `listNotes` gives it.
            kind: A note unless given.
            text: The note, the quoted words or a label.
            page: The printed page that it belongs to.
            file_page: The page of the book's file, from 1, for `getPage`.
            location: A place that is no page number, such as `xiv` or `398-399`.
            comment: The reader's remark on a quote.
            file: The uid of the book's file that `filePage` is in.
            position: Orders the notes that have no page: any number that grows through the
                book.
            file_offset: Where in `filePage` it is, as `getPage` counts.
            file_length: A quote's extent from there.
        """
        params = {
            "id": id,
            "kind": kind,
            "text": text,
            "page": page,
            "filePage": file_page,
            "location": location,
            "comment": comment,
            "file": file,
            "position": position,
            "fileOffset": file_offset,
            "fileLength": file_length,
        }
        result: UpdateNoteResult = await self.call(
            "updateNote",
            changes(params),
            timeout=timeout,
        )
        return result

    async def remove_note(
        self,
        id: int,
        *,
        timeout: float | None = None,
    ) -> RemoveNoteResult:
        """Remove a note, and return it.

        Args:
            id: The note, as `listNotes` gives it.
        """
        params = {
            "id": id,
        }
        result: RemoveNoteResult = await self.call(
            "removeNote",
            given(params),
            timeout=timeout,
        )
        return result

    async def list_notes(
        self,
        book_id: int | None = None,
        *,
        kind: Literal["note", "quote", "bookmark"] | None = None,
        query: str | None = None,
        limit: int | None = None,
        offset: int | None = None,
        snapshot: bool | None = None,
        timeout: float | None = None,
    ) -> ListNotesResult:
        """List and search notes, in the order of their books and pages.

        Args:
            book_id: Only this book's.
            kind: Only this kind.
            query: Each word must start a word of the text.
            limit: The most to return.
            offset: How many to pass over first.
            snapshot: Waits for no earlier request.
        """
        params = {
            "bookId": book_id,
            "kind": kind,
            "query": query,
            "limit": limit,
            "offset": offset,
            "snapshot": snapshot,
        }
        result: ListNotesResult = await self.call(
            "listNotes",
            given(params),
            timeout=timeout,
        )
        return result

    async def find_duplicates(
        self,
        *,
        limit: int | None = None,
        offset: int | None = None,
        snapshot: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> FindDuplicatesResult:
        """List the groups of saved books that look like one book.

        Groups of one edition come first. Settle each with `mergeBooks` or `markDistinct`.

        Args:
            limit: The most to return.
            offset: How many to pass over first.
            snapshot: Waits for no earlier request.
        """
        params = {
            "limit": limit,
            "offset": offset,
            "snapshot": snapshot,
        }
        result: FindDuplicatesResult = await self.call(
            "findDuplicates",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def merge_books(
        self,
        ids: Sequence[int],
        *,
        timeout: float | None = None,
    ) -> MergeBooksResult:
        """Make several saved books one.

        The first keeps its values, and the others fill what is empty. All notes, readings,
        tags and record ids are kept, with the earliest `addedAt` and the furthest status. A
        second review, description or loan becomes a note, and another edition goes to
        `editions`.

        Args:
            ids: Two books or more. The first survives.
        """
        params = {
            "ids": ids,
        }
        result: MergeBooksResult = await self.call(
            "mergeBooks",
            given(params),
            timeout=timeout,
        )
        return result

    async def merge_duplicates(
        self,
        *,
        dry_run: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> MergeDuplicatesResult:
        """Merge every group of duplicates that an import would have joined, as one change.

        Args:
            dry_run: Reports what would happen, and changes nothing.
        """
        params = {
            "dryRun": dry_run,
        }
        result: MergeDuplicatesResult = await self.call(
            "mergeDuplicates",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def split_book(
        self,
        id: int,
        *,
        edition: str | None = None,
        files: Sequence[str] | None = None,
        timeout: float | None = None,
    ) -> SplitBookResult:
        """Make one of a book's editions, or some of its files, a book of their own.

        The notes made in those files go along. The two are marked distinct, and later imports
        keep them apart.

        Args:
            id: The book, as `listBooks` gives it.
            edition: A uid from its `editions`.
            files: Uids from its `files`.
        """
        params = {
            "id": id,
            "edition": edition,
            "files": files,
        }
        result: SplitBookResult = await self.call(
            "splitBook",
            given(params),
            timeout=timeout,
        )
        return result

    async def mark_distinct(
        self,
        ids: Sequence[int],
        *,
        timeout: float | None = None,
    ) -> MarkDistinctResult:
        """Say that books which look alike are different books.

        `findDuplicates` no longer offers them, and an import does not take one for another.

        Args:
            ids: Two books or more.
        """
        params = {
            "ids": ids,
        }
        result: MarkDistinctResult = await self.call(
            "markDistinct",
            given(params),
            timeout=timeout,
        )
        return result

    async def rename_tag(
        self,
        name: str,
        new_name: str,
        *,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> RenameTagResult:
        """Rename a tag in every book.

        Onto a name that is in use, it merges the two. Later imports use the new name.

        Args:
            name: The name now, in any spelling.
            new_name: The name from now on.
        """
        params = {
            "name": name,
            "newName": new_name,
        }
        result: RenameTagResult = await self.call(
            "renameTag",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def rename_author(
        self,
        name: str,
        new_name: str,
        *,
        sort_name: str | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> RenameAuthorResult:
        """Rename an author in every book.

        Onto a name that is in use, it merges the two. Later imports use the new name.

        Args:
            name: The name now, in any spelling.
            new_name: The name from now on.
            sort_name: "Family, Given"; with no comma, all is the family name.
        """
        params = {
            "name": name,
            "newName": new_name,
            "sortName": sort_name,
        }
        result: RenameAuthorResult = await self.call(
            "renameAuthor",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def rename_series(
        self,
        name: str,
        new_name: str,
        *,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> RenameSeriesResult:
        """Rename a series in every book.

        Onto a name that is in use, it merges the two. Later imports use the new name.

        Args:
            name: The name now, in any spelling.
            new_name: The name from now on.
        """
        params = {
            "name": name,
            "newName": new_name,
        }
        result: RenameSeriesResult = await self.call(
            "renameSeries",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def list_changes(
        self,
        *,
        book_id: int | None = None,
        limit: int | None = None,
        offset: int | None = None,
        snapshot: bool | None = None,
        timeout: float | None = None,
    ) -> ListChangesResult:
        """List what has been done to books, notes and cities, newest first.

        Args:
            book_id: Only this book's, with their edits. It may be a removed one.
            limit: The most to return.
            offset: How many to pass over first.
            snapshot: Waits for no earlier request.
        """
        params = {
            "bookId": book_id,
            "limit": limit,
            "offset": offset,
            "snapshot": snapshot,
        }
        result: ListChangesResult = await self.call(
            "listChanges",
            given(params),
            timeout=timeout,
        )
        return result

    async def undo(
        self,
        *,
        change: int | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> UndoResult:
        """Revert one whole request: an edit, a removal, a merge or an import.

        A field that was edited since, or an added book that was annotated since, is left
        alone and listed. An undo is a change too, so undoing it redoes.

        Args:
            change: As a write returned it; by default the latest that is neither undone nor
                an undo.
        """
        params = {
            "change": change,
        }
        result: UndoResult = await self.call(
            "undo",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def list_removed_books(
        self,
        *,
        limit: int | None = None,
        offset: int | None = None,
        snapshot: bool | None = None,
        timeout: float | None = None,
    ) -> ListRemovedBooksResult:
        """List the books that can be restored, the last removed first.

        Args:
            limit: The most to return.
            offset: How many to pass over first.
            snapshot: Waits for no earlier request.
        """
        params = {
            "limit": limit,
            "offset": offset,
            "snapshot": snapshot,
        }
        result: ListRemovedBooksResult = await self.call(
            "listRemovedBooks",
            given(params),
            timeout=timeout,
        )
        return result

    async def restore_book(
        self,
        id: int,
        *,
        timeout: float | None = None,
    ) -> RestoreBookResult:
        """Put a removed book back, with its id, key, timestamps, notes and cover.

        Args:
            id: The book, as `listRemovedBooks` gives it.
        """
        params = {
            "id": id,
        }
        result: RestoreBookResult = await self.call(
            "restoreBook",
            given(params),
            timeout=timeout,
        )
        return result

    async def purge_history(
        self,
        *,
        before: str | None = None,
        dry_run: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> PurgeHistoryResult:
        """Erase the history and the removed books and notes, for good.

        What it purges is gone from the data folder, the copy made at a migration included. If
        that includes a book or a note, the copies in `backups` are replaced with a fresh one.
        It cannot be undone.

        Args:
            before: Only what is older than this; everything by default.
            dry_run: Reports what would happen, and changes nothing.
        """
        params = {
            "before": before,
            "dryRun": dry_run,
        }
        result: PurgeHistoryResult = await self.call(
            "purgeHistory",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def import_books(
        self,
        path: StrPath,
        *,
        format: Literal[
            "json",
            "csv",
            "goodreads",
            "storygraph",
            "librarything",
            "calibre",
            "hackerbooks",
            "isbn-list",
            "kindle",
            "koreader",
            "kobo",
            "readwise",
            "documents",
            "bibtex",
            "biblatex",
            "ris",
            "csl-json",
        ]
        | None = None,
        dry_run: bool | None = None,
        prefer_file: bool | None = None,
        date_order: Literal["dayFirst", "monthFirst"] | None = None,
        match: Literal["auto", "edition", "work"] | None = None,
        skip_removed: bool | None = None,
        types: Sequence[ItemType] | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        columns: Mapping[str, str | None] | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> ImportReport:
        """Import books from a file or a folder.

        Reads PDFs and EPUBs, which stay where they are; the exports of Goodreads, StoryGraph,
        LibraryThing, calibre and Almanac, any CSV or workbook with a title or ISBN column, a
        HackerBooks catalogue, a list of ISBNs, BibTeX, RIS, CSL-JSON, and the highlights of
        Kindle, KOReader, Kobo and Readwise. Only the ISBNs and DOIs of those files, and of
        records with no title, are looked up. A record changes only what it gave before and
        the user has not edited. Otherwise it only adds, and `conflicts` lists the rest. It is
        one transaction, and a bad record does not stop the others.

        Args:
            path: The file, a folder of books, or a calibre library.
            format: Told from the content unless given.
            dry_run: Reports what would happen, and changes nothing.
            prefer_file: For a book that is already there, the file's values replace the
                library's.
            date_order: How to read a date such as 3/4/2021. Told from the file's other dates
                unless given.
            match: Which other editions join a saved book: with `auto` those of the same text
                from another source, with `edition` none, with `work` all.
            skip_removed: Leaves out the books that the user removed. True unless the file is
                Almanac's own export.
            types: Takes only records of these types, such as `book`. All unless given.
            encoding: Of a text file, such as `windows-1250`. Guessed unless given or Unicode.
            sheet: The only sheet of a workbook to read.
            columns: By a header or a column's number, the field that it holds, or null to
                leave it out. Remembered for the file; `{}` forgets.
        """
        params = {
            "path": absolute(path),
            "format": format,
            "dryRun": dry_run,
            "preferFile": prefer_file,
            "dateOrder": date_order,
            "match": match,
            "skipRemoved": skip_removed,
            "types": types,
            "encoding": encoding,
            "sheet": sheet,
            "columns": columns,
        }
        result: ImportReport = await self.call(
            "importBooks",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def load_catalog(
        self,
        url: str,
        *,
        refresh: bool | None = None,
        skip_removed: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> ImportReport:
        """Download a HackerBooks catalogue into the library, once.

        After one success it uses no network and changes nothing, so a client may call it at
        every start. A refresh adds new books and follows changed links, and keeps favourites,
        tags, notes and edits.

        Args:
            url: The catalogue's `http` or `https` address.
            refresh: Downloads it again.
            skip_removed: Leaves out the books that the user removed.
        """
        params = {
            "url": url,
            "refresh": refresh,
            "skipRemoved": skip_removed,
        }
        result: ImportReport = await self.call(
            "loadCatalog",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def export_books(
        self,
        format: Literal[
            "json",
            "csv",
            "goodreads",
            "bibtex",
            "csl-json",
            "markdown",
            "ris",
            "biblatex",
        ],
        *,
        ids: Sequence[int] | None = None,
        query: str | None = None,
        field: Literal["any", "title", "author", "isbn"] | None = None,
        author: str | None = None,
        tag: str | None = None,
        untagged: bool | None = None,
        favorite: bool | None = None,
        status: Literal["toRead", "reading", "paused", "read", "abandoned"] | None = None,
        sort: Literal[
            "title",
            "author",
            "added",
            "published",
            "rating",
            "pages",
            "finished",
            "series",
            "updated",
            "firstPublished",
        ]
        | None = None,
        descending: bool | None = None,
        favorites_first: bool | None = None,
        where: BookFilterInput | None = None,
        path: StrPath | None = None,
        overwrite: bool | None = None,
        snapshot: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> ExportBooksResult:
        """Export books to a file, or as text.

        Exports the books in `ids`, or those that pass the filters, or all. `json` holds every
        field and note and imports back with nothing lost; unless `sort` is given its books
        are in the order they were saved. `markdown` with a folder as `path` writes a file for
        each book.

        Args:
            format: What to write.
            ids: These books, in this order. Takes no filter.
            query: Plain text. Each word must start a word of the title, subtitle, authors,
                series, publisher or tags, ignoring case and accents. An ISBN matches in any
                spelling.
            field: Where `query` looks; `any` unless given.
            author: An author's whole name.
            tag: A whole tag.
            untagged: Whether the books have no tag.
            favorite: Whether they are favourites.
            status: Their reading status.
            sort: The saved setting unless given. Empty values come last.
            descending: Reverses the order.
            favorites_first: The saved setting unless given.
            where: Only these books: an object of the filters of `listBooks`.
            path: The file to write. Without it, `text` is returned.
            overwrite: Replaces a file that is already at `path`.
            snapshot: Waits for no earlier request.
        """
        params = {
            "format": format,
            "ids": ids,
            "query": query,
            "field": field,
            "author": author,
            "tag": tag,
            "untagged": untagged,
            "favorite": favorite,
            "status": status,
            "sort": sort,
            "descending": descending,
            "favoritesFirst": favorites_first,
            "where": where,
            "path": absolute(path),
            "overwrite": overwrite,
            "snapshot": snapshot,
        }
        result: ExportBooksResult = await self.call(
            "exportBooks",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def format_references(
        self,
        *,
        ids: Sequence[int] | None = None,
        where: BookFilterInput | None = None,
        style: str | None = None,
        language: str | None = None,
        format: Literal["text", "markdown", "html"] | None = None,
        snapshot: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> FormatReferencesResult:
        """Set books and articles as a list of references in a citation style.

        Needs pandoc. Takes `ids` or `where`, or neither for all.

        Args:
            ids: These, which a numbered style takes in this order.
            where: Only these books: an object of the filters of `listBooks`.
            style: A CSL style's name, such as `ieee`, `mla` or `chicago`, or a path.
            language: Of words such as "and" and "edition"; the style's own unless given.
            format: How italics and links are written.
            snapshot: Waits for no earlier request.
        """
        params = {
            "ids": ids,
            "where": where,
            "style": style,
            "language": language,
            "format": format,
            "snapshot": snapshot,
        }
        result: FormatReferencesResult = await self.call(
            "formatReferences",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def backup(
        self,
        path: StrPath,
        *,
        overwrite: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> BackupResult:
        """Copy the database to one file: books, notes, cities and settings.

        With `overwrite` it replaces an earlier backup, and no other file.

        Args:
            path: The file to write.
            overwrite: Replaces a file that is already at `path`.
        """
        params = {
            "path": absolute(path),
            "overwrite": overwrite,
        }
        result: BackupResult = await self.call(
            "backup",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def list_backups(
        self,
        *,
        limit: int | None = None,
        offset: int | None = None,
        snapshot: bool | None = None,
        timeout: float | None = None,
    ) -> ListBackupsResult:
        """List the backups in the data folder, newest first.

        Args:
            limit: The most to return.
            offset: How many to pass over first.
            snapshot: Waits for no earlier request.
        """
        params = {
            "limit": limit,
            "offset": offset,
            "snapshot": snapshot,
        }
        result: ListBackupsResult = await self.call(
            "listBackups",
            given(params),
            timeout=timeout,
        )
        return result

    async def restore_backup(
        self,
        path: StrPath,
        *,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> RestoreBackupResult:
        """Replace the whole library with a backup.

        The file is checked first, and upgraded if it is older. Other processes carry on with
        the restored data. It is not in the history: to take it back, restore `previous`.

        Args:
            path: The backup.
        """
        params = {
            "path": absolute(path),
        }
        result: RestoreBackupResult = await self.call(
            "restoreBackup",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def set_up_sync(
        self,
        *,
        remote: str | None = None,
        folders: Mapping[str, str] | None = None,
        after_restore: Literal["publish", "catchUp"] | None = None,
        dry_run: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> SetUpSyncResult:
        """Keep the library the same on several machines, through a git repository.

        It publishes the library to an empty remote, and joins one that has a library, after a
        backup. For the remote in use, it changes the address and the folders.

        Args:
            remote: A path, or an address for SSH or HTTP, of a bare repository. By default
                the one in use.
            folders: By name, this machine's folders of books' files. Only links into these
                are shared. By default they stay as they are.
            after_restore: Needed once after a restore: whether the other machines go back
                too, or this one catches up.
            dry_run: Reports what would happen, and changes nothing.
        """
        params = {
            "remote": remote,
            "folders": folders,
            "afterRestore": after_restore,
            "dryRun": dry_run,
        }
        result: SetUpSyncResult = await self.call(
            "setUpSync",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def sync(
        self,
        *,
        after_restore: Literal["publish", "catchUp"] | None = None,
        dry_run: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> SyncResult:
        """Take in the other machines' changes, and send this one's.

        Later requests do not wait for it.

        Args:
            after_restore: Needed once after a restore: whether the other machines go back
                too, or this one catches up.
            dry_run: Reports what would happen, and changes nothing.
        """
        params = {
            "afterRestore": after_restore,
            "dryRun": dry_run,
        }
        result: SyncResult = await self.call(
            "sync",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def sync_status(
        self,
        *,
        limit: int | None = None,
        offset: int | None = None,
        snapshot: bool | None = None,
        timeout: float | None = None,
    ) -> SyncStatusResult:
        """Tell where sync stands, without asking the remote.

        Args:
            limit: The most to return.
            offset: How many to pass over first.
            snapshot: Waits for no earlier request.
        """
        params = {
            "limit": limit,
            "offset": offset,
            "snapshot": snapshot,
        }
        result: SyncStatusResult = await self.call(
            "syncStatus",
            given(params),
            timeout=timeout,
        )
        return result

    async def dismiss_sync_conflicts(
        self,
        *,
        ids: Sequence[int] | None = None,
        timeout: float | None = None,
    ) -> DismissSyncConflictsResult:
        """Take conflicts off the list in `syncStatus`.

        Args:
            ids: All by default.
        """
        params = {
            "ids": ids,
        }
        result: DismissSyncConflictsResult = await self.call(
            "dismissSyncConflicts",
            given(params),
            timeout=timeout,
        )
        return result

    async def stop_sync(
        self,
        *,
        timeout: float | None = None,
    ) -> StopSyncResult:
        """Stop syncing on this machine.

        The library and the remote stay as they are.
        """
        result: StopSyncResult = await self.call(
            "stopSync",
            timeout=timeout,
        )
        return result

    async def erase_sync_history(
        self,
        *,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> EraseSyncHistoryResult:
        """Sync, and then replace the remote's history with one commit.

        What was purged is then in no commit. The other machines drop their copies of the
        history at their next sync.
        """
        result: EraseSyncHistoryResult = await self.call(
            "eraseSyncHistory",
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def search_cities(
        self,
        query: str,
        *,
        limit: int | None = None,
        source: Literal["auto", "openMeteo", "openWeatherMap", "metNorway"] | None = None,
        language: str | None = None,
        snapshot: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> SearchCitiesResult:
        """Find places by name or postcode, the likeliest first.

        Saves nothing. Pass one of the places to addCity or forecast as it is.

        Args:
            query: A name or postcode, then any region or country after a comma.
            limit: The most places.
            source: Who to ask; the weatherSource setting by default.
            language: The language of the names; the language setting by default.
            snapshot: Waits for no earlier request.
        """
        params = {
            "query": query,
            "limit": limit,
            "source": source,
            "language": language,
            "snapshot": snapshot,
        }
        result: SearchCitiesResult = await self.call(
            "searchCities",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def add_city(
        self,
        name: str | Place | City,
        *,
        region: str | None = None,
        country: str | None = None,
        country_code: str | None = None,
        latitude: float | None = None,
        longitude: float | None = None,
        time_zone: str | None = None,
        id: int | None = None,
        added_at: str | None = None,
        uid: str | None = None,
        label: str | None = None,
        source: Literal["auto", "openMeteo", "openWeatherMap", "metNorway"] | None = None,
        language: str | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> AddCityResult:
        """Save a city, by its name or as a whole Place.

        A name is looked up once, ever; `alternatives` shows other places of that name. With a
        latitude and longitude it needs no network. The same place twice is one city.

        Args:
            name: As typed: "Bogotá", "paris, tx", "London, UK", a postcode or
                "45.51,-122.68". Or a whole Place or City, which the other arguments override.
            region: Its state, province or the like.
            country: Its country's name.
            country_code: ISO 3166-1 alpha-2.
            latitude: Degrees north; goes with longitude.
            longitude: Degrees east; goes with latitude.
            time_zone: Its IANA time zone; goes with coordinates.
            id: Ignored, so that a City can be passed as it is.
            added_at: Ignored, so that a City can be passed as it is.
            uid: A removed city's, to bring that city back; goes with coordinates.
            label: The user's own name for it, if it is new.
            source: Who to ask; the weatherSource setting by default.
            language: The language of the names; the language setting by default.
        """
        params = {
            "name": name,
            "region": region,
            "country": country,
            "countryCode": country_code,
            "latitude": latitude,
            "longitude": longitude,
            "timeZone": time_zone,
            "id": id,
            "addedAt": added_at,
            "uid": uid,
            "label": label,
            "source": source,
            "language": language,
        }
        result: AddCityResult = await self.call(
            "addCity",
            given(params, spread="name"),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def list_cities(
        self,
        *,
        snapshot: bool | None = None,
        timeout: float | None = None,
    ) -> ListCitiesResult:
        """List the saved cities.

        Args:
            snapshot: Waits for no earlier request.
        """
        params = {
            "snapshot": snapshot,
        }
        result: ListCitiesResult = await self.call(
            "listCities",
            given(params),
            timeout=timeout,
        )
        return result

    async def update_city(
        self,
        city: int | str | CityInput | City,
        *,
        label: str | Unset | None = UNSET,
        position: int | Unset | None = UNSET,
        timeout: float | None = None,
    ) -> UpdateCityResult:
        """Label a saved city, or move it in the list.

        A label works as a name, and null clears it. The first city is the default.

        Args:
            city: Its id, its name, or the City itself.
            label: The user's own name for it, such as Home.
            position: Its place in the list; past the end is last.
        """
        params = {
            "city": city,
            "label": label,
            "position": position,
        }
        result: UpdateCityResult = await self.call(
            "updateCity",
            changes(params),
            timeout=timeout,
        )
        return result

    async def remove_city(
        self,
        city: int | str | CityInput | City,
        *,
        timeout: float | None = None,
    ) -> RemoveCityResult:
        """Remove a saved city.

        Args:
            city: Its id, its name, or the City itself.
        """
        params = {
            "city": city,
        }
        result: RemoveCityResult = await self.call(
            "removeCity",
            given(params),
            timeout=timeout,
        )
        return result

    async def forecast(
        self,
        city: int | str | CityInput | City | None = None,
        *,
        source: Literal["auto", "openMeteo", "openWeatherMap", "metNorway"] | None = None,
        units: Literal["metric", "imperial"] | None = None,
        language: str | None = None,
        date_format: str | None = None,
        hours: int | None = None,
        days: int | None = None,
        refresh: bool | None = None,
        include: Sequence[Literal["details", "alerts", "air", "minutes"]] | None = None,
        temperature_unit: Literal["celsius", "fahrenheit"] | None = None,
        wind_unit: Literal["km/h", "m/s", "mph", "kn", "beaufort"] | None = None,
        precipitation_unit: Literal["mm", "in"] | None = None,
        pressure_unit: Literal["hPa", "kPa", "inHg", "mmHg"] | None = None,
        visibility_unit: Literal["km", "mi"] | None = None,
        snapshot: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> Forecast:
        """Get a city's weather now, by the hour and by the day.

        The city need not be saved, and is not saved by this. A forecast is reused for ten
        minutes; when no source answers, the last one comes back with `stale` set.

        Args:
            city: An id, a name or a Place; the first saved city by default.
            source: Who to ask; the weatherSource setting by default.
            units: Metric is °C, km/h and mm; imperial °F, mph and in. The setting by default.
            language: For dates and descriptions; the setting by default.
            date_format: A Unicode pattern for current.timeText; the setting by default.
            hours: How many hours ahead to give.
            days: How many days to give, today included.
            refresh: Ask the source even so soon.
            include: `details` are gusts, pressure, UV and the like; `alerts` official
                warnings; `air` its quality and pollen; `minutes` rain in the next two hours.
            temperature_unit: Overrides `units`.
            wind_unit: Overrides `units`.
            precipitation_unit: Overrides `units`.
            pressure_unit: Overrides `units`.
            visibility_unit: Overrides `units`.
            snapshot: Waits for no earlier request.
        """
        params = {
            "city": city,
            "source": source,
            "units": units,
            "language": language,
            "dateFormat": date_format,
            "hours": hours,
            "days": days,
            "refresh": refresh,
            "include": include,
            "temperatureUnit": temperature_unit,
            "windUnit": wind_unit,
            "precipitationUnit": precipitation_unit,
            "pressureUnit": pressure_unit,
            "visibilityUnit": visibility_unit,
            "snapshot": snapshot,
        }
        result: Forecast = await self.call(
            "forecast",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def forecast_all(
        self,
        *,
        source: Literal["auto", "openMeteo", "openWeatherMap", "metNorway"] | None = None,
        units: Literal["metric", "imperial"] | None = None,
        language: str | None = None,
        date_format: str | None = None,
        hours: int | None = None,
        days: int | None = None,
        refresh: bool | None = None,
        include: Sequence[Literal["details", "alerts", "air", "minutes"]] | None = None,
        temperature_unit: Literal["celsius", "fahrenheit"] | None = None,
        wind_unit: Literal["km/h", "m/s", "mph", "kn", "beaufort"] | None = None,
        precipitation_unit: Literal["mm", "in"] | None = None,
        pressure_unit: Literal["hPa", "kPa", "inHg", "mmHg"] | None = None,
        visibility_unit: Literal["km", "mi"] | None = None,
        snapshot: bool | None = None,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> ForecastAllResult:
        """Get the weather of every saved city.

        Open-Meteo is asked for all of them in one call. One city's failure spoils no other.

        Args:
            source: Who to ask; the weatherSource setting by default.
            units: Metric is °C, km/h and mm; imperial °F, mph and in. The setting by default.
            language: For dates and descriptions; the setting by default.
            date_format: A Unicode pattern for current.timeText; the setting by default.
            hours: How many hours ahead to give.
            days: How many days to give, today included.
            refresh: Ask the source even so soon.
            include: `details` are gusts, pressure, UV and the like; `alerts` official
                warnings; `air` its quality and pollen; `minutes` rain in the next two hours.
            temperature_unit: Overrides `units`.
            wind_unit: Overrides `units`.
            precipitation_unit: Overrides `units`.
            pressure_unit: Overrides `units`.
            visibility_unit: Overrides `units`.
            snapshot: Waits for no earlier request.
        """
        params = {
            "source": source,
            "units": units,
            "language": language,
            "dateFormat": date_format,
            "hours": hours,
            "days": days,
            "refresh": refresh,
            "include": include,
            "temperatureUnit": temperature_unit,
            "windUnit": wind_unit,
            "precipitationUnit": precipitation_unit,
            "pressureUnit": pressure_unit,
            "visibilityUnit": visibility_unit,
            "snapshot": snapshot,
        }
        result: ForecastAllResult = await self.call(
            "forecastAll",
            given(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def get_settings(
        self,
        *,
        snapshot: bool | None = None,
        timeout: float | None = None,
    ) -> GetSettingsResult:
        """Read the saved defaults.

        Args:
            snapshot: Waits for no earlier request.
        """
        params = {
            "snapshot": snapshot,
        }
        result: GetSettingsResult = await self.call(
            "getSettings",
            given(params),
            timeout=timeout,
        )
        return result

    async def update_settings(
        self,
        *,
        sort: Literal[
            "title",
            "author",
            "added",
            "published",
            "rating",
            "pages",
            "finished",
            "series",
            "updated",
            "firstPublished",
        ]
        | Unset
        | None = UNSET,
        favorites_first: bool | Unset | None = UNSET,
        units: Literal["metric", "imperial"] | Unset | None = UNSET,
        language: str | Unset | None = UNSET,
        date_format: str | Unset | None = UNSET,
        book_source: Literal[
            "auto",
            "openLibrary",
            "googleBooks",
            "dnb",
            "bnf",
            "ndl",
            "k10plus",
            "crossref",
        ]
        | Unset
        | None = UNSET,
        weather_source: Literal[
            "auto",
            "openMeteo",
            "openWeatherMap",
            "metNorway",
        ]
        | Unset
        | None = UNSET,
        ignore_articles: bool | Unset | None = UNSET,
        collation: str | Unset | None = UNSET,
        reading_goal: int | Unset | None = UNSET,
        reading_goals: Mapping[str, int] | Unset | None = UNSET,
        disabled_sources: Sequence[BookSource] | Unset | None = UNSET,
        automatic_backups: bool | Unset | None = UNSET,
        saved_searches: Mapping[str, dict[str, Any]] | Unset | None = UNSET,
        temperature_unit: Literal["celsius", "fahrenheit"] | Unset | None = UNSET,
        wind_unit: Literal["km/h", "m/s", "mph", "kn", "beaufort"] | Unset | None = UNSET,
        precipitation_unit: Literal["mm", "in"] | Unset | None = UNSET,
        pressure_unit: Literal["hPa", "kPa", "inHg", "mmHg"] | Unset | None = UNSET,
        visibility_unit: Literal["km", "mi"] | Unset | None = UNSET,
        on_progress: Callable[[Progress], object] | None = None,
        timeout: float | None = None,
    ) -> UpdateSettingsResult:
        """Change saved defaults.

        Settings that are left out stay as they are, and null resets one.

        Args:
            sort: The order of book lists.
            favorites_first: Whether favourites head book lists.
            units: Metric is °C, km/h and mm; imperial is °F, mph and in.
            language: The language of weather dates and descriptions, and of the editions that
                a search prefers.
            date_format: A Unicode date pattern for the time of the current reading; null for
                the locale's own.
            book_source: Where books are looked up.
            weather_source: Where places and forecasts come from.
            ignore_articles: Whether titles sort without their article, in the book's
                language: The Hobbit under H.
            collation: The language whose alphabet orders titles, authors and tags, such as
                `sv`; null for none.
            reading_goal: The books to read in this year, for `readingStats`; null for none.
            reading_goals: The goal of each year that has one, as `{"2026": 20}`.
            disabled_sources: The book sources that are never asked.
            automatic_backups: Whether a daily copy of the library is kept in `backups`.
            saved_searches: By name, a filter of `listBooks`, for the filter `saved`.
            temperature_unit: Overrides `units`.
            wind_unit: Overrides `units`.
            precipitation_unit: Overrides `units`.
            pressure_unit: Overrides `units`.
            visibility_unit: Overrides `units`.
        """
        params = {
            "sort": sort,
            "favoritesFirst": favorites_first,
            "units": units,
            "language": language,
            "dateFormat": date_format,
            "bookSource": book_source,
            "weatherSource": weather_source,
            "ignoreArticles": ignore_articles,
            "collation": collation,
            "readingGoal": reading_goal,
            "readingGoals": reading_goals,
            "disabledSources": disabled_sources,
            "automaticBackups": automatic_backups,
            "savedSearches": saved_searches,
            "temperatureUnit": temperature_unit,
            "windUnit": wind_unit,
            "precipitationUnit": precipitation_unit,
            "pressureUnit": pressure_unit,
            "visibilityUnit": visibility_unit,
        }
        result: UpdateSettingsResult = await self.call(
            "updateSettings",
            changes(params),
            timeout=timeout,
            on_progress=on_progress,
        )
        return result

    async def subscribe(
        self,
        topics: Sequence[Literal["books", "notes", "cities", "settings"]] | None = None,
        *,
        on_change: Callable[[Change], object] | None = None,
        timeout: float | None = None,
    ) -> SubscribeResult:
        """Receive a `changed` notification after each change.

        Replaces the previous subscription. Other processes' changes are reported too.

        Args:
            topics: An empty list unsubscribes.
        """
        if on_change:
            self._watch(on_change)
        params = {
            "topics": topics,
        }
        result: SubscribeResult = await self.call(
            "subscribe",
            given(params),
            timeout=timeout,
        )
        return result

    async def server_info(
        self,
        *,
        timeout: float | None = None,
    ) -> ServerInfoResult:
        """Describe this server: its version, folders and limits."""
        result: ServerInfoResult = await self.call(
            "serverInfo",
            timeout=timeout,
        )
        return result

    async def rpc_discover(
        self,
        *,
        timeout: float | None = None,
    ) -> dict[str, Any]:
        """Describe every method, as an OpenRPC document."""
        result: dict[str, Any] = await self.call(
            "rpc.discover",
            timeout=timeout,
        )
        return result

    async def shutdown(
        self,
        *,
        timeout: float | None = None,
    ) -> ShutdownResult:
        """Stop reading, answer the requests already accepted, and exit."""
        result: ShutdownResult = await self.call(
            "shutdown",
            timeout=timeout,
        )
        return result
