"""The history as the inbox's page is sent it. It is plain data, since a joined machine sends the same."""

from collections.abc import Iterator
from itertools import takewhile
from pathlib import PurePath
from typing import Any

from msgspec import Struct

from interview.languages import Translator
from interview.markup.markdown import split_question
from interview.markup.nodes import Node, Nodes, Writer
from interview.model.form import Question
from interview.model.response import Line
from interview.store import history
from interview.store.history.given import is_none, message_of, own_lines
from interview.store.history.records import PastAnswer, PastInterview, Subject
from interview.store.history.words import Query
from interview.store.record import Timestamp
from interview.store.state_folder import StateFolder

GIST_LENGTH = 160
MAX_NAMES = 12
"""Of a subject's files, beside those that match."""


class PastRow(Struct, frozen=True):
    """One interview. Only one that was asked for by its id has a `detail`."""

    id: str
    created: Timestamp
    """When it was answered, by which the rows are in order."""
    project: str
    title: Nodes
    gist: Nodes
    origin: list[Nodes]
    """Who asked, the project's name and the branch, as far as they are known."""
    detail: Nodes | None = None
    machine: str | None = None


class PastPage(Struct, frozen=True):
    """Some of the `total` interviews that were found, newest first."""

    total: int
    found: list[PastRow]


def page_of(
    home: StateFolder, words: str, t: Translator, *, days: float, start: int, stop: int, id: str | None = None
) -> PastPage:
    """A slice of every project's interviews that hold the words, or with an `id` that one in full. Blocks."""
    query = Query([words])
    view = _View(query, t)
    if id is not None:
        past = history.search(Query([]), [home], days=days).get(id)
        return PastPage(1, [view.row(past, view.detail(past))]) if past else PastPage(0, [])
    found = history.search(query, [home], days=days)
    return PastPage(len(found), [view.row(past) for past in found.read(start, stop)])


