"""A question of the opencode plugin octto, with its `config` taken out already, as a native question."""

from typing import Any

from interview.reader.diagnostics import Diagnostics
from interview.reader.dialects.aliases import OCTTO_TYPES
from interview.reader.scalars import as_number, as_text

# These only shape octto's own window and controls.
_UNUSED = ("timeout", "theme", "multiline", "allowFeedback", "allowCancel", "language")
_UPLOAD_HINTS = ("multiple", "accept", "maxImages", "maxFiles", "maxSize")
_DEFAULT_OPTIONS = {
    "thumbs": [{"label": "👍", "value": "up"}, {"label": "👎", "value": "down"}],
    "emojireact": ["👍", "👎", "🎉", "🤔", "😕"],
}
_MAX_SCALE = 101
_MAX_DIFF_WORK = 2_000_000


def from_octto(question: dict[str, Any], kind: str, place: str, diagnostics: Diagnostics) -> dict[str, Any]:
    """The question. `kind` is its type, normalized. What isn't used here is later reported as unknown."""
    if kind in OCTTO_TYPES:
        question["type"] = OCTTO_TYPES[kind]
    if kind == "confirm":
        yes, no = question.pop("yesLabel", None) or "Yes", question.pop("noLabel", None) or "No"
        question["type"] = "yesno"
        if (yes, no) != ("Yes", "No"):
            question["options"] = [{"label": yes, "value": "Yes"}, {"label": no, "value": "No"}]
    elif kind in _DEFAULT_OPTIONS:
        question.setdefault("options", question.pop("emojis", None) or _DEFAULT_OPTIONS[kind])
    elif kind in ("rate", "rating"):
        _rating(question, place, diagnostics)
    elif kind == "slider":
        _slider(question)
    elif question.get("type") == "review" and (content := _reviewed(question, place, diagnostics)):
        question["content"] = content
    elif isinstance(options := question.get("options"), list):
        question["options"] = [
            _with_pros_and_cons(each) if isinstance(each, dict) else each for each in options
        ]
    if kind in OCTTO_TYPES and question.get("recommended"):
        question.setdefault("conviction", "slight")  # There it is only highlighted.
    unused = _UNUSED + _UPLOAD_HINTS if kind in ("askimage", "askfile") else _UNUSED
    return {key: value for key, value in question.items() if key not in unused}


def _labels(question: dict[str, Any]) -> dict[str, str]:
    """The words for the ends and the middle of a scale."""
    if not isinstance(question.get("labels"), dict):
        return {}
    return {end: text for end, words in question.pop("labels").items() if (text := as_text(words))}


def _rating(question: dict[str, Any], place: str, diagnostics: Diagnostics) -> None:
    """The things to rate become a grid's rows, and the scale its options. With none it is a single."""
    given = {name: as_number(question.pop(name, None)) for name in ("min", "max", "step")}
    low = 1 if given["min"] is None else given["min"]
    high = 5 if given["max"] is None else given["max"]
    step = given["step"] or 1
    steps = (float(high) - float(low)) / step
    if not (step > 0 and 1 <= steps < _MAX_SCALE):
        diagnostics.problem(place, f'a rating needs 2 to {_MAX_SCALE} values from "min" to "max", by "step".')
        low, step, steps = 1, 1, 1
    values = [round(low + index * step, 9) for index in range(int(steps + 1e-9) + 1)]
    scale: list[dict[str, Any]] = [{"label": f"{value:.10g}", "value": value} for value in values]
    for end, words in _labels(question).items():
        scale[{"min": 0, "max": -1}.get(end, len(scale) // 2)]["description"] = words
    if rows := question.get("options"):
        question["rows"] = rows
    else:
        question |= {"type": "single", "write_in": False}
    question["options"] = scale


def _slider(question: dict[str, Any]) -> None:
    if "defaultValue" in question:
        question.setdefault("default", question.pop("defaultValue"))
    ends = [f"{question.get(end, '…')}: {words}" for end, words in _labels(question).items()]
    if ends:
        question["context"] = "\n\n".join(filter(None, (as_text(question.get("context")), " · ".join(ends))))


def _reviewed(question: dict[str, Any], place: str, diagnostics: Diagnostics) -> dict[str, Any] | None:
    """The document or the diff to review."""
    before, after = question.get("before"), question.get("after")
    if isinstance(before, str) and isinstance(after, str):
        name = as_text(question.pop("filePath", None)) or "text"
        del question["before"], question["after"]
        if (diff := _diff(before, after, name)).strip():
            return {"source": diff, "lang": "diff"}
        diagnostics.repair(place, '"before" and "after" have the same lines, so the form shows the text.')
        return {"source": after, "file": name}
    parts = [question.pop(key) for key in ("markdown", "content") if isinstance(question.get(key), str)]
    sections = question.get("sections")
    if isinstance(sections, list) and all(isinstance(section, dict) for section in sections):
        for section in question.pop("sections"):
            parts += [f"## {as_text(section.get('title')) or ''}", as_text(section.get("content")) or ""]
    return {"source": "\n\n".join(parts), "lang": "md"} if parts else None


def _diff(before: str, after: str, name: str) -> str:
    from difflib import unified_diff

    old, new = (text.removesuffix("\n").split("\n") if text else [] for text in (before, after))
    # difflib's time grows with the length times the changes. Past that, all lines are shown as replaced.
    if len(set(old) ^ set(new)) * len(old) <= _MAX_DIFF_WORK:
        lines = list(unified_diff(old, new, f"a/{name}", f"b/{name}", lineterm=""))
    else:
        lines = [f"--- a/{name}", f"+++ b/{name}", f"@@ -1,{len(old)} +{int(bool(new))},{len(new)} @@"]
        lines += [*(f"-{line}" for line in old), *(f"+{line}" for line in new)]
    return "\n".join(lines) + "\n"


def _with_pros_and_cons(option: dict[str, Any]) -> dict[str, Any]:
    lists = {key: option[key] for key in ("pros", "cons") if as_text(option.get(key)) is not None}
    if not lists:
        return option
    lines = [as_text(option.get("description"))]
    for key, points in lists.items():
        sign = "+" if key == "pros" else "−"
        lines += [f"{sign} {point}" for point in (points if isinstance(points, list) else [points])]
    rest = {key: value for key, value in option.items() if key not in lists}
    return rest | {"description": "\n".join(filter(None, lines))}
