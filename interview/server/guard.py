"""The one gate in front of every route. What it doesn't recognise, it refuses."""

import re
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

from anyio import to_thread
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from interview.server.access import is_same
from interview.server.hub import Hub
from interview.server.inbox import COOKIE
from interview.server.interview import Interview
from interview.server.machines.joined import Machines
from interview.server.requests import port_of
from interview.server.sockets import is_from_another_user
from interview.system import logs
from interview.system.errors import InterviewError
from interview.system.loopback import alias, proof

_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?")
_SECRET = re.compile(r"[0-9a-f]{32}")
_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
    "permissions-policy": "microphone=()",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "x-dns-prefetch-control": "off",
}
_UNKNOWN = (
    "Nothing is here: the link is incomplete, has been used or was replaced, or the interview has been "
    "cleaned up. `interview list` shows the forms, and `interview inbox` prints the inbox's link."
)


class Guard:
    """Checks Host, Origin and the secret that starts the path, and gives every response the safe headers.

    The app sees `/form/…`, `/frame/…`, `/inbox/…`, `/caller/…`, `/machine/…`, `/row/` or `/static/…`.
    """

    def __init__(self, app: ASGIApp, hub: Hub, machines: Machines) -> None:
        self._app, self._hub, self._machines = app, hub, machines

    def prefixes(self) -> list[str]:
        """The paths under which tunnels offer the server, longest first, and then none."""
        return sorted({"", *(urlsplit(url).path for url in self.public_urls())}, key=len, reverse=True)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                # A joined machine's form adds its own policy after ours, and may have links and images.
                if "sandbox" in headers["content-security-policy"].rpartition(",")[2]:
                    # For what that policy can't forbid: WebRTC, and hints to connect or to look up a name.
                    headers["connection-allowlist"] = "(response-origin)"
            await send(message)

        logged, scope = scope, dict(scope)
        logged.update(path="/", raw_path=b"/", query_string=b"")  # For the access log of a program we run in.
        request, path = Request(scope), scope["path"]
        # Some proxies pass their path prefix on, and some strip it.
        prefix = next((each for each in self.prefixes() if path.startswith(f"{each}/")), "")
        path = path[len(prefix) + 1 :]
        first, _, rest = path.partition("/")
        scope["machine"] = self._machines.with_key(first)
        is_sandboxed = scope["machine"] is not None and rest.startswith("site/")
        app = self._check(request, is_sandboxed=is_sandboxed) or await self._admit(request, path)
        with ExitStack() as stack:
            if interview := scope.get("interview"):
                stack.enter_context(self._hub.using(interview))
                logs.recipient.set(interview.warn)
            await app(scope, receive, send_guarded)

    def public_urls(self) -> list[str]:
        """The addresses of those tunnels."""
        address = self._hub.address
        inbox = address.inbox.public_url if address.inbox else None
        return [*address.public_urls, *([inbox] if inbox else [])]

    def _check(self, request: Request, *, is_sandboxed: bool) -> Response | None:
        if self._hub.dispatcher.is_stopping:
            return Response(status_code=503)
        host, origins = request.headers.get("host", "").lower(), {}
        for public in map(urlsplit, self.public_urls()):
            name = public.netloc.lower().removesuffix(":443" if public.scheme == "https" else ":80")
            origins[name] = origins[public.netloc.lower()] = f"{public.scheme}://{name}"
        if not (_LOOPBACK.fullmatch(host) or host in origins):
            return _refuse("This host name is not the form's. To use it, set public_url or inbox_url.")
        if is_sandboxed:  # A joined machine's form has no origin to show, and no cookie counts there.
            return None
        site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
        # With no Origin it isn't a browser, and the secret is the proof. Some browsers send "null" under our
        # referrer policy.
        is_ours = origin in (None, f"http://{host}", *origins.values()) or (origin, site) == (
            "null",
            "same-origin",
        )
        if request.method not in ("GET", "HEAD") and not (is_ours and site in (None, "same-origin")):
            return _refuse("Only the form's own page may change it.")
        return None

    async def _admit(self, request: Request, path: str) -> ASGIApp:
        hub, scope = self._hub, request.scope
        first, slash, rest = path.partition("/")
        key, _, tail = rest.partition("/")
        if scope["machine"]:
            return self._route(scope, f"/machine/{rest}")
        if first == "static" or path == "row/":
            return self._route(scope, f"/{path}")
        if first == "proof" and (secret := await self._secret_named(key)):
            return PlainTextResponse(proof(secret, port_of(request), tail))
        if first == "launch" and is_from_another_user(scope["client"][1], port_of(request)):
            return _refuse("This link is for the user who runs the agent. `interview list` prints its URL.")
        if first == "launch" and request.method == "GET" and (target := hub.access.use_link(rest)):
            return RedirectResponse(f"../{target}", 303)
        if first == "return" and is_same(rest, hub.access.return_key):
            return self._return(request)
        # A page's own files get no query, so its address has the id in the path.
        if first == "frame" and (interview := await self._find(request, *key.split("-", 1))):
            return self._route(scope, f"/frame/{tail}", interview)
        if not _SECRET.fullmatch(first):
            return _refuse(_UNKNOWN)
        if is_same(first, hub.address.secret):
            return self._route(scope, f"/caller/{rest}")
        if is_same(first, hub.access.inbox_secret):
            return self._route(scope, f"/inbox/{rest}") if slash else RedirectResponse(f"{first}/")
        if (interview := await self._find(request, alias(first))) and is_same(first, interview.record.token):
            return self._route(scope, f"/form/{rest}", interview) if slash else RedirectResponse(f"{first}/")
        return _refuse(_UNKNOWN)

    def _route(self, scope: Scope, path: str, interview: Interview | None = None) -> ASGIApp:
        scope["path"], scope["interview"] = path, interview
        return self._app

    async def _secret_named(self, name: str) -> str | None:
        keys = map(self._machines.key, self._machines.by_name.values())
        for secret in (self._hub.address.secret, self._hub.access.inbox_secret, *keys):
            if is_same(name, alias(secret)):
                return secret
        found = self._in_memory(name) or await self._on_disk(name)
        return found.record.token if found else None

    async def _find(self, request: Request, name: str, id: str | None = None) -> Interview | None:
        """The interview that a page says it shows, or else the latest with the token that has this alias."""
        hub, id = self._hub, id or request.headers.get("x-interview") or request.query_params.get("interview")
        if id is None:
            return self._in_memory(name) or await self._on_disk(name)
        found = hub.interviews.get(id)
        if found is None and id in await to_thread.run_sync(hub.catalog.by_alias, name):
            with suppress(InterviewError):
                found = await hub.load(id)
        if found is None or not is_same(name, found.alias):
            return None
        with suppress(InterviewError):  # Where the same questions were asked again, its page goes on there.
            while found.successor and (later := await hub.load(found.successor)).alias == found.alias:
                found = later
        return found

    def _in_memory(self, name: str) -> Interview | None:
        found = [each for each in self._hub.interviews.values() if is_same(name, each.alias)]
        return next((each for each in found if each.state.ending is None), None)

    async def _on_disk(self, name: str) -> Interview | None:
        hub = self._hub
        loaded = [
            each for each in hub.interviews.values() if is_same(name, each.alias) and not each.is_on_disk
        ]
        for id in (await to_thread.run_sync(hub.catalog.by_alias, name))[:1]:
            with suppress(InterviewError):
                loaded.append(await hub.load(id))
        return max(loaded, key=lambda each: each.record.created, default=None)

    def _return(self, request: Request) -> Response:
        """A script may ask if the way is open. Only a whole tab may take it, to the list or `to` a form."""
        hub = self._hub
        if is_same(request.cookies.get(COOKIE, ""), hub.access.return_cookie):
            if request.method == "HEAD":
                return Response(status_code=204)
            if request.method == "GET" and request.headers.get("sec-fetch-dest", "document") == "document":
                if form := hub.interviews.get(request.query_params.get("to", "")):
                    return RedirectResponse(f"../{form.record.token}/?{request.query_params}", 303)
                return RedirectResponse(f"../{hub.access.inbox_secret}/", 303)
        return _refuse(_UNKNOWN)


def _refuse(reason: str) -> Response:
    return PlainTextResponse(reason, 403)
