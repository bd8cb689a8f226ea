"""Text and markdown as a tree of plain data, for a page that must take no HTML from where it came."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from interview.markup.code import with_codes
from interview.markup.markdown import code_spans, is_plain, parse, parse_inline

if TYPE_CHECKING:
    from markdown_it.token import Token


class Node(Struct, omit_defaults=True):
    """An element. `static/js/inbox/nodes.js` lists the tags and the looks that are drawn."""

    tag: str
    children: "Nodes" = []
    look: str = ""
    start: int = 1
    """A numbered list's first number."""


Nodes = list[str | Node]


class Writer:
    """Makes nodes, with a `mark` around each range that `marks` finds in a text. No link leads anywhere."""

    def __init__(self, marks: Callable[[str], Sequence[tuple[int, int]]]) -> None:
        self._marks = marks

    def text(self, text: str) -> Nodes:
        """As it is, with the code of each character that can't be seen."""
        text, nodes, at = with_codes(text), Nodes(), 0
        for start, end in self._marks(text):
            nodes += [text[at:start], Node("mark", [text[start:end]])]
            at = end
        return [each for each in (*nodes, text[at:]) if each]

    def label(self, text: str) -> Nodes:
        """Plain text, but for `code spans`."""
        nodes = Nodes()
        for is_code, part in code_spans(text):
            nodes += [Node("code", self.text(part))] if is_code else self.text(part)
        return nodes

    def inline(self, text: str) -> Nodes:
        """A line of markdown."""
        return self.text(text) if is_plain(text, inline=True) else self._tree(parse_inline(text))

    def markdown(self, text: str, *, is_document: bool = False) -> Nodes:
        """Paragraphs, lists, tables and code."""
        tokens = parse(text, is_document=is_document)
        return [Node("pre", self.text(text), "code")] if tokens is None else self._tree(tokens)

    def _tree(self, tokens: "Sequence[Token]") -> Nodes:
        stack = [Node("")]
        for token in tokens:
            if token.nesting > 0 or token.type == "details_open":
                stack[-1].children.append(opened := _element(token))
                stack.append(opened)
            elif token.nesting < 0 or token.type == "details_close":
                del stack[max(len(stack) - 1, 1) :]
            else:
                stack[-1].children += self._leaf(token)
        return stack[0].children

    def _leaf(self, token: "Token") -> Nodes:
        if token.type == "inline":
            return self._tree(token.children or ())
        if token.tag in ("br", "hr"):
            return [Node(token.tag)]
        if token.type == "footnote_ref":
            return [Node("sup", self.text(token.meta["label"]))]
        if token.type == "image":
            return [Node("span", self.text(token.content or str(token.attrs["src"])[:100]), "file")]
        if token.block:
            return [Node("pre", self.text(token.content.rstrip("\n")), "code")]
        is_code = token.type == "code_inline" or token.type.startswith("math")
        return [Node("code", self.text(token.content))] if is_code else self.text(token.content)


def _element(token: "Token") -> Node:
    if token.type == "heading_open":
        return Node("p", look=f"heading {token.tag}")
    if token.hidden or token.tag == "a":
        return Node("span")
    if token.tag in ("", "details", "summary"):
        return Node("div")
    done = token.meta.get("checked")
    box: Nodes = (
        [] if done is None else [Node("span", ["☑" if done else "☐"], "task-box" + " ticked" * done), " "]
    )
    return Node(token.tag, box, start=int(token.attrs.get("start", 1)))
