"""Small tools that tests share."""

import io
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urljoin, urlsplit

import psutil

from interview.client import connection
from interview.store.addresses import read_address
from interview.store.locks import lock_on
from interview.store.state_folder import StateFolder
from interview.system.loopback import UnreachableError

ROOT = Path(__file__).parent.parent
URL = re.compile(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}/(?=\s)")


def until(condition, seconds=30):
    """The first truthy value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"{condition} never came true"
        time.sleep(0.02)
    return value


class MovableClock:
    """Runs with real time, ahead of it by as much as it has been moved on."""

    ahead = 0

    def __call__(self):
        return time.monotonic() + self.ahead


def stop_server(root):
    """End the server of a state folder, if one runs. A process has gone by the time that this returns."""
    server = connection.Server(StateFolder(Path(root)))
    if about := server.about():
        with suppress(UnreachableError):  # One whose folder was deleted stops by itself.
            server.request("POST", "stop?force", start=False)
        if (pid := about["server"]["pid"]) != os.getpid():
            until(lambda: not is_running(pid))
        elif about["server"]["port"] == getattr(read_address(server.home), "port", None):
            lock_on(server.home.server / "lock").acquire(timeout=30).lock.release()
    connection._in_this_process.pop(Path(root), None)


def server_pid(root):
    """Once a server responds. This starts none."""
    return until(connection.Server(StateFolder(Path(root))).about)["server"]["pid"]


def kill_server(root):
    """Kill the server of a test that is marked `detached`, and return its pid."""
    pid = server_pid(root)
    assert pid != os.getpid()
    psutil.Process(pid).kill()
    until(lambda: not is_running(pid))
    return pid


def helpers_of(id):
    """The processes that `--async` has left attached to an interview."""
    wanted = {"interview.client.helper", id}
    lines = ((each, " ".join(each.info["cmdline"] or ())) for each in psutil.process_iter(["cmdline"]))
    return [each for each, line in lines if all(word in line for word in wanted)]


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def in_thread(function, *arguments):
    """The result of a call in a thread of its own, where no event loop runs yet."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


def picture(format="PNG", colour="red", size=(8, 6)):
    """The bytes of a small image."""
    from PIL import Image

    data = io.BytesIO()
    Image.new("RGB", size, colour).save(data, format)
    return data.getvalue()


class Command:
    """The `interview` command in a process of its own."""

    def __init__(
        self, arguments, *, cwd, env=None, stdin=b"", program=(sys.executable, "-m", "interview"), **options
    ):
        # On Windows, a grandchild that is still ending keeps the files from being deleted.
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._in, self._out, self._err = (Path(self._folder.name, name) for name in ("in", "out", "err"))
        self._in.write_bytes(stdin)
        with self._in.open("rb") as source, self._out.open("wb") as out, self._err.open("wb") as err:
            self.process = subprocess.Popen(
                [*program, *(json.dumps(a) if isinstance(a, list | dict) else str(a) for a in arguments)],
                cwd=cwd,
                env={**os.environ, **(env or {})},
                stdin=source,
                stdout=out,
                stderr=err,
                **options,
            )

    @property
    def stdout(self):
        return self._out.read_text("utf-8")

    @property
    def stderr(self):
        return self._err.read_text("utf-8")

    @property
    def url(self):
        until(lambda: URL.search(self.stderr) or self.process.poll() is not None, 90)
        assert URL.search(self.stderr), self.stderr
        return URL.search(self.stderr)[0]

    @property
    def id(self):
        assert self.url
        return re.search(r"Interview ([0-9a-f]{8})", self.stderr)[1]

    @property
    def status(self):
        """The exit status, once it has ended."""
        return self.process.wait(60)

    @property
    def result(self):
        """The JSON on stdout, once it has ended."""
        self.process.wait(60)
        assert self.stdout, self.stderr
        return json.loads(self.stdout)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        self.kill()
        self._folder.cleanup()


class Reply(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Client:
    """Speaks to an interview's server as its page does."""

    def __init__(self, url):
        self.url = url

    def request(self, method, path="", body=None, headers=None):
        target = urlsplit(urljoin(self.url, path))
        connection = HTTPConnection("127.0.0.1", target.port, timeout=60)
        try:
            data = json.dumps(body).encode() if isinstance(body, dict) else body
            connection.request(method, f"{target.path}?{target.query}".rstrip("?"), data, headers or {})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def post(self, action, entries=None, **fields):
        """`entries` maps a question's id to its entry, such as `{"picks": ["Yes"]}` or `{"text": "hi"}`."""
        return self.request(
            "POST", action, {"page": "test", "entries": list((entries or {}).items()), **fields}
        )

    @property
    def status(self):
        """What `interview open` is told: the page's `state`, and what shows the form."""
        return self.request("GET", "status").json

    def upload(self, question, name, data, id=None):
        query = urlencode({"question": question, "name": name})
        return self.request("PUT", f"files/{id or os.urandom(16).hex()}?{query}", data)

    def submit(self, entries=None):
        reply = self.post("submit", entries).json
        assert reply["problems"] == []
        return reply["state"]
