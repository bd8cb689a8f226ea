"""Compiled templates on disk. Compiling them takes longer than all the rest of a page."""

from contextlib import suppress

import jinja2


class _Cache(jinja2.FileSystemBytecodeCache):
    """Doing without is no error."""

    def load_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError, EOFError, ValueError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def template_cache() -> jinja2.BytecodeCache | None:
    """In Jinja's private folder for this user, if that can be had."""
    try:
        return _Cache(pattern="agent-interview-%s.cache")
    except (OSError, RuntimeError):
        return None
