"""Stand-in programs, and a small site to launch at."""

import contextlib
import json
import queue
import shlex
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
from msgspec.structs import replace

from interview.launchers import Plan, Target, launch
from interview.system import loopback
from interview.system.logs import captured
from tests.support import until

STANDINS = Path(__file__).with_name("standins")
TOKEN = "secret-token"


def running(pid):
    """Whether a process is alive. An orphan that nobody reaps is not."""
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Program:
    """An executable at `path` that runs one of the stand-ins."""

    def __init__(self, path, script, behaviour):
        self.path = path
        self.log = path.with_name(path.name + ".log")
        command = [sys.executable, "-SEB", str(STANDINS / f"{script}.py"), str(self.log), behaviour]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
        path.chmod(0o755)
        self.log.touch()

    def seen(self, fact):
        """Every value that it has recorded for a fact."""
        records = map(json.loads, self.log.read_text().split("\n")[:-1])
        return [record[fact] for record in records if fact in record]

    def first(self, fact):
        """The first value of a fact, once there is one."""
        return until(lambda: self.seen(fact))[0]

    def end(self):
        """Kill whichever of its processes still run."""
        for pid in set(self.seen("pid")):
            with contextlib.suppress(psutil.NoSuchProcess):
                if str(self.log) in (process := psutil.Process(pid)).cmdline():
                    process.kill()


# The page tells the site that it has loaded, then runs each script that the site hands it.
PAGE = b"""<!doctype html><title>The page's title</title><p>Some words</p><script>
const pause = () => new Promise((resume) => setTimeout(resume, 50));
onload = async () => {
  await fetch("loaded", {method: "POST"});
  for (;;) {
    const script = await fetch("script").then((reply) => reply.text()).catch(pause);
    if (script) await fetch("value", {method: "POST", body: JSON.stringify((await eval(script)) ?? null)});
  }
};
</script>"""


class Site(ThreadingHTTPServer):
    """As much of the server as a launcher meets."""

    def __init__(self, storage=None, host="127.0.0.1", port=0):
        super().__init__((host, port), _Handler)
        self.origin = f"http://{host}:{self.server_port}"
        self.url = f"{self.origin}/{TOKEN}/"
        self.page = PAGE
        self.requests, self.said, self.viewers = [], [], []
        self.scripts, self.values = queue.Queue(), queue.Queue()
        self.page_arrived, self.closed = threading.Event(), threading.Event()
        self.serves_pages = threading.Event()
        """While it is clear, a request for the page waits, as it does while a server starts."""
        self.serves_pages.set()
        self.target = Target(
            self.url,
            lambda: self.origin + "/once",
            "A title",
            storage,
            self.page_arrived.is_set,
            self.closed.set,
        )
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def launch(self, *launchers, **changes):
        """Run these launchers at the site."""
        with captured() as said:
            viewer = launch(Plan(launchers, ""), replace(self.target, **changes))
        self.said += said
        self.viewers += filter(None, [viewer])
        return viewer

    def count(self, method, path):
        """How many such requests have come, for a path under the token."""
        return self.requests.count((method, f"/{TOKEN}/{path}"))

    def evaluate(self, script):
        """The value of a script in the page."""
        self.scripts.put(script)
        return self.values.get(timeout=30)

    def end(self):
        """Close what was launched, and stop."""
        for viewer in self.viewers:
            viewer.close()
        self.stop()

    def stop(self):
        """Stop serving, and leave what was launched."""
        self.serves_pages.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A window that goes in the middle of a request is no error."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.requests.append(("GET", self.path))
        if self.path.startswith(f"/proof/{loopback.alias(TOKEN)}/"):
            proof = loopback.proof(TOKEN, site.server_port, self.path.rpartition("/")[2])
            self._reply(proof.encode(), Connection="keep-alive")
        elif self.path.endswith("/status"):
            self._reply(b"{}")
        elif self.path == "/once":
            self._reply(b"", 303, Location=site.url + "?viewer=other")
        elif self.path.endswith("/script"):
            # Not held open, or a page that has been reloaded would swallow the next script.
            try:
                self._reply(site.scripts.get(timeout=0.02).encode())
            except queue.Empty:
                self._reply(b"")
        else:
            site.serves_pages.wait()
            self._reply(site.page)
            site.page_arrived.set()

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(("POST", self.path))
        if self.path.endswith("/value"):
            self.server.values.put(json.loads(body))
        link = json.dumps({"link": self.server.target.one_time_link()})
        self._reply(link.encode() if self.path.endswith("/link") else b"")

    def _reply(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "text/html", "Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
