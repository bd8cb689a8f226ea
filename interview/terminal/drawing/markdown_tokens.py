"""Markdown's tokens in the few kinds that Rich draws. A page's pictures and tooltips are text."""

from collections.abc import Iterable, Iterator

from markdown_it.token import Token

from interview.markup.code import with_codes
from interview.markup.markdown_rules import file_of, is_embedded

_DRAWN_AS = {
    "alert": ("blockquote", "blockquote"),
    "alert_title": ("heading", "h6"),
    "summary": ("heading", "h6"),
}
_STYLE_OF_TAG = {
    "b": "strong",
    "strong": "strong",
    "i": "em",
    "em": "em",
    "del": "s",
    "code": "code",
    "kbd": "code",
}


def adapted(tokens: Iterable[Token]) -> Iterator[Token]:
    """Blocks, or inline tokens."""
    box = ""
    for token in tokens:
        kind, _, edge = token.type.rpartition("_")
        if token.type == "inline":
            yield from [_text(box), *_inline(token.children or ())]
            box = ""
        elif kind in _DRAWN_AS:
            yield Token(f"{_DRAWN_AS[kind][0]}_{edge}", _DRAWN_AS[kind][1], token.nesting)
        elif token.type == "footnote_reference_open":
            yield Token("bullet_list_open", "ul", 1)
            yield Token("list_item_open", "li", 1, {"value": f"[{token.meta['label']}]"})
        elif token.type == "footnote_reference_close":
            yield from [Token("list_item_close", "li", -1), Token("bullet_list_close", "ul", -1)]
        elif token.type == "definition":
            yield from [
                Token("paragraph_open", "p", 1),
                _dim(token.content),
                Token("paragraph_close", "p", -1),
            ]
        elif kind != "details":
            if "checked" in token.meta:
                box = "[x] " if token.meta["checked"] else "[ ] "
            yield token


def _inline(tokens: Iterable[Token]) -> Iterator[Token]:
    links: list[Token] = []
    shown = ""
    for token in tokens:
        if token.type == "softbreak":
            yield Token("hardbreak", "br", 0)
        elif token.type == "link_open":
            links.append(token)
            shown = ""
            yield Token("span_style", "link", 1)
        elif token.type == "link_close":
            yield Token("span_style", "link", -1)
            link = links.pop()
            if link.markup != "autolink" and (target := _target(link, "href")) != shown:
                yield _dim(f" ({target})")
        elif token.type == "image":
            yield _dim(token.markup or f"![{token.content}]({_target(token, 'src')})")
        elif token.type == "footnote_ref":
            yield _dim(f"[{token.meta['label']}]")
        elif token.tag == "math":
            yield Token("code_inline", "code", 0, content=token.markup + token.content + token.markup)
        elif token.type in ("tag_open", "tag_close"):
            style = _STYLE_OF_TAG.get(token.tag)
            typed = f"<{'/' * (token.nesting < 0)}{token.tag}>"
            yield Token("span_style", style, token.nesting) if style else _dim(typed)
        else:
            shown += token.content if links else ""
            yield _text(token.content) if token.type == "entity" else token


def _target(token: Token, name: str) -> str:
    """A reference's label, or else the address and its title."""
    address = str(token.attrs[name])
    if label := token.meta.get("label"):
        return f"{label.lower()}: {address}"
    if address.startswith("file:"):
        address = file_of(address) or address
    elif is_embedded(address):
        address = address.partition(",")[0]
    return f"{address} {token.attrs.get('title', '')}".strip()


def _text(text: str) -> Token:
    return Token("text", "", 0, content=with_codes(text))


def _dim(text: str) -> Token:
    return Token("span_style", "link_url", 0, content=with_codes(text))
