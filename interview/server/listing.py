"""The open and the unfinished interviews, for the inbox and for `interview list`."""

import os
import threading
from contextlib import suppress

from anyio import to_thread
from msgspec.structs import replace

from interview.model.outcome import Outcome
from interview.server import urls
from interview.server.hub import Hub
from interview.server.protocol import Row, Rows
from interview.store import catalog
from interview.store.files import UnreadableError
from interview.store.interviews import InterviewStore
from interview.store.record import Record
from interview.system.errors import InterviewError
from interview.system.logs import log


class Listing:
    """What is in memory is the truth. Of the rest, a folder is read again only if it has changed."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._known: dict[str, tuple[int, Row | None]] = {}
        self._lock = threading.Lock()

    async def rows(self, *, with_others: bool = False) -> Rows:
        """`with_others` includes those that another machine or process has open."""
        hub, rows = self._hub, await to_thread.run_sync(self._read)
        for id in [id for id, row in rows.items() if row.status == "open" and id not in hub.interviews]:
            with suppress(InterviewError):
                if not InterviewStore(hub.home, id).is_marked_open():
                    await hub.load(id)  # That ends one whose own process was killed.
            if not with_others:
                del rows[id]
        for id, each in hub.interviews.items():
            outcome = each.outcome.result() if each.outcome.done() else None
            rows[id] = _row(each.record, each.form.asker, outcome)
            if outcome is None:
                rows[id] = replace(
                    rows[id], url=urls.status_of(hub, each).url, is_awaited=each.state.is_awaited
                )
            elif outcome.status == "completed" or each.successor:
                del rows[id]
        by_age = sorted(rows.values(), key=lambda row: row.created)
        return Rows(
            tuple(row for row in by_age if row.status == "open"),
            tuple(row for row in reversed(by_age) if row.status != "open"),
        )

    def _read(self) -> dict[str, Row]:
        with self._lock:
            known, self._known = self._known, {}
            for store in catalog.stores(self._hub.home):
                try:
                    changed, before = os.stat(store.path).st_mtime_ns, known.get(store.id)  # noqa: PTH116
                    is_same = (
                        before and before[0] == changed and (not before[1] or before[1].status != "open")
                    )
                    self._known[store.id] = before if before and is_same else (changed, _stored_row(store))
                except UnreadableError as error:
                    log.warning(str(error))
                except OSError:
                    continue
            return {id: row for id, (_, row) in self._known.items() if row}


def _stored_row(store: InterviewStore) -> Row | None:
    if not store.exists():
        return None
    outcome = store.result()
    if outcome and (outcome.status == "completed" or store.successor()):
        return None
    record = store.record()
    if outcome is None and record.attempt and not store.is_marked_open():
        return None  # It was submitted, and the disk refused its result.
    return _row(record, store.form().asker, outcome)


def _row(record: Record, asker: str | None, outcome: Outcome | None) -> Row:
    return Row(
        id=record.id,
        title=record.title,
        asker=asker,
        project=record.project,
        branch=record.branch,
        created=record.created,
        round=record.round,
        status=outcome.status if outcome else "open",
        token=record.token,
        url=None if outcome else record.url,
        recovery=outcome.recovery if outcome else None,
    )
