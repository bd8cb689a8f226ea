"""The one gate in front of every route. What it doesn't recognise, it refuses."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from hmac import compare_digest
from urllib.parse import SplitResult

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from interview.runtime.access import Access

INBOX_HEADER = "x-interview-inbox"
"""On every request that has come through the inbox."""

_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?")
_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
    "permissions-policy": "microphone=()",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
}


class BaseGuard(ABC):
    """Checks Host and Origin, and gives every response the safe headers that it lacks."""

    setting: str
    """The setting that names another host."""

    def __init__(self, public: SplitResult) -> None:
        host = public.netloc.lower().removesuffix(":443" if public.scheme == "https" else ":80")
        self._public_hosts = {host, public.netloc.lower()}
        self._public_origin = f"{public.scheme}://{host}"
        self._prefix = public.path

    @abstractmethod
    def admit(self, scope: Scope, path: str) -> ASGIApp:
        """What answers a request whose Host and Origin are in order. `path` begins with its secret."""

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
            return refuse(f"This host name is not the form's. To use it, set {self.setting}.")
        if scope["method"] not in ("GET", "HEAD") and not self._same_origin(headers, host):
            return refuse("Only the form's own page may change it.")

        # Some proxies pass their path prefix on, and some strip it.
        return self.admit(scope, scope["path"].removeprefix(f"{self._prefix}/").removeprefix("/"))

    def _same_origin(self, headers: Headers, host: str) -> bool:
        site, origin = headers.get("sec-fetch-site"), headers.get("origin")
        if site not in (None, "same-origin"):
            return False
        if origin == "null":  # What some browsers send under our referrer policy.
            return site == "same-origin"
        # With no Origin it isn't a browser, and the token is the proof.
        return origin in (None, f"http://{host}", self._public_origin)


class Guard(BaseGuard):
    """An interview's gate. The app sees `/form/…` or `/frame/…`."""

    setting = "public_url"

    def __init__(self, app: ASGIApp, access: Access) -> None:
        super().__init__(access.public)
        self._app = app
        self._access = access

    def admit(self, scope: Scope, path: str) -> ASGIApp:
        access = self._access
        first, slash, rest = path.partition("/")
        key, _, tail = rest.partition("/")
        if is_same(first, access.token):
            if not slash:
                return RedirectResponse(f"{access.token}/")
            scope["path"] = f"/form/{rest}"
            return self._app
        if first == "frame" and is_same(key, access.frame_key):
            scope["path"] = f"/frame/{tail}"
            return self._app
        if (
            first == "launch"
            and scope["method"] == "GET"
            and any(is_same(key, k) for k in access.launch_keys)
        ):
            access.launch_keys.remove(key)
            return RedirectResponse(f"../{access.token}/?viewer=other", 303)
        return refuse("This link is incomplete, or has been used. `interview open` shows the form again.")


def page_policy(nonce: str, *, frames: bool = False, images: Sequence[str] = ()) -> str:
    """The content security policy of a page of ours. `images` are further sources for those."""
    return (
        f"default-src 'none'; script-src 'self' 'nonce-{nonce}'; style-src 'self' 'unsafe-inline'; "
        f"connect-src 'self'; frame-src '{'self' if frames else 'none'}'; font-src data:; base-uri 'none'; "
        f"form-action 'none'; frame-ancestors 'none'; img-src 'self' data: {' '.join(images)}"
    ).rstrip()


def is_same(given: str, secret: str) -> bool:
    """Compares in constant time."""
    return compare_digest(given.encode(errors="replace"), secret.encode())


def refuse(reason: str) -> ASGIApp:
    """The response to whatever isn't let in."""
    return PlainTextResponse(reason, 403)
