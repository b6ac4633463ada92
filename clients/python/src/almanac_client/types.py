"""The dictionaries that Almanac takes and gives, with the keys they have on the wire.

Written from Schemas/openrpc.json by `make golden`; do not edit.
"""

from __future__ import annotations

from typing import Any, Literal, TypedDict


class AirError(TypedDict):
    """Why it is missing or old; null when it is neither."""

    code: int
    message: str
    data: dict[str, Any]


class Air(TypedDict):
    """Air quality and pollen."""

    time: str | None
    """Of the reading, with the city's offset."""
    index: float | None
    """The air quality index; higher is worse."""
    scale: Literal["european", "us"] | None
    """European in Europe, else that of the US."""
    band: AirBand | None
    """What its scale calls the index."""
    pm25: float | None
    """Particles under 2.5 µm, in µg/m³."""
    pm10: float | None
    """Particles under 10 µm, in µg/m³."""
    pollen: Pollen | None
    """Null where it is not known, as outside Europe."""
    attribution: Attribution | None
    """To be shown with it."""
    fetchedAt: str | None
    """When its service last answered."""
    error: AirError | None
    """Why it is missing or old; null when it is neither."""


AirBand = Literal[
    "good",
    "fair",
    "moderate",
    "poor",
    "veryPoor",
    "extremelyPoor",
    "unhealthyForSensitiveGroups",
    "unhealthy",
    "veryUnhealthy",
    "hazardous",
]
"""A range of an air quality scale."""


class Alert(TypedDict):
    """An official warning, with its text unaltered."""

    id: str
    """The service's own. An update may have a new one."""
    event: str
    """What it warns of."""
    headline: str | None
    """One line."""
    description: str | None
    """What is expected."""
    instruction: str | None
    """What to do."""
    consequences: str | None
    """What it may lead to; only Norway says."""
    severity: Literal["extreme", "severe", "moderate", "minor", "unknown"]
    """The sender's, or in Canada that of its colour."""
    onset: str | None
    """When it starts, with the city's offset."""
    ends: str | None
    """Null until further notice."""
    sender: str
    """Who issued it."""


class AlertsError(TypedDict):
    """Why it is missing or old; null when it is neither."""

    code: int
    message: str
    data: dict[str, Any]


class Alerts(TypedDict):
    """Official warnings for a place. Not a safety system."""

    coverage: Literal["covered", "notCovered", "unavailable"]
    """Only under `covered` does an empty list mean no warnings."""
    items: list[Alert]
    """In force or to come, the most severe first."""
    attribution: Attribution | None
    """To be shown with it."""
    fetchedAt: str | None
    """When its service last answered."""
    error: AlertsError | None
    """Why it is missing or old; null when it is neither."""


class Attribution(TypedDict):
    """The credit that the source requires beside its data."""

    text: str
    """The credit to show."""
    url: str
    """Where the credit should link to."""


class Author(TypedDict):
    """An author of saved books."""

    name: str
    """For the `author` filter of `listBooks`."""
    total: int
    """Their books."""


class Backup(TypedDict):
    """A copy of the library in `backups`."""

    path: str
    """For `restoreBackup`."""
    kind: Literal["daily", "beforeRestore", "beforeSync"]
    """Why it was made."""
    date: str
    """The day on which it was made, as `2026-03-14`."""
    bytes: int
    """Its size."""
    books: int
    """The books in it."""
    notes: int
    """The notes in it."""
    cities: int
    """The cities in it."""


class Book(TypedDict):
    """A book in the library."""

    id: int
    """The library's own number for it, never reused."""
    title: str
    """The title, without subtitle or series."""
    subtitle: str | None
    """The subtitle."""
    authors: list[str]
    """The authors' names, in order."""
    contributors: list[Contributor]
    """Translators, editors and others."""
    isbn: str | None
    """Read in any spelling, and written as 13 digits."""
    publisher: str | None
    """The publisher of this edition."""
    published: str | None
    """When this edition came out."""
    pages: int | None
    """The number of pages."""
    language: str | None
    """A BCP 47 tag, such as `es`."""
    description: str | None
    """What the book is about, as plain text."""
    subjects: list[str]
    """A catalogue's subject headings."""
    series: str | None
    """The name of its series."""
    seriesIndex: float | None
    """Its place there; may be 1.5."""
    coverUrl: str | None
    """The cover: a web or `file:` URL, or an absolute path."""
    fileUrl: str | None
    """The `url` of its first file. Setting it replaces that file."""
    identifiers: dict[str, str]
    """Its ids elsewhere, by the name of the site."""
    tags: list[str]
    """The user's shelves. Case is ignored."""
    favorite: bool
    """Whether it is a favourite."""
    status: Literal["toRead", "reading", "paused", "read", "abandoned"] | None
    """How far the user has got."""
    rating: float | None
    """Stars; fractions are allowed."""
    readings: list[BookReading]
    """Each time that it was read."""
    review: str | None
    """The user's review."""
    citationKey: str
    """Unique in the library. Made when the book is added, and stable until it is set."""
    extra: dict[str, str]
    """Imported columns that have no field of their own."""
    importIds: dict[str, str]
    """By source, the record it was imported from, which lets a later import recognise it."""
    addedAt: str
    """When it joined the library."""
    updatedAt: str
    """When it last changed."""
    uid: str
    """Its permanent name, which exports carry."""
    revision: int
    """Rises with each edit; see `ifRevision`."""
    progress: ReadingProgress | None
    """How far the current reading has got; see `logReading`."""
    loan: Loan | None
    """Who has borrowed it."""
    edition: str | None
    """As printed, such as `2nd ed.`"""
    publisherPlace: str | None
    """Where it was published."""
    format: Literal["hardcover", "paperback", "ebook", "audiobook"] | None
    """The binding or medium of this edition."""
    firstPublished: int | None
    """The year of the work; negative for BC."""
    owned: bool
    """Whether the user has a copy."""
    shelfMark: str | None
    """Where it stands."""
    editions: list[BookEdition]
    """Its other editions, each with `isbn`, `format`, `publisher`, `published` and `pages`."""
    files: list[BookFile]
    """Its files, each with `uid`, `url` and `mimeType`; see `addFile`."""
    type: ItemType
    """Its CSL item type, such as `article-journal` or `chapter`; `book` unless given."""
    csl: dict[str, str]
    """The CSL variables that have no field, such as `container-title`, `volume`, `issue`, `page`
    and `URL`.
    """
    bibEntry: str | None
    """Its entry in the bibliography that it came from. What is not edited is exported as it
    stands there.
    """


