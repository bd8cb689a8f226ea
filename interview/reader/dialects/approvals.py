"""Tool calls that wait for approval in LangChain, the OpenAI Agents SDK or AG-UI, as a question each."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from interview.markup.code import with_codes
from interview.reader.diagnostics import Diagnostics, inside, show, show_some
from interview.reader.dialects.wrappers import ASKING, keys_of
from interview.reader.scalars import as_text, normalize
from interview.system.text import one_line, well_formed

Asked = list[tuple[str, dict[str, Any]]]
"""Questions, each after its place in the input."""

_HOLDERS = frozenset(("interrupt", "interrupts", "interruptions", "outcome", "value", "currentstep", "data"))
_OPENAI_TYPES = ("tool_approval_item", "mcp_approval_request")
_OPENAI_PLUMBING = ("type", "id", "callid", "name", "status", "serverlabel", "providerdata")
_VERDICTS = ({"label": "Approve", "value": True}, {"label": "Reject", "value": False})


def read_approvals(data: Any, diagnostics: Diagnostics) -> Asked:
    """A question for each action. Empty if the data is in none of these formats."""
    calls = _streamed_calls(data)
    asked: Asked = []
    for place, raw, holder in _requests(data, "", {}):
        fields = _normalized(raw)
        if "actionrequests" in fields:
            asked += _langchain_batch(fields, place, diagnostics)
        elif fields.get("type") == "tool_approval":
            allowed = _decisions_in(_normalized(holder).get("responseschema")) or None
            question = _langchain(fields, allowed, place, diagnostics)
            asked.append((place, question | {"id": holder.get("id") or fields.get("toolcallid")}))
        elif fields.get("type") in _OPENAI_TYPES:
            asked.append((place, _openai(fields)))
        else:
            asked += _ag_ui(fields, calls, place, diagnostics)
    return asked


def _requests(data: Any, place: str, holder: dict[str, Any]) -> Iterator[tuple[str, Any, dict[str, Any]]]:
    """Each request with its place, and the object that holds it."""
    if isinstance(data, list):
        for index, item in enumerate(data):
            yield from _requests(item, f"{place}[{index}]", holder)
    keys = keys_of(data)
    if not keys or keys & {*ASKING, "questions"}:
        return
    is_ag_ui = {"id", "reason"} <= keys and ("type" not in keys or "message" in keys)
    if "actionrequests" in keys or data.get("type") in (*_OPENAI_TYPES, "tool_approval") or is_ag_ui:
        yield place, data, holder
        return
    for key, value in data.items():
        if normalize(key) in _HOLDERS:
            yield from _requests(value, inside(place, key), data)


def _langchain_batch(fields: dict[str, Any], place: str, diagnostics: Diagnostics) -> Asked:
    """The answers are in the order of the actions, as its `decisions` have to be."""
    configs = map(_normalized, _listed(fields.get("reviewconfigs")))
    allowed = {str(each.get("actionname")): each.get("alloweddecisions") for each in configs}
    asked: Asked = []
    seen: dict[str, int] = {}
    for index, action in enumerate(map(_normalized, _listed(fields["actionrequests"]))):
        at, name = f"{inside(place, 'action_requests')}[{index}]", str(action.get("name"))
        seen[name] = seen.get(name, 0) + 1
        question = _langchain(action, allowed.get(name), at, diagnostics)
        asked.append((at, question | {"id": name if seen[name] == 1 else f"{name}-{seen[name]}"}))
    return asked


def _langchain(action: dict[str, Any], allowed: Any, place: str, diagnostics: Diagnostics) -> dict[str, Any]:
    if not action.get("name"):
        diagnostics.problem(place, 'this action has no "name", so nobody could tell what they approve.')
    arguments = action.get("args", action.get("arguments"))
    question = _about_call(action.get("name"), arguments) | {"context": action.get("description")}
    decisions = ["approve", "reject"] if allowed is None else _listed(allowed)
    if "respond" in decisions and "approve" not in decisions:  # The person stands in for the tool.
        return question | {"type": "text", "question": f"Your reply to {_code(action.get('name'))}"}
    offered = [each for each in ("approve", "reject") if each in decisions]
    if not offered:
        diagnostics.problem(place, 'a form can\'t edit an action. Allow "approve", "reject" or "respond".')
    elif others := [str(each) for each in decisions if each not in offered]:
        diagnostics.ignore(place, f"didn't offer {show_some(others)}. A note can say what to change.")
    options = [{"label": each.capitalize(), "value": each} for each in offered]
    return question | {"type": "single", "options": options, "write_in": False}


def _decisions_in(schema: Any) -> list[Any]:
    """Those that the `response_schema` of LangChain's interrupt for one call allows."""
    schema = _normalized(schema)
    kinds = (schema, *_normalized(schema.get("$defs")).values())
    named = (_normalized(_normalized(_normalized(each).get("properties")).get("type")) for each in kinds)
    return [each["const"] for each in named if "const" in each]


