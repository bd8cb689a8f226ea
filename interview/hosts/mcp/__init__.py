"""`interview mcp`: an MCP server on stdio. Importing it needs the `mcp` extra."""

import os
from collections.abc import Sequence
from typing import Any

import anyio
from anyio.to_thread import run_sync
from mcp import MCPError, types
from mcp.server import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from interview.client.session import release_all
from interview.hosts.history import past_answers
from interview.hosts.keys import drop_stray_keys
from interview.hosts.mcp import client
from interview.hosts.mcp.calls import Calls
from interview.hosts.mcp.tools import TOOLS
from interview.hosts.telling import tell
from interview.system.errors import InterviewError
from interview.system.installation import version

_Context = ServerRequestContext[Any]


def serve(wait: float, signals: Sequence[int], *, structured: bool) -> None:
    """Serve until stdin closes or a number appears in `signals`. A call lasts `wait` seconds at most."""
    # Gemini CLI passes a variable that isn't set as an empty one, and X11 would take that for a file's name.
    if os.environ.get("XAUTHORITY") == "":
        del os.environ["XAUTHORITY"]
    try:
        anyio.run(_serve, Calls(wait), signals, structured)
    finally:
        release_all()


async def _serve(calls: Calls, signals: Sequence[int], structured: bool) -> None:
    async def list_tools(context: _Context, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=TOOLS)

    async def call_tool(
        context: _Context, call: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        session, arguments = context.session, call.arguments or {}
        if call.name not in (names := [tool.name for tool in TOOLS]):
            raise MCPError(
                types.INVALID_PARAMS, f"There is no tool {call.name!r}. The tools are {', '.join(names)}."
            )
        drop_stray_keys(client.name(session))
        if call.name != "interview_wait":
            if request := client.roots_request(session, call):
                return request
            await client.enter_workspace(session, call)
        try:
            if call.name == "interview":
                result = await calls.ask(arguments, session.report_progress, client.name(session))
            elif call.name == "interview_wait":
                result = await calls.wait(arguments, session.report_progress, client.name(session))
            elif call.name == "interview_tell":
                text, title = arguments.get("text"), arguments.get("title")
                result = _text(await run_sync(tell, text, title, client.name(session)))
            else:
                result = _text(await run_sync(past_answers, arguments.get("query")))
        except (InterviewError, OSError) as error:
            return _text(str(error), is_error=True)
        return result if structured else types.CallToolResult(content=result.content)

    # The low-level server hands arguments over unchecked, so the reader gets its chance to mend them.
    server = Server("interview", version=version(), on_list_tools=list_tools, on_call_tool=call_tool)
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(_exit_on_signal, signals)
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())
        tasks.cancel_scope.cancel()


async def _exit_on_signal(signals: Sequence[int]) -> None:
    while not signals:
        await anyio.sleep(0.5)
    release_all()
    # The SDK reads stdin in a thread that can't be interrupted, so an orderly exit would hang.
    os._exit(128 + signals[0])


def _text(text: str, *, is_error: bool = False) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(type="text", text=text)], is_error=is_error)