class BookChangesInput(TypedDict, total=False):
    """Fields to set; null clears one."""

    title: str
    """The title, without subtitle or series."""
    subtitle: str | None
    """The subtitle."""
    authors: list[str] | None
    """The authors' names, in order."""
    contributors: list[ContributorInput | Contributor] | None
    """Translators, editors and others."""
    isbn: str | int | None
    """Read in any spelling, and written as 13 digits."""
    publisher: str | None
    """The publisher of this edition."""
    published: str | None
    """When this edition came out."""
    pages: int | None
    """The number of pages."""
    language: str | None
    """A BCP 47 tag, such as `es`."""
    description: str | None
    """What the book is about, as plain text."""
    subjects: list[str] | None
    """A catalogue's subject headings."""
    series: str | None
    """The name of its series."""
    seriesIndex: float | None
    """Its place there; may be 1.5."""
    coverUrl: str | None
    """The cover: a web or `file:` URL, or an absolute path."""
    fileUrl: str | None
    """The `url` of its first file. Setting it replaces that file."""
    identifiers: dict[str, str] | None
    """Its ids elsewhere, by the name of the site."""
    tags: list[str] | None
    """The user's shelves. Case is ignored."""
    favorite: bool | None
    """Whether it is a favourite."""
    status: Literal["toRead", "reading", "paused", "read", "abandoned"] | None
    """How far the user has got."""
    rating: float | None
    """Stars; fractions are allowed."""
    readings: list[BookReadingInput | BookReading] | None
    """Each time that it was read."""
    review: str | None
    """The user's review."""
    citationKey: str | None
    """Unique in the library. Made when the book is added, and stable until it is set."""
    extra: dict[str, str] | None
    """Imported columns that have no field of their own."""
    importIds: dict[str, str] | None
    """By source, the record it was imported from, which lets a later import recognise it."""
    progress: ReadingProgressInput | ReadingProgress | None
    """How far the current reading has got; see `logReading`."""
    loan: LoanInput | Loan | None
    """Who has borrowed it."""
    edition: str | None
    """As printed, such as `2nd ed.`"""
    publisherPlace: str | None
    """Where it was published."""
    format: Literal["hardcover", "paperback", "ebook", "audiobook"] | None
    """The binding or medium of this edition."""
    firstPublished: int | None
    """The year of the work; negative for BC."""
    owned: bool | None
    """Whether the user has a copy."""
    shelfMark: str | None
    """Where it stands."""
    editions: list[BookEditionInput | BookEdition] | None
    """Its other editions, each with `isbn`, `format`, `publisher`, `published` and `pages`."""
    files: list[BookFileInput | BookFile] | None
    """Its files, each with `uid`, `url` and `mimeType`; see `addFile`."""
    type: ItemType | None
    """Its CSL item type, such as `article-journal` or `chapter`; `book` unless given."""
    csl: dict[str, str] | None
    """The CSL variables that have no field, such as `container-title`, `volume`, `issue`, `page`
    and `URL`.
    """
    bibEntry: str | None
    """Its entry in the bibliography that it came from. What is not edited is exported as it
    stands there.
    """


class BookEdition(TypedDict):
    """Another edition of a book than its main one."""

    uid: str
    """For `splitBook`."""
    isbn: str | None
    """It finds the book too."""
    format: Literal["hardcover", "paperback", "ebook", "audiobook"] | None
    """Its binding or medium."""
    publisher: str | None
    """Its publisher."""
    published: str | None
    """When it came out."""
    pages: int | None
    """Its pages."""
    edition: str | None
    """As printed, such as `2nd ed.`"""
    publisherPlace: str | None
    """Where it was published."""
    coverUrl: str | None
    """Its cover."""
    identifiers: dict[str, str]
    """Its ids elsewhere."""
    importIds: dict[str, str]
    """The records that it came from."""
    citationKey: str | None
    """It finds the book too."""


class BookEditionInput(TypedDict, total=False):
    """Another edition of a book than its main one."""

    uid: str
    """For `splitBook`."""
    isbn: str | int | None
    """It finds the book too."""
    format: Literal["hardcover", "paperback", "ebook", "audiobook"] | None
    """Its binding or medium."""
    publisher: str | None
    """Its publisher."""
    published: str | None
    """When it came out."""
    pages: int | None
    """Its pages."""
    edition: str | None
    """As printed, such as `2nd ed.`"""
    publisherPlace: str | None
    """Where it was published."""
    coverUrl: str | None
    """Its cover."""
    identifiers: dict[str, str]
    """Its ids elsewhere."""
    importIds: dict[str, str]
    """The records that it came from."""
    citationKey: str | None
    """It finds the book too."""


BookField = Literal[
    "title",
    "subtitle",
    "authors",
    "contributors",
    "isbn",
    "publisher",
    "published",
    "pages",
    "language",
    "description",
    "subjects",
    "series",
    "seriesIndex",
    "coverUrl",
    "fileUrl",
    "identifiers",
    "tags",
    "favorite",
    "status",
    "rating",
    "readings",
    "review",
    "citationKey",
    "extra",
    "importIds",
    "progress",
    "loan",
    "edition",
    "publisherPlace",
    "format",
    "firstPublished",
    "owned",
    "shelfMark",
    "editions",
    "files",
    "type",
    "csl",
    "bibEntry",
]
"""A field of a Book that can be set."""


class BookFile(TypedDict):
    """One of a book's files."""

    uid: str
    """Stays the same when the file moves."""
    url: str
    """A web or `file:` URL, or an absolute path."""
    mimeType: str | None
    """From its name; null when that does not tell."""


class _BookFileInputRequired(TypedDict):
    """One of a book's files."""

    url: str
    """A web or `file:` URL, or an absolute path."""


class BookFileInput(_BookFileInputRequired, total=False):
    """One of a book's files."""

    uid: str
    """Stays the same when the file moves."""
    mimeType: str | None
    """From its name; null when that does not tell."""


class BookFilterInput(TypedDict, total=False):
    """The filters of `listBooks`, all of which must hold."""

    query: str
    """Plain text. Each word must start a word of the title, subtitle, authors, series, publisher
    or tags, ignoring case and accents. An ISBN matches in any spelling.
    """
    field: Literal["any", "title", "author", "isbn"]
    """Where `query` looks; `any` unless given."""
    author: str
    """An author's whole name."""
    tag: str
    """A whole tag."""
    untagged: bool
    """Whether the books have no tag."""
    favorite: bool
    """Whether they are favourites."""
    status: Literal["toRead", "reading", "paused", "read", "abandoned"]
    """Their reading status."""
    ids: list[int]
    """Only these books."""
    allTags: list[str]
    """They have each of these tags."""
    anyTags: list[str]
    """They have one of these tags at least."""
    notTags: list[str]
    """They have none of these tags."""
    statuses: list[ReadingStatus | None]
    """Their status is one of these; null stands for none."""
    series: str
    """A series' whole name."""
    language: str
    """`pt` takes in `pt-BR`."""
    publisher: str
    """A publisher's whole name."""
    minRating: float
    """The fewest stars."""
    maxRating: float
    """The most stars."""
    minPages: int
    """The fewest pages."""
    maxPages: int
    """The most pages."""
    publishedFrom: str
    """Published in or after this year, month or day."""
    publishedTo: str
    """Published in or before it."""
    finishedFrom: str
    """A reading finished in or after it."""
    finishedTo: str
    """That reading finished in or before it."""
    addedFrom: str
    """Added in or after it, by the local day."""
    addedTo: str
    """Added in or before it."""
    missing: list[BookField]
    """Each of these fields is empty."""
    lent: bool
    """Whether they have a `loan`."""
    formats: list[Literal["hardcover", "paperback", "ebook", "audiobook"]]
    """An edition of theirs has one of these."""
    owned: bool
    """Whether they are owned."""
    shelfMark: str
    """A whole shelf mark."""
    firstPublishedFrom: int
    """The work came out in or after this year."""
    firstPublishedTo: int
    """In or before it."""
    types: list[ItemType]
    """Their `type` is one of these."""
    saved: str
    """The name of one of the setting `savedSearches`."""


