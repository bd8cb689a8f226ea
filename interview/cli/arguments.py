"""The commands and their flags."""

import argparse
import os
from collections.abc import Sequence

from interview.system.settings import LAUNCHERS, MODES

# For each command: the function that runs it, and its line in the help.
COMMANDS = {
    "ask": ("asking:ask", "ask the questions in FILE; the command's name may be left out"),
    "confirm": ("asking:confirm", "ask for a yes or a no; the exit status is 0 only for Yes, and 6 for No"),
    "review": (
        "asking:review",
        "ask for a review of files, or of all that is uncommitted; the exit status is 0 only for Approve",
    ),
    "demo": ("demo:demo", "ask a built-in interview that shows every feature"),
    "check": ("reading:check", "print the questions as they are understood, and open nothing"),
    "schema": ("reading:schema", "print the JSON Schema of the native format"),
    "wait": ("by_id:wait", "print an interview's result, waiting while it is open"),
    "list": ("by_id:list_", "list the open and the unfinished interviews"),
    "open": ("by_id:open_", "show an open interview"),
    "resume": ("asking:resume", "ask an unfinished interview again, with its draft"),
    "cancel": ("by_id:cancel", "end an open interview as aborted"),
    "stop": ("by_id:stop", "end the server, which the next command starts again; no draft is lost"),
    "inbox": ("inbox:serve", "offer the list of all that waits for you, until it is stopped"),
    "tell": ("alerts:tell", "put a message in the inbox, and return at once"),
    "away": ("alerts:away", "have every agent wait for the inbox; with no word, print whether they do"),
    "join": (
        "joining:join",
        "add another machine's interviews to the inbox; with no name, list them",
    ),
    "bridge": ("joining:bridge", "offer this machine to the one that joins it, on stdin and stdout"),
    "history": ("history:history_", "search this project's past answers"),
    "mcp": ("hosts:mcp", "serve the interview tools to an MCP client, on stdin and stdout"),
    "hook": ("hosts:hook", "answer an agent's hook or pi's extension, which run this themselves"),
    "setup": ("setup:setup", "connect an agent, or print the command or the configuration that does"),
    "guide": ("setup:guide", "print the text that teaches an agent to ask"),
    "doctor": (
        "doctor:doctor",
        "say how a form would open here, what is missing, and which agents are connected",
    ),
}
ASKING = ("ask", "confirm", "review", "demo", "resume")
FORMATS = ("json", "text")
HOSTS = ("pi", "claude", "codex", "gemini", "cursor", "opencode", "vscode")


class _Version(argparse.Action):
    """argparse's own action would have every command read the package's metadata."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from interview.system.installation import version

        print(f"agent-interview {version()}")
        parser.exit()


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """The arguments, with `run` naming the command's function. Exits with status 2 on bad usage."""
    parser = argparse.ArgumentParser(prog="interview", description="Ask a person questions in a form.")
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    if argv and argv[0] not in (*COMMANDS, "-h", "--help", "--version"):
        if meant := _meant_command(argv[0]):
            parser.error(f"{argv[0]!r} is no command and no file. Did you mean `interview {meant}`?")
        argv = ["ask", *argv]
    # Building a parser takes a while, so only the one that is used is built.
    for name in [argv[0]] if argv and argv[0] in COMMANDS else COMMANDS:
        run, summary = COMMANDS[name]
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        command.set_defaults(run=run)
        add_arguments(name, command)
    if argv and argv[0] == "join":  # What argparse makes of a "--" depends on Python's version.
        at = argv.index("--") if "--" in argv else len(argv)
        return parser.parse_args(argv[:at], argparse.Namespace(command=argv[at + 1 :]))
    return parser.parse_args(argv)


def _meant_command(word: str) -> str | None:
    """What a first argument that names no file was probably meant as."""
    if not word.isalpha() or os.path.lexists(word):
        return None
    from difflib import get_close_matches

    return next(iter(get_close_matches(word.lower(), [*COMMANDS, "--help", "--version"], 1, 0.7)), None)


