"""The child process that calls any-llm. It speaks `calls.py`'s messages as JSON lines, until stdin closes."""

import asyncio
import json
import os
import re
import sys
import threading
from collections.abc import AsyncIterator, Callable
from functools import cache
from typing import Any
from urllib.request import getproxies

from interview.assistant import providers

MAX_DETAIL = 300

_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
# A URL's user and query, a bearer token, and a key that the provider quotes in part.
_SECRET_TEXT = re.compile(r"(?<=://)[^/\s]+(?=@)|(?<=[?&])\w+=[^\s&]+|(?<=Bearer )\S+|\bsk-\S+|\S*\*{3}\S*")


def main() -> None:
    """Serve calls, several at a time."""
    out = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # The libraries log to stdout.
    # Gemini CLI passes a variable that isn't set as an empty one, which a client would take for an address.
    for name in [name for name, value in os.environ.items() if not value]:
        del os.environ[name]
    _bypass_proxy_for_loopback()
    loop = asyncio.new_event_loop()
    calls: dict[int, asyncio.Task[None]] = {}

    def receive(message: dict[str, Any]) -> None:
        call = message.pop("call")

        def send(type: str, **fields: str) -> None:
            out.write(json.dumps({"type": type, "call": call, **fields}).encode() + b"\n")
            out.flush()

        if message.pop("type") == "call":
            calls[call] = loop.create_task(_call(send, **message))
        else:
            calls.pop(call).cancel()

    def listen() -> None:
        try:
            for line in sys.stdin.buffer:
                loop.call_soon_threadsafe(receive, json.loads(line))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    loop.run_forever()


def _bypass_proxy_for_loopback() -> None:
    proxies = getproxies()
    proxies["no"] = ",".join(filter(None, [proxies.get("no"), "localhost,127.0.0.1,::1"]))
    # All are set, since one variable alone would hide the proxies in the system's own settings.
    if os.environ.get("no_proxy", os.environ.get("NO_PROXY")) != "*":
        os.environ.update({f"{scheme}_proxy": address for scheme, address in proxies.items()})


async def _call(
    send: Callable[..., None], provider: str, model: str, base_url: str | None, messages: list[Any]
) -> None:
    finish, began = None, False
    key_name = ""
    try:
        key_name = providers.key_hint(provider, base_url)
        client = _client(provider, base_url)
        # The import may have outlasted the person's patience, and then nothing is to be sent.
        await asyncio.sleep(0.01)
        send("piece", text="")
        chunks = await client.acompletion(model=model, messages=messages, stream=True)
        try:
            async for chunk in chunks:
                began = True
                for choice in chunk.choices[:1]:
                    finish = choice.finish_reason or finish
                    send("piece", text=choice.delta.content or "")
        finally:
            await chunks.aclose()
    except Exception as error:
        kind, detail = _explain(error, key_name)
        send("failed", kind="cut" if began and kind == "unreachable" else kind, text=detail)
    else:
        # A stream that is closed early looks whole, but for the missing reason.
        if finish in ("length", "content_filter") or (began and finish is None):
            send("cut")
        else:
            send("done")


@cache
def _client(provider: str, base_url: str | None) -> Any:
    from openai import AsyncOpenAI

    client = providers.connect(provider, base_url)
    if isinstance(getattr(client, "client", None), AsyncOpenAI):
        completions = client.client.chat.completions
        create = completions.create

        async def create_mended(**options: Any) -> AsyncIterator[Any]:
            return _with_deltas(await create(**options))

        completions.create = create_mended
    return client


async def _with_deltas(stream: Any) -> AsyncIterator[Any]:
    """Azure's content filter sends choices with no `delta`, at which any-llm would end the stream."""
    from openai.types.chat.chat_completion_chunk import ChoiceDelta

    async with stream:
        async for chunk in stream:
            for choice in chunk.choices or ():
                choice.delta = choice.delta or ChoiceDelta()
            yield chunk


def _explain(error: Exception, key_name: str) -> tuple[str, str]:
    """The kind of failure, and a detail that holds no key."""
    # By name, since the failure may be that the library can't be imported.
    name = type(error).__name__
    # A 403 may be about the region, the model or a firewall, which only its words can tell.
    if name in ("AuthenticationError", "MissingApiKeyError") and getattr(error, "status_code", 0) != 403:
        # Providers quote the key that they refuse, so their words are left out.
        return "key", getattr(error, "env_var_name", key_name)
    if name == "RateLimitError":
        return "rate", ""
    cause = getattr(error, "original_exception", None) or error
    if any(re.search("Connect|Transport|Timeout", kind.__name__) for kind in type(cause).__mro__):
        return "unreachable", ""
    body = getattr(cause, "body", None)
    said = body.get("error", body) if isinstance(body, dict) else None
    detail = said.get("message") if isinstance(said, dict) else None
    return "other", _without_secrets(str(detail or cause) or name)


def _without_secrets(text: str) -> str:
    secrets = (value.strip() for name, value in os.environ.items() if _SECRET_NAME.search(name))
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= 4:
            text = text.replace(secret, "…")
    text = _SECRET_TEXT.sub("…", " ".join(text.split())[: MAX_DETAIL * 4])
    return text if len(text) <= MAX_DETAIL else f"{text[:MAX_DETAIL]}…"


if __name__ == "__main__":
    main()
