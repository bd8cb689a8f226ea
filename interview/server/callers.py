"""The callers' routes: a stream for each caller, and what the commands ask."""

import asyncio
import os
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, contextmanager
from typing import Any

import msgspec
from anyio import open_file, to_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from interview.model.outcome import Outcome
from interview.model.report import Ending
from interview.runtime import events, state
from interview.server import installation, intake, opening, protocol, urls
from interview.server.caller import Caller
from interview.server.hub import ElsewhereError, Hub
from interview.server.interview import Interview
from interview.server.protocol import Attach, Status
from interview.server.requests import body_of, hub_of
from interview.server.responses import HEARTBEAT, Stream, reply
from interview.store import files
from interview.store.interviews import InterviewStore, check_id
from interview.store.record import ID
from interview.system import logs
from interview.system.errors import InterviewError, UsageError
from interview.system.installation import version

MAX_CALL_MB = 256
ELSEWHERE_INTERVAL = 0.25
"""Seconds between two looks at an interview that another server has."""

Messages = AsyncGenerator[dict[str, Any], None]


def make_way_if_outdated(request: Request) -> None:
    """Stop for a caller that needs a newer server, or that can start a whole one in place of what is left."""
    if int(request.headers.get(protocol.HEADER, 0)) > protocol.VERSION or installation.has_changed():
        hub_of(request).stop()
        raise HTTPException(503)


async def attach(request: Request) -> Response:
    """Ask, resume or join an interview, and follow it until its result."""
    message = await body_of(request, Attach, MAX_CALL_MB)
    check_id(message.id)
    make_way_if_outdated(request)
    return Stream(_messages(hub_of(request), message))


async def stage(request: Request) -> Response:
    """Take a file for an interview that is about to be asked."""
    make_way_if_outdated(request)
    store, name = InterviewStore(hub_of(request).home, request.path_params["id"]), request.path_params["name"]
    if not (ID.fullmatch(store.id) and intake.STAGED_NAME.fullmatch(name)):
        raise HTTPException(404)
    written = files.partial(store.uploads / name)
    try:
        files.make_folder(store.uploads)
        async with await open_file(written, "wb", opener=files.private) as file:
            async for chunk in request.stream():
                await file.write(chunk)
                if await file.tell() > protocol.MAX_STAGED_MB * 2**20:
                    raise UsageError(f"it is over the limit of {protocol.MAX_STAGED_MB} MB")
            await file.flush()
            await to_thread.run_sync(os.fsync, file.wrapped.fileno())
        await to_thread.run_sync(files.commit, written, store.uploads / name)
    except OSError as error:
        raise UsageError(str(error.strerror)) from None
    finally:
        files.remove(written)
    return reply()


async def receive(request: Request) -> Response:
    """A caller's word on a job, or on a call to its model."""
    message, interview = await body_of(request, dict[str, Any]), await _interview(request)
    if caller := interview.callers.get(request.path_params["caller"]):
        caller.receive(message)
    return reply()


async def abort(request: Request) -> Response:
    """End an open interview, and give its result."""
    hub = hub_of(request)
    with hub.using(interview := await _interview(request)):
        logs.recipient.set(interview.warn)
        interview.end(Ending("aborted"))
        await interview.write()
        return reply(interview.outcome.result())


async def stale(request: Request) -> Response:
    """Take the ids of the questions whose subject a caller has found changed, and give the result."""
    ids = await body_of(request, list[str])
    with hub_of(request).using(interview := await _interview(request)):
        return reply(await interview.note_stale(ids))


async def picker_gone(request: Request) -> Response:
    """The picker has lost its terminal."""
    hub_of(request).dispatch(events.LaunchFailed(request.path_params["id"]))
    return reply()


async def link(request: Request) -> Response:
    """A one-time link for a browser, and the key for a window that gets the URL itself."""
    hub, interview = hub_of(request), await _interview(request)
    key, root = hub.access.viewer_key, urls.status_of(hub, interview).local_url
    once = hub.access.new_link(f"{interview.record.token}/?viewer=other&key={key}")
    return reply({"link": root.replace(f"{interview.record.token}/", f"launch/{once}"), "key": key})


async def rows(request: Request) -> Response:
    """`interview list`."""
    warnings: list[str] = []
    logs.recipient.set(warnings.append)
    return reply({"rows": await request.app.state.listing.interviews(), "warnings": warnings})


async def about(request: Request) -> Response:
    """`interview doctor`, and whether a form that opens no window would be seen."""
    hub = hub_of(request)
    facts = {"pid": os.getpid(), "port": hub.address.port, "version": await to_thread.run_sync(version)}
    return reply({"server": facts, "is_watched": hub.dispatcher.state.is_watched})


