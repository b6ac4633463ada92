import Basics
import BookModel
import Foundation
import JSON

/// A link as every machine can read it: a URL, or a path under a named folder. In a file the latter is
/// `{folder, path}`, and in a shared `Book` a URL with a scheme of its own.
enum SharedLink {
  private static let scheme = "almanac-folder:"
  private static let secretPattern = try? NSRegularExpression(
    pattern: #"://[^/\s@]*:[^/\s@]*@|[?&](api_?key|access_token|appid|password)="#,
    options: .caseInsensitive)

  /// Nil if `path` could lead out of the folder.
  static func link(folder: String, path: String) -> String? {
    let steps = path.utf8.split(separator: UInt8(ascii: "/"), omittingEmptySubsequences: false)
    guard SharedFolders.isName(folder), path.utf8.count <= 4096, !path.utf8.contains(0),
      !steps.contains(where: { $0.count <= 2 && $0.allSatisfy { $0 == UInt8(ascii: ".") } }),
      let encoded = path.addingPercentEncoding(withAllowedCharacters: .urlPathAllowed)
    else { return nil }
    return "\(scheme)\(folder)/\(encoded)"
  }

  static func parts(of link: String) -> (folder: String, path: String)? {
    guard link.hasPrefix(scheme),
      let (folder, path) = String(link.dropFirst(scheme.count)).halves(at: "/")
    else { return nil }
    return path.removingPercentEncoding.map { (folder, $0) }
  }

  /// Whether a link means the same on every machine, and gives nothing away.
  static func isPublic(_ url: String) -> Bool {
    url.hasURLScheme && !url.hasPrefix(scheme) && !url.lowercased().hasPrefix("file:")
      && !isPrivate(url)
  }

  /// Whether a value names a path on this machine, or holds a password or a key.
  static func isPrivate(_ text: String) -> Bool {
    BookLinks.mentionsLocalPath(text)
      || (text.has("@") || text.has("=")) && text.has("/")
        && secretPattern?.firstMatch(in: text, range: NSRange(0..<text.utf16.count)) != nil
  }

  /// Takes a field's value from the form that it has in a `Book` to the one in a file.
  static func writingLinks(in value: JSON, of field: String) -> JSON {
    func written(_ link: JSON) -> JSON {
      link.string.flatMap(parts).map { ["folder": .string($0), "path": .string($1)] } ?? link
    }
    switch field {
    case "coverUrl": return written(value)
    case "editions":
      return value.mappingParts {
        $0.map { $0.key == "coverUrl" ? .init($0.key, written($0.value)) : $0 }
      }
    case "files":
      return value.mappingParts {
        $0.flatMap { $0.key == "url" ? written($0.value).members ?? [$0] : [$0] }
      }
    default: return value
    }
  }

  /// The reverse. Throws for a link that no Almanac would publish, since following it could read any file.
  static func readingLinks(in value: JSON, of field: String) throws -> JSON {
    func read(_ json: JSON) throws -> JSON {
      if json.isNull || json.string?.nonBlank.map(isPublic) == true { return json }
      guard let folder = json["folder"].string, let path = json["path"].string,
        let link = link(folder: folder, path: path)
      else { throw Mismatch(json, mustBe: "a web address, or a path inside a named folder") }
      return .string(link)
    }
    switch field {
    case "coverUrl": return try read(value)
    case "editions":
      return try value.mappingParts {
        try $0.map { $0.key == "coverUrl" ? .init($0.key, try read($0.value)) : $0 }
      }
    case "files":
      return try value.mappingParts { members in
        let file = JSON.object(members)
        return members.filter { !["url", "folder", "path"].contains($0.key) }
          + [.init("url", try read(file.member("url") ?? file))]
      }
    default: return value
    }
  }
}
