"""A running MCP server, spoken to with no client library."""

import json
import subprocess
from contextlib import contextmanager
from itertools import count


class Server:
    """One request at a time."""

    def __init__(self, program):
        self.program = program
        self._ids = count()

    def send(self, **message):
        """Write one message."""
        self.program.process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}) + "\n")
        self.program.process.stdin.flush()

    def request(self, method, **params):
        """Send a request, whose `result` is read later."""
        self.send(id=next(self._ids), method=method, params=params)

    def ask(self, **arguments):
        """Call the tool `interview`."""
        self.request("tools/call", name="interview", arguments=arguments)

    def result(self):
        """That of the last request."""
        return json.loads(self.program.process.stdout.readline())["result"]


@contextmanager
def mcp_server(stage, env):
    """Start a `Server`, and greet it."""
    with stage.python("-m", "interview", "mcp", env=env, cwd=stage.folder, stdin=subprocess.PIPE) as program:
        server = Server(program)
        client = {"name": "bench", "version": "1"}
        server.request("initialize", protocolVersion="2025-11-25", capabilities={}, clientInfo=client)
        server.result()
        server.send(method="notifications/initialized")
        yield server
