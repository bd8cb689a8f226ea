"""What the inbox lets through, and to where."""

import re
import socket
import stat
from contextlib import closing
from urllib.parse import urljoin

import pytest

from interview.server.app import ROUTES
from interview.system import loopback
from tests.inbox.support import port_of, rows, secret_of, titled, watching
from tests.page.helpers import text
from tests.support import Client, picture, until

WRONG = "0" * 32


def test_wrong_secrets_hosts_and_origins_get_nothing(inbox, ask):
    handle = ask(titled("Private"))
    root = Client(urljoin(inbox.url, "../"))
    for path in (
        "",
        f"{WRONG}/",
        f"{secret_of(inbox.url)[:-1]}/",
        f"frame/{WRONG}/0-0",
        f"launch/{WRONG}",
        "list/",
        "%C3%A9/",
    ):
        reply = root.request("GET", path)
        assert reply.status == 403 and b"Private" not in reply.body, path
    for url, action in ((inbox.url, "history"), (handle.url, "cancel")):
        assert Client(url).request("GET").status == 200
        assert Client(url).request("GET", headers={"Host": "rebound.example"}).status == 403
        for headers in (
            {"Origin": "http://other.example"},
            {"Origin": "null"},
            {"Sec-Fetch-Site": "same-site"},
        ):
            assert Client(url).request("POST", action, {"page": "test"}, headers).status == 403
    assert handle.wait(0) is None


def test_a_token_gives_its_form_and_nothing_of_the_list(inbox, ask):
    handle = ask(titled("Mine"))
    form = Client(handle.url)
    assert port_of(handle.url) == port_of(inbox.url)
    page = form.request("GET")
    assert b"Mine" in page.body and secret_of(inbox.url) not in f"{page.headers}{page.body}"
    assert "set-cookie" not in page.headers
    for path in ("history", "static/../history", "static/%2e%2e/events", "static/js/%2e%2e%2f%2e%2e/history"):
        connection = socket.create_connection(("127.0.0.1", port_of(handle.url)))
        with connection, connection.makefile("rb") as reply:  # As written, with no client to tidy the path.
            connection.sendall(
                f"GET /{secret_of(handle.url)}/{path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
            )
            assert reply.readline().split()[1] in (b"403", b"404"), path


def test_neither_a_token_nor_the_inboxs_secret_opens_the_callers_routes(inbox, ask):
    handle = ask(titled("Mine"))
    for method, path, _ in (route for route in ROUTES if route[1].startswith("/caller/")):
        name = path.removeprefix("/caller/").format(id=handle.id, name="a", caller="a")
        for url in (handle.url, inbox.url):
            for spelling in (name, f"%2e%2e/caller/{name}", f"/caller/{name}"):
                assert Client(url).request(method, spelling, {}).status in (403, 404), spelling
    assert handle.wait(0) is None


def test_the_way_back_takes_both_keys_and_a_whole_tab(inbox, serve):
    page = Client(inbox.url).request("GET")
    key = re.search(r'"returnKey":"(\w+)"', page.body.decode())[1]
    cookie, *attributes = page.headers["set-cookie"].split("; ")
    assert {"HttpOnly", f"Path=/return/{key}", "SameSite=strict"} <= set(attributes)
    assert secret_of(inbox.url) not in (key, cookie.partition("=")[2])

    def back(key, **headers):
        return Client(inbox.url).request("GET", f"../return/{key}", headers=headers)

    assert back(key, Cookie=cookie).headers["location"] == f"../{secret_of(inbox.url)}/"
    refused = [back(key), back(WRONG, Cookie=cookie), back(key, Cookie=cookie, **{"Sec-Fetch-Dest": "empty"})]
    assert [reply.status for reply in refused] == [403] * 3
    serve(new_link=True)
    assert back(key, Cookie=cookie).status == 403


def test_a_launch_key_works_once_and_not_for_long(inbox, server, monkeypatch):
    client = Client(server().request("POST", "inbox/link")["link"])
    assert [client.request("GET").status for _ in range(2)] == [303, 403]
    monkeypatch.setattr("interview.server.access.LINK_TIMEOUT", 0)
    assert Client(server().request("POST", "inbox/link")["link"]).request("GET").status == 403


def test_a_new_link_shuts_out_the_old_one_and_its_stream(inbox, serve, ask):
    with closing(loopback.events(f"{inbox.url}events")) as updates:
        next(updates)
        second, handle = serve(new_link=True), ask(titled("Later"))
        assert list(updates) == [{"replaced": True}]
    assert not second.is_first and port_of(second.url) == port_of(inbox.url)
    assert Client(inbox.url).request("GET").status == 403
    assert [row["id"] for row in until(lambda: rows(second.url)["waiting"])] == [handle.id]


@pytest.mark.parametrize("content", [b"", b"short\n", b"\xff\xfe"])
def test_a_damaged_secret_is_replaced_and_its_file_made_private(serve, home, content):
    (home / "inbox").mkdir()
    (file := home / "inbox" / "secret").write_bytes(content)
    file.chmod(0o644)
    assert re.fullmatch("[0-9a-f]{32}", secret_of(serve().url))
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_no_other_file_holds_the_secret(inbox, ask, home, capfd):
    with watching(inbox.url):
        handle = ask(titled("Mine"), on_url=None)
        assert Client(handle.url).post("snapshot").status == 200
        Client(handle.url).submit({"why": {"text": "So"}})
        assert secret_of(inbox.url) not in f"{handle.wait(30).to_dict()}{capfd.readouterr()}"
    holders = [
        path
        for path in home.rglob("*")
        if path.is_file() and secret_of(inbox.url).encode() in path.read_bytes()
    ]
    assert holders == [home / "inbox" / "secret"]


@pytest.mark.parametrize("passes_prefix", [True, False])
def test_a_tunnels_address_is_accepted_and_printed(serve, ask, passes_prefix):
    inbox = serve(inbox_url="https://box.example/agents/")
    handle = ask(titled("Mine"))
    token = secret_of(handle.url)
    assert (inbox.url, handle.url) == tuple(
        f"https://box.example/agents/{each}/" for each in (secret_of(inbox.url), token)
    )
    root = Client(f"http://127.0.0.1:{inbox.port}/{'agents/' * passes_prefix}")
    host = {"Host": "box.example"}
    cookies = root.request("GET", f"{secret_of(inbox.url)}/", headers=host).headers.get_all("set-cookie")
    assert any("Path=/agents/return/" in cookie for cookie in cookies)
    body = {"page": "test", "entries": [["why", {"text": "So"}]]}
    assert (
        root.request("POST", f"{token}/submit", body, {**host, "Origin": "http://other.example"}).status
        == 403
    )
    assert (
        root.request("POST", f"{token}/submit", body, {**host, "Origin": "https://box.example"}).status == 200
    )
    assert handle.wait(30).answers == {"why": "So"}


def test_bodies_pass_whole_in_both_directions(inbox, ask):
    handle = ask(titled("Mine", text("why")))
    form, image = Client(handle.url), picture().ljust(3 * 2**20, b"\0")
    chunked = iter([image[:100], image[100:]])
    assert form.upload("why", "大 & small.png", chunked, id="a" * 32).status == 200
    assert form.request("GET", f"files/{'a' * 32}").body == image
    assert form.request("GET", f"files/{'a' * 32}", headers={"Range": "bytes=0-9"}).body == image[:10]
    assert form.request("POST", "change", b"not JSON").status == 400
    assert form.post("change").json["problems"] == []
