"""The one reading of `file:` URLs."""

import re


def path_of(url: str) -> str:
    """The path in a `file:` URL. Another machine's starts with two slashes. Other text is unchanged."""
    # Models also write file://C:/x and file:src/x, so the start isn't left to a strict parser.
    rest, is_url = re.subn(r"(?i)^file:(?://(?:localhost)?(?=/|[a-z]:))?(?:/(?=[a-z]:))?", "", url)
    if not is_url or rest.startswith("//"):
        return rest
    from urllib.request import url2pathname

    try:
        return url2pathname(rest)
    except OSError:  # On Windows, for a colon where none can be.
        return rest
