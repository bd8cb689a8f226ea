"""The providers, through the real client library in its child process."""

import asyncio
from contextlib import closing

import psutil
import pytest

from interview.assistant.calls import Calls
from interview.assistant.library import LibraryRelay
from interview.assistant.model import ModelError
from interview.assistant.replies import collect
from tests.assistant.forms import KEY
from tests.assistant.scripted import HANG, Choice, Scripted, Stream
from tests.support import in_thread, until


async def called(relay, name):
    calls, loop = Calls(relay.send), asyncio.get_running_loop()
    relay.deliver = lambda message: loop.call_soon_threadsafe(calls.receive, message)
    turns = [{"role": "user", "text": "Hi"}]
    return await collect(calls.stream(system="Be brief.", messages=turns, model=name, depth="quick"))


def reply_of(relay, name):
    return in_thread(asyncio.run, called(relay, name))


def test_each_provider_gets_its_own_address_and_key(provider, monkeypatch):
    with closing(Scripted()) as other, closing(Scripted()) as proxy:
        for name in ("OPENAI_API_KEY", "OLLAMA_API_KEY", "DEEPSEEK_API_KEY", "NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
        monkeypatch.setenv("ANTHROPIC_BASE_URL", other.url)
        monkeypatch.setenv("OLLAMA_HOST", other.url.removeprefix("http://"))
        monkeypatch.setenv("LLAMACPP_API_BASE", f"{other.url}/v1")
        monkeypatch.setenv("DEEPSEEK_API_BASE", other.url)
        names = ["openai/org/keyless", "anthropic/claude", "ollama/qwen:7b", "llamacpp:any"]
        provider.will("Hello.")
        other.will("Hello.", "Hello.", "Hello.")
        with closing(LibraryRelay(", ".join(names), f"{provider.url}/v1")) as model:
            assert [reply_of(model, name) for name in model.names] == ["Hello."] * 4
            for name, detail in [
                ("deepseek/chat", "DEEPSEEK_API_KEY"),
                ("unheard-of/model", "not a supported provider"),
                ("gpt", "provider/model"),
            ]:
                with pytest.raises(ModelError, match=detail):
                    reply_of(model, name)
            other.close()
            with pytest.raises(ModelError, match="unreachable"):
                reply_of(model, "ollama/qwen:7b")

    calls = [*provider.calls, *other.calls]
    assert [(call.path, call.body["model"]) for call in calls] == [
        ("/v1/chat/completions", "org/keyless"),
        ("/v1/messages", "claude"),
        ("/v1/chat/completions", "qwen:7b"),
        ("/v1/chat/completions", "any"),
    ]
    assert [KEY in str(call.headers) for call in calls] == [False, True, False, False]
    assert proxy.calls == []


def test_a_chunk_with_no_delta_is_passed_over(_shared, provider):
    filtered = Choice(index=0, finish_reason=None, content_filter_results={})
    provider.will(Stream([filtered, "Hel", filtered, "lo."]))
    assert reply_of(_shared[1], "openai/big") == "Hello."


def test_a_child_that_dies_fails_its_call_and_is_replaced(provider):
    def workers():
        children = psutil.Process().children()
        return {each for each in children if "assistant.worker" in str(each.as_dict(["cmdline"]))}

    others = workers()

    async def killed(model):
        call = asyncio.create_task(called(model, "openai/m"))
        (child,) = await asyncio.to_thread(until, lambda: workers() - others)
        child.kill()
        await call

    with closing(LibraryRelay("openai/m", provider.url)) as model:
        provider.will(Stream([], HANG))
        with pytest.raises(ModelError, match="ended unexpectedly"):
            in_thread(asyncio.run, killed(model))
        provider.replies.clear()
        provider.will("Back.")
        assert reply_of(model, "openai/m") == "Back."
    assert workers() == others
