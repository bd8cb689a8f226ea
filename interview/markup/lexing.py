"""The child process that runs Pygments.

A request is a line of JSON, `[source, lang, file]`. Its reply is a list of `[colour, length]`, which is empty
for code that has no lexer. The process ends itself when a lexer takes too long, and when it is left idle.
"""

import faulthandler
import json
import sys
from functools import cache, lru_cache
from itertools import groupby

from pygments import lexers
from pygments.lexer import Lexer
from pygments.util import ClassNotFound

# From the start of a Pygments token's name to one of the few colours that a theme has.
_COLOURS = {
    "Token.Comment": "c",
    "Token.Keyword": "k",
    "Token.Operator.Word": "k",
    "Token.Name.Tag": "f",
    "Token.Name.Function": "f",
    "Token.Name.Class": "f",
    "Token.Name.Decorator": "f",
    "Token.Name.Builtin": "n",
    "Token.Name.Attribute": "n",
    "Token.Literal.String": "s",
    "Token.Literal.Number": "n",
}


@cache
def _colour(kind: object) -> str:
    return next((colour for start, colour in _COLOURS.items() if str(kind).startswith(start)), "")


@cache
def _lexer(lang: str | None, file: str | None) -> Lexer | None:
    try:
        return lexers.get_lexer_by_name(lang) if lang else lexers.get_lexer_for_filename(file or "")
    except ClassNotFound:
        return None


@lru_cache(maxsize=512)  # A page is rendered again for each tab and each reload.
def _reply(source: str, lexer: Lexer | None) -> str:
    tokens = list(lexer.get_tokens_unprocessed(f"{source}\n")) if lexer else []
    # A few lexers drop or change text, and the code must be shown as it is.
    if "".join(text for _, _, text in tokens) != f"{source}\n":
        return "[]"
    runs = groupby(tokens, lambda token: _colour(token[1]))
    return json.dumps([(colour, sum(len(text) for _, _, text in run)) for colour, run in runs])


def main(lexer_timeout: float, idle_timeout: float) -> None:
    """Answer requests until the input ends."""
    while True:
        # faulthandler's watchdog needs no GIL, so it ends a runaway match even after the parent has gone.
        faulthandler.dump_traceback_later(idle_timeout, exit=True)
        if not (request := sys.stdin.buffer.readline()):
            return
        source, lang, file = json.loads(request)
        lexer = _lexer(lang, file)
        faulthandler.dump_traceback_later(lexer_timeout, exit=True)
        print(_reply(source, lexer), flush=True)


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
