"""An editor's side of `almanac --lsp`."""

import json
import re

from session import Session

LANGUAGES = {".md": "markdown", ".qmd": "quarto", ".tex": "latex", ".typ": "typst", ".org": "org"}
CAPABILITIES = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "publishDiagnostics": {"versionSupport": True},
        "codeAction": {"codeActionLiteralSupport": {}, "isPreferredSupport": True},
    },
    "workspace": {"applyEdit": True},
}
CURSOR = "‸"


def position(text, index):
    *lines, last = re.split(r"\r\n|\r|\n", text[:index])
    return {"line": len(lines), "character": len(last.encode("utf-16-le")) // 2}


def index(text, place):
    start = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))][place["line"]]
    units = text[start:].encode("utf-16-le")[: 2 * place["character"]]
    return start + len(units.decode("utf-16-le"))


def span(text, range):
    return slice(index(text, range["start"]), index(text, range["end"]))


class Editor(Session):
    """It writes lines, which the server takes as well as headers."""

    def __init__(self, environment, folder):
        super().__init__(["--lsp"], environment)
        self.folder = folder
        self.text = ""
        self._version = 0

    def initialize(self, capabilities=CAPABILITIES, **params):
        result = self.call("initialize", capabilities=capabilities, **params)
        self.notify("initialized")
        return result

    def reply(self, id):
        def replies():
            return [each for each in self.messages if each.get("id") == id and "method" not in each]

        return self.wait_for(replies)[0]

    def notify(self, method, /, **params):
        self.tell({"method": method, "params": params})

    def tell(self, message):
        self.write(json.dumps({"jsonrpc": "2.0"} | message).encode() + b"\n")

    def received(self, method):
        return [message for message in self.messages if message.get("method") == method]

    def open(self, text, name="paper.md"):
        """`‸` in the text is the cursor."""
        self.path = self.folder / name
        self.document = {"uri": self.path.as_uri()}
        self._take(text)
        language = LANGUAGES.get(self.path.suffix, "text")
        item = {"languageId": language, "version": self._version, "text": self.text}
        self.notify("textDocument/didOpen", textDocument=self.document | item)
        return self

    def type(self, text):
        self._take(text)
        item = self.document | {"version": self._version}
        changes = [{"text": self.text}]
        self.notify("textDocument/didChange", textDocument=item, contentChanges=changes)
        return self

    def save(self):
        """Returns when the server has done what follows a save."""
        self.path.write_text(self.text)
        self.notify("textDocument/didSave", textDocument=self.document)
        self.type(self.text).flagged()
        # That check may have been queued before the save.
        self.type(self.text).flagged()

    def _take(self, text):
        self._version += 1
        self.text = text.replace(CURSOR, "")
        self.cursor = position(text, max(0, text.find(CURSOR)))

    def at_cursor(self, method):
        return self.call(f"textDocument/{method}", textDocument=self.document, position=self.cursor)

    def completions(self):
        return sorted(self.at_cursor("completion")["items"], key=lambda item: item["sortText"])

    def actions(self, **context):
        range = {"start": self.cursor, "end": self.cursor}
        return self.call(
            "textDocument/codeAction", textDocument=self.document, range=range, context=context
        )

    def edited(self, edits):
        text = self.text
        for edit in sorted(edits, key=lambda edit: -span(self.text, edit["range"]).start):
            place = span(self.text, edit["range"])
            text = text[: place.start] + edit["newText"] + text[place.stop :]
        return text

    def after(self, action):
        return self.edited(action["edit"]["changes"][self.document["uri"]])

    def flagged(self, expected=None):
        """The keys that have a diagnostic in this version. Waits for `expected`, if given."""

        def latest():
            for message in reversed(self.received("textDocument/publishDiagnostics")):
                if message["params"].get("version") == self._version:
                    ranges = [each["range"] for each in message["params"]["diagnostics"]]
                    keys = [self.text[span(self.text, range)] for range in ranges]
                    return [keys] if expected in (None, keys) else None
            return None

        return self.wait_for(latest)[0]
