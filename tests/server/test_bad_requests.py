"""Whatever is sent to the page's routes: no 500, no change of state, nothing lost."""

import json
import socket
from urllib.parse import quote, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interview.server.app import ROUTES
from tests.support import Client, picture, until

FORM = [
    {"id": "pick", "question": "Pick", "options": ["a", "b"], "write_in": False},
    {"id": "text", "question": "Type"},
    {"id": "panel", "type": "info", "question": "Read"},
]
routes = st.sampled_from(
    [
        (method, path.partition("{")[0].split("/", 2)[2])
        for method, path, _ in ROUTES
        if "/static/" not in path
    ]
)
words = st.text(max_size=12)
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=6,
)
WITH_BODY = ("change", "submit", "cancel", "goodbye", "active", "claim", "snapshot", "files")


@pytest.fixture
def client(ask, home, capfd):
    """An interview with work in it, which the test must leave exactly as it was."""
    handle = ask(FORM)
    client = Client(handle.url)
    client.post("change", {"pick": {"picks": ["a"]}, "text": {"text": "precious"}})
    client.upload("text", "a.png", picture())

    def on_disk():
        return {path: path.read_bytes() for path in (home / "interviews").rglob("*") if path.is_file()}

    before = on_disk()
    yield client
    until(lambda: on_disk() == before, 5)
    assert handle.wait(0) is None
    client.submit()
    assert handle.wait(30).answers == {"pick": "a", "text": "precious"}
    assert capfd.readouterr().err == ""


@given(route=routes, token=words)
def test_a_wrong_token(client, route, token):
    assert client.request(route[0], f"/x{quote(token, safe='')}/{route[1]}", {"page": "x"}).status == 403


@given(
    route=routes, host=st.from_regex(r"[a-z0-9.]{0,8}(localhost|127\.0\.0\.1)?\.[a-z]{1,5}", fullmatch=True)
)
def test_a_wrong_host(client, route, host):
    assert client.request(*route, {"page": "x"}, {"Host": host}).status == 403


@given(
    route=routes.filter(lambda route: route[0] != "GET"),
    headers=st.sampled_from(
        [{"Origin": origin} for origin in ("null", "http://127.0.0.1:1", "https://example.com", "")]
        + [{"Sec-Fetch-Site": site} for site in ("cross-site", "same-site")]
    ),
)
def test_a_wrong_origin(client, route, headers):
    assert client.request(*route, {"page": "x"}, headers).status == 403


@given(
    method=st.sampled_from(["GET", "PUT", "DELETE"]),
    name=words,
    where=st.sampled_from(["files/", "media/", "../static/x/", "theme/", "card?id=", "card?id=x"]),
)
def test_an_unknown_id(client, method, name, where):
    assert client.request(method, f"{where}x{quote(name, safe='')}", b"data").status < 500
    assert client.upload(f"x{name}", name, b"data").status == 422
    assert client.upload("panel", name, b"data").status == 422


@given(name=words)
def test_a_path_that_names_no_file(client, name):
    body = {"page": "x", "question": "text", "path": f"/no/such/{name}"}
    assert client.request("POST", "files", body).status == 422


@settings(max_examples=200)
@given(
    action=st.sampled_from(WITH_BODY),
    body=st.binary(max_size=20) | junk.map(lambda data: json.dumps(data).encode()),
)
def test_a_body_of_the_wrong_type(client, action, body):
    assert client.request("POST", action, body).status == 400


@given(
    action=st.sampled_from(["change", "submit"]),
    entry=st.sampled_from(
        [
            ("unknown", {"text": "x"}),
            ("panel", {"text": "x"}),
            ("pick", {"picks": ["c"]}),
            ("pick", {"picks": ["a", "b"]}),
            ("pick", {"write_in": "c", "write_in_picked": True}),
            ("text", {"picks": ["a"]}),
            ("text", {"text": 7}),
            ("text", {"text": "\ud800"}),
            ("text", {"text": "x", "at": 2**70}),
            ("text", {"text": "x" * (2 * 2**20 + 1)}),
        ]
    ),
)
def test_an_entry_that_no_control_could_make(client, action, entry):
    reply = client.post(action, dict([entry]))
    assert reply.status == 400 or [id for id, _ in reply.json["problems"]] == [entry[0]]


def test_an_oversized_body(client):
    assert client.request("POST", "change", b" " * (32 * 2**20 + 1)).status == 413
    assert "50 MB" in client.upload("text", "big.bin", bytes(50 * 2**20 + 1)).json["message"]


@settings(max_examples=30)
@given(
    line=st.sampled_from(["POST submit", "POST cancel", f"PUT files/{'c' * 32}?question=text"]),
    sent=st.integers(0, 12),
)
def test_a_body_that_is_cut_off(client, line, sent):
    url, (method, path) = urlsplit(client.url), line.split()
    with socket.create_connection(("127.0.0.1", url.port)) as connection:
        head = f"{method} {url.path}{path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n"
        connection.sendall(head.encode() + b'{"page":"x"}'[:sent])
    assert client.request("GET", "status").status == 200


def test_a_server_in_the_callers_thread_ignores_that_programs_web_settings(monkeypatch, ask):
    monkeypatch.setenv("WEB_CONCURRENCY", "auto")
    assert Client(ask([{"type": "text", "question": "Why?"}]).url).request("GET").status == 200
