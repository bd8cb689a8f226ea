"""Broken JSON to data, in one pass. It never completes a list that was cut off."""

import re
from typing import Any

from interview.reader.diagnostics import show
from interview.reader.limits import COUNTED, MAX_DEPTH, MAX_ITEMS, too_deep, too_many
from interview.reader.repair import brackets
from interview.reader.repair.brackets import Frame
from interview.reader.repair.cursor import QUOTES, Cursor
from interview.reader.repair.tokens import KEY, UNCLOSED_KEY, key_text, read_key, read_scalar
from interview.reader.scalars import normalize

# A second one of these in an object would hide a question or an option.
_NEVER_TWICE = frozenset(("question", "prompt", "text", "label", "id", *COUNTED))
_PUNCTUATION = re.compile(r"[\]},，][\]},， \t\r\n]*+")
_NO_SPACE = dict.fromkeys(map(ord, " \t\r\n")) | {ord("，"): ","}
_LISTED_STRING = re.compile(rf"[{QUOTES}]([^{QUOTES}]*+)[{QUOTES}]\s*+[,\]]")
_BRACES = re.compile(r"\{{1,2}")
_MISPLACED = "mended a stray or missing bracket."


class Parser:
    """Reads the list or object that starts at the cursor."""

    def __init__(self, cursor: Cursor, counted: str | None) -> None:
        self.cursor = cursor
        self.stack: list[Frame] = []
        self.role = (counted or "data") if cursor.peek() == "[" or counted != "questions" else ""
        self.has_questions = False
        self.repeated: list[str] = []

    def parse(self) -> object:
        """Return the data, and leave the cursor behind it."""
        root = self._open(self.role)
        opened = True
        while self._between(opened):
            opened = self._item()
        return root

    def _open(self, role: str) -> Any:
        cursor = self.cursor
        if len(self.stack) >= MAX_DEPTH:
            raise too_deep()
        is_list = cursor.peek() == "["
        self.stack.append(Frame([] if is_list else {}, "]" if is_list else "}", role, cursor.at))
        cursor.at += 1
        return self.stack[-1].items

    def _item(self) -> bool:
        """Read one item into the innermost frame, and tell whether it opened another."""
        cursor, frame = self.cursor, self.stack[-1]
        start, in_list = cursor.at, frame.closer == "]"
        key, role = "", frame.role
        if not in_list:
            key = read_key(cursor)
            cursor.skip()
            role = COUNTED.get(normalize(key)) or normalize(key)
            self.has_questions |= normalize(key) == "questions"
        opens = cursor.peek() in ("[", "{")
        if opens and in_list and cursor.peek() == "[":
            role = "data"
        value = self._open(role) if opens else read_scalar(cursor, in_list=in_list)
        if in_list:
            frame.items.append(value)
        else:
            if key in frame.items and (opens or frame.items[key] != value):
                self._repeat(key, start)
            frame.items[key] = value
        if frame.role in MAX_ITEMS and len(frame.items) > MAX_ITEMS[frame.role]:
            raise too_many(frame.role, cursor.where(frame.start))
        return opens

    def _repeat(self, key: str, at: int) -> None:
        if normalize(key) in _NEVER_TWICE:
            raise self.cursor.error(
                f"{show(key)} appears twice in one object. Give each question and option its own {{...}}.", at
            )
        self.repeated.append(key)

    def _between(self, opened: bool) -> bool:
        """Read the commas and closing brackets up to the next item, and tell whether there is one."""
        cursor = self.cursor
        cursor.skip()
        start, parts = cursor.at, []
        while match := cursor.take(_PUNCTUATION):
            if "，" in match[0]:
                cursor.repair("read a full-width comma or colon as a plain one.", start)
            parts.append(match[0].translate(_NO_SPACE))
            cursor.skip()
        run = "".join(parts)
        closers, comma = run.replace(",", ""), run.endswith(",")
        if run.count(",") > (comma and bool(closers or not opened)):
            cursor.repair("dropped a comma that no item follows.", start)
        written = brackets.depth_as_written(self.stack, closers)
        if self._is_over(written, comma):
            self._finish(closers, written, start)
            return False
        depth = self._depth_of_next(closers, written, opened and not run)
        if depth != written:
            cursor.repair(_MISPLACED, start, guess=True)
        elif not comma and (closers or not opened):
            cursor.repair("added a missing comma.", start, guess=True)
        del self.stack[depth:]
        return True

    def _is_over(self, written: int | None, comma: bool) -> bool:
        cursor = self.cursor
        if not cursor.peek() or cursor.text.startswith("```", cursor.at):
            return True
        is_item = cursor.peek() in QUOTES + "[{"
        if written:
            in_lists = any(frame.closer == "]" for frame in self.stack[:written])
            return (
                not (comma or is_item or in_lists or KEY.match(cursor.text, cursor.at)) and self.has_questions
            )
        return not (comma and (is_item or KEY.match(cursor.text, cursor.at))) and (
            written == 0 or not is_item
        )

    def _depth_of_next(self, closers: str, written: int | None, is_first: bool) -> int:
        """How many frames are open around the next item."""
        cursor, stack = self.cursor, self.stack
        frame = stack[written - 1] if written else None
        key = KEY.match(cursor.text, cursor.at)
        if frame and frame.closer == "]" and not key:
            if (
                cursor.peek() == "["
                and frame.role == "questions"
                and brackets.last_item_has(frame, "question")
            ):
                self._skip_stray_opener()
            return written or 0
        if frame and frame.closer == "}" and (key or UNCLOSED_KEY.match(cursor.text, cursor.at)):
            return written or 0
        opens_in_object = frame and frame.closer == "}" and cursor.peek() == "{"
        if frame and opens_in_object and (is_first or brackets.lacks(frame, self._first_key())):
            self._skip_stray_opener()
            return written or 0
        if key and frame and frame.closer == "]" and self._lost_its_brace(frame, key_text(key), closers):
            del stack[written:]
            frame.items.append({})
            stack.append(Frame(frame.items[-1], "}", frame.role, cursor.at))
            return len(stack)
        depth = self._best_depth(closers, key)
        if depth is None and frame and frame.closer == "}" and cursor.peek() not in "[{":
            # Reading it as a key gives the most exact message.
            return written or 0
        if depth is None:
            raise cursor.error(
                "the brackets before this don't match, and it is unclear where it belongs. "
                'Send one valid JSON object: {"questions": [...]}.'
            )
        return depth

    def _lost_its_brace(self, frame: Frame, key: str, closers: str) -> bool:
        if not frame.items:
            return not closers
        return bool(closers) and brackets.last_item_has(frame, key) and next(iter(frame.items[-1])) == key

    def _best_depth(self, closers: str, key: re.Match[str] | None) -> int | None:
        cursor = self.cursor
        if key:
            return brackets.depth_for_key(self.stack, closers, key_text(key))
        if cursor.peek() == "{":
            first = self._first_key()
            return brackets.depth_for_object(self.stack, closers, first) if first else None
        string = _LISTED_STRING.match(cursor.text, cursor.at)
        return brackets.depth_for_string(self.stack, closers, string[1]) if string else None

    def _first_key(self) -> str:
        """The first key of the object that is next, or ""."""
        ahead = Cursor(self.cursor.text, "", self.cursor.at)
        ahead.take(_BRACES)
        ahead.skip()
        first = ahead.take(KEY)
        return key_text(first) if first else ""

    def _skip_stray_opener(self) -> None:
        self.cursor.repair(_MISPLACED, guess=True)
        self.cursor.at += 1
        self.cursor.skip()

    def _finish(self, closers: str, written: int | None, start: int) -> None:
        cursor = self.cursor
        frames = brackets.left_open(self.stack, closers)
        unclosed = next((frame for frame in frames if frame.closer == "]"), None)
        if unclosed or (frames and not self.has_questions):
            frame = unclosed or frames[-1]
            if cursor.peek() and not cursor.text.startswith("```", cursor.at) and written is None:
                raise cursor.error("the brackets before this don't match. Send valid JSON.")
            what = "list" if unclosed else "object"
            raise cursor.cut_off(f'before the "{frame.closer}" of the {what} at {cursor.where(frame.start)}')
        if written is None:
            cursor.repair(_MISPLACED, start, guess=True)
        elif frames:
            cursor.repair("added the missing last brace.", start)
