"""`mcp` and `hook`."""

import json
import os
import sys
from argparse import Namespace

from interview.cli.output import catch_signals
from interview.system.console import write
from interview.system.errors import InterviewError, UsageError
from interview.system.installation import missing_extra
from interview.system.logs import log
from interview.system.processes import parent_watcher


def mcp(arguments: Namespace) -> int:
    """Serve MCP on stdin and stdout."""
    if missing := missing_extra("mcp"):
        raise UsageError(f"The MCP server needs the extra `mcp`, which is {missing}")
    from interview.hosts.mcp import serve

    serve(arguments.wait, catch_signals(), structured=arguments.results == "full")
    return 0


def hook(arguments: Namespace) -> int:
    """Answer a host that has started us."""
    if arguments.host == "pi":
        from interview.hosts.pi_child import serve

        serve(catch_signals())
        return 0

    from interview.hosts import hooks

    parent_has_died = parent_watcher()
    event = sys.stdin.buffer.read() if sys.stdin else b""
    signals = catch_signals()

    def has_gone() -> bool:
        return bool(signals) or parent_has_died()

    try:
        data = hooks.parse(event)
        if arguments.host == "claude" and _is_from_vs_code(data):
            return 0
        output = None
        if arguments.host == "claude" and (hooks.is_plan(data) or not hooks.is_for_inbox(data)):
            from interview.hosts.claude import decide

            output = decide(event, has_gone)
        if output is None and (arguments.host == "codex" or hooks.is_for_inbox(data)):
            output = hooks.respond(arguments.host, data, has_gone)
        if output:
            write(sys.stdout, json.dumps(output))
    except (InterviewError, OSError) as error:
        # Status 2 would block the tool. After a silent 0, Claude Code asks in its own dialog.
        log.warning(f"interview: {error}")
    return 128 + signals[0] if signals else 0


def _is_from_vs_code(event: object) -> bool:
    """It can run Claude Code's hooks, but takes other replies. Its events have the time, unlike Claude's."""
    return isinstance(event, dict) and "timestamp" in event and not os.environ.get("CLAUDECODE")
