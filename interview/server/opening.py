"""Which interview a call means: a new one, the one that has its key, or one that is resumed."""

import secrets
from contextlib import suppress
from functools import partial

from anyio import to_thread
from msgspec.structs import replace

from interview.model.draft import has_work
from interview.model.form import Form
from interview.model.report import Ending
from interview.runtime import events
from interview.runtime.step import CALLER_TIMEOUT
from interview.server import intake, urls
from interview.server.hub import Hub, terms_of
from interview.server.interview import Interview
from interview.server.protocol import Asking, Attach
from interview.store import cleanup, recovery, rounds
from interview.store.addresses import new_secret
from interview.store.interviews import InterviewStore
from interview.store.record import ID, Attempt, Record
from interview.store.uploads import Uploads
from interview.system.errors import InterviewError, UsageError
from interview.system.logs import log
from interview.system.text import one_line

MAX_PUBLIC_URLS = 20


async def interview_for(hub: Hub, request: Attach) -> Interview:
    """It is open, or has its result. Raises `InterviewError`."""
    if request.attempt is None:
        return await hub.load(request.id)
    attempt = await to_thread.run_sync(intake.checked, request.attempt, request.id)
    hub.preferences = attempt.preferences
    async with hub.opening:
        if request.asking:
            interview = await _ask(hub, request.id, request.asking, attempt)
        else:
            interview = await _resume(hub, request.id, attempt)
    if attempt.preferences.unattended:
        interview.end(Ending("timeout", unattended=True))
        await to_thread.run_sync(cleanup.clean, hub.home, attempt.preferences)
    return interview


async def _ask(hub: Hub, id: str, asking: Asking, attempt: Attempt) -> Interview:
    store = InterviewStore(hub.home, id)
    if id in hub.interviews or store.exists():  # The caller never heard that it had opened.
        if (known := await hub.load(id)).record.created != asking.created:
            raise InterviewError(f"By a rare chance another interview has the id {id}. Ask again.")
        return known
    form = await to_thread.run_sync(intake.form_of, asking, store)
    keyed = await _by_key(hub, asking, attempt)
    if keyed and attempt.preferences.unattended and not keyed.state.ending:
        keyed, asking = None, replace(asking, key=None)  # Its timeout is not to end a form that is in use.
    if keyed:
        await to_thread.run_sync(cleanup.erase, store)
        if not recovery.asks_the_same(keyed.form, form):
            raise UsageError(
                f"The key {asking.key!r} belongs to interview {keyed.id}, which has other questions. "
                "Use another key for these."
            )
        if keyed.state.ending or not keyed.callers:
            await _reopen(hub, keyed, attempt)
        return keyed
    return await _create(hub, store, asking, form, attempt)


async def _resume(hub: Hub, id: str, attempt: Attempt) -> Interview:
    interview = await hub.load(id)
    if (interview.state.has_waiter or interview.attempt.is_detached) and not interview.state.ending:
        raise UsageError(f"Interview {id} is still open. `interview open {id}` shows it.")
    if other := interview.successor:
        while later := InterviewStore(hub.home, other).successor():
            other = later
        raise UsageError(
            f"Interview {id} was taken over by {other}. `interview wait {other}` prints its result."
        )
    if not await _reopen(hub, interview, attempt):
        raise UsageError(f"Interview {id} is completed. `interview wait {id}` prints its result.")
    return interview


async def _create(hub: Hub, store: InterviewStore, asking: Asking, form: Form, attempt: Attempt) -> Interview:
    key = form.thread and rounds.thread_key(asking.scope, form.thread)
    try:
        form = await to_thread.run_sync(rounds.following, hub.home, key, form)
    except UsageError:
        await to_thread.run_sync(cleanup.erase, store)
        raise
    draft = await to_thread.run_sync(intake.draft_of, asking, form, store)
    abandoned = None if draft else await _take_over(hub, asking, form)
    number, earlier, before = None, tuple[str, ...](), abandoned.record if abandoned else None
    if key:
        number, earlier = await to_thread.run_sync(rounds.add_round, hub.home, key, store.id)
        before = before or _record_to_follow(hub, key, earlier)
    if abandoned:
        draft = await to_thread.run_sync(Uploads(store.uploads).copy_all, abandoned.draft.items())

    continues = abandoned.id if abandoned else asking.continues
    title = one_line((form.title or form.questions[0].heading)[:400])
    record = Record(
        id=store.id,
        token=before.token if before and not _is_in_use(hub, before.token) else new_secret(),
        port=0,
        url="",
        title=title if len(title) <= 100 else f"{title[:99]}…",
        project=asking.project,
        repository=asking.repository,
        branch=asking.branch,
        created=asking.created,
        recovery_dir=attempt.preferences.recovery_dir,
        repairs=asking.repairs,
        hosted=asking.hosted,
        round=number,
        earlier=earlier,
        continues=continues if continues and ID.fullmatch(continues) else None,
        predecessors=(*abandoned.record.predecessors, abandoned.id) if abandoned else (),
        storage_secret=(abandoned and abandoned.record.storage_secret) or secrets.token_hex(32),
        approval=asking.approval,
        audience=asking.audience,
        key=asking.key,
        is_watched=any(question.watches() for question in form.questions),
        restored=abandoned.store.last_change() if abandoned and has_work(draft) else None,
    )
    record = _served(hub, record, attempt, before)
    is_on_disk = await to_thread.run_sync(_write, hub, store, record, form)
    interview = hub.add(store, record, form, draft)
    interview.is_on_disk = is_on_disk
    hub.dispatch(events.Opened(store.id, terms_of(record, form), may_return=before is not None))
    if draft:
        interview.draft.mark_unwritten()
        await interview.draft.saved()
    if abandoned:
        with suppress(OSError):
            await to_thread.run_sync(abandoned.store.write_successor, store.id)
        abandoned.successor = store.id
        hub.dispatcher.wake()
    return interview


