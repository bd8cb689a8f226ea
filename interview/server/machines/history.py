"""Searching the joined machines' histories along with our own. Each keeps its own, and sends plain data."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from anyio import to_thread
from msgspec.structs import replace
from starlette.requests import Request

from interview.markup.nodes import Nodes
from interview.server.history import PastPage
from interview.server.machines.errors import LinkError
from interview.server.machines.machine import Machine

SEARCH_TIMEOUT = 3.0
"""How long one machine may hold up the others' results."""
MAX_DEPTH = 20


class _Merged(PastPage, frozen=True):
    missing: list[str]
    """The machines that couldn't be searched."""


async def search_all(request: Request, own: Callable[..., PastPage], start: int, stop: int) -> PastPage:
    """One page of the results, newest first. `own` takes a `start`, and blocks."""
    machines: dict[str, Machine] = request.app.state.machines.by_name
    query = request.query_params
    if "is_bridged" in request.scope:  # The asker merges every page up to this one with other machines'.
        return await to_thread.run_sync(partial(own, start=0))
    if name := query.get("machine"):
        with suppress(KeyError, LinkError):
            return await _ask(machines[name], request)
        return PastPage(0, [])
    if "id" in query or not machines:
        return await to_thread.run_sync(partial(own, start=start))
    names = list(machines)
    theirs = (_search(machines[name], request, stop) for name in names)
    pages = await asyncio.gather(*theirs, to_thread.run_sync(partial(own, start=0)))
    rows = sorted((row for page in pages if page for row in page.found), key=lambda row: -row.created)
    missing = [name for name, page in zip(names, pages, strict=False) if page is None]
    return _Merged(sum(page.total for page in pages if page), rows[start:stop], missing)


async def _search(machine: Machine, request: Request, count: int) -> PastPage | None:
    with suppress(LinkError, TimeoutError):
        page = await asyncio.wait_for(_ask(machine, request), SEARCH_TIMEOUT)
        rows = [replace(row, machine=machine.name, detail=None) for row in page.found[:count]]
        if all(_is_shallow(nodes, MAX_DEPTH) for row in rows for nodes in (row.title, row.gist, *row.origin)):
            return PastPage(page.total if len(rows) == count < page.total < 2**31 else len(rows), rows)
    return None


async def _ask(machine: Machine, request: Request) -> PastPage:
    language = request.headers.get("accept-language", "")
    return await machine.ask(f"history?{request.url.query}", PastPage, language=language)


def _is_shallow(nodes: Nodes, depth: int) -> bool:
    return depth > 0 and all(isinstance(x, str) or _is_shallow(x.children, depth - 1) for x in nodes)
