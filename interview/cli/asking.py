"""`ask`, `demo` and `resume`."""

from argparse import Namespace
from pathlib import Path

from interview import settings
from interview.api import attempt as attempts
from interview.cli.output import catch_signals, print_result
from interview.cli.reading import read_file
from interview.logs import log
from interview.store.folder import Folder
from interview.store.opening import Opening, open_source


def ask(arguments: Namespace) -> int:
    """Ask the questions in a file."""
    return _run(read_file(arguments.file), arguments)


def demo(arguments: Namespace) -> int:
    """Ask the built-in questions."""
    return _run(open_source(Path(__file__).parent.parent / "demo" / "questions.json"), arguments)


def resume(arguments: Namespace) -> int:
    """Ask an unfinished interview again."""
    from interview.api.stored import latest

    return _run(Folder.find(arguments.id) if arguments.id else latest(is_open=False), arguments)


def _run(subject: Opening | Folder, arguments: Namespace) -> int:
    chosen = settings.load(
        **{key: getattr(arguments, key) for key in ("timeout", "launcher", "port", "theme")}
    )
    if arguments.detach:
        from interview.cli.detaching import detach

        print_result(detach(subject, chosen), arguments.format)
        return 0

    signals = catch_signals()
    attempt = (
        attempts.resume(subject, chosen) if isinstance(subject, Folder) else attempts.begin(subject, chosen)
    )
    if arguments.verbose:
        log.warning(f"Launcher: {attempt.showing.plan.reason}\nFiles: {attempt.folder.path}")
        for repair in attempt.interview.record.repairs:
            log.warning(f"Repair: {repair}")
    status = print_result(attempt.finish(lambda: bool(signals)).to_dict(), arguments.format)
    return 128 + signals[0] if signals else status
