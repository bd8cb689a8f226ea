"""Our own scripts and styles, which are sent as they are."""

from functools import cache
from pathlib import Path

from markupsafe import Markup

STATIC = Path(__file__).parent.parent / "static"


@cache
def source(name: str) -> str:
    """One of our files under `static/`."""
    return (STATIC / name).read_text("utf-8")


def styles(*names: str) -> Markup:
    """Stylesheets to put into a page, which spares the first paint a round trip."""
    return Markup("".join(source(f"css/{name}.css") for name in names))


@cache
def page_modules() -> list[str]:
    """What every page needs for its first key. The head lists them, so that they are fetched at once."""
    return [name for name in _scripts("*.js") if name != "boot.js"]


@cache
def type_modules(name: str) -> list[str]:
    """The script of that name under `questions/`, and those in the folder of that name."""
    return [*_scripts(f"questions/{name}.js"), *_scripts(f"questions/{name}/*.js")]


@cache
def type_styles(name: str) -> list[str]:
    """The stylesheet of that name under `questions/`, if there is one, as `styles` takes it."""
    return [f"questions/{name}"] if (STATIC / "css" / "questions" / f"{name}.css").exists() else []


def _scripts(pattern: str) -> list[str]:
    folder = STATIC / "js"
    return sorted(path.relative_to(folder).as_posix() for path in folder.glob(pattern))
