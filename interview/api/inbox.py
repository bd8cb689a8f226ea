"""`interview inbox`: becoming the inbox or finding the one that runs, and putting it before the person."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

from msgspec.structs import replace

from interview import languages, launchers
from interview.api import addresses
from interview.runtime.access import new_secret
from interview.store import files
from interview.store.inbox import InboxAddress, InboxStore
from interview.store.interviews import Record
from interview.store.state_folder import state_folders
from interview.system import loopback, processes
from interview.system.errors import InterviewError, UsageError
from interview.system.settings import Settings

START_TIMEOUT = 10
"""How long to wait for the address of an inbox that is just starting."""


class Inbox(NamedTuple):
    """A running inbox."""

    address: InboxAddress
    secret: str
    is_ours: bool
    """This process serves it."""

    @property
    def url(self) -> str:
        """The list's address. It is for the person alone."""
        return self.address.url(self.secret)

    def hints(self) -> list[str]:
        """How to reach it from another computer."""
        return (
            []
            if self.address.public_url
            else [f"  {line}" for line in launchers.inbox_hints(self.address.port)]
        )

    def show(self, settings: Settings, stop: Callable[[], object]) -> launchers.Viewer | None:
        """Open it as the launcher says. `auto` means a tab, which can be pinned and bookmarked."""
        plan, local = launchers.plan(settings.launcher, settings.browser), self.address.local_url(self.secret)
        if settings.launcher == "auto" and "browser" in plan.launchers:
            plan = replace(plan, launchers=("browser",))
        if not plan.launchers:
            return None

        def request(method: str, route: str) -> Any:
            return loopback.request(method, local + route)

        visits = request("GET", "status")["visits"]
        target = launchers.Target(
            url=local,
            one_time_link=lambda: (
                f"http://127.0.0.1:{self.address.port}/launch/{request('POST', 'link')['key']}"
            ),
            title=_translator(settings)("inbox.title"),
            storage=files.make_folder(next(state_folders()).window),
            page_arrived=lambda: bool(stop() or request("GET", "status")["visits"] > visits),
            on_closed=lambda: None,
            browser=settings.browser,
            floating=settings.floating,
        )
        return launchers.launch(plan, target)


@contextmanager
def opened(settings: Settings, *, new_link: bool) -> Iterator[Inbox]:
    """Serve the inbox until the block is left, unless another process does."""
    if settings.launcher == "terminal":
        from interview import terminal

        terminal.check()
    store = InboxStore()
    with ExitStack() as stack:
        try:
            is_ours = store.claim()
        except OSError as error:
            raise UsageError(
                f"The inbox needs {store.path}, which can't be written: {error.strerror}."
            ) from None
        stack.callback(store.lock.release)
        if is_ours:
            listener = stack.enter_context(addresses.listen(settings.inbox_port))
            port = listener.getsockname()[1]
            if settings.inbox_port not in (0, port):
                raise UsageError(
                    f"The inbox can't have port {settings.inbox_port}: another program has it, or it is "
                    "reserved. Choose another with --port, or for good with the setting inbox_port."
                )
        elif not processes.wait_until(store.address, START_TIMEOUT):
            raise InterviewError(f"Another inbox holds {store.lock.path}, but its address can't be read.")
        secret = (not new_link and store.secret()) or new_secret()
        store.write_secret(secret)  # Also when it stays, so that the file is private whatever was done to it.
        if is_ours:
            from interview.inbox.server import running

            address = InboxAddress(port, _public_url(settings, port))
            stack.enter_context(running(store, address, listener, settings))
            store.write_address(address)
        if not (found := store.address()):
            raise InterviewError("The other inbox has just stopped. Run this again.")
        yield Inbox(found, secret, is_ours)


def show_in_terminal(settings: Settings, stop: Callable[[], object]) -> None:
    """Block while the list, and the picker on one interview after another, have the terminal."""
    from interview.api.stored import StoredInterview, stopping_when
    from interview.inbox import pane

    def pick(record: Record) -> None:
        StoredInterview(record.id).pick(settings, stop, can_leave=True)

    with stopping_when(stop) as stopping:
        pane.run(_translator(settings), pick, stopping, bell=settings.notify)


def _public_url(settings: Settings, port: int) -> str | None:
    """A `public_url` that can name any port can name the inbox's too."""
    general = settings.public_url if "{port}" in (settings.public_url or "") else None
    url = settings.inbox_url or general
    return url and url.replace("{port}", str(port)).rstrip("/")


def _translator(settings: Settings) -> languages.Translator:
    return languages.choose([settings.language, *languages.locale_languages()])
