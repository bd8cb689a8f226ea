"""No key goes to another address than the one that it was set for. Nothing here sends a request."""

import os

import pytest

from interview.assistant.providers import connect, key_hint
from interview.system.errors import UsageError

pytestmark = pytest.mark.slow
PROXY, OTHER = "http://127.0.0.1:1/v1", "http://127.0.0.1:2/v1"


@pytest.fixture(autouse=True)
def keys(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "ANTHROPIC_", "OLLAMA_", "DEEPSEEK_", "DATABRICKS_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("OPENAI_API_KEY", "openai-secret")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Proxy-Key: openai-secret")


def sent(provider, base_url=None):
    """Where its requests would go, and their headers as text."""
    client = connect(provider, base_url).client
    return str(client.base_url).rstrip("/"), str([client.api_key, client.default_headers])


@pytest.mark.parametrize("variable", ["OPENAI_BASE_URL", "OPENAI_API_BASE"])
def test_a_key_keeps_to_the_address_beside_it(monkeypatch, variable):
    monkeypatch.setenv(variable, PROXY)
    for base_url, has_key in ((None, True), (f"{PROXY}/chat", True), (OTHER, False)):
        address, headers = sent("openai", base_url)
        assert (address, "openai-secret" in headers) == (base_url or PROXY, has_key)


@pytest.mark.parametrize("provider", ["openai", "anthropic", "deepseek", "ollama"])
def test_base_url_doesnt_get_a_key_that_was_set_for_the_provider(monkeypatch, provider):
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", "its-own")
    address, headers = sent(provider, OTHER)
    assert address == OTHER and "its-own" not in headers and "openai-secret" not in headers
    assert f"only if {provider.upper()}_" in key_hint(provider, OTHER)


@pytest.mark.parametrize(
    ("provider", "key", "base_url"),
    [
        ("openai", "OPENAI_API_KEY", "https://api.openai.com/v1"),
        ("ollama", "OLLAMA_API_KEY", "https://ollama.com"),
        ("databricks", "DATABRICKS_TOKEN", OTHER),
    ],
)
def test_base_url_gets_a_key_that_has_no_other_address(monkeypatch, provider, key, base_url):
    monkeypatch.setenv(key, "its-own")
    assert "its-own" in sent(provider, base_url)[1] and key_hint(provider, base_url) == key


def test_an_address_that_any_llm_would_drop_is_handed_over_or_refused(monkeypatch):
    monkeypatch.setattr("any_llm.AnyLLM.create", lambda *given, **options: options)
    for provider in ("cerebras", "cohere", "groq", "xai"):
        monkeypatch.setenv(f"{provider.upper()}_API_BASE", PROXY)
    assert [connect(each, None)["base_url"] for each in ("cerebras", "cohere", "groq")] == [PROXY] * 3
    with pytest.raises(UsageError, match="takes no address"):
        connect("xai", None)


@pytest.mark.parametrize(
    ("provider", "variable"), [("deepseek", "DEEPSEEK_API_BASE"), ("ollama", "OLLAMA_HOST")]
)
def test_a_provider_that_borrows_openais_client_gets_nothing_of_openais(monkeypatch, provider, variable):
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", "its-own")
    monkeypatch.setenv(variable, OTHER if provider == "ollama" else "")
    monkeypatch.setenv("OPENAI_BASE_URL", PROXY)
    address, headers = sent(provider)
    assert address != PROXY and "its-own" in headers and "openai-secret" not in headers
    assert os.environ["OPENAI_API_KEY"] == "openai-secret"


def test_a_provider_with_no_address_doesnt_fall_back_to_openais(monkeypatch):
    monkeypatch.setenv("DATABRICKS_TOKEN", "its-own")
    with pytest.raises(UsageError, match="DATABRICKS_HOST"):
        sent("databricks")
