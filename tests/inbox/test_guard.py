"""What the inbox lets through, and to where."""

import re
import socket
import stat
from urllib.parse import urljoin

import pytest
from interview.api.inbox import opened
from interview.inbox.guard import CONTROL_ROUTES
from interview.web import app, control

from interview.system import settings
from tests.inbox.support import own_url, port_of, rows, secret_of, titled, watching
from tests.page.helpers import text
from tests.support import Client, picture, until

WRONG = "0" * 32


def test_wrong_secrets_hosts_and_origins_get_nothing(inbox, ask):
    handle = ask(titled("Private"))
    root = Client(urljoin(inbox.url, "../"))
    for path in (
        "",
        f"{WRONG}/",
        f"{inbox.secret[:-1]}/",
        f"frame/{WRONG}/0-0",
        f"launch/{WRONG}",
        "list/",
        "%C3%A9/",
    ):
        reply = root.request("GET", path)
        assert reply.status == 403 and b"Private" not in reply.body, path
    for url, action in ((inbox.url, f"resume/{handle.id}"), (handle.url, "cancel")):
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
    assert b"Mine" in page.body and inbox.secret not in f"{page.headers}{page.body}"
    assert "set-cookie" not in page.headers
    for path in ("history", "static/../history", "static/%2e%2e/events", "static/js/%2e%2e%2f%2e%2e/history"):
        connection = socket.create_connection(("127.0.0.1", port_of(handle.url)))
        with connection, connection.makefile("rb") as reply:  # As written, with no client to tidy the path.
            connection.sendall(
                f"GET /{secret_of(handle.url)}/{path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
            )
            assert reply.readline().split()[1] in (b"403", b"404"), path


def test_the_control_routes_stay_on_the_machine(inbox, ask):
    handle = ask(titled("Mine"))
    routes = [
        (method, path) for method, path, endpoint in app.ROUTES if endpoint.__module__ == control.__name__
    ]
    assert {path.removeprefix("/form/") for _, path in routes} == CONTROL_ROUTES
    for method, path in routes:
        name = path.removeprefix("/form/")
        for spelling in (name, f"{name}%0a", f"%{ord(name[0]):x}{name[1:]}", f"{name}%3fa"):
            assert Client(handle.url).request(method, spelling).status == 403, spelling
    assert handle.wait(0) is None


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["submitted", "killed"])
def test_an_ended_interviews_token_reaches_no_port(inbox, command, ending):
    running = command("ask", ["Why?"])
    form, port = Client(running.url), port_of(own_url(running.id))
    assert form.request("GET").status == 200
    if ending == "killed":
        running.kill()
    else:
        form.submit()
        assert running.status == 0
    with socket.create_server(("127.0.0.1", port)) as stranger:
        assert [form.request("GET", path).status for path in ("", "static/icon.svg")] == [403, 403]
        stranger.setblocking(False)
        with pytest.raises(BlockingIOError):
            stranger.accept()


def test_the_way_back_takes_both_keys_and_a_whole_tab(inbox):
    page = Client(inbox.url).request("GET")
    key = re.search(r'"returnKey":"(\w+)"', page.body.decode())[1]
    cookie, *attributes = page.headers["set-cookie"].split("; ")
    assert {"HttpOnly", f"Path=/return/{key}", "SameSite=strict"} <= set(attributes)
    assert inbox.secret not in (key, cookie.partition("=")[2])

    def back(key, **headers):
        return Client(inbox.url).request("GET", f"../return/{key}", headers=headers)

    assert back(key, Cookie=cookie).headers["location"] == f"../{inbox.secret}/"
    refused = [back(key), back(WRONG, Cookie=cookie), back(key, Cookie=cookie, **{"Sec-Fetch-Dest": "empty"})]
    assert [reply.status for reply in refused] == [403] * 3
    with opened(settings.load(), new_link=True):
        assert back(key, Cookie=cookie).status == 403


def test_a_launch_key_works_once_and_not_for_long(inbox, monkeypatch):
    client = Client(inbox.url)
    key = client.request("POST", "link").json["key"]
    assert [client.request("GET", f"../launch/{key}").status for _ in range(2)] == [303, 403]
    monkeypatch.setattr("interview.inbox.access.LAUNCH_TIMEOUT", 0)
    assert client.request("GET", f"../launch/{client.request('POST', 'link').json['key']}").status == 403


def test_a_new_link_shuts_out_the_old_one_and_its_stream(inbox, ask):
    with watching(inbox.url) as updates, opened(settings.load(), new_link=True) as second:
        handle = ask(titled("Later"))
        assert list(updates) == []
    assert not second.is_ours and port_of(second.url) == port_of(inbox.url)
    assert Client(inbox.url).request("GET").status == 403
    assert [row["id"] for row in until(lambda: rows(second.url)["waiting"])] == [handle.id]


@pytest.mark.parametrize("content", [b"", b"short\n", b"\xff\xfe"])
def test_a_damaged_secret_is_replaced_and_its_file_made_private(serve, home, content):
    (home / "inbox").mkdir()
    (file := home / "inbox" / "secret").write_bytes(content)
    file.chmod(0o644)
    assert re.fullmatch("[0-9a-f]{32}", serve().secret)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_no_other_file_holds_the_secret(inbox, ask, home, capfd):
    with watching(inbox.url):
        handle = ask(titled("Mine"), on_url=None)
        assert Client(handle.url).post("snapshot").status == 200
        Client(handle.url).submit({"why": {"text": "So"}})
        assert inbox.secret not in f"{handle.wait(30).to_dict()}{capfd.readouterr()}"
    holders = [
        path for path in home.rglob("*") if path.is_file() and inbox.secret.encode() in path.read_bytes()
    ]
    assert holders == [home / "inbox" / "secret"]


@pytest.mark.parametrize("passes_prefix", [True, False])
def test_a_tunnels_address_is_accepted_and_printed(serve, ask, passes_prefix):
    inbox = serve(inbox_url="https://box.example/agents/")
    handle = ask(titled("Mine"))
    token = secret_of(handle.url)
    assert (inbox.url, handle.url) == tuple(
        f"https://box.example/agents/{each}/" for each in (inbox.secret, token)
    )
    root = Client(f"http://127.0.0.1:{inbox.address.port}/{'agents/' * passes_prefix}")
    host = {"Host": "box.example"}
    cookies = root.request("GET", f"{inbox.secret}/", headers=host).headers.get_all("set-cookie")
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