def add_arguments(name: str, command: argparse.ArgumentParser) -> None:
    """Give one command its arguments. `python -m tests.reference` copies their help into the manual."""
    add = command.add_argument
    if name in ("ask", "check"):
        add("file", metavar="FILE", help="a path, the questions themselves, or - for stdin")
    if name == "review":
        add(
            "files",
            metavar="FILE",
            nargs="*",
            help="a document, diff, code, image, page or folder; - is stdin",
        )
        changes = command.add_mutually_exclusive_group().add_argument
        changes("--staged", dest="git", action="store_const", const="staged", help="review git's index")
        changes("--git", metavar="RANGE", help="review what `git diff RANGE` shows, as in main...HEAD")
        add("--replies", metavar="JSON", help='your answers to an earlier round\'s comments: {"c1": "Done."}')
    if name == "confirm":
        add("question", metavar="QUESTION")
        add("--context", metavar="TEXT", help="markdown under the question")
    if name in ("wait", "cancel"):
        add("id", metavar="ID")
    if name in ("open", "resume"):
        add("id", metavar="ID", nargs="?", help="by default, this project's latest")
    if name in (*ASKING, "open", "inbox"):
        add("--launcher", choices=LAUNCHERS, help="how the form opens")
    if name in ASKING:
        add("--timeout", type=float, metavar="S", help="seconds without activity; 0 waits for ever")
        add("--port", type=int, metavar="N", help="a further port on which to offer the form")
        add("--theme", choices=MODES, help="light, dark, or as the system is")
        add("--async", dest="detach", action="store_true", help="return at once; `wait` collects the result")
        add("--verbose", action="store_true", help="say more on stderr")
    if name in ("ask", "review", "confirm"):
        add("--thread", metavar="NAME", help="ask as the next round of this conversation")
        add("--last", action="store_true", help="no round follows this one")
        add("--from", dest="asker", metavar="WHO", help="who is asking, as the page shows it")
        add("--key", metavar="NAME", help="asking again with this finds the same interview, or its answers")
    if name == "stop":
        add("--force", action="store_true", help="abort the interviews for which a caller waits")
    if name == "wait":
        add("--timeout", type=float, metavar="S", help="give up waiting after this long; that ends nothing")
    if name in (*ASKING, "wait", "cancel"):
        add("--format", choices=FORMATS, default="json", help="the whole result (the default), or its text")
    if name in ("list", "history", "doctor"):
        add("--format", choices=FORMATS, default="text", help="text by default")
    if name == "inbox":
        add("--port", type=int, metavar="N", help="in place of the setting `inbox_port`")
        add("--qr", action="store_true", help="print the link as a QR code, for a phone, and open nothing")
        add("--new-link", action="store_true", help="replace the link, so that the old one stops working")
    if name == "tell":
        add("text", metavar="TEXT", help="markdown, or - for stdin")
        add("--title", metavar="TEXT", help="by default, its first line")
        add("--from", dest="asker", metavar="WHO", help="who is telling, as the inbox shows it")
    if name == "away":
        add("switch", nargs="?", choices=("on", "off"))
    if name == "join":
        command.usage = "%(prog)s [-h] [NAME [--remove | -- COMMAND ...]]"
        add("name", metavar="NAME", nargs="?", help="the command is `ssh NAME interview bridge` by default")
        add("--remove", action="store_true", help="take the machine out of the inbox")
    if name == "history":
        add("words", metavar="WORDS", nargs="*", help="show only the interviews that hold all of them")
        add("--all", action="store_true", help="search every project")
        add("--forget", metavar="ID", help="delete one interview from the history")
    if name == "mcp":
        add("--wait", type=float, default=45, metavar="S", help="the longest that a call lasts; 0 blocks")
        add("--results", choices=("full", "text"), default="full", help="text leaves structuredContent out")
    if name == "hook":
        add("host", choices=("claude", "codex", "pi"))
    if name == "setup":
        add(
            "host",
            metavar="HOST",
            nargs="?",
            choices=HOSTS,
            help=f"{', '.join(HOSTS)}; by default, all installed",
        )
        action = command.add_mutually_exclusive_group().add_argument
        action("--write", action="store_true", help="make the change, after a backup")
        action("--remove", action="store_true", help="take the change back")
        add("--plans", action="store_true", help="review Claude Code's plans in the form too")
        add("--inbox", action="store_true", help="send permission prompts and finished turns to the inbox")
