"""A position in broken JSON, and the way from there to a message."""

import re
from collections import Counter

from interview.reader.diagnostics import Diagnostics, show
from interview.system.errors import QuestionsError

QUOTES = "\"'“”„‘’"
SPACE = r"[\s\u200b\ufeff]"
COMMENT = r"(?://|\#)[^\n\r]*+|/\*(?s:.*?)(?:\*/|\Z)"
BLANK = rf"(?:{SPACE}++|{COMMENT})*+"
BARE_KEY = r"[^\W\d][\w$-]*+|\$\w++"

_BLANK = re.compile(BLANK)


class Cursor:
    """Moves through a text and keeps the repairs made on the way.

    Only the first place of each repair is worked out, since a line number costs a pass over the text.
    """

    def __init__(self, text: str, place: str, at: int = 0) -> None:
        self.text = text
        self.place = place
        self.at = at
        self._first: dict[str, tuple[int, bool]] = {}
        self._counts: Counter[str] = Counter()

    def peek(self) -> str:
        """The next character, or "" at the end."""
        return self.text[self.at : self.at + 1]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Move past the pattern if it is next."""
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def skip(self) -> None:
        """Move past white space and comments."""
        start = self.at
        if (match := self.take(_BLANK)) and (rest := match[0].strip(" \t\r\n")):
            what = "a comment" if "/" in rest or "#" in rest else "a space that JSON doesn't allow"
            self.repair(f"skipped {what}.", start + match[0].index(rest[0]))

    def repair(self, sentence: str, at: int | None = None, *, guess: bool = False) -> None:
        """Keep a repair. A `guess` is one that changes the structure."""
        self._first.setdefault(sentence, (self.at if at is None else at, guess))
        self._counts[sentence] += 1

    def report(self, diagnostics: Diagnostics) -> None:
        """Hand the repairs over."""
        for sentence, (at, guess) in self._first.items():
            (diagnostics.guess if guess else diagnostics.repair)(
                self.where(at), sentence, self._counts[sentence]
            )

    def where(self, at: int) -> str:
        """The line and column of a position."""
        line, column = self.text.count("\n", 0, at) + 1, at - self.text.rfind("\n", 0, at)
        position = f"line {line}, column {column}"
        return f"{self.place} ({position} of its string)" if self.place else position

    def error(self, sentence: str, at: int | None = None) -> QuestionsError:
        """A refusal at a position, by default the current one."""
        return QuestionsError(f"{self.where(self.at if at is None else at)}: {sentence}")

    def expected(self, what: str) -> QuestionsError:
        """The refusal of whatever is next."""
        rest = self.text[self.at : self.at + 40]
        if re.fullmatch(r"[\w.+-]*\s*", rest) and len(rest) < 40:
            return self.cut_off(f"where {what} belongs")
        return self.error(f"expected {what}, not {show(rest)}. Send valid JSON.")

    def cut_off(self, detail: str) -> QuestionsError:
        """The refusal of a text that ends too soon."""
        return self.error(
            f"the input is cut off {detail}. Something may be missing, so send all of it again.",
            len(self.text.rstrip()),
        )
