"""Usage: mcp_host.py 1.x|legacy|auto ISBN SLOW_ISBN. Prints what the SDK made of Almanac."""

import asyncio
import contextlib
import json
import os
import sys
from datetime import timedelta

import mcp

MODE, ISBN, SLOW_ISBN = sys.argv[1:]
SERVER = mcp.StdioServerParameters(
    command=os.environ["ALMANAC_BIN"], args=["--mcp", "--timeout=600"], env=dict(os.environ)
)


def plain(model):
    return model.model_dump(by_alias=True, mode="json")


@contextlib.asynccontextmanager
async def connect():
    if MODE == "1.x":
        async with mcp.stdio_client(SERVER) as streams, mcp.ClientSession(*streams) as session:
            yield session, (await session.initialize()).protocolVersion
    else:
        async with mcp.Client(SERVER, mode=MODE) as client:
            yield client, client.protocol_version


async def give_up_on_a_slow_call(host):
    seconds = timedelta(seconds=0.2) if MODE == "1.x" else 0.2
    timed_out = mcp.McpError if MODE == "1.x" else mcp.MCPError
    try:
        await host.call_tool("addBook", {"isbn": SLOW_ISBN}, read_timeout_seconds=seconds)
    except timed_out:
        if MODE == "1.x":
            # This SDK leaves it to its user to tell the server.
            params = mcp.types.CancelledNotificationParams(requestId=host._request_id - 1)
            notification = mcp.types.CancelledNotification(params=params)
            await host.send_notification(mcp.types.ClientNotification(notification))


async def main():
    progress, results = [], {}

    async def on_progress(done, total, message):
        progress.append([done, message])

    async with connect() as (host, revision):
        tools = [plain(tool) for tool in (await host.list_tools()).tools]
        # The SDK checks each result against the tool's output schema.
        for name, arguments in [
            ("addBook", {"isbn": ISBN}),
            ("addCity", {"name": "Bogotá"}),
            ("forecast", None),
            ("forecastAll", {}),
            ("getBook", {"id": 99}),
        ]:
            result = await host.call_tool(name, arguments, progress_callback=on_progress)
            results[name] = plain(result)
        await give_up_on_a_slow_call(host)
        results["listBooks"] = plain(await host.call_tool("listBooks"))
    json.dump(
        {"revision": revision, "tools": tools, "results": results, "progress": progress}, sys.stdout
    )


asyncio.run(main())