class _View:
    def __init__(self, query: Query, t: Translator) -> None:
        self.query, self.t, self.write = query, t, Writer(query.marks)

    def row(self, past: PastInterview, detail: Nodes | None = None) -> PastRow:
        names = filter(None, [past.asker, PurePath(past.project).name or past.project, past.branch])
        title, origin = self.write.inline(past.title), [self.write.text(name) for name in names]
        return PastRow(past.id, past.answered, past.project, title, self._gist(past), origin, detail)

    def detail(self, past: PastInterview) -> Nodes:
        pairs: Nodes = [self._pair(*each) for each in past.with_responses()]
        if past.comment:
            comment = Node("dd", self.write.text(past.comment), "written")
            pairs.append(Node("div", [Node("dt", [Node("p", [self.t("inbox.comment")])]), comment]))
        return [Node("dl", pairs)] if pairs else []

    def _gist(self, past: PastInterview) -> Nodes:
        """The answers, unless the match is elsewhere. A default is nobody's answer, and so is left out."""
        answers = past.answers()
        given = [_words(each) for each in answers]
        best = " · ".join(filter(None, given))
        if missing := self.query.without(past.title):
            most = missing.count(best)
            for text in self._texts(past, answers, given):
                if most == len(missing.terms):
                    break
                if (count := missing.count(text)) > most:
                    best, most = text, count
        return self.write.label(self.query.excerpt(best, GIST_LENGTH))

    def _texts(self, past: PastInterview, answers: list[PastAnswer], given: list[str]) -> Iterator[str]:
        for answer, words in zip(answers, given, strict=True):
            yield f"{answer.question} {words}".replace("**", "")
            yield from (line.labelled for line in answer.remarks)
            if answer.how == "default":
                yield f"{self.t('inbox.default')}: {', '.join(line.labelled for line in answer.answer)}"
            if answer.subject:
                yield from answer.subject.names
                yield from (
                    x.lstrip("#>-* ").replace("**", "") for x in self.query.lines(answer.subject.text, 1)
                )
        yield past.comment or ""

    def _pair(self, answer: PastAnswer, response: dict[str, Any]) -> Node:
        heading, body = split_question(Question(id=answer.id, question=answer.question))
        asked: Nodes = [Node("p", self.write.inline(heading))] if heading else []
        asked += [Node("div", self.write.markdown(body), "prose")] if body else []
        values = self._values(answer, response)
        if answer.how == "default":
            values += [" ", Node("span", [self.t("inbox.default")], "tag")]
        elif not values:
            is_chosen = is_none(answer, response.get("value"))
            values.append(Node("span", [self.t("history.none" if is_chosen else "inbox.skipped")], "tag"))
        parts: Nodes = [Node("dt", asked), *([self._subject(answer.subject)] if answer.subject else [])]
        parts.append(Node("dd", values, "values default" if answer.how == "default" else "values"))
        return Node("div", [*parts, *map(self._remark, answer.remarks)])

    def _values(self, answer: PastAnswer, response: dict[str, Any]) -> Nodes:
        lines, write = answer.answer, self.write
        if lines and all(line.label == str(place) for place, line in enumerate(lines, 1)):
            return [Node("ol", [Node("li", write.label(line.text)) for line in lines])]
        if any(line.label for line in lines):
            own = own_lines(lines)
            cells = (
                (x, Node("th", self._translated(x.label)), Node("td", write.label(x.text))) for x in lines
            )
            return [Node("table", [Node("tr", [*row], "" if x in own else "default") for x, *row in cells])]
        if response.get("value") == []:
            return [Node("span", write.text(line.text), "file") for line in lines]
        if response.get("value") is None and not response.get("labels"):  # A secret.
            return [Node("span", self._translated(line.text), "tag") for line in lines]
        picked = response.get("labels") or ()
        return [
            Node("span", write.label(x.text), "pick")
            if x.text in picked
            else Node("div", write.text(x.text), "written")
            for x in lines
        ]

    def _subject(self, subject: Subject) -> Node:
        names = [x for at, x in enumerate(subject.names) if at < MAX_NAMES or self.query.count(x)]
        parts: Nodes = [Node("span", self.write.text(name), "file") for name in names]
        if more := len(subject.names) - len(names):
            parts.append(Node("span", [self.t("history.more_files", count=more)], "tag"))
        if subject.text:
            parts.append(Node("div", self.write.markdown(subject.text, is_document=True), "prose document"))
        return Node("dd", parts, "subject")

    def _remark(self, line: Line) -> Node:
        key, _ = message_of(line.label)
        if not line.label:
            return Node("dd", self._translated(line.text), "remark")
        label, text = self._translated(line.label), line.text
        if key in ("summary.attachment", "summary.marked"):
            said: Nodes = [Node("span", self.write.text(text), "file")]
        elif line.label.startswith("Comment "):
            place, _, text = text.partition("\n")
            number = line.label.removeprefix("Comment ")
            label, said = (
                self.write.text(f"{self.t('inbox.comment')} {number} · {place}"),
                self._comment(text),
            )
        else:
            said = [Node("div", self.write.text(text), "written")]
        return Node("dd", [Node("div", label, "hint"), *said], "remark")

    def _comment(self, text: str) -> Nodes:
        """What `review.comments.line` wrote after the place: the quote, the comment and the suggestion."""
        text, _, suggestion = f"\n{text}".partition(f"\n{Translator('en')('summary.suggestion')}\n")
        lines = text.split("\n")[1:]
        quoted = list(takewhile(lambda line: line.startswith("> "), lines))

        def quote(lines: list[str]) -> Node:
            return Node("blockquote", self.write.text("\n".join(line[2:] for line in lines)))

        said: Nodes = [quote(quoted)] if quoted else []
        said.append(Node("div", self.write.text("\n".join(lines[len(quoted) :])), "written"))
        if suggestion:
            said += [Node("div", [self.t("summary.suggestion")], "hint"), quote(suggestion.split("\n"))]
        return said

    def _translated(self, english: str) -> Nodes:
        key, details = message_of(english)
        return self.write.label(self.t(key, **details) if key else english)


def _words(answer: PastAnswer) -> str:
    lines = own_lines(answer.answer) if answer.how == "answered" else []
    return ", ".join(line.labelled for line in lines)
