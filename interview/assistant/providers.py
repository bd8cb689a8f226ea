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
# any-llm takes an address for these, and doesn't hand it to their clients.
_ADDRESS_DROPPED = ("cerebras", "cohere", "groq")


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
    stems = [key.removesuffix("_API_KEY") for key in keys if key.endswith("_API_KEY")]
    usual = [name for stem in stems for name in usual_addresses(stem)]
    return Variables(keys, list(dict.fromkeys(filter(None, [kind.ENV_API_BASE_NAME, *usual]))))


def usual_addresses(provider: str) -> list[str]:
    """Other programs name an address in either of these ways, and the key is then meant for that."""
    return [f"{provider.upper()}_{ending}" for ending in ("BASE_URL", "API_BASE")]


def connect(provider: str, base_url: str | None) -> Any:
    """any-llm's client, at `base_url` or else at the provider's own address. Raises `UsageError`."""
    from any_llm import AnyLLM
    from any_llm.providers.openai.base import BaseOpenAIProvider

    names = variables(provider)
    address = _address(provider, base_url)
    key = None if _is_withheld(provider, base_url) else _first(names.keys)
    # Ollama's OpenAI-style endpoint needs no further package.
    kind = _provider_class("openai" if provider == "ollama" else provider)
    if issubclass(kind, BaseOpenAIProvider) and not (address or kind.API_BASE):
        # OpenAI's client would take its own.
        raise UsageError(f"{provider} needs an address. Set base_url, or {names.addresses[0]}.")
    if address and provider == "xai":
        raise UsageError(f"xai's client takes no address. For {address}, name the model as openai/NAME.")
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
            **({"base_url": address} if address and provider in _ADDRESS_DROPPED else {}),
        )


def key_hint(provider: str, base_url: str | None) -> str:
    """What to look at if the server refuses the key."""
    names = variables(provider)
    keys = "/".join(names.keys)
    if _first(names.keys) and _is_withheld(provider, base_url):
        return f"{keys} goes to base_url only if {names.addresses[0]} names the same server."
    return keys


def _first(names: list[str]) -> str | None:
    return next(filter(None, map(os.environ.get, names)), None)


def _address(provider: str, base_url: str | None) -> str | None:
    address = base_url or _first(variables(provider).addresses)
    return _ollama_address(address) if provider == "ollama" else address


def _is_withheld(provider: str, base_url: str | None) -> bool:
    """Whether the key was set for another server: the one in the variable beside it, or else the provider."""
    from any_llm.providers.openai.base import BaseOpenAIProvider

    own = _first(variables(provider).addresses)
    if provider == "ollama":
        own = _ollama_address(own or "https://ollama.com")
    elif not own:
        kind = _provider_class(provider)
        if issubclass(kind, BaseOpenAIProvider) and not kind.API_BASE:
            return False  # As at Azure, each customer has an address, so the key has no other.
        own = kind.API_BASE or ""
    address = _address(provider, base_url)
    return address is not None and _origin(address) != _origin(own)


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
