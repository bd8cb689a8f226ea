"""What a client tells us of itself: its name, and its workspace.

MCP has deprecated roots, so they are asked only of a client that offers them, and no call depends on them.
"""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from mcp import MCPError, types
from mcp.server.session import ServerSession

ROOTS_TIMEOUT = 5
_ROOTS = "roots"


def name(session: ServerSession) -> str | None:
    """The client's name for a person: "codex" for "codex-mcp-client"."""
    given = session.client_params.client_info.name if session.client_params else ""
    return re.sub(r"(?i)[-_ ]mcp([-_ ]client)?$", "", given).strip() or None


def roots_request(
    session: ServerSession, call: types.CallToolRequestParams
) -> types.InputRequiredResult | None:
    """The result that makes a client repeat its call with its roots, where we can't send it a request."""
    if (
        _has_roots(session)
        and not session.can_send_request
        and not (call.request_state or call.input_responses)
    ):
        return types.InputRequiredResult(
            input_requests={_ROOTS: types.ListRootsRequest()}, request_state=_ROOTS
        )
    return None


async def enter_workspace(session: ServerSession, call: types.CallToolRequestParams) -> None:
    """Editors start us in the home folder, but relative paths and the project's name go by the workspace."""
    answer = (call.input_responses or {}).get(_ROOTS)
    if _has_roots(session) and session.can_send_request:
        with suppress(MCPError, ValueError):
            answer = await session.send_request(
                types.ListRootsRequest(), types.ListRootsResult, ROOTS_TIMEOUT
            )
    roots = answer.roots if isinstance(answer, types.ListRootsResult) else []
    # Cursor also has this variable, and some of its versions give no usable roots.
    listed = os.environ.get("WORKSPACE_FOLDER_PATHS", "").split(",")
    _enter([url2pathname(urlsplit(str(root.uri)).path) for root in roots] or listed)


def _has_roots(session: ServerSession) -> bool:
    return session.client_capabilities is not None and session.client_capabilities.roots is not None


def _enter(names: Sequence[str]) -> None:
    with suppress(OSError, ValueError):
        folders = [Path(name).resolve() for name in names if name and Path(name).is_dir()]
        if folders and not any(map(Path.cwd().is_relative_to, folders)):
            os.chdir(folders[0])