def _openai(item: dict[str, Any]) -> dict[str, Any]:
    raw = item.get("rawitem", item)
    call = _normalized(raw)
    # A shell's or a patch's call has no `arguments`, but fields of its own.
    own = {key: raw[key] for key in (raw if call else ()) if normalize(key) not in _OPENAI_PLUMBING}
    arguments = call.get("arguments", own)
    return _about_call(item.get("toolname") or call.get("name") or call.get("type"), arguments) | {
        "id": call.get("callid") or call.get("id"),
        "header": call.get("serverlabel") or _normalized(item.get("agent")).get("name"),
        "type": "boolean",
        "options": [dict(each) for each in _VERDICTS],
    }


def _ag_ui(
    interrupt: dict[str, Any], calls: dict[str, list[str]], place: str, diagnostics: Diagnostics
) -> Asked:
    """With a `responseSchema` of several fields, each is a question whose id is `INTERRUPT.FIELD`."""
    from interview.reader.dialects.elicitation import read_schema

    name, *pieces = calls.get(str(interrupt.get("toolcallid")), [""])
    extras = {key: interrupt[key] for key in ("payload", "metadata") if key in interrupt}
    first: dict[str, Any] = _about_call(name, "".join(pieces)) if name else {"required": True}
    if extras:
        sources = (first.get("content", {}).get("source"), _listing(extras))
        first["content"] = {"source": "\n".join(filter(None, sources)), "lang": "yaml"}
    message = as_text(interrupt.get("message"))
    if not name:
        first["question"] = message or f"Go on? The run stopped for {_code(interrupt['reason'])}."
    elif message:
        first["context"] = message

    id, schema = as_text(interrupt["id"]), interrupt.get("responseschema")
    if not (isinstance(schema, dict) and schema):
        verdict = {"type": "boolean", "options": [dict(each) for each in _VERDICTS]}
        return [(place, first | {"id": id} | ({} if interrupt["reason"] == "input_required" else verdict))]
    fields = read_schema(schema, inside(place, "responseSchema"), diagnostics)
    if len(fields) == 1:
        at, field = fields[0]
        # What the schema calls the field may be all that says what a Yes means.
        texts = (
            first.get("context"),
            None if field["question"] == field["id"] else field["question"],
            field.get("context"),
        )
        context = "\n\n".join(text for text in texts if text) or None
        return [(at, field | first | {"id": id, "context": context, "header": field["id"] or None})]
    heading = {key: value for key, value in first.items() if key != "required"}
    return [
        (place, heading | {"id": id, "type": "info"}),
        *((at, field | {"id": f"{id}.{field['id']}"}) for at, field in fields),
    ]


def _streamed_calls(events: Any) -> dict[str, list[str]]:
    """By its id, the name and the pieces of the arguments of each tool call among AG-UI's events."""
    calls: dict[str, list[str]] = {}
    for raw in events if isinstance(events, list) else ():
        if isinstance(raw, dict) and str(raw.get("type")).startswith("TOOL_CALL_"):
            event = _normalized(raw)
            call = calls.setdefault(str(event.get("toolcallid")), [str(event.get("toolcallname", ""))])
            call.append(str(event.get("delta", "")))
    return calls


def _about_call(name: Any, arguments: Any) -> dict[str, Any]:
    """Nothing is preselected, and it can't be skipped."""
    if isinstance(arguments, str):
        with suppress(ValueError, RecursionError):
            arguments = json.loads(arguments)
    question: dict[str, Any] = {"question": f"Run {_code(name)}?", "required": True}
    if arguments not in (None, "", {}):
        question["content"] = {"source": _listing(arguments), "lang": "yaml"}
    return question


def _listing(arguments: Any) -> str:
    """One under the other. A text of several lines, such as a script, has them as they are."""

    def shown(value: Any) -> str:
        if isinstance(value, str) and "\n" in value:
            return "|" + "".join(f"\n  {line}" for line in value.split("\n"))
        return json.dumps(value, ensure_ascii=False, indent=2)

    if not isinstance(arguments, dict):
        return with_codes(well_formed(arguments if isinstance(arguments, str) else shown(arguments)))
    named = (
        f"{key if key.isidentifier() else json.dumps(key, ensure_ascii=False)}: {shown(value)}"
        for key, value in arguments.items()
    )
    return with_codes(well_formed("\n".join(named)))


def _code(name: Any) -> str:
    return f"`{one_line(with_codes(name if isinstance(name, str) else show(name))).replace('`', '<U+0060>')}`"


def _normalized(data: Any) -> dict[str, Any]:
    """Python's SDKs write `call_id` where JavaScript's write `callId`."""
    items = data.items() if isinstance(data, dict) else ()
    return {normalize(key): value for key, value in items if value is not None}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
