"""JSON with comments and trailing commas, edited in place so that the rest of the text stays as it is."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_COMMENT = r"//[^\r\n]*|/\*(?s:.*?)\*/"
_TOKEN = re.compile(rf"(?:[ \t\r\n]|{_COMMENT})*+({_STRING}|[\w.+-]+|.|\Z)")
_STRING_OR_COMMENT = re.compile(rf"{_STRING}|({_COMMENT})")
_CLOSING = {"{": "}", "[": "]"}


class _Member(NamedTuple):
    """An object's key and value, or an array's item and its index."""

    key: str | int
    start: int
    node: "_Node"
    comma: int | None


@dataclass
class _Node:
    value: Any
    start: int
    end: int
    members: list[_Member] = field(default_factory=list)


def loads(text: str) -> Any:
    """The data. A text with nothing but comments is an empty object. Raises `ValueError`."""
    return _parse(text if _has_value(text) else "{}").value


def update(text: str, wanted: dict[str, Any]) -> str:
    """The text with the fewest edits that make it hold `wanted`. Every comment stays."""
    if not _has_value(text):
        text = f"{text.rstrip()}\n{{}}\n".lstrip()
    while edited := _first_edit(text, _parse(text), wanted):
        text = edited
    return text


def _has_value(text: str) -> bool:
    return bool(next(_TOKEN.finditer(text))[1])


def _parse(text: str) -> _Node:
    tokens = _TOKEN.finditer(text)
    root = _value(next(tokens), tokens)
    if (rest := next(tokens))[1]:
        raise _expected("the end of the file", rest)
    return root


def _value(token: re.Match[str], tokens: Iterator[re.Match[str]]) -> _Node:
    if not (closing := _CLOSING.get(token[1])):
        return _Node(_scalar(token), *token.span(1))
    start, members = token.start(1), list[_Member]()
    token = next(tokens)
    while token[1] != closing:
        key: str | int = len(members)
        member_start = token.start(1)
        if closing == "}":
            if not token[1].startswith('"'):
                raise _expected("a key in double quotes", token)
            key = _scalar(token)
            if (token := next(tokens))[1] != ":":
                raise _expected("a colon", token)
            token = next(tokens)
        node = _value(token, tokens)
        if (token := next(tokens))[1] not in (",", closing):
            raise _expected(f"a comma or {closing}", token)
        members.append(_Member(key, member_start, node, token.start(1) if token[1] == "," else None))
        if token[1] == ",":
            token = next(tokens)
    values = {member.key: member.node.value for member in members}
    return _Node(values if closing == "}" else list(values.values()), start, token.end(1), members)


def _scalar(token: re.Match[str]) -> Any:
    try:
        # `int` refuses NaN and Infinity, which only Python takes for JSON.
        return json.loads(token[1], parse_constant=int)
    except ValueError:
        raise _expected("a value", token) from None


def _expected(what: str, token: re.Match[str]) -> ValueError:
    return json.JSONDecodeError(f"Expected {what}", token.string, token.start(1))


def _first_edit(text: str, node: _Node, wanted: Any) -> str | None:
    """The text after one edit towards `wanted`, or None if the node holds it already."""
    if node.value == wanted:
        return None
    if isinstance(node.value, dict) and isinstance(wanted, dict):
        # Of a key that is there twice, the last counts.
        for member in {member.key: member for member in node.members}.values():
            if member.key not in wanted:
                return _delete(text, node, member)
            if edited := _first_edit(text, member.node, wanted[member.key]):
                return edited
        key = next(key for key in wanted if key not in node.value)
        return _append(text, node, f"{json.dumps(key, ensure_ascii=False)}: ", wanted[key])
    if isinstance(node.value, list) and isinstance(wanted, list):
        for index, member in enumerate(node.members):
            if index < len(wanted) and member.node.value == wanted[index]:
                continue
            if len(node.value) > len(wanted) and (
                index == len(wanted) or wanted[index] in node.value[index + 1 :]
            ):
                return _delete(text, node, member)
            return _first_edit(text, member.node, wanted[index])
        return _append(text, node, "", wanted[len(node.value)])
    new = _comments(text, node.start, node.end) + json.dumps(wanted, ensure_ascii=False)
    return text[: node.start] + new + text[node.end :]


def _append(text: str, node: _Node, prefix: str, value: Any) -> str:
    last = node.members[-1] if node.members else None
    if last and "\n" not in text[node.start : last.start]:
        at = last.node.end
        return f"{text[:at]}, {prefix}{json.dumps(value, ensure_ascii=False)}{text[at:]}"
    step = found[1] if (found := re.search(r'(?m)^([ \t]+)"', text)) else "  "
    outer = _indent(text, node.start)
    inner = _indent(text, last.start) if last else outer + step
    added = f"\n{prefix}{json.dumps(value, indent=step, ensure_ascii=False)}".replace("\n", f"\n{inner}")
    # After any comments, which belong to what is there already.
    head, tail = text[: node.end - 1].rstrip(), text[node.end - 1 :]
    space = text[len(head) : node.end - 1]
    if not last:
        space = space if "\n" in space else f"\n{outer}"
    elif last.comma is None:
        head = f"{head[: last.node.end]},{head[last.node.end :]}"
    else:
        added += ","
    return head + added + space + tail


def _delete(text: str, node: _Node, member: _Member) -> str:
    end = member.node.end if member.comma is None else member.comma + 1
    head, tail = text[: member.start], text[end:]
    if member.comma is None and len(node.members) > 1 and (comma := node.members[-2].comma):
        head = head[:comma] + head[comma + 1 :]
    if comments := _comments(text, member.start, end):
        return head + (comments.rstrip() if tail.startswith("\n") else comments) + tail
    if not (text[node.start + 1 : member.start] + text[end : node.end - 1]).strip():
        return head.rstrip() + tail.lstrip()
    if tail.lstrip(" \t\r").startswith("\n"):
        return head.rstrip() + tail
    return head.rstrip(" \t") + tail if member is node.members[-1] else head + tail.lstrip(" \t")


def _comments(text: str, start: int, end: int) -> str:
    """The comments in a part of the text, each ending its line."""
    line = f"\n{_indent(text, start)}"
    return "".join(comment + line for comment in _STRING_OR_COMMENT.findall(text, start, end) if comment)


def _indent(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip(" \t"))]
