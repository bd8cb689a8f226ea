"""Whole interviews through both official clients."""

import base64
import io
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from interview.hosts.mcp.tools import TOOLS
from interview.store.interviews import InterviewStore
from tests.hosts.mcp_clients import PythonClient, TypeScriptClient
from tests.hosts.support import FORM, PICK, open_interview, submit
from tests.support import URL, Client, picture, until


@pytest.fixture(params=[pytest.param(PythonClient, marks=pytest.mark.full), TypeScriptClient])
def connect(request, tmp_path, launches, server):
    server()
    clients = []

    def start(*flags):
        clients.append(request.param(flags, tmp_path))
        return clients[-1]

    yield start
    for client in clients:
        client.close()


def test_bad_input_is_mended_by_the_model_and_the_wait_spans_several_calls(connect, launches, visit):
    client = connect("--wait", "0.3")
    assert [tool["name"] for tool in client.tools] == [tool.name for tool in TOOLS]

    refused = client.call("interview", questions=[{"question": "Which?", "options": "a, b"}]).result()
    assert refused["isError"]
    assert "questions[0].options" in refused["content"][0]["text"]

    first = client.call("interview", **FORM).result()
    report = first["structuredContent"]
    assert not first.get("isError")
    assert (report["status"], report["url"]) == ("open", open_interview()["url"])
    assert f'interview_wait with {{"id": "{report["id"]}", "attempt": 1}}' in first["content"][0]["text"]
    page = visit(launches.link())
    page.get_by_role("radio", name="PostgreSQL").check()
    second = client.call("interview_wait", id=report["id"], attempt=1).result()["structuredContent"]
    assert second == {**report, "text": report["text"].replace('"attempt": 1', '"attempt": 2')}

    shot = page.get_by_role("group", name="A screenshot?")
    wide = {"name": "wide.png", "mimeType": "image/png", "buffer": picture(size=(3000, 600))}
    shot.locator("input[type=file]").set_input_files(wide)
    expect(shot).to_contain_text("wide.png")
    submit(page)
    until(InterviewStore.find(report["id"]).result)

    last = client.call("interview_wait", id=report["id"]).result()
    text, image = last["content"]
    answers = last["structuredContent"]["answers"]
    assert answers["db"] == "PostgreSQL"
    assert Path(answers["shot"][0]).read_bytes() == wide["buffer"]
    assert answers["shot"][0] in text["text"] == last["structuredContent"]["text"]
    assert image["mimeType"] == "image/png"
    assert Image.open(io.BytesIO(base64.b64decode(image["data"]))).size == (2000, 400)


def test_the_form_survives_a_cancelled_call(connect, launches):
    client = connect("--wait", "0")
    first = client.call("interview", **FORM)
    url, row = URL.search(first.progress())[0], open_interview()
    assert url == row["url"]
    assert row["project"] == str(client.workspace)
    launches.link()
    first.cancel()

    again = client.call("interview_wait")
    assert url in again.progress()
    Client(url).submit(PICK)
    assert again.result()["structuredContent"]["answers"] == {"db": "SQLite", "shot": []}
