import Basics
import BookFormats
import BookModel
import JSON

/// Where this machine keeps each named folder. It turns a book into the form that is published, and back.
///
/// Any other local path stays on its machine: it is never published, and a sync never clears it.
struct SharedFolders: Sendable {
  private static let maxCount = 50

  private let named: [String: String]
  /// Holds a folder for each name that this machine has not placed. Its files are then simply missing.
  private let unplaced: String
  /// Each folder's path as it was given and as it resolves, with a final slash.
  private let prefixes: [(name: String, prefix: String)]

  init(_ named: [String: String], dataFolder: String) {
    self.named = named
    unplaced = Self.unplaced(in: dataFolder)
    prefixes = named.sorted(by: <).flatMap { name, path in
      [path, Files.resolved(path)].compactMap(\.self).map { (name, $0 + "/") }
    }
  }

  static func unplaced(in dataFolder: String) -> String { dataFolder + "/folders/" }

  static func isName(_ text: String) -> Bool {
    (1...40).contains(text.unicodeScalars.count)
      && text.unicodeScalars.allSatisfy { $0.isLetterOrNumber || $0 == "-" || $0 == "_" }
  }

  /// The folders with absolute paths. Those in `known` may be on a disk that is not mounted.
  static func validating(_ given: [String: String], known: [String: String]) throws -> [String:
    String]
  {
    func refusal(_ reason: String) -> Failure { .invalidParameter("folders", reason) }
    guard given.count <= maxCount else {
      throw refusal("There can be \(maxCount) folders at most.")
    }
    var folders: [String: String] = [:]
    for (name, text) in given.sorted(by: <) {
      guard isName(name) else {
        throw refusal(
          "A folder's name has up to 40 letters, digits, - and _, unlike \"\(name.excerpt)\".")
      }
      var path = Files.absolute(text)
      while path.hasSuffix("/") { path.removeLast() }
      guard !text.isEmpty, !path.isEmpty, known[name] == path || Files.isFolder(path) else {
        throw refusal("\"\(text.excerpt)\" is not a folder of books.")
      }
      if path.contains("/.") { path = Files.resolved(path) ?? path }
      let own = (Files.resolved(path) ?? path) + "/"
      for (otherName, other) in folders {
        let other = (Files.resolved(other) ?? other) + "/"
        guard !own.hasPrefix(other), !other.hasPrefix(own) else {
          throw refusal("The folders \(name) and \(otherName) overlap. Name only the outer one.")
        }
      }
      folders[name] = path
    }
    return folders
  }

  /// Where a value stays on this machine, the result has `published`'s, so that publishing it changes nothing.
  func shared(_ book: Book, otherwise published: Book) -> Book {
    var shared = book
    shared.id = 0
    shared.revision = 0
    shared.coverURL = book.coverURL.flatMap { self.shared($0) ?? published.coverURL }
    if book.shelfMark.map(SharedLink.isPrivate) == true { shared.shelfMark = published.shelfMark }
    shared.bibEntry = book.bibEntryWithoutPaths
    shared.files = book.files.compactMap { file in
      guard let url = self.shared(file.url) else {
        return published.files.first { $0.uid == file.uid }
      }
      var file = file
      file.url = url
      return file
    }
    for (index, edition) in book.editions.enumerated() {
      let other = published.editions.first { $0.uid == edition.uid }
      shared.editions[index].coverURL = edition.coverURL.flatMap {
        self.shared($0) ?? other?.coverURL
      }
      shared.editions[index].identifiers.replacePrivateValues(with: other?.identifiers ?? [:])
    }
    shared.identifiers.replacePrivateValues(with: published.identifiers)
    shared.extra.replacePrivateValues(with: published.extra)
    shared.csl.replacePrivateValues(with: published.csl)
    return shared
  }

  /// A shared book for this machine, with those values of `current` that stay here.
  func local(_ shared: Book, keeping current: Book) -> Book {
    func link(_ url: String?, was old: String?) -> String? {
      if let old, self.shared(old) ?? url == url { old } else { url.map(local) }
    }
    var book = shared
    book.id = current.id
    book.revision = current.revision
    book.coverURL = link(shared.coverURL, was: current.coverURL)
    if current.shelfMark.map(SharedLink.isPrivate) == true { book.shelfMark = current.shelfMark }
    if current.bibEntryWithoutPaths == shared.bibEntry { book.bibEntry = current.bibEntry }
    for (index, file) in shared.files.enumerated() {
      book.files[index].url =
        link(file.url, was: current.files.first { $0.uid == file.uid }?.url) ?? file.url
    }
    for (index, file) in current.files.enumerated()
    where staysHere(file.url) && !book.files.contains(where: { $0.uid == file.uid }) {
      book.files.insert(file, at: min(index, book.files.count))
    }
    for (index, edition) in shared.editions.enumerated() {
      let old = current.editions.first { $0.uid == edition.uid }
      book.editions[index].coverURL = link(edition.coverURL, was: old?.coverURL)
      book.editions[index].identifiers.keepPrivateValues(of: old?.identifiers ?? [:])
    }
    book.identifiers.keepPrivateValues(of: current.identifiers)
    book.extra.keepPrivateValues(of: current.extra)
    book.csl.keepPrivateValues(of: current.csl)
    return book
  }

  /// The book with its links into a folder that has moved since `former` leading to the new place.
  func relinking(_ book: Book, from former: SharedFolders) -> Book {
    func moved(_ url: String) -> String {
      guard let link = former.shared(url), let folder = SharedLink.parts(of: link)?.folder,
        named[folder] != nil, named[folder] != former.named[folder]
      else { return url }
      return local(link)
    }
    var book = book
    book.coverURL = book.coverURL.map(moved)
    for index in book.files.indices { book.files[index].url = moved(book.files[index].url) }
    for index in book.editions.indices {
      book.editions[index].coverURL = book.editions[index].coverURL.map(moved)
    }
    return book
  }

  func staysHere(_ url: String) -> Bool { shared(url) == nil }

  /// Nil for a link that stays on this machine.
  private func shared(_ url: String) -> String? {
    guard let path = BookLinks.localPath(url) else { return SharedLink.isPublic(url) ? url : nil }
    func rest(after prefix: String) -> String? {
      path.utf8.starts(with: prefix.utf8)
        ? String(utf8: path.utf8.dropFirst(prefix.utf8.count)) : nil
    }
    for (name, prefix) in prefixes {
      if let rest = rest(after: prefix) { return SharedLink.link(folder: name, path: rest) }
    }
    return rest(after: unplaced)?.halves(at: "/").flatMap { SharedLink.link(folder: $0, path: $1) }
  }

  private func local(_ link: String) -> String {
    guard let (folder, path) = SharedLink.parts(of: link) else { return link }
    return Files.link(to: (named[folder] ?? unplaced + folder) + "/" + path)
  }
}

extension [String: String] {
  fileprivate mutating func replacePrivateValues(with published: Self) {
    for (key, value) in self where SharedLink.isPrivate(value) { self[key] = published[key] }
  }

  fileprivate mutating func keepPrivateValues(of current: Self) {
    for (key, value) in current where SharedLink.isPrivate(value) { self[key] = value }
  }
}