class BookInfo(TypedDict):
    """What a service knows of one edition. `addBook` takes it as it is."""

    title: str
    """The title, without subtitle or series."""
    subtitle: str | None
    """The subtitle."""
    authors: list[str]
    """The authors' names, in order."""
    contributors: list[Contributor]
    """Translators, editors and others."""
    isbn: str | None
    """Read in any spelling, and written as 13 digits."""
    publisher: str | None
    """The publisher of this edition."""
    published: str | None
    """When this edition came out."""
    pages: int | None
    """The number of pages."""
    language: str | None
    """A BCP 47 tag, such as `es`."""
    description: str | None
    """What the book is about, as plain text."""
    subjects: list[str]
    """A catalogue's subject headings."""
    series: str | None
    """The name of its series."""
    seriesIndex: float | None
    """Its place there; may be 1.5."""
    coverUrl: str | None
    """The cover: a web or `file:` URL, or an absolute path."""
    fileUrl: str | None
    """The `url` of its first file. Setting it replaces that file."""
    identifiers: dict[str, str]
    """Its ids elsewhere, by the name of the site."""
    edition: str | None
    """As printed, such as `2nd ed.`"""
    publisherPlace: str | None
    """Where it was published."""
    format: Literal["hardcover", "paperback", "ebook", "audiobook"] | None
    """The binding or medium of this edition."""
    firstPublished: int | None
    """The year of the work; negative for BC."""
    type: ItemType
    """Its CSL item type, such as `article-journal` or `chapter`; `book` unless given."""
    csl: dict[str, str]
    """The CSL variables that have no field, such as `container-title`, `volume`, `issue`, `page`
    and `URL`.
    """


BookKey = Literal[
    "id",
    "title",
    "subtitle",
    "authors",
    "contributors",
    "isbn",
    "publisher",
    "published",
    "pages",
    "language",
    "description",
    "subjects",
    "series",
    "seriesIndex",
    "coverUrl",
    "fileUrl",
    "identifiers",
    "tags",
    "favorite",
    "status",
    "rating",
    "readings",
    "review",
    "citationKey",
    "extra",
    "importIds",
    "addedAt",
    "updatedAt",
    "uid",
    "revision",
    "progress",
    "loan",
    "edition",
    "publisherPlace",
    "format",
    "firstPublished",
    "owned",
    "shelfMark",
    "editions",
    "files",
    "type",
    "csl",
    "bibEntry",
]
"""A key of a Book."""


class BookReading(TypedDict):
    """One time that a book was read."""

    started: str | None
    """Null when unknown."""
    finished: str | None
    """Null when unknown."""
    abandoned: bool
    """It was given up, and does not count as read."""


class BookReadingInput(TypedDict, total=False):
    """One time that a book was read."""

    started: str | None
    """Null when unknown."""
    finished: str | None
    """Null when unknown."""
    abandoned: bool
    """It was given up, and does not count as read."""


BookSource = Literal["openLibrary", "googleBooks", "dnb", "bnf", "ndl", "k10plus", "crossref"]
"""A service that books are looked up in."""


class City(TypedDict):
    """A place, with its id if it is saved."""

    id: int | None
    """Null when it is not saved."""
    name: str
    """What it is called."""
    region: str | None
    """Its state, province or the like."""
    country: str | None
    """Its country's name."""
    countryCode: str | None
    """ISO 3166-1 alpha-2."""
    latitude: float
    """Degrees north."""
    longitude: float
    """Degrees east."""
    timeZone: str | None
    """Its IANA time zone."""
    addedAt: str | None
    """When it was saved."""
    uid: str | None
    """Its permanent name; null when it is not saved."""
    label: str | None
    """The user's own name for it, such as Home."""


class _CityInputRequired(TypedDict):
    """A place, with its id if it is saved."""

    name: str
    """What it is called."""
    latitude: float
    """Degrees north."""
    longitude: float
    """Degrees east."""


class CityInput(_CityInputRequired, total=False):
    """A place, with its id if it is saved."""

    id: int | None
    """Null when it is not saved."""
    region: str | None
    """Its state, province or the like."""
    country: str | None
    """Its country's name."""
    countryCode: str | None
    """ISO 3166-1 alpha-2."""
    timeZone: str | None
    """Its IANA time zone."""
    addedAt: str | None
    """When it was saved."""
    uid: str | None
    """Its permanent name; null when it is not saved."""
    label: str | None
    """The user's own name for it, such as Home."""


class CompletedBook(TypedDict):
    """A book that gained something."""

    id: int
    """The book."""
    title: str
    """Its title, cut short if it is long."""
    fields: list[str]
    """The fields that were filled."""
    sources: list[BookSource]
    """Who had a record of it."""


class CompletionProblem(TypedDict):
    """A book that could not be completed."""

    id: int
    """The book."""
    title: str
    """Its title, cut short if it is long."""
    reason: str
    """Why, as a sentence."""


Condition = Literal[
    "clear",
    "partlyCloudy",
    "cloudy",
    "fog",
    "haze",
    "drizzle",
    "rain",
    "freezingRain",
    "sleet",
    "snow",
    "thunderstorm",
    "extreme",
    "unknown",
]
"""A kind of weather."""


class Conflict(TypedDict):
    """Something that could not be put back as it was."""

    uid: str
    """The book, note or city."""
    field: str
    """Its field, or `notes` for a book that has gained one."""


class Contributor(TypedDict):
    """Someone other than an author who worked on a book."""

    name: str
    """The person's name."""
    role: str | None
    """Such as `translator`."""


class _ContributorInputRequired(TypedDict):
    """Someone other than an author who worked on a book."""

    name: str
    """The person's name."""


class ContributorInput(_ContributorInputRequired, total=False):
    """Someone other than an author who worked on a book."""

    role: str | None
    """Such as `translator`."""


class Day(TypedDict):
    """The weather of one of the city's days."""

    date: str
    """On the city's calendar."""
    dateText: str
    """The date in the reader's language."""
    condition: Condition
    """Judged on the daylight hours."""
    description: str
    """The weather in the reader's language."""
    icon: str
    """An emoji."""
    low: float | None
    """The lowest temperature."""
    high: float | None
    """The highest temperature."""
    precipitation: float | None
    """The day's rain and melted snow."""
    precipitationChance: int | None
    """The highest of the day, in percent."""
    sunrise: str | None
    """Null in polar day and night."""
    sunset: str | None
    """Null in polar day and night."""
    partial: bool
    """True when the values cover only part of the day."""
    uvIndex: float | None
    """The highest of the day."""
    windGust: float | None
    """The strongest of the day."""
    snowfall: float | None
    """The depth of new snow."""
    moon: Moon
    """Worked out, not the source's."""


class DuplicateGroup(TypedDict):
    """Saved books that look like one."""

    books: list[Book]
    """The oldest first."""
    kind: Literal["sameEdition", "sameWork"]
    """Whether they are one edition, or editions of one work."""
    reason: str
    """What they share, in English."""


class FieldEdit(TypedDict):
    """What a change did to one field of a book."""

    field: str
    """A field of Book, or `notes` for one of its notes."""
    before: Any
    """The old value. For `notes`, a Note or null."""
    after: Any
    """The new value. For `notes`, a Note or null."""


class FileMatch(TypedDict):
    """A place where a text stands."""

    page: int
    """For `getPage`."""
    label: str | None
    """As printed."""
    offset: int
    """In its page, in code points other than white space and hyphens."""
    length: int
    """Counted likewise."""
    snippet: str
    """A line around it."""


class FinishedReading(TypedDict):
    """One time that a book was read to its end."""

    id: int
    """The book."""
    title: str
    """Its title."""
    authors: list[str]
    """Its authors."""
    started: str | None
    """Null when unknown."""
    finished: str | None
    """Null when unknown."""
    pages: int | None
    """Its pages."""
    rating: float | None
    """Its stars."""


