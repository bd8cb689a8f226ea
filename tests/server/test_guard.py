import json
import mimetypes
import os
import re
import subprocess
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import pytest

from interview.system import loopback
from tests.support import Client, picture


@pytest.fixture
def client(ask):
    return Client(ask([{"question": "Why?", "media": {"type": "html", "html": "<b>hi</b>"}}]).url)


@pytest.mark.parametrize("host", ["localhost:9000", "127.0.0.1:1", "[::1]:9000", "LOCALHOST"])
def test_loopback_is_accepted_on_any_port_as_a_tunnel_gives_it(client, host):
    headers = {"Host": host, "Origin": f"http://{host.lower()}"}
    assert client.request("POST", "active", {"page": "a"}, headers).status == 200


@pytest.mark.parametrize(
    "host", ["example.com", "localhost.example.com", "127.0.0.1.example.com:80", "a@localhost"]
)
def test_any_other_host_is_refused(client, host):
    assert client.request("GET", headers={"Host": host}).status == 403


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/form/",
        "/caller/about",
        "/inbox/",
        "/proof//a",
        "/return/",
        "/frame/0-0",
        "/frame//0-0",
        "/launch/",
    ],
)
def test_nothing_is_served_without_a_secret_and_a_cookie_is_none(client, path):
    token = urlsplit(client.url).path.strip("/")
    reply = client.request("GET", path, headers={"Cookie": f"token={token}"})
    assert reply.status == 403 and token.encode() not in reply.body


def test_the_page_allows_only_its_own_scripts_no_framing_and_no_referrer(client):
    _, headers, body = client.request("GET")
    (nonce,) = set(re.findall(r'nonce="([0-9a-f]{32})"', body.decode()))
    for rule in ("default-src 'none';", f"script-src 'self' 'nonce-{nonce}';", "frame-ancestors 'none';"):
        assert rule in headers["content-security-policy"]
    assert nonce.encode() not in client.request("GET").body
    assert (headers["referrer-policy"], headers["set-cookie"]) == ("no-referrer", None)


def test_a_token_learns_how_many_other_forms_there_are_and_nothing_else(ask, opened):
    mine, other = (
        ask({"title": "Mine", "questions": ["Why?"]}),
        ask({"title": "Private", "questions": ["How?"]}),
    )
    client, token = Client(mine.url), urlsplit(other.url).path.strip("/")
    keys = {"x-interview-keys": f"{'0' * 32},{urlsplit(mine.url).path.strip('/')}"}
    with closing(loopback.events(f"{mine.url}events?page=a", headers=keys)) as stream:
        told = [json.dumps(first := next(stream))]
    told += [client.request("GET", path, headers=keys).body.decode() for path in ("", "status", "document")]
    link = client.request("POST", "link").json["link"]
    told.append(client.request("GET", link).headers["location"])
    told.append(client.request("POST", "submit", {"page": "a"}, keys).body.decode())

    assert first["state"]["other_count"] == 1 and mine.wait(30).status == "completed"
    assert not any(fact in each for each in told for fact in (token, other.id, "Private"))
    assert "key=" not in told[-2]
    assert client.request("GET", f"?interview={other.id}").status == 403
    assert client.request("POST", "cancel", {"page": "a"}, {"x-interview": other.id}).status == 403


def test_only_the_hosts_of_the_authors_images_may_be_fetched_from(ask):
    sources = ["https://example.com/a.png", "https://x; script-src */a.png"]
    handle = ask([{"question": "Q", "media": [{"type": "image", "src": src} for src in sources]}])
    policy = Client(handle.url).request("GET").headers["content-security-policy"]
    assert policy.endswith("img-src 'self' data: blob: https://example.com")


def test_a_launch_link_works_once(client):
    link = client.request("POST", "link").json["link"]
    token = urlsplit(client.url).path.strip("/")
    assert token not in link and token in client.request("GET", link).headers["location"]
    assert client.request("GET", link).status == 403


@pytest.mark.posix
def test_another_user_can_neither_follow_a_launch_link_nor_spend_it(client, monkeypatch):
    link = client.request("POST", "link").json["link"]
    _, address, path, *_ = urlsplit(link)
    script = f'exec 3<>/dev/tcp/{address.replace(":", "/")}; printf %s "$0" >&3; head -1 <&3'
    command = ["bash", "-c", script, f"GET {path} HTTP/1.1\r\nHost: {address}\r\n\r\n"]
    user = 65534 if os.geteuid() == 0 else None
    with monkeypatch.context() as patch:
        if user is None:  # Only root can be somebody else, so the server takes itself for that.
            patch.setattr(os, "geteuid", lambda: 65534)
        assert b" 403 " in subprocess.check_output(command, user=user, cwd="/")
    assert client.request("GET", link).status == 303


def test_a_public_url_is_printed_and_accepted_with_or_without_its_prefix(ask, monkeypatch):
    monkeypatch.setenv("INTERVIEW_PUBLIC_URL", "https://dev.example.com/proxy/{port}/")
    url = urlsplit(ask(["Why?"]).url)
    _, _, port, token, _ = url.path.split("/")
    client = Client(f"http://127.0.0.1:{port}/")
    headers = {"Host": url.netloc, "Origin": "https://dev.example.com"}
    for path in (url.path, f"/{token}/"):
        assert client.request("POST", f"{path}active", {"page": "a"}, headers).status == 200
    assert client.request("GET", url.path, headers={"Host": "other.example.com"}).status == 403


def test_the_server_listens_on_loopback_alone(client):
    port = urlsplit(client.url).port
    listening = [c.laddr.ip for c in psutil.Process().net_connections() if c.laddr.port == port]
    assert set(listening) == {"127.0.0.1"}


def test_scripts_have_our_media_type_whatever_the_system_says(client, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert mimetypes.guess_type("main.js")[0] == "text/plain"
    for name in ("js/main.js", "vendor/chart.umd.min.js"):
        assert (
            client.request("GET", f"/static/any/{name}").headers["content-type"].startswith("text/javascript")
        )
    assert client.request("GET", "/static/any/%2e%2e/__init__.py").status == 404


def test_files_are_served_by_id_and_only_if_they_are_images(ask, tmp_path):
    (tmp_path / "secret.png").write_text("password")
    (tmp_path / "a.svg").write_text('<?xml version="1.0"?><svg xmlns="x"><script>alert(1)</script></svg>')
    media = [{"type": "image", "src": str(tmp_path / name)} for name in ("secret.png", "a.svg")]
    client = Client(ask([{"question": "Q", "media": media}]).url)
    assert client.request("GET", "media/0-0").status == 404
    assert client.request("GET", "media/0-1").headers["content-security-policy"].endswith("; sandbox")
    client.upload("q1", "page.html", b"<script>", "a" * 32)
    client.upload("q1", "really-a-picture.txt", picture(), "b" * 32)
    assert client.request("GET", f"files/{'a' * 32}").status == 404
    assert client.request("GET", f"files/{'b' * 32}").headers["content-type"] == "image/png"