async def stop(request: Request) -> Response:
    """`interview stop`."""
    hub, force = hub_of(request), "force" in request.query_params
    awaited = [each for each in hub.interviews.values() if each.state.has_waiter and not each.state.ending]
    if awaited and not force:
        ids = ", ".join(each.id for each in awaited)
        raise UsageError(
            f"A caller is waiting for {ids}. `interview stop --force` aborts that, and keeps the draft."
        )
    for each in awaited:
        each.end(Ending("aborted"))
    await asyncio.gather(*(each.write() for each in hub.interviews.values()))
    unsaved = [each.id for each in hub.dispatcher.state.interviews.values() if each.is_at_risk]
    if unsaved and not force:
        raise UsageError(
            f"The disk refuses what was typed in {', '.join(unsaved)}, so only the server has it. "
            "Make room, or collect it with `interview wait`. `interview stop --force` gives it up."
        )
    hub.stop(release_callers=True)
    return reply()


async def _interview(request: Request) -> Interview:
    return await hub_of(request).load(request.path_params["id"])


async def _messages(hub: Hub, request: Attach) -> Messages:
    warnings: list[str] = []
    try:
        while True:
            try:
                # In a task, since a caller that is killed now must not leave the interview half made.
                interview = await asyncio.shield(
                    hub.spawn(opening.interview_for(hub, request), warnings.append)
                )
                break
            except ElsewhereError:
                if request.attempt:
                    raise
                async for message in _from_disk(InterviewStore(hub.home, request.id)):
                    yield message
                if hub.dispatcher.is_stopping:
                    return
    except (InterviewError, msgspec.ValidationError) as error:
        yield {"type": "error", "text": str(error), "is_usage": isinstance(error, UsageError)}
        return
    if not hub.dispatcher.is_stopping:
        async with aclosing(_follow(hub, interview, request, warnings)) as messages:
            async for message in messages:
                yield message


async def _follow(hub: Hub, interview: Interview, request: Attach, warnings: list[str]) -> Messages:
    with hub.using(interview), hub.dispatcher.watching() as change:
        if interview.state.ending:  # The person may have gone on since.
            await asyncio.shield(hub.spawn(interview.write(), warnings.append))
        outcome, sent = interview.outcome, None
        outcome.add_done_callback(wake := lambda _: change.set())
        with _attached(hub, interview, Caller(request, change.set), request) as caller:
            caller.outbox[:0] = ({"type": "warning", "text": text} for text in warnings)
            try:
                while True:
                    if sent != (sent := urls.status_of(hub, interview)):
                        yield {"type": "status", "status": sent}
                    while caller.outbox:
                        yield caller.outbox.pop(0)
                    if outcome.done():
                        # Another caller may have just found it stale.
                        latest = interview.outcome if interview.record.stale else outcome
                        yield _result(interview, latest.result(), request)
                        return
                    if hub.dispatcher.is_stopping:
                        yield {"type": "stopped" if hub.releases_callers else "replaced"}
                        return
                    if not await change.wait(HEARTBEAT):
                        yield {"type": "heartbeat"}
            finally:
                outcome.remove_done_callback(wake)


def _result(interview: Interview, outcome: Outcome, request: Attach) -> dict[str, Any]:
    known = interview.state
    return {
        "type": "result",
        "outcome": outcome,
        "watches": {each.id: each.watches() for each in interview.form.questions}
        if interview.record.is_watched and outcome.status == "completed"
        else None,
        "is_shown": bool(known.pages or known.left_for),
        "awaits_round": bool(known.round_until) and any(page.viewer != "terminal" for page in known.pages),
        "answers": interview.answers_for_caller(interview.final_draft) if request.wants_answers else None,
    }


@contextmanager
def _attached(hub: Hub, interview: Interview, caller: Caller, request: Attach) -> Iterator[Caller]:
    known = state.Caller(caller.id, request.role, request.can_launch)
    interview.callers[caller.id] = caller
    try:
        with hub.dispatcher.between(
            events.Attached(interview.id, known), events.Detached(interview.id, caller.id)
        ):
            yield caller
    finally:
        del interview.callers[caller.id]
        caller.close()


async def _from_disk(store: InterviewStore) -> Messages:
    """One look at an interview that another server has."""
    record, outcome = store.record(), store.result()
    status = Status(
        id=record.id,
        title=record.title,
        url=record.url,
        local_url=urls.url(None, record.port, record.token),
        approval=record.approval,
        is_open=outcome is None,
        stage="opened",
    )
    yield {"type": "status", "status": status}
    if outcome:
        watches = {each.id: each.watches() for each in store.form().questions} if record.is_watched else None
        yield {"type": "result", "outcome": outcome, "watches": watches}
    await asyncio.sleep(ELSEWHERE_INTERVAL)