class ForecastUnits(TypedDict):
    """The symbols of the units used."""

    temperature: str
    """°C or °F; also of `dewPoint`."""
    windSpeed: str
    """km/h, m/s, mph, kn or Bft; also of `windGust`."""
    precipitation: str
    """mm or in."""
    precipitationRate: str
    """mm/h or in/h."""
    snowfall: str
    """cm or in."""
    pressure: str
    """hPa, kPa, inHg or mmHg."""
    visibility: str
    """km or mi."""


class Forecast(TypedDict):
    """All that a city's weather page shows. A value the source lacks is null."""

    city: City
    """The city; its id is null when it is not saved."""
    source: Literal["openMeteo", "openWeatherMap", "metNorway"]
    """Who answered."""
    attribution: Attribution
    """To be shown with the forecast."""
    fetchedAt: str
    """When the source was asked."""
    stale: bool
    """True when no source answered and this is an older forecast."""
    units: ForecastUnits
    """The symbols of the units used."""
    current: Reading
    """The latest reading."""
    now: Reading | None
    """What to show as the present: `current` when fresh, else the step for this hour, else null."""
    hours: list[Reading]
    """From now on: hourly, or as far apart as the source's steps."""
    days: list[Day]
    """From the city's today on."""
    alerts: Alerts | None
    """Null unless `include` has it."""
    air: Air | None
    """Null unless `include` has it."""
    minutes: Minutes | None
    """Null unless `include` has it."""


class HistoryChange(TypedDict):
    """One request that changed books, notes or cities."""

    id: int
    """For `undo`."""
    at: str
    """When it was made."""
    method: str
    """The method that made it."""
    summary: str
    """What it did, in a line of English."""
    undone: bool
    """Whether it is undone now."""
    edits: list[FieldEdit]
    """Empty without `bookId`, and for adding or removing the book."""


class ImportProblem(TypedDict):
    """A record that was skipped, or a warning about one that was not."""

    row: int
    """The record, from 1, or 0 for the whole file. Headers and empty rows do not count."""
    message: str
    """What is wrong with it."""
    skipped: bool
    """False when the record was imported all the same."""
    count: int
    """The records that it stands for. Past five of a kind, the rest are one problem."""
    rows: list[int]
    """The first 1,000 of those."""


class ImportReport(TypedDict):
    """What became of every record of a file."""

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
    """The format that was read."""
    rows: int
    """The records: `added` + `existing` + `skipped`."""
    added: int
    """The books that are new."""
    existing: int
    """The records whose book was there already."""
    skipped: int
    """The records that could not be imported."""
    problems: list[ImportProblem]
    """The first 1,000: of the whole file, then skipped records, then warnings."""
    updated: int
    """Those of `existing` that changed their book."""
    removed: int
    """Those of `skipped` that `skipRemoved` left out."""
    notesAdded: int
    """The notes, quotes and bookmarks that are new."""
    possibleDuplicates: int
    """The groups in `findDuplicates` that hold an added book."""
    unusedColumns: list[str]
    """The filled columns that are no field of a book, but for a known program's own."""
    skippedTypes: dict[str, int]
    """Those of `skipped` that are of a type that is not taken, counted by their type in the
    file.
    """
    conflicts: list[MergeConflict]
    """The file's values that were not taken; the first 1,000."""
    conflictsTotal: int
    """How many there are."""
    books: list[ImportedBook]
    """The first 1,000 that were updated, then the first 100 that were added."""
    booksTotal: int
    """How many were added or updated."""
    encoding: str | None
    """What a text file was read as."""
    columns: list[ImportedColumn]
    """How a person's own table was read; the first 1,000."""
    skippedSheets: list[str]
    """A workbook's sheets that were left out."""
    change: int | None
    """For `undo`; null when nothing changed."""


class ImportedBook(TypedDict):
    """A book that an import added or updated."""

    id: int
    """In a dry run, the one that it would have."""
    title: str
    """Its title."""
    action: Literal["added", "updated"]
    """What was done to it."""
    fields: list[str]
    """Those that were set or changed, and `notes`."""


class ImportedColumn(TypedDict):
    """A column of a person's own table."""

    sheet: str | None
    """Its sheet, in a workbook."""
    number: int
    """From 1."""
    name: str
    """Its header, if it has one."""
    field: str | None
    """What it was read as; null for nothing known."""


class IndexProblem(TypedDict):
    """A book whose file could not be indexed."""

    bookId: int
    """The book."""
    file: str | None
    """Its file."""
    reason: Literal["noText", "notDownloaded", "unreadable"]
    """`noText` is usually a scan."""
    message: str
    """What is wrong with it."""


ItemType = Literal[
    "book",
    "chapter",
    "article",
    "thesis",
    "report",
    "webpage",
    "manuscript",
    "dataset",
    "software",
    "document",
    "article-journal",
    "article-magazine",
    "article-newspaper",
    "paper-conference",
    "entry-dictionary",
    "entry-encyclopedia",
    "post-weblog",
    "review-book",
    "legal_case",
    "motion_picture",
    "musical_score",
    "personal_communication",
    "bill",
    "broadcast",
    "classic",
    "collection",
    "entry",
    "event",
    "figure",
    "graphic",
    "hearing",
    "interview",
    "legislation",
    "map",
    "pamphlet",
    "patent",
    "performance",
    "periodical",
    "post",
    "regulation",
    "review",
    "song",
    "speech",
    "standard",
    "treaty",
]
"""An item type of the Citation Style Language."""


class Limits(TypedDict):
    """The server's size limits."""

    messageBytes: int
    """One message."""
    nesting: int
    """Levels of arrays and objects."""
    batchRequests: int
    """Requests in one batch."""
    textBytes: int
    """One text field."""
    serviceReplyBytes: int
    """A service's reply, decompressed."""
    coverBytes: int
    """A cover, decompressed."""
    fileBytes: int
    """A book's file."""
    importBytes: int
    """A file to import."""
    importRecords: int
    """Records in one import."""
    replyBytes: int
    """One reply, or batch of replies."""
    pendingRequests: int
    """Unanswered requests before reading pauses."""
    queuedBytes: int
    """Queued input and output before reading pauses."""
    messageValues: int
    """JSON values in one message."""
    cities: int
    """Saved cities."""


class Loan(TypedDict):
    """A book that is lent out."""

    to: str
    """The borrower."""
    since: str | None
    """Null when unknown."""


class _LoanInputRequired(TypedDict):
    """A book that is lent out."""

    to: str
    """The borrower."""


class LoanInput(_LoanInputRequired, total=False):
    """A book that is lent out."""

    since: str | None
    """Null when unknown."""


class MergeConflict(TypedDict):
    """Two values of a field, of which the library's stayed."""

    uid: str | None
    """The book or note."""
    field: str
    """Its field."""
    title: str
    """The book's title."""
    kept: Any
    """The library's value. One over 2,000 bytes is cut."""
    offered: Any
    """The other value, likewise. A text is also kept as a note."""


class MergedGroup(TypedDict):
    """Books that are made one."""

    ids: list[int]
    """The first remains."""
    title: str
    """Its title."""


class MinutesError(TypedDict):
    """Why it is missing or old; null when it is neither."""

    code: int
    message: str
    data: dict[str, Any]


class Minutes(TypedDict):
    """Rain in the next two hours."""

    summary: str | None
    """Such as "Rain from about 14:15"; null when unknown."""
    steps: list[QuarterHour]
    """From the present quarter hour on."""
    attribution: Attribution | None
    """To be shown with it."""
    fetchedAt: str | None
    """When its service last answered."""
    error: MinutesError | None
    """Why it is missing or old; null when it is neither."""


class MonthCount(TypedDict):
    """What was read in one month."""

    month: str
    """Such as `2025-03`."""
    books: int
    """The readings finished in it."""
    pages: int
    """Their pages."""


