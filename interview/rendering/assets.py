"""Our own scripts and styles, which are sent as they are."""

from collections.abc import Iterable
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


def import_map(names: Iterable[str]) -> dict[str, dict[str, str]]:
    """Says where `#js/NAME` is. These modules are in the map itself, so they cost no request."""
    return {"imports": {"#js/": "./static/js/", **{f"#js/{name}": _data_url(name) for name in names}}}


@cache
def modules(name: str) -> list[str]:
    """The module of that name under `js/`, and those in the folder of that name. "" is `js/` itself."""
    js = STATIC / "js"
    found = [js / f"{name}.js"] if (js / f"{name}.js").exists() else []
    found += sorted((js / name).glob("*.js"))
    return [path.relative_to(js).as_posix() for path in found if path.name != "boot.js"]


@cache
def type_styles(name: str) -> list[str]:
    """The stylesheet of that name under `questions/`, if there is one, as `styles` takes it."""
    return [f"questions/{name}"] if (STATIC / "css" / "questions" / f"{name}.css").exists() else []


@cache
def _data_url(name: str) -> str:
    script = f"{source(f'js/{name}')}//# sourceURL=static/js/{name}"
    # A URL parser escapes the rest itself.
    escaped = script.replace("%", "%25").replace("#", "%23").replace("\n", "%0A").replace("\t", "%09")
    return f"data:text/javascript,{escaped}"