def _write(hub: Hub, store: InterviewStore, record: Record, form: Form) -> bool:
    try:
        store.create(record, form, partial(hub.lock, store))
    except OSError as error:
        log.warning(
            f"{hub.home.root} can't be written ({error.strerror}), so this interview is kept in memory: "
            "no draft, uploads or result can be saved."
        )
        return False
    return True


async def _reopen(hub: Hub, interview: Interview, attempt: Attempt) -> bool:
    """At the same address, so that a page which is still open goes on. False if it is completed."""
    record = interview.record
    if interview.state.ending and not interview.state.is_completed and _is_in_use(hub, record.token):
        record = replace(record, token=new_secret())  # A later round has it.
        hub.catalog.forget(record.id)
    record = _served(hub, record, attempt, record)
    opened = events.Opened(record.id, terms_of(record, interview.form), may_return=True)
    with hub.using(interview):
        return await interview.reopen(record, opened)


def _served(hub: Hub, record: Record, attempt: Attempt, before: Record | None) -> Record:
    """With its address. It keeps the port that an earlier attempt or round named, where a page may wait."""
    preferences = attempt.preferences
    wanted = preferences.port or (before.attempt.preferences.port if before and before.attempt else 0)
    port = (wanted and hub.listeners.open(wanted)) or hub.address.port
    if preferences.port not in (0, port):
        log.warning(f"Port {preferences.port} is taken, so the form is on port {port}.")
    url = urls.url(preferences.public_url, port, record.token)
    if preferences.public_url:
        known = dict.fromkeys([url.removesuffix(f"/{record.token}/"), *hub.address.public_urls])
        hub.remember(public_urls=tuple(known)[:MAX_PUBLIC_URLS])
    attempt = replace(attempt, preferences=replace(preferences, port=wanted))
    return replace(record, port=port, url=url, attempt=attempt)


def _is_in_use(hub: Hub, token: str) -> bool:
    return any(each.terms.token == token for each in hub.dispatcher.state.open)


def _record_to_follow(hub: Hub, thread: str, earlier: tuple[str, ...]) -> Record | None:
    """That of the round whose page waits, or else of the one just before."""
    for each in reversed(hub.dispatcher.state.interviews.values()):
        if each.terms.thread == thread and each.round_until and each.pages and each.id in earlier:
            return hub.interviews[each.id].record
    with suppress(UsageError):  # It has been cleaned up, or is damaged.
        return InterviewStore(hub.home, earlier[-1]).record() if earlier else None
    return None


async def _by_key(hub: Hub, asking: Asking, attempt: Attempt) -> Interview | None:
    if asking.key is None:
        return None
    for each in hub.interviews.values():
        if (each.record.scope, each.record.key) == (asking.scope, asking.key) and not each.is_on_disk:
            return each
    for id in (await to_thread.run_sync(hub.catalog.by_key, asking.scope, asking.key))[:1]:
        store = InterviewStore(hub.home, id)
        if store.is_marked_open() or store.last_change() >= cleanup.cutoff_for(attempt.preferences):
            return await hub.load(id)
    return None


async def _take_over(hub: Hub, asking: Asking, form: Form) -> Interview | None:
    """Close an unfinished interview that asked the same in this project, if nobody waits for it."""
    scopes = {asking.scope, asking.project}  # Format version 2 went by the working folder.
    for scope in scopes:
        if last := await to_thread.run_sync(recovery.last_unfinished, hub.home, scope, form):
            with suppress(InterviewError):
                await hub.load(last)
    same = [each for each in hub.interviews.values() if each.record.scope in scopes and not each.record.key]
    same = [each for each in same if len(each.form.questions) == len(form.questions) and not each.callers]
    same = [each for each in same if each.record.audience == asking.audience]
    for each in sorted(same, key=lambda each: each.record.created, reverse=True):
        with hub.using(each):
            if each.id not in hub.interviews or each.successor or not recovery.asks_the_same(each.form, form):
                continue
            with hub.dispatcher.watching() as change:
                while each.state.caller_due:  # Its caller may be on its way.
                    await change.wait(CALLER_TIMEOUT)
            state = each.state
            is_wanted = state.callers or (each.attempt.is_detached and not state.ending)
            is_worth_it = state.ending is None or state.pages or has_work(each.draft.items())
            if is_worth_it and not is_wanted and not each.draft.closed:
                each.draft.closed = True
                each.end(Ending("aborted"))
                await each.write()
                return each
    return None