class Moon(TypedDict):
    """The moon on one day."""

    phase: Literal[
        "new",
        "waxingCrescent",
        "firstQuarter",
        "waxingGibbous",
        "full",
        "waningGibbous",
        "lastQuarter",
        "waningCrescent",
    ]
    """New, full and the quarters last one day each."""
    illumination: int
    """The percentage of its disc that is lit at noon."""
    icon: str
    """An emoji, as seen from the city's hemisphere."""


class NameCount(TypedDict):
    """What was read of one author, tag or language."""

    name: str
    """The author, tag or language tag."""
    books: int
    """The readings of books that have it."""


class Note(TypedDict):
    """A note, quote or bookmark. It has text, a place in the book, or both."""

    id: int
    """Never reused."""
    bookId: int
    """The book that it belongs to."""
    kind: Literal["note", "quote", "bookmark"]
    """A note unless given."""
    text: str | None
    """The note, the quoted words or a label."""
    page: int | None
    """The printed page that it belongs to."""
    createdAt: str
    """When it was written."""
    updatedAt: str
    """When it last changed."""
    uid: str
    """Its permanent name, which exports carry."""
    bookTitle: str
    """The title of its book."""
    filePage: int | None
    """The page of the book's file, from 1, for `getPage`."""
    location: str | None
    """A place that is no page number, such as `xiv` or `398-399`."""
    comment: str | None
    """The reader's remark on a quote."""
    file: str | None
    """The uid of the book's file that `filePage` is in."""
    position: float | None
    """Orders the notes that have no page: any number that grows through the book."""
    fileOffset: int | None
    """Where in `filePage` it is, as `getPage` counts."""
    fileLength: int | None
    """A quote's extent from there."""


class NoteInput(TypedDict, total=False):
    """A note, quote or bookmark. It has text, a place in the book, or both."""

    id: int
    """Never reused."""
    bookId: int
    """The book that it belongs to."""
    kind: Literal["note", "quote", "bookmark"]
    """A note unless given."""
    text: str | None
    """The note, the quoted words or a label."""
    page: int | None
    """The printed page that it belongs to."""
    createdAt: str
    """When it was written."""
    updatedAt: str
    """When it last changed."""
    uid: str
    """Its permanent name, which exports carry."""
    bookTitle: str
    """The title of its book."""
    filePage: int | None
    """The page of the book's file, from 1, for `getPage`."""
    location: str | None
    """A place that is no page number, such as `xiv` or `398-399`."""
    comment: str | None
    """The reader's remark on a quote."""
    file: str | None
    """The uid of the book's file that `filePage` is in."""
    position: float | None
    """Orders the notes that have no page: any number that grows through the book."""
    fileOffset: int | None
    """Where in `filePage` it is, as `getPage` counts."""
    fileLength: int | None
    """A quote's extent from there."""


class OutlineEntry(TypedDict):
    """A line of a file's table of contents."""

    title: str
    """The heading."""
    page: int | None
    """For `getPage`; null when it leads nowhere."""
    offset: int
    """The heading's spot in that page."""
    level: int
    """1 at the top, 2 below that, and so on."""


class PageWordBox(TypedDict):
    """On the page's image, from its top left."""

    left: float
    """As a fraction of the image's width."""
    top: float
    """As a fraction of its height."""
    right: float
    """Like `left`."""
    bottom: float
    """Like `top`."""


class PageWord(TypedDict):
    """A word on a PDF's page."""

    text: str
    """With the punctuation that touches it."""
    box: PageWordBox
    """On the page's image, from its top left."""
    offset: int
    """Its spot in the page."""


class PartialBook(TypedDict):
    """A Book with only its `id` and the keys in `select`."""

    id: int
    """The library's own number for it, never reused."""


class Place(TypedDict):
    """Somewhere that has weather."""

    name: str
    """What it is called."""
    region: str | None
    """Its state, province or the like."""
    country: str | None
    """Its country's name."""
    countryCode: str | None
    """ISO 3166-1 alpha-2."""
    latitude: float
    """Degrees north."""
    longitude: float
    """Degrees east."""
    timeZone: str | None
    """Its IANA time zone."""


class Pollen(TypedDict):
    """The pollen in the air, by plant."""

    alder: float | None
    """In grains/m³."""
    birch: float | None
    """In grains/m³."""
    grass: float | None
    """In grains/m³."""
    mugwort: float | None
    """In grains/m³."""
    olive: float | None
    """In grains/m³."""
    ragweed: float | None
    """In grains/m³."""


class QuarterHour(TypedDict):
    """What falls in the fifteen minutes that end at `time`."""

    time: str
    """Its end, with the city's offset."""
    timeText: str
    """That time in the reader's language."""
    precipitation: float | None
    """Its rain and melted snow."""
    precipitationRate: float | None
    """The same, per hour."""


class QuoteMark(TypedDict):
    """Where a saved quote stands."""

    noteId: int
    """The quote."""
    offset: int
    """In its page, in code points other than white space and hyphens."""
    length: int
    """Counted likewise."""


class RatingCount(TypedDict):
    """What was read with one rating."""

    rating: float
    """Stars."""
    books: int
    """The readings of books that have it."""


class Reading(TypedDict):
    """The weather at one moment."""

    time: str
    """With the city's offset at that instant."""
    timeText: str
    """The city's time, in the reader's language."""
    condition: Condition
    """The kind of weather."""
    description: str
    """The weather in the reader's language."""
    icon: str
    """An emoji."""
    background: str
    """The condition, then "-day" or "-night"."""
    isDay: bool
    """Whether the sun is up."""
    temperature: float | None
    """Of the air."""
    feelsLike: float | None
    """The temperature allowing for wind and humidity."""
    humidity: int | None
    """Relative, in percent."""
    windSpeed: float | None
    """The mean, not gusts."""
    windDirection: int | None
    """Where the wind comes from, in degrees from north."""
    precipitation: float | None
    """Rain and melted snow in the step that ends at `time`."""
    precipitationChance: int | None
    """In percent."""
    precipitationRate: float | None
    """`precipitation` per hour, whatever the step's length."""
    windGust: float | None
    """The strongest gust."""
    pressure: float | None
    """At sea level."""
    uvIndex: float | None
    """From MET Norway, as under a clear sky."""
    visibility: float | None
    """How far one can see."""
    dewPoint: float | None
    """A temperature."""
    cloudCover: int | None
    """In percent of the sky."""


class ReadingProgress(TypedDict):
    """How far a reading has got. What is unknown is null."""

    page: int | None
    """The page reached."""
    percent: float | None
    """The share read."""
    at: str | None
    """When it was reached."""
    filePage: int | None
    """The page of the book's file, from 1."""
    file: str | None
    """The file that it is in."""
    fileOffset: int | None
    """The spot in that page."""


class ReadingProgressInput(TypedDict, total=False):
    """How far a reading has got. What is unknown is null."""

    page: int | None
    """The page reached."""
    percent: float | None
    """The share read."""
    at: str | None
    """When it was reached."""
    filePage: int | None
    """The page of the book's file, from 1."""
    file: str | None
    """The file that it is in."""
    fileOffset: int | None
    """The spot in that page."""


