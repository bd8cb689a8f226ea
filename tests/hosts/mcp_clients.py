"""The two official MCP clients, behind one blocking interface."""

import itertools
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from tests.hosts.support import NODE, JsonProcess
from tests.support import until

SERVER = [sys.executable, "-m", "interview", "mcp"]


class Call(NamedTuple):
    """A call in flight. `progress` gives its first notification's message; all three block."""

    result: Callable[[], dict]
    progress: Callable[[], str]
    cancel: Callable[[], object]


class PythonClient:
    def __init__(self, flags, folder):
        from anyio.from_thread import start_blocking_portal
        from mcp import Client, StdioServerParameters, stdio_client, types

        server = StdioServerParameters(
            command=SERVER[0], args=[*SERVER[1:], *flags], env=dict(os.environ), cwd=folder
        )
        self._stack = ExitStack()
        self._portal = self._stack.enter_context(start_blocking_portal())
        self.workspace = folder / "workspace"
        self.workspace.mkdir()

        async def list_roots(context):
            return types.ListRootsResult(roots=[types.Root(uri=self.workspace.as_uri())])

        client = Client(stdio_client(server, errlog=sys.__stderr__), list_roots_callback=list_roots)
        self._client = self._stack.enter_context(self._portal.wrap_async_context_manager(client))
        self.tools = [_data(tool) for tool in self._portal.call(self._client.list_tools).tools]

    def call(self, name, /, **arguments):
        messages = []

        async def on_progress(progress, total, message):
            messages.append(message)

        future = self._portal.start_task_soon(self._client.call_tool, name, arguments, None, on_progress)
        return Call(lambda: _data(future.result(60)), lambda: until(lambda: messages)[0], future.cancel)

    def close(self):
        self._stack.close()


class TypeScriptClient:
    def __init__(self, flags, folder):
        self._driver = JsonProcess(
            [NODE, Path(__file__).with_name("mcp_client.js"), *SERVER, *flags], cwd=folder
        )
        self.workspace = folder  # It gives no roots.
        self._numbers = itertools.count()
        self.tools = self._driver.expect(event="tools")["tools"]

    def call(self, name, /, **arguments):
        driver, call = self._driver, next(self._numbers)
        driver.send(call=call, name=name, input=arguments)
        return Call(
            lambda: driver.expect(event="end", call=call)["result"],
            lambda: driver.expect(event="progress", call=call)["message"],
            lambda: driver.send(call=call, cancel=True),
        )

    def close(self):
        assert self._driver.close() == 0
        # A line on the server's stdout that is no protocol would be one of these.
        assert self._driver.received(event="fault") == []


def _data(model):
    return model.model_dump(mode="json", by_alias=True, exclude_none=True)
