"""Running the picker, or the inbox's list, as a full-screen prompt_toolkit application."""

import asyncio
import re
import selectors
import sys
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import Input
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.output import ColorDepth, Output

from interview.terminal import keys
from interview.terminal.device import Device
from interview.terminal.drawing.lines import Line, prefixed
from interview.terminal.field import has_cursor
from interview.terminal.layout import countdown
from interview.terminal.picker import Picker

POLL_INTERVAL = 0.25

_PALETTE = re.compile(r"\b(?:red|green|yellow|blue|magenta|cyan)\b")


App = Application[None]
Draw = Callable[[int, int], list[Line]]
"""Gives the lines for a width and a height."""
Press = Callable[[keys.Key], bool]
"""Acts on a key, and says whether that ends the showing."""
Watch = Callable[[App], Awaitable[None]]
"""Has the screen redrawn when it needs to be. The showing ends when it returns."""


def run(picker: Picker, device: Device, stop: threading.Event) -> None:
    """Block while the picker shows."""

    def press(key: keys.Key) -> bool:
        picker.press(key)
        return picker.is_finished

    show(device, picker.lines, press, lambda app: _watch(app, picker, device, stop))


def show(device: Device, draw: Draw, press: Press, watch: Watch) -> None:
    """Block while a screen shows. However this ends, the terminal is as it was."""
    try:
        with device.streams() as (input, output), asyncio.Runner(loop_factory=_new_loop) as runner:
            clear_typeahead(input)
            runner.run(_show(_application(draw, press, input, output), watch))
    except (EOFError, OSError):
        # A hang-up is a lost connection, which ends nothing: the draft is on disk, and the URL still works.
        if device.is_connected():
            raise


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "darwin":
        # Neither kqueue nor poll can watch /dev/tty there.
        return asyncio.SelectorEventLoop(selectors.SelectSelector())
    return asyncio.SelectorEventLoop()


def _application(draw: Draw, press: Press, input: Input, output: Output) -> App:
    typing = False

    def text() -> StyleAndTextTuples:
        nonlocal typing
        size = output.get_size()
        lines = draw(size.columns, size.rows)[: size.rows]
        typing = any(map(has_cursor, lines))
        return [(_style(style), part) for line in prefixed([], lines, [("", "\n")]) for style, part in line]

    def on_key(key: keys.Key) -> None:
        if press(key) and not app.is_done:
            app.exit()

    app: App = Application(
        Layout(Window(FormattedTextControl(text), always_hide_cursor=Condition(lambda: not typing))),
        key_bindings=keys.bindings(on_key),
        full_screen=True,
        color_depth=ColorDepth.from_env(),
        terminal_size_polling_interval=None,
        input=input,
        output=output,
    )
    app.ttimeoutlen = app.timeoutlen = keys.ESCAPE_TIMEOUT
    return app


@cache
def _style(style: str) -> str:
    """Rich's words for a style in prompt_toolkit's, where a bare colour isn't the terminal's own."""
    return _PALETTE.sub(r"ansi\g<0>", style)


async def _watch(app: App, picker: Picker, device: Device, stop: threading.Event) -> None:
    loop, changed, client = asyncio.get_running_loop(), asyncio.Event(), picker.client

    def wake() -> None:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(changed.set)

    client.on_update = wake
    # Polling keeps up with the clock, and with resizing: only the main thread gets SIGWINCH.
    before: object = None
    rung = False
    while True:
        changed.clear()
        client.poll()
        if picker.is_finished or stop.is_set() or not device.is_connected():
            break
        seconds = countdown(client)
        is_up = seconds is not None and seconds <= 0
        if is_up and not rung and client.notify:
            app.output.bell()
        now = (client.version, seconds, app.output.get_size(), picker.browser.failed)
        if now != before:
            app.invalidate()
        before, rung = now, is_up
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_INTERVAL):
                await changed.wait()


async def _show(app: App, watch: Watch) -> None:
    def fail(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if app.is_running and not app.is_done:
            app.exit(exception=context.get("exception") or RuntimeError(context["message"]))

    async def watch_then_exit() -> None:
        await watch(app)
        if not app.is_done:
            app.exit()

    def begin() -> None:
        app.create_background_task(watch_then_exit())

    asyncio.get_running_loop().set_exception_handler(fail)
    try:
        await app.run_async(begin, set_exception_handler=False, handle_sigint=False)
    finally:
        # prompt_toolkit does this in its last drawing, which a fault may have cut short.
        app.output.enable_autowrap()
        app.output.reset_attributes()
        app.output.flush()
