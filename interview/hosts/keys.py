"""API keys under a host that passes on only some variables, and so may part a key from its address."""

import os

from interview.system.logs import log

HAS_ADDRESSES = "INTERVIEW_KEYS_HAVE_ADDRESSES"
"""Set by an entry of `setup` that passes on each key with its address."""


def drop_stray_keys(client: str | None) -> None:
    """Unset the keys that may have come without their address: a proxy's would go to the provider."""
    host = (client or "").partition("-")[0]
    if host not in ("codex", "gemini") or os.environ.get(HAS_ADDRESSES):
        return
    for name in [name for name in os.environ if name.endswith("_API_KEY")]:
        del os.environ[name]
        log.warning(f"The assistant doesn't use {name} until you run `interview setup {host} --write`.")
