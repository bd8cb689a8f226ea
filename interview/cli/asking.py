"""`ask`, `confirm`, `review` and `resume`."""

from argparse import Namespace

from interview.api import hosting
from interview.api.hosting import Caller, Options, Questionnaire
from interview.cli.output import catch_signals, print_result, reader_watcher
from interview.cli.reading import read_file, read_stdin
from interview.forms.confirmation import confirmation
from interview.system import settings
from interview.system.logs import log


def ask(arguments: Namespace) -> int:
    """Ask the questions in a file."""
    return run(read_file(arguments.file), arguments)


def confirm(arguments: Namespace) -> int:
    """Ask for a yes or a no."""
    return run(confirmation(arguments.question, arguments.context), arguments)


def review(arguments: Namespace) -> int:
    """Ask for a review of a file, or of what comes on stdin."""
    from interview.forms.reviewing import review_of_file, review_of_input

    file = arguments.file
    return run(review_of_input(read_stdin()) if file == "-" else review_of_file(file), arguments)


def resume(arguments: Namespace) -> int:
    """Ask an unfinished interview again."""
    from interview.api.stored import latest

    return run(arguments.id or latest(is_open=False), arguments)


def run(subject: Questionnaire | str, arguments: Namespace) -> int:
    """Ask a form, or resume the interview with this id, as the flags say. Prints the result."""
    chosen = settings_of(arguments)
    if not isinstance(subject, str):
        subject = subject.with_fields(
            **{key: getattr(arguments, key, None) for key in ("thread", "last", "asker")}
        )
    approval = _approval(subject)
    if arguments.detach and not chosen.unattended:
        from interview.cli.detaching import detach

        status = print_result(detach(subject, chosen, verbose=arguments.verbose), arguments.format)
        # Where 0 means "approved", a form that has only been opened must not give it.
        return 0 if approval is None else status

    signals = catch_signals()
    if isinstance(subject, str):
        # Whoever asked has stopped waiting, and this command is the person's own.
        handle = hosting.resume(subject, chosen, Options(Caller(is_waiting=lambda: False)))
    else:
        handle = hosting.begin(subject, chosen, Options(Caller(is_waiting=reader_watcher())))
    if arguments.verbose:
        log.info(handle.details())
    status = print_result(handle.finish(lambda: signals).to_dict(), arguments.format, approval)
    return 128 + signals[0] if signals else status


def settings_of(arguments: Namespace) -> settings.Settings:
    """The settings, with the flags in their place."""
    return settings.load(**{key: getattr(arguments, key) for key in ("timeout", "launcher", "port", "theme")})


def _approval(subject: Questionnaire | str) -> object:
    if not isinstance(subject, str):
        return subject.approval
    from interview.api.stored import StoredInterview

    return StoredInterview(subject).approval
