"""A bare MCP client, which keeps every message for a test to look at."""

from session import Session, line

REVISIONS = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"]
NEWEST = REVISIONS[-1]
NO_TOOLS = (
    "subscribe", "rpc.discover", "shutdown", "purgeHistory", "restoreBackup", "setUpSync",
    "stopSync", "dismissSyncConflicts", "eraseSyncHistory",
)  # fmt: skip
PREFIX = "io.modelcontextprotocol/"


def meta(revision, capabilities=None):
    return {PREFIX + "protocolVersion": revision, PREFIX + "clientCapabilities": capabilities or {}}


class MCPSession(Session):
    def __init__(self, revision, environment, flags=(), capabilities=None, **options):
        super().__init__(["--mcp", "--now", "2026-03-14T12:00:00Z", *flags], environment, **options)
        self.revision = revision
        self.capabilities = capabilities or {}
        if revision == NEWEST:
            self.greeting = self.call("server/discover")
        else:
            self.greeting = self.call(
                "initialize",
                protocolVersion=revision,
                capabilities=self.capabilities,
                clientInfo={"name": "tests", "version": "1"},
            )
            self.notify("notifications/initialized")

    def send(self, method, /, **params):
        if self.revision == NEWEST:
            params["_meta"] = meta(NEWEST, self.capabilities) | params.get("_meta", {})
        return super().send(method, **params)

    def reply(self, id):
        return self.wait_for(lambda: self._replies.get(id))

    def notify(self, method, **params):
        self.write(line({"jsonrpc": "2.0", "method": method, "params": params}))

    def tools(self):
        return {tool["name"]: tool for tool in self.call("tools/list")["tools"]}

    def use(self, tool, /, **arguments):
        return self.call("tools/call", name=tool, arguments=arguments)
