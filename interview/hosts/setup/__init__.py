"""Connecting a host to this installation, and saying how each one stands."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from interview.hosts.setup.changes import Change, Instruction, Status, listed, short
from interview.hosts.setup.files import LeftAlone
from interview.hosts.setup.hosts import HOSTS, PLAN_HOOK, Host, claude, codex
from interview.hosts.setup.inbox import ENTRIES as INBOX
from interview.hosts.setup.skill import Skill


class Step(NamedTuple):
    """What happened to one file."""

    text: str
    failed: bool = False
    by_hand: Sequence[Instruction] = ()


def choose(name: str | None, *, plans: bool = False, inbox: bool = False) -> list[Host]:
    """The host of this name, or every one that is installed."""
    hosts = {each: make() for each, make in HOSTS.items()}
    hosts |= {"claude": claude(plans=plans, inbox=inbox), "codex": codex(inbox=inbox)}
    return [hosts[name]] if name else [host for host in hosts.values() if host.is_installed]


def instructions(host: Host) -> list[Instruction]:
    """How to connect a host by hand. The first is the one that matters most."""
    return [each for change in host.everything for each in change.instructions()]


def connect(host: Host) -> Iterator[Step]:
    """Make a host's changes. One that can't be made doesn't stop the rest."""
    for change in host.everything:
        try:
            if done := change.write():
                yield Step(f"{short(change.path)}: {done}")
        except (LeftAlone, OSError) as error:
            yield Step(_left_alone(change, error), failed=True, by_hand=change.instructions())


def disconnect(host: Host, *, only_plans: bool = False, only_inbox: bool = False) -> Iterator[Step]:
    """Take a host's changes back. The skill stays while another connected host reads the same folder."""
    changes: list[Change | Skill] = [*host.changes]
    if only := [*([PLAN_HOOK] if only_plans else []), *(INBOX.values() if only_inbox else [])]:
        found = ((change.path, [each for each in only if each in change.entries]) for change in host.changes)
        changes = [Change(path, entries) for path, entries in found if entries]
    elif not any(_shares_skill(other(), host) for other in HOSTS.values()):
        changes.append(host.skill)
    for change in changes:
        try:
            if done := change.remove():
                yield Step(f"{short(change.path)}: {done}")
        except (LeftAlone, OSError) as error:
            yield Step(_left_alone(change, error), failed=True)


def describe(name: str) -> str:
    """How a host stands, and what to run if that isn't well."""
    host, run = HOSTS[name](), f"Run: interview setup {name} --write"
    total = Status([], [], [])
    for change in host.everything:
        if change is host.skill and not total.found:
            return f"installed, but not connected. {run}" if host.is_installed else "not installed."
        try:
            for all_of_them, these in zip(total, change.status(), strict=True):
                all_of_them.extend(these)
        except (LeftAlone, OSError) as error:
            return f"can't be connected through {short(change.path)}, since {_reason(error)}."
    if total.stale:
        return f"stale, since {listed(total.stale)}. {run}"
    if total.missing:
        return f"connected ({', '.join(total.found)}), but without the {listed(total.missing)}. {run}"
    return f"connected ({', '.join(total.found)}). {host.remark}".rstrip()


def _shares_skill(other: Host, host: Host) -> bool:
    try:
        # One folder of skills is often a link to the other.
        is_shared = other.program != host.program and other.skill.path.samefile(host.skill.path)
        return is_shared and any(change.status().found for change in other.changes)
    except (LeftAlone, OSError):
        return False


def _left_alone(change: Change | Skill, error: Exception) -> str:
    return f"{short(change.path)}: left alone, since {_reason(error)}"


def _reason(error: Exception) -> str:
    return f"it can't be used ({error.strerror})" if isinstance(error, OSError) else str(error)
