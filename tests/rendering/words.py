"""Whether a rendering has every word and number of its markdown, in order.

`python -m tests.rendering.words FOLDER...` checks each `.md` file under the folders.
"""

import re
import sys
from html.entities import html5
from html.parser import HTMLParser
from pathlib import Path

from interview.model.form import Content
from interview.rendering.document import document
from interview.rendering.markdown import markdown, preview
from interview.terminal.drawing.lines import plain
from interview.terminal.drawing.markdown import prose

# Letters and digits that are marks: the names of the tags that are drawn, a tick, and a picture's own bytes.
MARKS = re.compile(
    r"</?(?:br|details(?: open)?|summary|kbd|su[bp]|[bi]|strong|em|code|ins|del) ?/?>"
    r"|\[[xX]\]|&#[xX]?[0-9a-fA-F]{1,7};|(?<=base64,)[\w+/=]+"
)
# A list whose items are all "1." counts up.
REPEATED_ONE = re.compile(r"(?m)^[-*+> \t]*1[.)](?=\s)")
# The picker doesn't repeat an address that is its link's text.
OWN_ADDRESS = re.compile(r"\[[`*]*([^\]`*]+)[`*]*\]\(\1\)")
VOID = {"br", "hr", "img"}


class Reader(HTMLParser):
    """The text, with a tooltip after its element, and before it what a style shows of its attributes."""

    def __init__(self):
        super().__init__()
        self.parts, self.open = [], []

    def handle_starttag(self, tag, attrs):
        named = dict(attrs)
        assert tag not in ("script", "style", "iframe") and not any(name.startswith("on") for name in named)
        assert re.match(r"$|#|https?://|mailto:|xmpp:", named.get("href", ""), re.IGNORECASE)
        assert not named.get("src", "").startswith(("http", "//"))
        self.parts += [f" {named[name]} " for name in ("value", "data-lang") if name in named]
        if tag not in VOID:
            self.open.append((tag, named))

    def handle_endtag(self, tag):
        opened, named = self.open.pop()
        assert opened == tag
        self.parts.append(f" {named['title']} " if "title" in named else "")

    def handle_data(self, data):
        if not (self.open and self.open[-1][1].get("class") == "new"):  # A line's number is ours.
            self.parts.append(data)


def text_of(html):
    reader = Reader()
    reader.feed(html)
    reader.close()
    assert not reader.open
    return "".join(reader.parts)


def in_review(source):
    rendered = document(source.split("\n"), 1, "line")
    return text_of(rendered.html if rendered else preview(Content(source)))


def in_picker(source):
    """With each cell on one line, since a second would interleave its words with its neighbours'."""
    return "\n".join(map(plain, prose(re.sub("<br ?/?>", " ", source), 3000, is_document=True)))


VIEWS = {
    "review": in_review,
    "content": lambda source: text_of(preview(Content(source))),
    "question": lambda source: text_of(markdown(source)),
    "picker": in_picker,
}


def missing(source, shown):
    """The first word that isn't shown after those before it, with its surroundings. None if there is none."""
    source = OWN_ADDRESS.sub(r" \1 ", source)
    source = re.sub(r"&(\w+;)", lambda found: " " if found[1] in html5 else found[0], source)
    source, shown, at = REPEATED_ONE.sub(" ", MARKS.sub(" ", source)).casefold(), shown.casefold(), 0
    for word in re.finditer(r"[^\W_]+", source):
        if (at := shown.find(word[0], at)) < 0:
            return word[0], source[max(0, word.start() - 80) : word.end() + 80]
        at += len(word[0])
    return None


def faults_in(paths, views=VIEWS):
    for path in paths:
        source = path.read_text("utf-8", errors="replace")
        for name in views:
            if lost := missing(source, VIEWS[name](source)):
                yield str(path), name, lost


def files_under(*folders):
    return sorted(path for folder in folders for path in Path(folder).rglob("*.md") if path.is_file())


if __name__ == "__main__":
    found = files_under(*sys.argv[1:])
    faults = list(faults_in(found))
    print(*faults, f"{len(found)} files, {len(faults)} faults", sep="\n")
    sys.exit(bool(faults))
