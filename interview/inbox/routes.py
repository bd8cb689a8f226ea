"""The list's page, and what it asks for."""

import time
from collections.abc import AsyncIterator

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route

from interview import languages
from interview.inbox.access import InboxAccess
from interview.inbox.feed import Feed, Presence
from interview.inbox.guard import COOKIE
from interview.rendering import assets
from interview.rendering.environment import environment
from interview.runtime.access import new_secret
from interview.system.errors import InterviewError
from interview.system.settings import Settings
from interview.web.guard import page_policy
from interview.web.responses import reply, stream, theme_file
from interview.web.static import Static

COOKIE_DAYS = 400
"""The longest that browsers keep one."""


class ListRoutes:
    """Everything under the inbox's own secret."""

    def __init__(self, settings: Settings, access: InboxAccess, presence: Presence, prefix: str) -> None:
        """`prefix` is the path under which a tunnel offers the inbox."""
        self._settings, self._access, self._presence, self._prefix = settings, access, presence, prefix
        self._feed = Feed()
        self._visits = 0

    def app(self) -> Starlette:
        """The routes, as the guard leads to them."""
        app = Starlette(
            routes=[
                Mount("/list/static", Static(directory=assets.STATIC)),
                Route("/list/", self.page),
                Route("/list/theme/{scheme}", self.theme),
                Route("/list/events", self.events),
                Route("/list/history", self.history),
                Route("/list/resume/{id}", self.resume, methods=["POST"]),
                Route("/list/link", self.link, methods=["POST"]),
                Route("/list/status", self.status),
            ]
        )
        app.router.redirect_slashes = False
        return app

    async def page(self, request: Request) -> Response:
        """The list. It leaves in the browser the two keys by which a form gets back to it."""
        self._visits += 1
        theme, key = self._settings.theme, self._access.return_key
        t = languages.choose(
            [self._settings.language, *request.headers.get("accept-language", "").split(",")]
        )
        data = {
            "words": {
                name: text for name, text in t.messages.items() if name.startswith(("inbox.", "script."))
            },
            "returnKey": key,
            "rows": await self._feed.rows(),
            "now": time.time(),
        }
        styles = assets.styles("theme", "base", "inbox", *([] if theme.name == "default" else [theme.name]))
        nonce, modules = new_secret(), ["direction.js", "dom.js", "words.js", *assets.modules("inbox")]
        template = environment().get_template("inbox.html")
        html = template.render(t=t, theme=theme, styles=styles, data=data, nonce=nonce, modules=modules)
        response = HTMLResponse(html, headers={"content-security-policy": page_policy(nonce)})
        # Forms share the list's origin, and must have no hold on its window, whose address is the secret.
        response.headers["cross-origin-opener-policy"] = "same-origin"
        for prefix in {"", self._prefix}:
            response.set_cookie(
                COOKIE,
                self._access.return_cookie,
                max_age=COOKIE_DAYS * 86400,
                path=f"{prefix}/return/{key}",
                httponly=True,
                samesite="strict",
            )
        return response

    async def theme(self, request: Request) -> Response:
        """A custom theme file."""
        return theme_file(self._settings.theme, request.path_params["scheme"])

    async def events(self, request: Request) -> Response:
        """The live list, until the page goes or the secret is replaced."""

        async def updates(secret: str) -> AsyncIterator[bytes]:
            with self._presence.viewer():
                async for update in self._feed.updates():
                    if self._access.secret != secret:
                        return
                    yield update

        return stream(updates(self._access.secret))

    async def history(self, request: Request) -> Response:
        """Past answers of every project that hold the words in `q`, from the `skip`th on."""
        from interview.inbox.past import search

        words, skip = request.query_params.get("q", ""), request.query_params.get("skip", "")
        start = int(skip[:9]) if skip.isascii() and skip.isdecimal() else 0
        return reply(await run_in_threadpool(search, words, start, self._settings.history_days))

    async def resume(self, request: Request) -> Response:
        """Open an unfinished interview again, and say where."""
        from interview.inbox.resuming import resume

        try:
            return reply({"token": (await run_in_threadpool(resume, request.path_params["id"])).token})
        except (InterviewError, OSError) as error:
            return reply({"message": str(error)}, 422)

    async def link(self, request: Request) -> Response:
        """A one-time link's key, for a launcher."""
        return reply({"key": self._access.new_launch_key()})

    async def status(self, request: Request) -> Response:
        """How often the page has been served, by which a launcher knows that it worked."""
        return reply({"visits": self._visits})
