"""The text that teaches an agent to ask."""

from pathlib import Path


def text() -> str:
    """The whole of `SKILL.md`."""
    return Path(__file__).with_name("SKILL.md").read_text("utf-8")