class ReadingStats(TypedDict):
    """Counts of finished readings."""

    books: int
    """The finished readings."""
    pages: int
    """Their pages."""
    averageRating: float | None
    """Of those that are rated."""
    byYear: list[YearCount]
    """The earliest first."""
    byMonth: list[MonthCount]
    """The earliest first; none is empty."""
    byRating: list[RatingCount]
    """The lowest first."""
    byAuthor: list[NameCount]
    """The most read first."""
    byTag: list[NameCount]
    """The most read first."""
    byLanguage: list[NameCount]
    """The most read first."""
    undated: int
    """Books with the status `read` and no finish date. Counted above unless `year` is given."""
    withoutPages: int
    """Those of `books` that have no page count."""
    goal: int | None
    """The books to read in `year`, or else in this year."""
    finished: list[FinishedReading]
    """The earliest first: the last 1,000 of `year`, or with no year the last `limit`."""
    longest: FinishedReading | None
    """The book with the most pages."""
    best: FinishedReading | None
    """The one with the most stars; of equals, the last read."""


ReadingStatus = Literal["toRead", "reading", "paused", "read", "abandoned"]
"""How far a book has been read."""


class SearchHit(TypedDict):
    """A book, a note or a page of a file that a search found."""

    kind: Literal["book", "note", "passage"]
    """What was found."""
    book: Book
    """The book that it is, or is in."""
    note: Note | None
    """Null unless a note was found."""
    page: int | None
    """A note's printed page, or a passage's page for `getPage`."""
    snippet: str
    """A line of plain text that shows why it was found."""
    matches: list[SnippetMatch]
    """In their order, and not overlapping."""
    file: str | None
    """The file that a passage, or a note's `filePage`, is in."""
    label: str | None
    """A passage's printed page, if its file tells."""
    offset: int | None
    """Where a passage's words are in its page."""
    length: int | None
    """Their extent."""


class SearchResult(TypedDict):
    """A book found online."""

    book: BookInfo
    """One edition."""
    savedId: int | None
    """Its id, if it is in the library."""
    link: str | None
    """Its page at the source, if that requires a link to it."""


class Section(TypedDict):
    """A heading in a library that is browsed."""

    kind: Literal[
        "favorites",
        "tag",
        "untagged",
        "status",
        "series",
        "yearRead",
        "missing",
        "saved",
    ]
    """Which filter of `listBooks` gives its books."""
    name: str
    """The tag, status, series or year, or an English heading."""
    total: int
    """The books in it; 0 only for a saved search."""


class Series(TypedDict):
    """A series, as far as the library has it."""

    name: str
    """For the `series` filter of `listBooks`."""
    total: int
    """Its books in the library."""
    read: int
    """Those whose status is `read`."""
    next: Book | None
    """The first of the others, by its number."""


class Settings(TypedDict):
    """The defaults of the parameters of the same names."""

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
    """The order of book lists."""
    favoritesFirst: bool
    """Whether favourites head book lists."""
    units: Literal["metric", "imperial"]
    """Metric is °C, km/h and mm; imperial is °F, mph and in."""
    language: str
    """The language of weather dates and descriptions, and of the editions that a search prefers."""
    dateFormat: str | None
    """A Unicode date pattern for the time of the current reading; null for the locale's own."""
    bookSource: Literal[
        "auto",
        "openLibrary",
        "googleBooks",
        "dnb",
        "bnf",
        "ndl",
        "k10plus",
        "crossref",
    ]
    """Where books are looked up."""
    weatherSource: Literal["auto", "openMeteo", "openWeatherMap", "metNorway"]
    """Where places and forecasts come from."""
    ignoreArticles: bool
    """Whether titles sort without their article, in the book's language: The Hobbit under H."""
    collation: str | None
    """The language whose alphabet orders titles, authors and tags, such as `sv`; null for none."""
    readingGoal: int | None
    """The books to read in this year, for `readingStats`; null for none."""
    readingGoals: dict[str, int]
    """The goal of each year that has one, as `{"2026": 20}`."""
    disabledSources: list[BookSource]
    """The book sources that are never asked."""
    automaticBackups: bool
    """Whether a daily copy of the library is kept in `backups`."""
    savedSearches: dict[str, dict[str, Any]]
    """By name, a filter of `listBooks`, for the filter `saved`."""
    temperatureUnit: Literal["celsius", "fahrenheit"] | None
    """Overrides `units`."""
    windUnit: Literal["km/h", "m/s", "mph", "kn", "beaufort"] | None
    """Overrides `units`."""
    precipitationUnit: Literal["mm", "in"] | None
    """Overrides `units`."""
    pressureUnit: Literal["hPa", "kPa", "inHg", "mmHg"] | None
    """Overrides `units`."""
    visibilityUnit: Literal["km", "mi"] | None
    """Overrides `units`."""


class SnippetMatch(TypedDict):
    """A word of a snippet that the query matched."""

    start: int
    """Its first Unicode scalar, from 0."""
    end: int
    """The one after its last."""


class SyncConflict(TypedDict):
    """Two machines' values of a field. For `removed`, a removal that gave way to an edit."""

    id: int
    """For `dismissSyncConflicts`."""
    uid: str | None
    """The book or note."""
    field: str
    """Its field."""
    title: str
    """The book's title."""
    kept: Any
    """The library's value. One over 2,000 bytes is cut."""
    offered: Any
    """The other value, likewise. A text is also kept as a note."""


class SyncCounts(TypedDict):
    """Records that were added, changed or removed."""

    books: int
    """Books."""
    notes: int
    """Notes."""
    cities: int
    """Cities."""
    settings: int
    """Settings."""


class SyncProblem(TypedDict):
    """A file of the remote, or a value in one, that was passed over."""

    path: str
    """In the repository."""
    message: str
    """Why."""


class YearCount(TypedDict):
    """What was read in one year."""

    year: int
    """The year."""
    books: int
    """The readings finished in it."""
    pages: int
    """Their pages."""


class Progress(TypedDict):
    """How far the request has come."""

    message: str
    """What is being done."""
    done: int
    """Bytes or records so far."""
    total: int | None
    """Null when unknown."""


class Change(TypedDict):
    """What a commit changed."""

    topic: Literal["books", "notes", "cities", "settings"]
    """What changed."""
    ids: list[int] | None
    """Null when unknown or very many."""


class LookupISBNResult(TypedDict):
    """What `lookup_isbn` returns."""

    book: BookInfo
    """What the services know."""
    savedId: int | None
    """Its id, if it is in the library."""
    source: BookSource
    """The first service that had it."""
    fetchedAt: str
    """When that one answered."""
    stale: bool
    """Whether a newer answer could not be had."""
    raw: str | None
    """That service's own reply, if asked for."""
    sources: list[BookSource]
    """Those whose records were merged, in order."""
    attributions: list[Attribution]
    """The credit to show for each of them."""
    unavailable: list[BookSource]
    """Those that were asked and failed."""


class LookupDOIResult(TypedDict):
    """What `lookup_doi` returns."""

    book: BookInfo
    """What the services know."""
    savedId: int | None
    """Its id, if it is in the library."""
    source: BookSource
    """The first service that had it."""
    fetchedAt: str
    """When that one answered."""
    stale: bool
    """Whether a newer answer could not be had."""
    raw: str | None
    """That service's own reply, if asked for."""
    sources: list[BookSource]
    """Those whose records were merged, in order."""
    attributions: list[Attribution]
    """The credit to show for each of them."""
    unavailable: list[BookSource]
    """Those that were asked and failed."""


class SearchBooksResult(TypedDict):
    """What `search_books` returns."""

    results: list[SearchResult]
    """Best first; empty when nothing was found."""
    total: int
    """The service's count, or its estimate."""
    source: BookSource
    """The service that answered."""
    stale: bool
    """True when no source answered, and these are older results."""
    sources: list[BookSource]
    """The same, as a lookup lists them."""
    attributions: list[Attribution]
    """The credits to show beside the results."""


