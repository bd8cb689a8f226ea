"""Each provider's key, and the address that it was set for. Whatever takes the one must take the other.

any-llm is imported only when it is asked, since that takes seconds.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from interview.system.errors import UsageError

# The clients of these two serve many other providers, and read their own variables for those too.
_SHARED_CLIENTS = ("openai", "anthropic")


class Variables(NamedTuple):
    """The names of a provider's variables. Of each kind, the first that is set counts."""

    keys: list[str]
    addresses: list[str]


def split_name(name: str) -> tuple[str, str]:
    """`provider/model`, or any-llm's own `provider:model`. What follows the first mark may hold either."""
    provider = name.replace(":", "/").partition("/")[0]
    return provider.lower(), name[len(provider) + 1 :]


def variables(provider: str) -> Variables:
    """Raises `ImportError` without the extra, and `UsageError` for an unknown provider."""
    if provider == "ollama":
        return Variables(["OLLAMA_API_KEY"], ["OLLAMA_HOST"])
    kind = _provider_class(provider)
    keys = re.findall(r"\b[A-Z][A-Z0-9_]+\b", kind.ENV_API_KEY_NAME)
    # Other programs name an address in either of these ways, and the key is then meant for that.
    stems = [key.removesuffix("_API_KEY") for key in keys if key.endswith("_API_KEY")]
    usual = [f"{stem}_{ending}" for stem in stems for ending in ("BASE_URL", "API_BASE")]
    return Variables(keys, list(dict.fromkeys(filter(None, [kind.ENV_API_BASE_NAME, *usual]))))


def connect(provider: str, base_url: str | None) -> Any:
    """any-llm's client, at `base_url` or else at the provider's own address. Raises `UsageError`."""
    from any_llm import AnyLLM
    from any_llm.providers.openai.base import BaseOpenAIProvider

    names = variables(provider)
    key, own = (next(filter(None, map(os.environ.get, each)), None) for each in names)
    address = base_url or own
    if provider == "ollama":
        address, own = _ollama_address(address), own and _ollama_address(own)
    if address and own and _origin(address) != _origin(own):
        key = None
    # Ollama's OpenAI-style endpoint needs no further package.
    kind = _provider_class("openai" if provider == "ollama" else provider)
    if issubclass(kind, BaseOpenAIProvider) and not (address or kind.API_BASE):
        # OpenAI's client would take its own.
        raise UsageError(f"{provider} needs an address. Set base_url, or {names.addresses[0]}.")
    # A local server needs no key, but the clients insist on one. Given None, any-llm reads the provider's.
    api_key = (key or "none") if provider == "ollama" else "none" if base_url and not key else None
    with _hidden(tuple(f"{name.upper()}_" for name in _SHARED_CLIENTS if name != provider or api_key)):
        return AnyLLM.create(
            kind.PROVIDER_NAME,
            api_key,
            address,
            unified_exceptions=True,
            # The person sees a failure at once, and decides whether to try again.
            max_retries=None if kind.MAX_RETRIES_SUPPORT == "unsupported" else 0,
        )


def _provider_class(provider: str) -> Any:
    from any_llm import AnyLLM
    from any_llm.exceptions import UnsupportedProviderError

    try:
        return AnyLLM.get_provider_class(provider)
    except UnsupportedProviderError as error:
        raise UsageError(str(error)) from None


def _origin(address: str) -> list[str]:
    return address.lower().split("/")[:3]


def _ollama_address(given: str | None) -> str:
    address = given or "127.0.0.1"
    if "://" not in address:
        address = f"http://{address}" if re.search(r":\d+", address) else f"http://{address}:11434"
    return address.rstrip("/").removesuffix("/v1") + "/v1"


@contextmanager
def _hidden(prefixes: tuple[str, ...]) -> Iterator[None]:
    taken = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith(prefixes)}
    try:
        yield
    finally:
        os.environ.update(taken)
