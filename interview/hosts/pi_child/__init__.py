"""`interview hook pi`: the process that the pi extension starts for each request.

Messages go to stdout. Whatever is said on stderr, the extension shows as a warning.
"""

from collections.abc import Callable, Mapping, Sequence

from interview.client import asking, stored
from interview.forms.loading import load
from interview.hosts import pictures
from interview.hosts.history import past_answers
from interview.hosts.pi_child.model import PiRelay
from interview.hosts.pi_child.preferences import models_for, settings_for
from interview.hosts.pi_child.wire import Request, Wire
from interview.hosts.preferences import key_of, with_round
from interview.hosts.telling import tell
from interview.languages import Translator
from interview.model.answer import AnyAnswer
from interview.model.outcome import Outcome
from interview.model.report import still_open
from interview.store.project import project_of
from interview.system.errors import InterviewError
from interview.system.logs import log


def serve(signals: Sequence[int]) -> None:
    """Carry out one request. Once a number appears in `signals`, an interview with no key is aborted."""
    wire = Wire()
    try:
        request = wire.request()
        if request.do in ("ask", "resume"):
            _ask(wire, request, lambda: bool(signals) or wire.closed.is_set())
        elif request.do == "show":
            _show(wire, request, lambda: bool(signals) or wire.closed.is_set())
        elif request.do == "history":
            wire.send("history", text=past_answers(request.query))
        elif request.do == "tell":
            wire.send("told", text=tell(request.text, request.title, "pi"))
        else:
            _list(wire)
    except (InterviewError, OSError) as error:
        wire.send("error", text=str(error))


def _ask(wire: Wire, request: Request, interrupted: Callable[[], bool]) -> None:
    settings, own = settings_for(request), PiRelay(wire, models_for(request))
    wire.listen(own.receive)
    # The notice goes in the `open` message, not to stderr.
    key, relay = key_of({"key": request.key}), own if own.names else None
    options = asking.Options(key=key, quiet=True, hosted=True, wants_answers=True, relay=relay)
    if request.do == "resume":
        session = asking.resume(request.id, settings, options)
    else:
        arguments = {"thread": request.thread, "last": request.last, "from": request.asker}
        session = asking.ask(with_round(load(request.questions), arguments, "pi"), settings, options)
    status = session.status
    if status.is_open:
        wire.send("open", id=status.id, url=status.url, title=status.title, notice=session.presenter.notice())
    if request.verbose:
        log.info(session.presenter.details())

    outcome = session.finish(interrupted)
    if outcome is None:
        left = still_open(status.id, status.url)
        return wire.send("result", report=left, content=[{"type": "text", "text": left["text"]}])
    shown, remark = pictures.for_model(outcome)
    images = [{"type": "image", "data": each.data, "mimeType": each.media_type} for each in shown]
    report = {"type": "text", "text": outcome.text, "summaries": _summaries(outcome, session.answers)}
    remarks = [{"type": "text", "text": remark}] if remark else []
    return wire.send("result", report=outcome.to_dict(), content=[report, *remarks, *images])


def _summaries(outcome: Outcome, answers: Mapping[str, AnyAnswer]) -> list[dict[str, object]]:
    summaries: list[dict[str, object]] = []
    for response in outcome.responses or outcome.draft:
        summary = answers[response["id"]].summary(Translator("en"))
        words = {name: [line.labelled for line in lines] for name, lines in summary._asdict().items()}
        summaries.append({"question": response["question"], "how": response["how"], **words})
    return summaries


def _show(wire: Wire, request: Request, interrupted: Callable[[], bool]) -> None:
    wire.listen(_ignore)
    stored.show(request.id, settings_for(request), interrupted)
    wire.send("shown")


def _list(wire: Wire) -> None:
    # A resumed interview's answers go to this session's model, so it has to be this project's.
    project = project_of()
    rows = [
        row for row in stored.listing() if row["status"] == "open" or project_of(row["project"]) == project
    ]
    wire.send("list", rows=rows[::-1])


def _ignore(_: object) -> None:
    pass
