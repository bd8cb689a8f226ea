"""The `terminal` launcher: the picker in a thread of its own, and its way out to the browser."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial

from interview import languages, launchers
from interview.runtime.interview import Interview
from interview.settings import Settings

Say = Callable[[str], None]


class _Hush:
    """Keeps messages for stderr until the picker has given the terminal back."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._held: list[Callable[[], None]] | None = None

    def say(self, say: Say, text: str) -> None:
        with self._lock:
            if self._held is not None and sys.stderr and sys.stderr.isatty():
                self._held.append(partial(say, text))
                return
        say(text)

    @contextmanager
    def kept(self) -> Iterator[None]:
        held: list[Callable[[], None]] = []
        self._held = held
        try:
            yield
        finally:
            with self._lock:
                self._held = None
            for message in held:
                message()


_hush = _Hush()


def prepare(settings: Settings, say: Say) -> Say:
    """Refuse the picker where it can't run, before anything opens. Returns a `say` that won't garble it."""
    if settings.launcher != "terminal":
        return say
    from interview.terminal import device

    device.check()
    return partial(_hush.say, say)


class Picking:
    """One interview's picker."""

    def __init__(
        self, interview: Interview, target: Callable[[], launchers.Target], say: Say, lost: threading.Event
    ) -> None:
        """`lost` is set if the terminal goes away while the interview is open."""
        self._interview, self._lost = interview, lost
        self._browser = _Browser(interview, target, say)
        self._thread = threading.Thread(target=self._work, name="interview-picker", daemon=True)
        self._failure: Exception | None = None

    def start(self) -> None:
        """Take the terminal, as soon as no other picker has it."""
        self._thread.start()

    def check(self) -> None:
        """Raise what the picker failed with, if it did."""
        if self._failure:
            raise self._failure

    def finish(self) -> None:
        """After the interview's end, wait until the terminal is as it was."""
        if self._thread.is_alive():
            self._thread.join(10)

    def _work(self) -> None:
        interview = self._interview
        try:
            from interview.terminal import app, device

            words = languages.choose([interview.settings.language, *languages.locale_languages()])
            interview.language = words.language
            with closing(device.Device()) as terminal, ExitStack() as held:
                with interview.busy():
                    held.enter_context(terminal.turn(interview.ended.wait))
                if interview.status == "open":
                    with _hush.kept():
                        app.run(interview, terminal, words, self._browser)
        except Exception as error:
            self._failure = error
        if interview.status == "open":
            self._lost.set()


class _Browser:
    """Opens the same interview in a tab, for what a terminal can't draw."""

    def __init__(self, interview: Interview, target: Callable[[], launchers.Target], say: Say) -> None:
        self.failed = False
        self._interview, self._target, self._say = interview, target, say

    def open(self) -> None:
        self.failed = False
        threading.Thread(target=self._launch, name="interview-launcher", daemon=True).start()

    def tunnel(self) -> str | None:
        hints = map(str.strip, launchers.hints(self._interview.record.port))
        return next((hint for hint in hints if hint.startswith("ssh ")), None)

    def _launch(self) -> None:
        plan = launchers.plan("browser", self._interview.settings.browser)
        self.failed = launchers.launch(plan, self._target()) is None
