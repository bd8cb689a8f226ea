"""Our own scripts and styles, as they are sent."""

import re
from functools import cache
from pathlib import Path

from markupsafe import Markup

STATIC = Path(__file__).parent.parent / "static"

# Comments and indentation are a third of the bytes. Line breaks stay, so an error's line number holds.
_FOR_READERS = re.compile(r"^ *//.*$|^ +|(?<![^\s(])/\*[*\s][\s\S]*?\*/", re.MULTILINE)
_IMPORT = re.compile(r'^(?:import|}) [^(\n]*?"\./(.+?)";$', re.MULTILINE)


@cache
def source(name: str) -> str:
    """One of our files under `static/`, without what only its readers need."""
    return _FOR_READERS.sub(lambda match: "\n" * match[0].count("\n"), (STATIC / name).read_text("utf-8"))


def styles(*names: str) -> Markup:
    """Stylesheets to put into a page, which spares the first paint a round trip."""
    return Markup("".join(source(f"css/{name}.css") for name in names))


@cache
def eager_modules() -> list[str]:
    """What `main.js` imports, however indirectly, so that the browser can fetch it all at once."""
    found = ["main.js"]
    for name in found:
        found += [new for new in _IMPORT.findall(source(f"js/{name}")) if new not in found]
    return found
