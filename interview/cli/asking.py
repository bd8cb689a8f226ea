"""`ask`, `confirm`, `review` and `resume`."""

from argparse import Namespace
from collections.abc import Sequence

from interview.cli.output import catch_signals, print_result, stdout_is_broken
from interview.cli.reading import read_file, read_stdin
from interview.client import asking, helper, stored
from interview.client.asking import Options
from interview.client.session import Session
from interview.forms.confirmation import confirmation
from interview.forms.loading import Questionnaire
from interview.model.outcome import Outcome
from interview.model.report import still_open
from interview.system import settings
from interview.system.errors import UsageError
from interview.system.logs import log


def ask(arguments: Namespace) -> int:
    """Ask the questions in a file."""
    return run(read_file(arguments.file), arguments)


def confirm(arguments: Namespace) -> int:
    """Ask for a yes or a no."""
    return run(confirmation(arguments.question, arguments.context), arguments)


def review(arguments: Namespace) -> int:
    """Ask for a review of files, of what comes on stdin, or of git's changes."""
    from interview.forms import reviewing

    files = arguments.files
    if (files and arguments.git is not None) or ("-" in files and files[1:]):
        raise UsageError("Review one thing at a time: files, - for stdin, --staged or --git RANGE.")
    if files == ["-"]:
        subject = reviewing.of_input(read_stdin())
    else:
        subject = reviewing.of_files(files) if files else reviewing.of_git(arguments.git)
    return run(reviewing.questionnaire(subject, arguments.replies), arguments)


def resume(arguments: Namespace) -> int:
    """Ask an unfinished interview again."""
    return run(arguments.id or stored.latest(to_resume=True), arguments)


def run(subject: Questionnaire | str, arguments: Namespace) -> int:
    """Ask a form, or resume the interview with this id, as the flags say. Prints the result."""
    chosen, signals = settings_of(arguments), catch_signals()
    session = start(subject, chosen, arguments)
    if not (arguments.detach and session.status.is_open):
        return report(session, finish(session, signals), arguments, signals)
    helper.detach(session, chosen, lambda: signals)
    # It counts as open however quick the person was, since the agent goes on to `wait`.
    status = report(session, None, arguments, signals)
    # Where 0 means "approved", a form that has only been opened must not give it.
    return 0 if session.status.approval is None and not signals else status


def start(subject: Questionnaire | str, chosen: settings.Settings, arguments: Namespace) -> Session:
    """Open the form."""
    if arguments.detach and chosen.launcher == "terminal" and not chosen.unattended:
        raise UsageError("--async gives the terminal back, so it can't be used with the terminal launcher.")
    # Whoever asked has stopped waiting by the time of a resume, and that command is the person's own.
    options = Options(
        "helper" if arguments.detach else "person" if isinstance(subject, str) else "receiver",
        key=getattr(arguments, "key", None),
        collects_later=arguments.detach,
        is_detached=arguments.detach,
    )
    if isinstance(subject, str):
        session = asking.resume(subject, chosen, options)
    else:
        fields = {name: getattr(arguments, name, None) for name in ("thread", "last", "asker")}
        session = asking.ask(subject.with_fields(**fields), chosen, options)
    if arguments.verbose:
        log.info(session.presenter.details())
    return session


def finish(session: Session, signals: Sequence[int]) -> Outcome | None:
    """Wait for the end. None if the interview is left open."""

    def is_interrupted() -> bool:
        if not signals and stdout_is_broken():  # The agent has died, which is as if it had killed us too.
            session.owns_interview = False
            return True
        return bool(signals)

    return session.finish(is_interrupted)


def report(session: Session, outcome: Outcome | None, arguments: Namespace, signals: Sequence[int]) -> int:
    """Print the result, and return the exit status."""
    result = outcome.to_dict() if outcome else still_open(session.id, session.status.url)
    status = print_result(result, arguments.format, session.status.approval)
    return 128 + signals[0] if signals else status


def settings_of(arguments: Namespace) -> settings.Settings:
    """The settings, with the flags in their place."""
    return settings.load(**{key: getattr(arguments, key) for key in ("timeout", "launcher", "port", "theme")})
