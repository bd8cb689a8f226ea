"""Running the picker on a terminal, until the interview ends or the terminal goes away."""

import asyncio
import sys
from contextlib import suppress
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import Input
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.output import ColorDepth, Output

from interview.languages import Translator
from interview.runtime.interview import Interview
from interview.terminal import keys
from interview.terminal.device import Device
from interview.terminal.drawing.lines import hang
from interview.terminal.field import has_cursor
from interview.terminal.flow import PAGE
from interview.terminal.frame import countdown
from interview.terminal.picker import Picker
from interview.terminal.screens.notices import Browser

TICK = 0.25


def run(interview: Interview, device: Device, t: Translator, browser: Browser) -> None:
    """Block while the picker shows. However this ends, the terminal is as it was. Any thread will do."""
    try:
        with (
            device.streams() as (input, output),
            interview.connected(PAGE, "terminal"),
            asyncio.Runner(loop_factory=_new_loop) as runner,
        ):
            clear_typeahead(input)
            app = _application(Picker(interview, t, browser), input, output)
            runner.run(_show(app, interview, device, browser))
    except (EOFError, OSError):
        # A hang-up is a lost connection, which ends nothing: the draft is on disk, and the URL still works.
        if device.is_there():
            raise


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "darwin":
        import selectors

        # Neither kqueue nor poll can watch /dev/tty there.
        return asyncio.SelectorEventLoop(selectors.SelectSelector())
    return asyncio.SelectorEventLoop()


def _application(picker: Picker, input: Input, output: Output) -> Application[None]:
    typing = False

    def text() -> StyleAndTextTuples:
        nonlocal typing
        size = output.get_size()
        lines = picker.lines(size.columns, size.rows)[: size.rows]
        typing = any(map(has_cursor, lines))
        return [run for line in hang([], lines, [("", "\n")]) for run in line]

    app: Application[None] = Application(
        Layout(Window(FormattedTextControl(text), always_hide_cursor=Condition(lambda: not typing))),
        key_bindings=keys.bindings(picker.press),
        full_screen=True,
        color_depth=ColorDepth.from_env(),
        terminal_size_polling_interval=None,
        input=input,
        output=output,
    )
    app.ttimeoutlen = app.timeoutlen = keys.ALT_WITHIN
    return app


async def _show(app: Application[None], interview: Interview, device: Device, browser: Browser) -> None:
    loop, changed = asyncio.get_running_loop(), asyncio.Event()

    def fail(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if app.is_running and not app.is_done:
            app.exit(exception=context.get("exception") or RuntimeError(context["message"]))

    async def watch() -> None:
        # The ticks keep up with the clock, and with resizing: only the main thread gets SIGWINCH.
        before: object = None
        rung = False
        while interview.status == "open" and device.is_there():
            seconds = countdown(interview.clock)
            is_up = seconds is not None and seconds <= 0
            if is_up and not rung and interview.settings.notify:
                app.output.bell()
            now = (seconds, app.output.get_size(), browser.failed)
            if changed.is_set() or now != before:
                app.invalidate()
            before, rung = now, is_up
            changed.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(TICK):
                    await changed.wait()
        if not app.is_done:
            app.exit()

    def on_change(id: str | None, by: str | None) -> None:
        loop.call_soon_threadsafe(changed.set)

    def begin() -> None:
        app.create_background_task(watch())

    loop.set_exception_handler(fail)
    try:
        with interview.listen(on_change):
            await app.run_async(begin, set_exception_handler=False, handle_sigint=False)
    finally:
        # prompt_toolkit does this in its last drawing, which a fault may have cut short.
        app.output.enable_autowrap()
        app.output.reset_attributes()
        app.output.flush()
