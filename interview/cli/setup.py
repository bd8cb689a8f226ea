"""`setup` and `guide`."""

import shutil
from argparse import Namespace

from interview.cli.output import print_text
from interview.hosts import setup as hosts
from interview.hosts import skill
from interview.hosts.setup.hosts import HOSTS, Host
from interview.system.errors import UsageError
from interview.system.installation import missing_extra
from interview.system.logs import log
from interview.system.text import printable


def guide(arguments: Namespace) -> int:
    """Print the text for agents."""
    print_text(skill.text().rstrip())
    return 0


def setup(arguments: Namespace) -> int:
    """Print, make or take back what connects hosts to this installation. 1 if a file was left alone."""
    if arguments.plans and arguments.host not in ("claude", None):
        raise UsageError("--plans is for Claude Code: interview setup claude --plans")
    if arguments.inbox and arguments.host not in ("claude", "codex", None):
        raise UsageError("--inbox is for Claude Code and Codex: interview setup claude --inbox")
    chosen = hosts.choose(arguments.host, plans=arguments.plans, inbox=arguments.inbox)
    if not chosen and arguments.remove:
        _say("No agent is installed, so there is nothing to remove.")
        return 0
    if not chosen:
        raise UsageError(
            f"No agent was found on the PATH or by its settings folder. Name one of {', '.join(HOSTS)}."
        )
    if arguments.remove:
        steps = [_remove(host, arguments) for host in chosen]
        return 0 if all(steps) else 1
    steps = [_write(host) if arguments.write else _print(host) for host in chosen]
    if not arguments.write:
        log.warning("Or add --write, to have this done for you.")
    elif not shutil.which("interview"):
        log.warning(
            "The skill names the command `interview`, which isn't on the PATH. The tools work anyway."
        )
    if any(host.needs_mcp for host in chosen) and (missing := missing_extra("mcp")):
        log.warning(f"The MCP server won't start, since it is {missing}")
    return 0 if all(steps) else 1


def _print(host: Host) -> bool:
    # Stdout has the one main snippet, so that it can be piped.
    first, *others = hosts.instructions(host)
    log.warning(f"{host.title}. {first.heading}\n")
    _say(first.snippet)
    for instruction in others:
        log.warning(f"\n{instruction.heading}\n{instruction.snippet}")
    log.warning(f"\n{host.remark}\n" if host.remark else "")
    return True


def _write(host: Host) -> bool:
    steps = list(hosts.connect(host))
    _report(host, steps, "connected. Restart it if it is running." if steps else "already connected.")
    if host.remark:
        _say(f"  {host.remark}")
    return not any(step.failed for step in steps)


def _remove(host: Host, arguments: Namespace) -> bool:
    steps = list(hosts.disconnect(host, only_plans=arguments.plans, only_inbox=arguments.inbox))
    _report(host, steps, "removed." if steps else "nothing to remove.")
    return not any(step.failed for step in steps)


def _report(host: Host, steps: list[hosts.Step], summary: str) -> None:
    _say(f"{host.title}: {'not done.' if any(step.failed for step in steps) else summary}")
    for step in steps:
        _say(f"  {step.text}")
        for instruction in step.by_hand:
            _say(f"  {instruction.heading}\n\n{instruction.snippet}\n")


def _say(text: str) -> None:
    print_text(printable(text))
