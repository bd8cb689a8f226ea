"""The author's HTML, for its sandboxed frame, at an address that doesn't hold the token.

No content security policy stops a hint to connect to a host, and any script can give one. So in a browser
that lacks `Connection-Allowlist` the HTML's hints and scripts wait for the person's word.
"""

import re

from anyio import to_thread
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from interview.rendering import sites
from interview.rendering.page import render_frame
from interview.server.forms.requests import interview_of, media_of
from interview.server.responses import reply
from interview.store.addresses import new_secret

FIRST_WITH_ALLOWLIST = 152
"""Chromium's version."""

_FRAME_POLICY = (
    "sandbox allow-scripts; default-src 'none'; script-src {scripts}; style-src 'unsafe-inline'; "
    "img-src data:; font-src data:; base-uri 'none'; form-action 'none'"
)
_SITE_POLICY = (
    "sandbox allow-scripts allow-forms; default-src {sources}; script-src {scripts}; "
    "frame-src 'none'; worker-src 'none'; object-src 'none'; base-uri 'self'; form-action 'none'"
)


async def frame(request: Request) -> Response:
    """HTML that has no files of its own."""
    html, nonce = media_of(request).html, _nonce_if_held(request)
    if html is None:
        raise HTTPException(404)
    policy = _FRAME_POLICY.format(scripts=f"'nonce-{nonce}'" if nonce else "'unsafe-inline'")
    document = render_frame(sites.without_hints(html) if nonce else html, nonce)
    return HTMLResponse(document, headers={"content-security-policy": policy})


async def site_file(request: Request) -> Response:
    """A page, or a file that it names. These came with the form, so no path is opened."""
    page, name, nonce = media_of(request), request.path_params["name"], _nonce_if_held(request)
    found = await to_thread.run_sync(sites.file_of, page, name, nonce)
    if found is None:
        raise HTTPException(404)
    # The frame's origin is opaque, so its modules, fonts and fetches all count as another's. For WebKit so
    # does 'self'. The guard has checked the host.
    host, (content, media_type) = request.headers["host"], found
    sources = f"'self' http://{host} https://{host} data: blob: 'unsafe-inline' 'unsafe-eval'"
    policy = _SITE_POLICY.format(sources=sources, scripts=f"'nonce-{nonce}'" if nonce else sources)
    headers = {"content-security-policy": policy, "access-control-allow-origin": "*"}
    if nonce and media_type != "text/html":  # As a document of its own, an SVG could give hints too.
        headers["content-disposition"] = "attachment"
    return Response(content, media_type=media_type, headers=headers)


async def run_scripts(request: Request) -> Response:
    """The person lets this interview's frames run their scripts."""
    interview_of(request).runs_scripts = True
    return reply()


def _has_allowlist(request: Request) -> bool:
    version = re.search(r'"Chromium";v="(\d{1,9})"', request.headers.get("sec-ch-ua", ""))
    return version is not None and int(version[1]) >= FIRST_WITH_ALLOWLIST


def _nonce_if_held(request: Request) -> str:
    """For our own script, if no other is to run."""
    return "" if _has_allowlist(request) or interview_of(request).runs_scripts else new_secret()
