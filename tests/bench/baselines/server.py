"""The least that Starlette, uvicorn and Jinja need to serve a file of questions as a page with no script."""

import json
import socket
import sys
from pathlib import Path

import jinja2
import uvicorn
from starlette.applications import Starlette
from starlette.responses import HTMLResponse
from starlette.routing import Route

form = json.loads(Path(sys.argv[1]).read_bytes())
template = jinja2.Template(Path(__file__).with_name("page.html").read_text(), autoescape=True)
html = template.render(form)


async def page(request):
    return HTMLResponse(html)


listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
listener.bind(("127.0.0.1", 0))
listener.listen()
print(f"http://127.0.0.1:{listener.getsockname()[1]}/", file=sys.stderr)
# Named, so that the baseline stays the same whatever else is installed.
config = uvicorn.Config(
    Starlette(routes=[Route("/", page)]),
    http="h11",
    ws="none",
    loop="asyncio",
    lifespan="off",
    log_config=None,
)
uvicorn.Server(config).run([listener])
