"""Claude Code's `PreToolUse` hook, which answers `AskUserQuestion` from our form."""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from interview.api.hosting import Options, Outcome, Questionnaire, begin, launcher_plan, load
from interview.errors import UsageError
from interview.hosts.preferences import host_settings

TOOL = "AskUserQuestion"
_NOTHING_CHOSEN = "The person answered none of the questions, so this is no approval."


def decide(event: bytes, interrupted: Callable[[], bool]) -> dict[str, Any] | None:
    """The hook's output, or None to leave the questions to Claude Code's own dialog.

    Raises `InterviewError` where no form can be shown.
    """
    tool_input, folder = _read(event)
    with suppress(OSError, ValueError):
        os.chdir(folder)
    settings = host_settings()
    # Claude Code hides a hook's stderr, so a URL that is only printed would reach nobody.
    if not (plan := launcher_plan(settings)).launchers:
        raise UsageError(f"No form can be shown. {plan.reason}")
    loaded = load({"questions": [_keeping_labels(sent) for sent in tool_input["questions"]]})
    # The model used its own tool as it was taught to, so it isn't told of our repairs.
    handle = begin(Questionnaire(loaded.form), settings, Options(hosted=True))
    outcome = handle.finish(lambda: interrupted() or handle.only_url)
    if outcome.status in ("timeout", "aborted"):
        return None
    ids = [question.id for question in loaded.form.questions]
    texts = dict(zip(ids, (sent["question"] for sent in tool_input["questions"]), strict=True))
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **_decision(outcome, tool_input, texts)}}


def _read(event: bytes) -> tuple[dict[str, Any], str]:
    """The tool's input and the project's folder."""
    try:
        data = json.loads(event)
        texts = [question["question"] for question in data["tool_input"]["questions"]]
    except (ValueError, TypeError, KeyError, RecursionError):
        texts = []
    if not texts or data.get("tool_name", TOOL) != TOOL:
        raise UsageError(f"Stdin must hold the JSON of a PreToolUse event for {TOOL}.")
    if not all(isinstance(text, str) for text in texts) or len(set(texts)) < len(texts):
        raise UsageError("Answers go back by the text of their question, so each needs a text of its own.")
    return data["tool_input"], str(data.get("cwd") or ".")


def _keeping_labels(question: dict[str, Any]) -> dict[str, Any]:
    """The reader tidies labels, so each option carries the one that was sent as its value."""
    if not isinstance(question.get("options"), list):
        return question
    options = (option if isinstance(option, dict) else {"label": option} for option in question["options"])
    return {**question, "options": [{**option, "value": option.get("label")} for option in options]}


def _decision(outcome: Outcome, tool_input: dict[str, Any], texts: Mapping[str, str]) -> dict[str, Any]:
    answers = {texts[r["id"]]: answer for r in outcome.responses if (answer := _answer(r["value"])).strip()}
    if not answers:
        reason = f"{_NOTHING_CHOSEN}\n\n{outcome.text}" if outcome.status == "completed" else outcome.text
        return {"permissionDecision": "deny", "permissionDecisionReason": reason}
    # Annotations stand for the person's notes, so any that came in aren't theirs.
    kept = {key: value for key, value in tool_input.items() if key != "annotations"}
    decision = {"permissionDecision": "allow", "updatedInput": {**kept, "answers": answers}}
    if outcome.comment or len(answers) < len(texts) or any(map(_says_more, outcome.responses)):
        decision["additionalContext"] = outcome.text
    return decision


def _answer(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def _says_more(response: Mapping[str, Any]) -> bool:
    """Whether a response holds anything that its bare answer doesn't."""
    extras = ("notes", "attachments", "write_in", "generated", "original_question")
    return response["how"] != "answered" or any(response.get(key) for key in extras)
