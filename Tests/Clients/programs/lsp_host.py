"""Usage: lsp_host.py ISBN. Prints what python-lsp-jsonrpc made of Almanac."""

import json
import os
import subprocess
import sys
import threading

from pylsp_jsonrpc.endpoint import Endpoint
from pylsp_jsonrpc.streams import JsonRpcStreamReader, JsonRpcStreamWriter

server = subprocess.Popen(os.environ["ALMANAC_BIN"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
progress = []
endpoint = Endpoint({"$/progress": progress.append}, JsonRpcStreamWriter(server.stdin).write)
reader = JsonRpcStreamReader(server.stdout)
threading.Thread(target=reader.listen, args=[endpoint.consume], daemon=True).start()

added = endpoint.request("addBook", {"isbn": sys.argv[1], "progressToken": "add"}).result()
error = endpoint.request("getBook", {"id": 99}).exception()
endpoint.request("shutdown").result()
seen = {"added": added, "progress": progress, "error": error.to_dict(), "status": server.wait()}
json.dump(seen, sys.stdout)
