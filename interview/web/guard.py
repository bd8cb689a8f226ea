"""The one gate in front of every route. What it doesn't recognise, it refuses."""

import re
from hmac import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from interview.runtime.access import Access

_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?")
_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
    "permissions-policy": "microphone=()",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
}


class Guard:
    """Checks Host, Origin and the secret that begins the path. The app sees `/form/…` or `/frame/…`."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access
        public = access.public
        host = public.netloc.lower().removesuffix(":443" if public.scheme == "https" else ":80")
        self._public_hosts = {host, public.netloc.lower()}
        self._public_origin = f"{public.scheme}://{host}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await self._route(scope)(scope, receive, send_guarded)

    def _route(self, scope: Scope) -> ASGIApp:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not (_LOOPBACK.fullmatch(host) or host in self._public_hosts):
            return _refuse("This host name is not the form's. To use it, set public_url.")
        if scope["method"] not in ("GET", "HEAD") and not self._same_origin(headers, host):
            return _refuse("Only the form's own page may change it.")

        access = self._access
        # Some proxies pass their path prefix on, and some strip it.
        path: str = scope["path"].removeprefix(f"{access.public.path}/").removeprefix("/")
        first, slash, rest = path.partition("/")
        key, _, tail = rest.partition("/")
        if _same(first, access.token):
            if not slash:
                return RedirectResponse(f"{access.token}/")
            scope["path"] = f"/form/{rest}"
            return self._app
        if first == "frame" and _same(key, access.frame_key):
            scope["path"] = f"/frame/{tail}"
            return self._app
        if first == "launch" and scope["method"] == "GET" and any(_same(key, k) for k in access.launch_keys):
            access.launch_keys.remove(key)
            return RedirectResponse(f"../{access.token}/?viewer=other", 303)
        return _refuse("This link is incomplete, or has been used. `interview open` shows the form again.")

    def _same_origin(self, headers: Headers, host: str) -> bool:
        site, origin = headers.get("sec-fetch-site"), headers.get("origin")
        if site not in (None, "same-origin"):
            return False
        if origin == "null":  # What some browsers send under our referrer policy.
            return site == "same-origin"
        # With no Origin it isn't a browser, and the token is the proof.
        return origin in (None, f"http://{host}", self._public_origin)


def _same(given: str, secret: str) -> bool:
    return compare_digest(given.encode(errors="replace"), secret.encode())


def _refuse(reason: str) -> ASGIApp:
    return PlainTextResponse(reason, 403)