class AddBookResult(TypedDict):
    """What `add_book` returns."""

    book: Book
    """The book as it is stored."""
    created: bool
    """False when it was there already."""
    conflicts: list[MergeConflict]
    """The given values that differ from the saved book's."""
    change: int | None
    """For `undo`; null when nothing changed."""


class GetBookResult(TypedDict):
    """What `get_book` returns."""

    book: Book
    """The book as it is stored."""


class UpdateBookResult(TypedDict):
    """What `update_book` returns."""

    book: Book
    """The book as it is stored."""
    change: int | None
    """For `undo`; null when nothing changed."""


class RemoveBookResult(TypedDict):
    """What `remove_book` returns."""

    book: Book
    """The book that was removed."""
    notes: list[Note]
    """Its notes."""
    change: int | None
    """For `undo`; null when nothing changed."""


class ListBooksResult(TypedDict):
    """What `list_books` returns."""

    books: list[Book]
    """The part of the list that was asked for."""
    total: int
    """The length of the whole list."""


class SearchLibraryResult(TypedDict):
    """What `search_library` returns."""

    hits: list[SearchHit]
    """The part of the list that was asked for."""
    total: int
    """The length of the whole list."""
    correctedQuery: str | None
    """What was searched for instead, if anything."""
    unindexed: int
    """With the scope `files`, the books with a file that is a scan, or is not indexed."""


class ListSectionsResult(TypedDict):
    """What `list_sections` returns."""

    sections: list[Section]
    """Favourites first, names in alphabetical order, years newest first, the rest last. By tag,
    the saved searches follow.
    """


class ListAuthorsResult(TypedDict):
    """What `list_authors` returns."""

    authors: list[Author]
    """The part of the list that was asked for."""
    total: int
    """The length of the whole list."""


class ListSeriesResult(TypedDict):
    """What `list_series` returns."""

    series: list[Series]
    """The part of the list that was asked for."""
    total: int
    """The length of the whole list."""


class LogReadingResult(TypedDict):
    """What `log_reading` returns."""

    book: Book
    """The book as it is stored."""
    change: int | None
    """For `undo`; null when nothing changed."""


class UpdateBooksResult(TypedDict):
    """What `update_books` returns."""

    count: int
    """The books that changed, or would."""
    matched: int
    """The books that pass the filter."""
    change: int | None
    """For `undo`; null when nothing changed."""


class RemoveBooksResult(TypedDict):
    """What `remove_books` returns."""

    count: int
    """The books that were removed, or would be."""
    change: int | None
    """For `undo`; null when nothing changed."""


class CompleteBooksResult(TypedDict):
    """What `complete_books` returns."""

    count: int
    """The books that gained something, or would."""
    matched: int
    """The books that pass the filter."""
    notFound: int
    """The books that no source has."""
    failed: int
    """The books that could not be looked up."""
    cancelled: bool
    """Whether it was cancelled before the last book."""
    books: list[CompletedBook]
    """What each gained: the first 200."""
    problems: list[CompletionProblem]
    """Those not found or failed: the first 200."""
    attributions: list[Attribution]
    """The credits for what was added."""
    change: int | None
    """For `undo`; null when nothing changed."""


class GetCoverResult(TypedDict):
    """What `get_cover` returns."""

    path: str | None
    """The image; null when there is no cover."""
    mimeType: str | None
    """Such as `image/jpeg`."""


class GetFileResult(TypedDict):
    """What `get_file` returns."""

    path: str
    """Where the file is."""
    mimeType: str
    """Such as `application/pdf` or `application/epub+zip`."""
    bytes: int
    """Its size."""
    file: str | None
    """Its uid."""


class AddFileResult(TypedDict):
    """What `add_file` returns."""

    book: Book
    """The book as it is stored."""
    file: BookFile
    """The file, which it may have had already."""
    change: int | None
    """For `undo`; null when nothing changed."""


class RemoveFileResult(TypedDict):
    """What `remove_file` returns."""

    book: Book
    """The book as it is stored."""
    change: int | None
    """For `undo`; null when nothing changed."""


class GetPageResult(TypedDict):
    """What `get_page` returns."""

    page: int
    """As it was asked for."""
    pages: int
    """The file's pages, or sections."""
    path: str | None
    """The page's image, in the cache; null for an EPUB of text."""
    mimeType: str | None
    """The image's type."""
    text: str
    """Plain text; empty for a scan."""
    outline: list[OutlineEntry]
    """The whole file's table of contents."""
    file: str | None
    """The file that was read."""
    label: str | None
    """As printed, such as `xiv`, if the PDF tells."""
    startPercent: float
    """How much of the book comes before it."""
    endPercent: float
    """The same with the page."""
    html: str | None
    """An EPUB's section, safe to show. Null unless included."""
    words: list[PageWord] | None
    """A PDF's, in reading order. Null unless included."""
    quotes: list[QuoteMark] | None
    """The saved ones on it. Null unless included."""


class FindInFileResult(TypedDict):
    """What `find_in_file` returns."""

    matches: list[FileMatch]
    """The part of the list that was asked for."""
    total: int
    """The length of the whole list."""


class IndexFilesResult(TypedDict):
    """What `index_files` returns."""

    indexed: int
    """The files that were read now."""
    unchanged: int
    """Those that were in the index already."""
    skipped: int
    """Those that have a problem."""
    problems: list[IndexProblem]
    """The first 1,000."""


class AddNoteResult(TypedDict):
    """What `add_note` returns."""

    note: Note
    """The note."""
    change: int | None
    """For `undo`; null when nothing changed."""


class UpdateNoteResult(TypedDict):
    """What `update_note` returns."""

    note: Note
    """The note."""
    change: int | None
    """For `undo`; null when nothing changed."""


class RemoveNoteResult(TypedDict):
    """What `remove_note` returns."""

    note: Note
    """The note."""
    change: int | None
    """For `undo`; null when nothing changed."""


class ListNotesResult(TypedDict):
    """What `list_notes` returns."""

    notes: list[Note]
    """The part of the list that was asked for."""
    total: int
    """The length of the whole list."""


class FindDuplicatesResult(TypedDict):
    """What `find_duplicates` returns."""

    groups: list[DuplicateGroup]
    """The part of the list that was asked for."""
    total: int
    """The length of the whole list."""


class MergeBooksResult(TypedDict):
    """What `merge_books` returns."""

    book: Book
    """The book that remains."""
    conflicts: list[MergeConflict]
    """The others' values that differ from its own."""
    change: int | None
    """For `undo`; null when nothing changed."""


class MergeDuplicatesResult(TypedDict):
    """What `merge_duplicates` returns."""

    groups: list[MergedGroup]
    """The first 1,000 that were merged, or would be."""
    total: int
    """How many such groups there are."""
    merged: int
    """The books that became part of another."""
    doubtful: int
    """The groups that are left for `findDuplicates`."""
    change: int | None
    """For `undo`; null when nothing changed."""


class SplitBookResult(TypedDict):
    """What `split_book` returns."""

    book: Book
    """The new book."""
    original: Book
    """What remains of the other."""
    change: int | None
    """For `undo`; null when nothing changed."""


class MarkDistinctResult(TypedDict):
    """What `mark_distinct` returns."""

    change: int | None
    """For `undo`; null when nothing changed."""


class RenameTagResult(TypedDict):
    """What `rename_tag` returns."""

    count: int
    """The books that had the name."""
    change: int | None
    """For `undo`; null when nothing changed."""


class RenameAuthorResult(TypedDict):
    """What `rename_author` returns."""

    count: int
    """The books that had the name."""
    change: int | None
    """For `undo`; null when nothing changed."""


