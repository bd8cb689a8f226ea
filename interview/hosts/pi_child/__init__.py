"""`interview hook pi`: the process that the pi extension starts for each request.

Messages go to stdout. Whatever is said on stderr, the extension shows as a warning.
"""

from collections.abc import Callable, Mapping, Sequence

from interview.api import hosting
from interview.hosts import pictures
from interview.hosts.pi_child.model import PiModel
from interview.hosts.pi_child.preferences import models_for, settings_for
from interview.hosts.pi_child.wire import Request, Wire
from interview.hosts.preferences import with_round
from interview.system.errors import InterviewError
from interview.system.logs import log


def serve(signals: Sequence[int]) -> None:
    """Carry out one request. An interview is aborted once a number appears in `signals`."""
    wire = Wire()
    try:
        request = wire.request()
        if request.do in ("ask", "resume"):
            _ask(wire, request, lambda: bool(signals) or wire.closed.is_set())
        elif request.do == "show":
            _show(wire, request, lambda: bool(signals) or wire.closed.is_set())
        elif request.do == "history":
            from interview.hosts.history import past_answers

            wire.send("history", text=past_answers(request.query))
        else:
            _list(wire)
    except (InterviewError, OSError) as error:
        wire.send("error", text=str(error))


def _ask(wire: Wire, request: Request, interrupted: Callable[[], bool]) -> None:
    settings, own = settings_for(request), PiModel(wire, models_for(request))
    model = own if own.names else None
    wire.listen(own.receive)
    # The notice goes in the `open` message, not to stderr.
    options = hosting.Options(quiet=True, hosted=True, model=model)
    if request.do == "resume":
        handle = hosting.resume(request.id, settings, options)
    else:
        arguments = {"thread": request.thread, "last": request.last, "from": request.asker}
        handle = hosting.begin(
            with_round(hosting.load(request.questions), arguments, "pi"), settings, options
        )
    wire.send("open", id=handle.id, url=handle.url, title=handle.title, notice=handle.notice())
    if request.verbose:
        log.info(handle.details())
    outcome = handle.finish(interrupted)
    shown, remark = pictures.for_model(outcome)
    images = [{"type": "image", "data": each.data, "mimeType": each.media_type} for each in shown]
    report = {"type": "text", "text": outcome.text, "summaries": _summaries(outcome, handle.summaries())}
    remarks = [{"type": "text", "text": remark}] if remark else []
    wire.send("result", report=outcome.to_dict(), content=[report, *remarks, *images])


def _summaries(outcome: hosting.Outcome, by_id: Mapping[str, hosting.Summary]) -> list[dict[str, object]]:
    def words(lines: Sequence[hosting.Line]) -> list[str]:
        return [line.labelled for line in lines]

    return [
        {
            "question": response["question"],
            "how": response["how"],
            "answer": words(by_id[response["id"]].answer),
            "remarks": words(by_id[response["id"]].remarks),
        }
        for response in outcome.responses or outcome.draft
    ]


def _show(wire: Wire, request: Request, interrupted: Callable[[], bool]) -> None:
    from interview.api import stored

    wire.listen(_ignore)
    stored.StoredInterview(request.id).show(settings_for(request), stop=interrupted)
    wire.send("shown")


def _list(wire: Wire) -> None:
    from interview.api import stored

    # A resumed interview's answers go to this session's model, so it has to be this project's.
    project = stored.this_project()
    rows = [row for row in stored.listing() if row["status"] == "open" or row["project"] == project]
    wire.send("list", rows=rows[::-1])


def _ignore(_: object) -> None:
    pass
