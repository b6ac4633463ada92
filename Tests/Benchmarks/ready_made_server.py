"""A server in plain Python that keeps each book as ready-made JSON, and only has to find it."""

import json
import sqlite3
import sys

db = sqlite3.connect(sys.argv[1])
for line in sys.stdin.buffer:
    request = json.loads(line)
    [book] = db.execute("SELECT json FROM book WHERE id = ?", [request["params"]["id"]]).fetchone()
    id = json.dumps(request["id"]).encode()
    sys.stdout.buffer.write(b'{"jsonrpc":"2.0","id":%b,"result":{"book":%b}}\n' % (id, book))
    sys.stdout.buffer.flush()