class RenameSeriesResult(TypedDict):
    """What `rename_series` returns."""

    count: int
    """The books that had the name."""
    change: int | None
    """For `undo`; null when nothing changed."""


class ListChangesResult(TypedDict):
    """What `list_changes` returns."""

    changes: list[HistoryChange]
    """The part of the list that was asked for."""
    total: int
    """The length of the whole list."""


class UndoResult(TypedDict):
    """What `undo` returns."""

    change: int
    """The undo's own change."""
    undone: int
    """The change that it reverted."""
    conflicts: list[Conflict]
    """What was left alone."""


class ListRemovedBooksResult(TypedDict):
    """What `list_removed_books` returns."""

    books: list[Book]
    """The part of the list that was asked for."""
    total: int
    """The length of the whole list."""


class RestoreBookResult(TypedDict):
    """What `restore_book` returns."""

    book: Book
    """The book as it is stored."""
    conflicts: list[Conflict]
    """The unique values that other books have taken meanwhile."""
    change: int | None
    """For `undo`; null when nothing changed."""


class PurgeHistoryResult(TypedDict):
    """What `purge_history` returns."""

    changes: int
    """The changes purged."""
    books: int
    """The removed books purged."""
    notes: int
    """The removed notes purged."""
    backups: int
    """The copies in `backups` that are replaced with a fresh one."""
    warning: str | None
    """Says that a remote's history still has it; null while sync is off."""


class ExportBooksResult(TypedDict):
    """What `export_books` returns."""

    count: int
    """The books exported."""
    path: str | None
    """The file, if one was asked for."""
    text: str | None
    """The export, if no file was asked for."""
    kept: list[str]
    """The pages in a folder that could not be read, and were left alone."""


class FormatReferencesResult(TypedDict):
    """What `format_references` returns."""

    text: str
    """The references, in the style's order."""
    count: int
    """How many."""


class BackupResult(TypedDict):
    """What `backup` returns."""

    path: str
    """Where the copy is."""
    bytes: int
    """Its size."""


class ListBackupsResult(TypedDict):
    """What `list_backups` returns."""

    backups: list[Backup]
    """The part of the list that was asked for."""
    total: int
    """The length of the whole list."""


class RestoreBackupResult(TypedDict):
    """What `restore_backup` returns."""

    books: int
    """The books in it."""
    notes: int
    """The notes in it."""
    cities: int
    """The cities in it."""
    previous: str | None
    """A backup of what it replaced, or the file itself if that was unusable. Null if there was
    nothing.
    """


class SetUpSyncResult(TypedDict):
    """What `set_up_sync` returns."""

    remote: str
    """Its address, without a password."""
    received: SyncCounts
    """Changed here."""
    sent: SyncCounts
    """Changed on the remote."""
    conflicts: list[SyncConflict]
    """The first 1,000."""
    conflictsTotal: int
    """All of them."""
    problems: list[SyncProblem]
    """The first 100."""
    change: int | None
    """What arrived, for `undo`; null for nothing."""
    backup: str | None
    """The copy made before joining."""
    warning: str
    """What the remote can read, and keeps."""


class SyncResult(TypedDict):
    """What `sync` returns."""

    received: SyncCounts
    """Changed here."""
    sent: SyncCounts
    """Changed on the remote."""
    conflicts: list[SyncConflict]
    """The first 1,000."""
    conflictsTotal: int
    """All of them."""
    problems: list[SyncProblem]
    """The first 100."""
    change: int | None
    """What arrived, for `undo`; null for nothing."""


class SyncStatusResult(TypedDict):
    """What `sync_status` returns."""

    remote: str | None
    """Without its password; null while sync is off."""
    folders: dict[str, str]
    """The named folders on this machine."""
    unplacedFolders: list[str]
    """Those that only other machines have named."""
    paused: bool
    """Whether `sync` needs `afterRestore`."""
    syncedAt: str | None
    """When a sync last ended well."""
    unsent: SyncCounts
    """Changed here since then."""
    conflicts: list[SyncConflict]
    """Not yet dismissed, newest first."""
    conflictsTotal: int
    """All of them."""


class DismissSyncConflictsResult(TypedDict):
    """What `dismiss_sync_conflicts` returns."""

    dismissed: int
    """How many there were."""


class StopSyncResult(TypedDict):
    """What `stop_sync` returns."""

    stopped: bool
    """False if sync was off."""


class EraseSyncHistoryResult(TypedDict):
    """What `erase_sync_history` returns."""

    received: SyncCounts
    """Changed here."""
    sent: SyncCounts
    """Changed on the remote."""
    conflicts: list[SyncConflict]
    """The first 1,000."""
    conflictsTotal: int
    """All of them."""
    problems: list[SyncProblem]
    """The first 100."""
    change: int | None
    """What arrived, for `undo`; null for nothing."""
    pruned: bool
    """False for a remote on another machine, which may keep the old commits for a while."""


class SearchCitiesResult(TypedDict):
    """What `search_cities` returns."""

    places: list[Place]
    """Empty when there is no such place."""
    source: Literal["openMeteo", "openWeatherMap", "metNorway", "coordinates"]
    """Who answered, if the query was not coordinates."""
    attribution: Attribution
    """To be shown with the places."""


class AddCityResult(TypedDict):
    """What `add_city` returns."""

    city: City
    """The city as it is saved."""
    created: bool
    """False when it was saved already."""
    alternatives: list[Place]
    """Up to ten other places of that name."""
    change: int | None
    """For `undo`; null when nothing changed."""


class ListCitiesResult(TypedDict):
    """What `list_cities` returns."""

    cities: list[City]
    """The first is the default. A new one goes last."""


class UpdateCityResult(TypedDict):
    """What `update_city` returns."""

    city: City
    """The city as it is saved."""
    position: int
    """Its place in the list, from 1."""
    change: int | None
    """For `undo`; null when nothing changed."""


class RemoveCityResult(TypedDict):
    """What `remove_city` returns."""

    city: City
    """What was removed."""
    change: int | None
    """For `undo`; null when nothing changed."""


class ForecastFailure(TypedDict):
    """What forecast would have failed with, or null."""

    code: int
    message: str
    data: dict[str, Any]


class CityForecast(TypedDict):
    """In the order of listCities."""

    city: City
    """The saved city."""
    forecast: Forecast | None
    """Null when there is an error."""
    error: ForecastFailure | None
    """What forecast would have failed with, or null."""


class ForecastAllResult(TypedDict):
    """What `forecast_all` returns."""

    forecasts: list[CityForecast]
    """In the order of listCities."""


class GetSettingsResult(TypedDict):
    """What `get_settings` returns."""

    settings: Settings
    """All settings."""
    chosen: list[str]
    """Those that the user has set. For the others, a front end may follow the locale."""


class UpdateSettingsResult(TypedDict):
    """What `update_settings` returns."""

    settings: Settings
    """All settings."""


class SubscribeResult(TypedDict):
    """What `subscribe` returns."""

    topics: list[Literal["books", "notes", "cities", "settings"]]
    """What is now subscribed to."""


class ServerInfoResult(TypedDict):
    """What `server_info` returns."""

    name: str
    """Always "almanac"."""
    version: str
    """The program's version."""
    dataDir: str
    """The folder of the database and covers."""
    cacheDir: str
    """The folder of what can be fetched again."""
    schemaVersion: int
    """The database's format."""
    limits: Limits
    """Past these, input is refused."""
    columnFields: list[str]
    """What `columns` of `importBooks` can name."""


class ShutdownResult(TypedDict):
    """What `shutdown` returns."""
