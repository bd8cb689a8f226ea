"""Things to review, made at random, and the check that a comment points where it says."""

import os
import subprocess

from interview import reader
from interview.languages import Translator
from interview.question_types import decode_item

WORDS = [
    "retries",
    "=",
    "0",
    "-- a comment",
    "++ i",
    "@@",
    "日本語",
    "São",
    "😀",
    "<b>&amp;",
    "\t",
    "diff",
    "\\",
]
NAMES = [
    "a.py",
    "src/db.py",
    "a/b/c.txt",
    "with space.md",
    "文書/計画.txt",
    'quo"te.js',
    "b/a.css",
    "tab\there",
]

DIFF = """\
diff --git a/src/db.py b/src/db.py
--- a/src/db.py
+++ b/src/db.py
@@ -12,5 +12,5 @@ def connect():
 def open_pool():
     size = 4
-    retries = 5
+    retries = 0
     pause = 1
     return Pool(size)
@@ -40,2 +40,3 @@
 def close():
+    flush()
     pool.close()
diff --git a/old.txt b/new.txt
similarity index 60%
rename from old.txt
rename to new.txt
--- a/old.txt
+++ b/new.txt
@@ -1,2 +1,2 @@
 kept
-before
+after
"""

PLAN = """\
# Queue

## Design

The workers keep reading from the old table while this runs, and
they poll **every 200 ms** until [the flag](src/flags.py) is set.

| Store | Fast |
|---|---|
| Redis | yes |

```mermaid
flowchart LR
  API --> Worker
```

```sql
SELECT id
FROM jobs
```

## Steps

- [x] Add the table
- [ ] Backfill
  1. 先に古い行を写す
""" + "".join(f"\nParagraph {n}.\n" for n in range(1, 41))


def review(source=DIFF, **fields):
    content = {
        "source": source,
        **{key: fields.pop(key) for key in ("lang", "file", "lines") if key in fields},
    }
    return {"id": "r", "type": "review", "question": "Is it right?", "content": content, **fields}


def answer_of(question, **entry):
    """The answer that a question has once the server has accepted this entry."""
    [read] = reader.read({"questions": [question]}).form.questions
    answer = read.answer(decode_item(read, {"entry": entry}))
    answer.accept(answer.entry)
    return answer


def in_words(answer):
    return "\n".join(f"{line.label}: {line.text}" for line in answer.summary(Translator("en")).remarks)


def assert_found(comment, text):
    """The quote is in just those lines of the file's text, and reaches from the first to the last."""
    first, last = comment["lines"]
    lines = [line.removesuffix("\r") for line in text.split("\n")[first - 1 : last]]
    assert comment["quote"] in "\n".join(lines), (comment, lines)
    assert comment["quote"].count("\n") == last - first


class Repository:
    """A real git repository with random files, and random edits to them."""

    def __init__(self, folder, chance):
        self.folder, self.chance = folder, chance
        self.git("init", "-q")
        for name in chance.sample(NAMES, 6):
            self.write(name, [self.line() for _ in range(chance.randint(1, 40))])
        self.old = self.commit("Start")
        for name, text in self.old.items():
            self.edit(name, text.replace("\r", "").removesuffix("\n").split("\n"))
        self.write("new file.txt", [self.line(), self.line()])
        (folder / "blob.bin").write_bytes(b"\0\1\2")
        self.new = self.commit(
            "Edit\n\n- one thing\n- another\n\n```diff\n--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n```"
        )

    def git(self, *arguments):
        env = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.com", *arguments]
        return subprocess.run(
            command, cwd=self.folder, env=env, capture_output=True, check=True
        ).stdout.decode()

    def line(self):
        return " ".join(self.chance.choices(WORDS, k=self.chance.randint(0, 4)))

    def write(self, name, lines):
        end = "\r\n" if name.endswith(".txt") else "\n"
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes((end.join(lines) + self.chance.choice([end, end, ""])).encode())

    def edit(self, name, lines):
        chance, fate = self.chance, self.chance.choice(["edit", "edit", "edit", "rename", "delete", "mode"])
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(lines) + 1)
            lines[at : at + chance.randint(0, 2)] = [self.line() for _ in range(chance.randint(0, 3))]
        (self.folder / name).unlink()
        if fate != "delete":
            self.write(name := f"möved {name}" if fate == "rename" else name, lines)
            (self.folder / name).chmod(0o755 if fate == "mode" else 0o644)

    def commit(self, message):
        self.git("add", "-A")
        self.git("commit", "-qm", message)
        names = filter(None, self.git("ls-files", "-z").split("\0"))
        return {name: (self.folder / name).read_bytes().decode() for name in names}

    def assert_found(self, comment):
        assert_found(comment, (self.old if comment["side"] == "old" else self.new)[comment["file"]])


def random_markdown(chance):
    """A document in which each word is unique. Returns its text and those words."""
    words = []

    def word():
        words.append(chance.choice(["w{}x", "語{}句", "{}😀", "1{}."]).format(len(words) + 100))
        return words[-1]

    def text():
        forms = [
            "{}",
            "{}",
            "**{}**",
            "*{}*",
            "`{}`",
            "[{}](https://example.com/w1x)",
            "[{}](src/w.py)",
            "~~{}~~",
        ]
        return " ".join(["so", *(chance.choice(forms).format(word()) for _ in range(chance.randint(1, 4)))])

    def block(depth):
        kind = chance.choice(["text", "heading", "table", "fence", *["list", "list", "quote"] * (depth < 3)])
        if kind == "table":
            return [f"| {text()} | {text()} |", "|---|:-:|", f"| {text()} | {text()} |"]
        if kind == "fence":
            return ["```python", f"a = '{word()}'", "", f"\t- {word()}", "```"]
        if kind == "quote":
            return [f"> {line}" for line in block(depth + 1)]
        if kind == "list":
            marker, indent = chance.choice([("- ", "  "), ("1. ", "   "), ("- [x] ", "  ")])
            nested = [indent + line for line in block(depth + 1)]
            return [marker + text(), indent + text(), "", *nested, marker + text()]
        return [f"## {text()}"] if kind == "heading" else [text() for _ in range(chance.randint(1, 3))]

    lines = [line for _ in range(8) for line in (*block(0), "")]
    source = chance.choice(["\n", "\r\n"]).join(lines)
    return source, sorted(words, key=source.index)
