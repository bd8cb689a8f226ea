"""The words of a search, and where a text holds them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from heapq import nlargest
from operator import itemgetter

from interview.system.errors import UsageError

MAX_WORDS = 100
_PUNCTUATION = "\"'`“”‘’「」,;?、。"
"""What people and models put around the words of a query."""
_ACCENT = re.compile("[\u0300-\u036f]")

Range = tuple[int, int]


def fold(text: str) -> str:
    """Without case, width or accents."""
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text)).casefold()


class Term:
    """One folded word. It is found inside any word, as CJK text needs, and in its English forms."""

    def __init__(self, word: str, stem: Callable[[str], str]) -> None:
        self._itself = re.compile(re.escape(word))
        self._stem, self._root, self._candidates = stem, "", None
        if re.fullmatch("[a-z]{3,}", word):
            self._root = stem(word)
            # A stem's last letter may be in none of its words: that of "retry" is "retri".
            start = self._root[:-1]
            self._candidates = re.compile(f"{start}(?<![a-z]{start})[a-z]*")

    def ranges(self, folded: str) -> Iterator[Range]:
        """Where it is in a folded text. They may overlap."""
        yield from (match.span() for match in self._itself.finditer(folded))
        for match in self._candidates.finditer(folded) if self._candidates else ():
            if self._stem(match[0]) == self._root:
                yield match.span()

    def is_in(self, folded: str) -> bool:
        """Whether a folded text holds it."""
        return any(self.ranges(folded))


class Query:
    """What is searched for. One thread may use it at a time."""

    def __init__(self, words: Iterable[str]) -> None:
        wanted = {part.strip(_PUNCTUATION) or part for word in words for part in fold(word).split()}
        if len(wanted) > MAX_WORDS:
            raise UsageError(f"A search takes up to {MAX_WORDS} words, and all of them must match.")
        self.terms: list[Term] = []
        if wanted:
            from Stemmer import Stemmer  # Every form's opening imports this module, and stems nothing.

            stem = cache(Stemmer("english").stemWord)
            self.terms = [Term(word, stem) for word in sorted(wanted)]

    def count(self, text: str) -> int:
        """How many of its words a text holds."""
        folded = fold(text) if self.terms else ""
        return sum(term.is_in(folded) for term in self.terms)

    def without(self, text: str) -> "Query | None":
        """Its words that a text lacks, if there are any."""
        rest, folded = Query([]), fold(text)
        rest.terms = [term for term in self.terms if not term.is_in(folded)]
        return rest if rest.terms else None

    def lines(self, text: str, limit: int) -> list[str]:
        """The lines of a document that hold the most of its words."""
        counted = [(self.count(line), line) for line in text.splitlines()] if self.count(text) else []
        return [line for count, line in nlargest(limit, counted, key=itemgetter(0)) if count]

    def marks(self, text: str) -> list[Range]:
        """Where a text as it was written holds any of its words: in order, and apart from each other."""
        folded = fold(text) if self.terms else ""
        found = sorted(each for term in self.terms for each in term.ranges(folded))
        if found and not text.isascii():
            source = [at for at, character in enumerate(text) for _ in fold(character)] + [len(text)]
            found = [(source[start], max(source[end], source[end - 1] + 1)) for start, end in found]
        merged: list[Range] = []
        for start, end in found:
            if merged and start <= merged[-1][1]:
                merged[-1] = merged[-1][0], max(end, merged[-1][1])
            else:
                merged.append((start, end))
        return merged

    def excerpt(self, text: str, length: int) -> str:
        """So much of a text as one line, from just before its first match."""
        line = " ".join(text.split())
        first = next(iter(self.marks(line)), (0, 0))[0]
        start = 0 if first < length // 5 else line.find(" ", first - length // 8, first) + 1 or first - 8
        return "…" * (start > 0) + line[start : start + length] + "…" * (start + length < len(line))
