"""`AskUserQuestion`: Claude's own questions, and their answers."""

from collections.abc import Mapping
from typing import Any

from interview.hosts.claude.replies import Reply, context
from interview.model.outcome import Outcome
from interview.system.errors import UsageError

_NO_PICK = "None of the options picked"
_NOTHING_SAID = "The person answered none of the questions, so this is no approval."


def form(tool_input: dict[str, Any]) -> dict[str, Any]:
    """The form for a call. Raises `UsageError`."""
    sent = tool_input.get("questions")
    if not (sent and isinstance(sent, list) and all(isinstance(question, dict) for question in sent)):
        raise UsageError('The input of AskUserQuestion must have a list of "questions".')
    texts = [question.get("question") for question in sent]
    if not all(isinstance(text, str) for text in texts) or len(set(texts)) < len(texts):
        raise UsageError("Answers go back by the text of their question, so each needs a text of its own.")
    return {"questions": [{**_keeping_labels(each), "id": f"q{n}"} for n, each in enumerate(sent, 1)]}


def reply(tool_input: dict[str, Any], outcome: Outcome) -> Reply | None:
    """None leaves the questions to Claude Code's own dialog."""
    if outcome.status != "completed":
        return Reply(None, outcome.text) if outcome.status == "cancelled" else None
    texts = {f"q{n}": question["question"] for n, question in enumerate(tool_input["questions"], 1)}
    answers = {texts[each["id"]]: answer for each in outcome.responses if (answer := _answer(each))}
    if not answers and not any(each.get("delegated") for each in outcome.responses):
        return Reply(None, f"{_NOTHING_SAID}\n\n{outcome.text}")
    # Annotations stand for the person's notes, so any that came in aren't theirs.
    kept = {key: value for key, value in tool_input.items() if key != "annotations"}
    return Reply({**kept, "answers": answers}, context(outcome))


def _keeping_labels(question: dict[str, Any]) -> dict[str, Any]:
    """The reader tidies labels, so each option carries the one that was sent as its value."""
    if not isinstance(question.get("options"), list):
        return question
    options = (option if isinstance(option, dict) else {"label": option} for option in question["options"])
    return {**question, "options": [{**option, "value": option.get("label")} for option in options]}


def _answer(response: Mapping[str, Any]) -> str | None:
    value = response["value"]
    if value in (None, [], ""):
        return _NO_PICK if response["how"] == "answered" else None
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
