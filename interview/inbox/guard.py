"""The inbox's gate: the list for its own secret, and an interview's page routes for that one's token."""

import re
from functools import partial
from urllib.parse import SplitResult

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Scope

from interview.inbox.access import InboxAccess
from interview.inbox.proxy import Proxy
from interview.inbox.upstreams import Upstream, Upstreams
from interview.web.guard import BaseGuard, is_same, refuse

COOKIE = "interview-return"
CONTROL_ROUTES = {"abort", "closed", "document", "link", "status"}
"""For our own programs on the interview's machine."""

_UNKNOWN = "Nothing is here: the interview has ended, or the link is incomplete or has been replaced."


class InboxGuard(BaseGuard):
    """The list's app sees `/list/…`."""

    setting = "inbox_url"

    def __init__(self, app: ASGIApp, access: InboxAccess, proxy: Proxy, public: SplitResult) -> None:
        super().__init__(public)
        self._app, self._access, self._proxy = app, access, proxy
        self._upstreams = Upstreams()

    def admit(self, scope: Scope, path: str) -> ASGIApp:
        first, slash, rest = path.partition("/")
        key, _, tail = rest.partition("/")
        if first == "frame" and _is_plain(tail) and (upstream := self._upstreams.by_frame_key(key)):
            return partial(self._proxy.forward, upstream, f"/{path}")
        if first == "return" and is_same(rest, self._access.return_key):
            return self._return(Request(scope))
        if first == "launch" and scope["method"] == "GET" and self._access.use_launch_key(rest):
            return RedirectResponse(f"../{self._access.secret}/", 303)
        is_list = is_same(first, self._access.secret)
        upstream = None if is_list else self._upstreams.by_token(first)
        if (is_list or upstream) and not slash:
            return RedirectResponse(f"{first}/")
        if is_list:
            return self._own(scope, rest)
        if upstream and _is_plain(rest) and key not in CONTROL_ROUTES:
            return self._form(scope, upstream, rest)
        return refuse(_UNKNOWN)

    def _own(self, scope: Scope, route: str) -> ASGIApp:
        scope["path"] = f"/list/{route}"
        return self._app

    def _form(self, scope: Scope, upstream: Upstream, route: str) -> ASGIApp:
        # Leaving a form cancels nothing here: a phone says goodbye whenever it discards a tab.
        route = "change" if route == "goodbye" else route
        return partial(self._proxy.forward, upstream, f"/{upstream.token}/{route}")

    def _return(self, request: Request) -> ASGIApp:
        """A script may ask whether the way back is open. Only a whole tab may take it."""
        if is_same(request.cookies.get(COOKIE, ""), self._access.return_cookie):
            if request.method == "HEAD":
                return Response(status_code=204)
            if request.method == "GET" and request.headers.get("sec-fetch-dest", "document") == "document":
                return RedirectResponse(f"../{self._access.secret}/", 303)
        return refuse(_UNKNOWN)


def _is_plain(route: str) -> bool:
    """Whether the interview's server will read a path just as the inbox does."""
    return all(re.fullmatch(r"[\w@-][\w.@-]*", part, re.ASCII) for part in route.split("/")) or not route
