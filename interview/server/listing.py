"""This machine's rows: the list, what each shows, and what the person decides of one."""

import os
import threading
from collections.abc import Iterable
from contextlib import suppress

from anyio import to_thread
from msgspec.structs import replace

from interview.model.alerts import Decision, Detail
from interview.model.form import Form
from interview.model.outcome import Outcome
from interview.runtime.state import AlertState
from interview.server import urls
from interview.server.hub import Hub
from interview.server.interview import Interview
from interview.server.previews import gist_of, kind_of, preview_of
from interview.server.protocol import Row, Rows
from interview.store import catalog
from interview.store.files import UnreadableError
from interview.store.interviews import InterviewStore
from interview.store.record import Record
from interview.system.errors import InterviewError, Refusal
from interview.system.logs import log


def arrange(rows: Iterable[Row]) -> Rows:
    """What blocks an agent goes oldest first, with what can be answered at once on top. The rest, newest."""
    waiting, unfinished, updates = list[Row](), list[Row](), list[Row]()
    for row in sorted(rows, key=lambda row: row.created):
        is_news = row.kind in ("finished", "message") and not row.is_awaited
        (unfinished if row.status != "open" else updates if is_news else waiting).append(row)
    waiting.sort(key=lambda row: (not row.is_awaited, row.kind != "permission"))
    return Rows(tuple(waiting), tuple(reversed(unfinished)), tuple(reversed(updates)))


class Listing:
    """What is in memory is the truth. Of the rest, a folder is read again only if it has changed."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._known: dict[str, tuple[int, Row | None]] = {}
        self._lock = threading.Lock()
        self._dismissals = 0

    def version(self) -> object:
        """Quick to make, and differs once the rows or the Away switch have changed."""
        hub, state = self._hub, self._hub.dispatcher.state
        forms = [(x.id, x.status, x.successor, _blocks(x)) for x in hub.interviews.values()]
        return forms, state.alerts, state.is_away, self._dismissals

    async def rows(self) -> Rows:
        """The inbox's."""
        hub = self._hub
        await hub.alerts.scan()
        forms = await self._forms(with_others=False)
        shown = (row for row in forms if not row.is_dismissed)
        return arrange([*shown, *map(_alert_row, hub.dispatcher.state.alerts.values())])

    async def interviews(self) -> Rows:
        """For `interview list`: with the dismissed, and those that another machine or process has open."""
        return arrange(await self._forms(with_others=True))

    async def detail(self, id: str) -> Detail | None:
        """None if there is no such row."""
        hub = self._hub
        if listed := hub.dispatcher.state.alerts.get(id):
            return listed.alert.detail
        if id in hub.interviews:
            return preview_of(hub.interviews[id].form)
        with suppress(InterviewError):
            return preview_of(await to_thread.run_sync(lambda: InterviewStore.find(id, [hub.home]).form()))
        return None

    async def decide(self, id: str, decision: Decision) -> None:
        """Answer or dismiss a row. An interview can only be dismissed, if it has ended. Raises `Refusal`."""
        hub = self._hub
        if id not in hub.interviews and id not in self._known:
            hub.alerts.decide(id, decision)
            return
        if decision.action != "dismiss" or (id in hub.interviews and hub.interviews[id].status == "open"):
            raise Refusal("refusal.does_not_fit")
        try:
            await to_thread.run_sync(InterviewStore(hub.home, id).dismiss)
        except OSError as error:
            raise Refusal("refusal.not_dismissed", reason=error.strerror) from None
        self._dismissals += 1
        hub.dispatcher.wake()

    async def _forms(self, *, with_others: bool) -> Iterable[Row]:
        hub, rows = self._hub, await to_thread.run_sync(self._read)
        for id in [id for id, row in rows.items() if row.status == "open" and id not in hub.interviews]:
            with suppress(InterviewError):
                if not InterviewStore(hub.home, id).is_marked_open():
                    await hub.load(id)  # That ends one whose own process was killed.
            if not with_others:
                del rows[id]
        for id, each in hub.interviews.items():
            outcome = each.outcome.result() if each.outcome.done() else None
            rows[id] = _row(each.store, each.record, each.form, outcome)
            if outcome is None:
                rows[id] = replace(rows[id], url=urls.status_of(hub, each).url, is_awaited=_blocks(each))
            elif outcome.status == "completed" or each.successor:
                del rows[id]
        return rows.values()

    def _read(self) -> dict[str, Row]:
        with self._lock:
            known, found = self._known, dict[str, tuple[int, Row | None]]()
            for store in catalog.stores(self._hub.home):
                try:
                    changed, before = os.stat(store.path).st_mtime_ns, known.get(store.id)  # noqa: PTH116
                    is_same = (
                        before and before[0] == changed and (not before[1] or before[1].status != "open")
                    )
                    found[store.id] = before if before and is_same else (changed, _stored_row(store))
                except UnreadableError as error:
                    log.warning(str(error))
                except OSError:
                    continue
            self._known = found
            return {id: row for id, (_, row) in found.items() if row}


def _blocks(interview: Interview) -> bool:
    """One whose result is being written keeps its place until it goes."""
    return interview.state.is_awaited or interview.state.ending is not None


def _stored_row(store: InterviewStore) -> Row | None:
    if not store.exists():
        return None
    outcome = store.result()
    if outcome and (outcome.status == "completed" or store.successor()):
        return None
    record = store.record()
    if outcome is None and record.attempt and not store.is_marked_open():
        return None  # It was submitted, and the disk refused its result.
    return _row(store, record, store.form(), outcome)


def _row(store: InterviewStore, record: Record, form: Form, outcome: Outcome | None) -> Row:
    return Row(
        id=record.id,
        title=record.title,
        asker=form.asker,
        project=record.project,
        branch=record.branch,
        created=record.created,
        round=record.round,
        status=outcome.status if outcome else "open",
        token=record.token,
        url=None if outcome else record.url,
        recovery=outcome.recovery if outcome else None,
        kind=kind_of(form),
        gist=gist_of(form, record.title),
        is_dismissed=outcome is not None and store.is_dismissed(),
    )


def _alert_row(listed: AlertState) -> Row:
    alert = listed.alert
    origin = (alert.id, alert.title, alert.asker, alert.project, alert.branch, alert.created)
    return Row(*origin, round=None, status="open", token="", is_awaited=listed.is_awaited, kind=alert.kind)
