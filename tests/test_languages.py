"""Every catalogue has every message, and all of our own words come from them."""

import json
import re
from html.parser import HTMLParser

import jinja2
import pytest

from interview import languages
from tests.support import ROOT

PACKAGE = ROOT / "interview"
CATALOGUES = {path.stem: path.read_text("utf-8") for path in (PACKAGE / "languages").glob("*.json")}
MESSAGES = {language: json.loads(text) for language, text in CATALOGUES.items()}
TRANSLATED = [language for language in languages.LANGUAGES if language != "en"]
TEMPLATES = sorted((PACKAGE / "templates").rglob("*.html"))
SCRIPTS = sorted((PACKAGE / "static" / "js").rglob("*.js"))

SECTIONS = "|".join({key.partition(".")[0] for key in MESSAGES["en"]})
# A key in quotes, or the start of one that a placeholder completes. `page.html` is a file.
KEY = re.compile(rf"""["'`]((?:{SECTIONS})\.(?!(?:html|js|css|json)\b)\w+)(["'`]|\$?\{{)""")
CALLED_KEY = re.compile(r"""\b(?:t|words|Refusal)\(\s*["']([\w.]+)(["'])""")
WORD = re.compile(r"[^\W\d_]{2,}")
KEY_NAMES = re.compile(
    r"(?:Arrow\w+|Page(?:Up|Down)|Enter|Esc(?:ape)?|Tab|Space|Home|End|Backspace|Delete"
    r"|Ctrl|Control|Shift|Alt|Meta| )+"
)


def stem(key):
    """The key that code names: for a plural pair, without its suffix."""
    short = re.sub(r"_(one|other)$", "", key)
    return short if f"{short}_one" in MESSAGES["en"] else key


def placeholders(text):
    return set(re.findall(r"\{\{(\w+)\}\}", text))


def keys_in(paths):
    """The keys that some files name, and the beginnings of keys that they complete as they run."""
    texts = [path.read_text("utf-8") for path in paths]
    found = [match for text in texts for pattern in (KEY, CALLED_KEY) for match in pattern.findall(text)]
    return {key for key, end in found if "{" not in end}, {key for key, end in found if "{" in end}


def test_each_language_has_a_catalogue():
    assert set(CATALOGUES) == set(languages.LANGUAGES)


@pytest.mark.parametrize("language", languages.LANGUAGES)
def test_a_catalogue_is_in_its_one_form(language):
    messages = MESSAGES[language]
    assert CATALOGUES[language] == json.dumps(messages, sort_keys=True, indent=2, ensure_ascii=False) + "\n"
    assert [key for key, text in messages.items() if not text.strip()] == []
    assert [key for key in messages if key.endswith("_one") and f"{stem(key)}_other" not in messages] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_has_every_message_and_placeholder(language):
    def shape(messages):
        return {key: placeholders(text) for key, text in messages.items() if not key.endswith("_one")}

    assert shape(MESSAGES[language]) == shape(MESSAGES["en"])


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_message_is_left_in_english(language):
    same = [text for key, text in MESSAGES[language].items() if text == MESSAGES["en"].get(key)]
    assert [text for text in same if WORD.search(re.sub(r"\{\{\w+\}\}", "", text))] == []


def test_the_keys_in_use_are_those_of_the_catalogue():
    whole, beginnings = keys_in([*PACKAGE.rglob("*.py"), *TEMPLATES, *SCRIPTS])
    known = set(map(stem, MESSAGES["en"]))
    assert whole - known == set()
    assert [start for start in beginnings if not any(key.startswith(start) for key in known)] == []
    assert {key for key in known - whole if not key.startswith(tuple(beginnings))} == set()


def test_scripts_use_only_the_messages_that_the_page_is_given():
    whole, beginnings = keys_in(SCRIPTS)
    assert {key.partition(".")[0] for key in whole | beginnings} == {"script", "assistant", "inbox"}


@pytest.mark.parametrize(
    ("wishes", "language"),
    [
        ([None, "", "ja_JP.UTF-8"], "ja"),
        (["zh_CN.UTF-8"], "zh-Hans"),
        (["zh-TW"], "zh-Hant"),
        (["zh-Hans-HK"], "zh-Hans"),
        (["fr", "zh-Hant;q=0.8", "en"], "zh-Hant"),
        (["C.UTF-8"], "en"),
    ],
)
def test_the_first_wish_that_we_have_is_chosen(wishes, language):
    assert languages.choose(wishes).language == language


def test_a_count_chooses_the_plural_form():
    english, japanese = languages.Translator("en"), languages.Translator("ja")
    assert [english("script.matches", count=n) for n in (1, 2)] == ["1 option matches.", "2 options match."]
    assert japanese("script.matches", count=1) == "1 個の選択肢が一致します。"


def is_prose(literal):
    """Whether a string in code reads as words for a person, rather than as a name or a selector."""
    looks_so = re.search(r"^\W*[A-Z][a-z]+(?![\w-])|[a-z]{2} [a-z]+[.!?…]$|[\u3040-\u9fff]", literal)
    return bool(looks_so) and not KEY_NAMES.fullmatch(literal)


class _Reader(HTMLParser):
    """Collects what a person would read or hear. Key caps, commands and code are the same everywhere."""

    def __init__(self):
        super().__init__()
        self.found, self._verbatim = [], 0

    def handle_starttag(self, tag, attrs):
        self._verbatim += tag in ("kbd", "code", "script", "style")
        spoken = ("title", "alt", "placeholder", "label", "aria-label", "aria-description")
        self.found += [value for name, value in attrs if name in spoken and value]

    def handle_endtag(self, tag):
        self._verbatim -= tag in ("kbd", "code", "script", "style")

    def handle_data(self, data):
        self.found += [] if self._verbatim else [data.strip()]


def untranslated_in_template(source):
    tokens = [(kind, text) for _, kind, text in jinja2.Environment().lex(source)]
    reader = _Reader()
    reader.feed("".join(text if kind == "data" else " " for kind, text in tokens))
    reader.close()
    literals = [text[1:-1] for kind, text in tokens if kind == "string"]
    return [*filter(WORD.search, reader.found), *filter(is_prose, literals)]


_SCRIPT_TOKEN = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|(?<=[(=,:] |.\()/(?:\\.|\[.*?\]|[^/\n])+/"""  # Comments and patterns.
    r"""|(?P<quote>["'`])(?P<text>(?:\\.|(?!(?P=quote))[^\\])*)(?P=quote)"""
)
_SHOWN_AFTER = re.compile(
    r"""(?:\b(?:textContent|title|placeholder|alt|ariaLabel|aria-label)"?(?: =|:) |"aria-label", """
    r"""|\b(?:button|announce|append|prepend|replaceChildren|alert|confirm)\("""
    r"""|\belement\("\w+", \{[^{}]*\}, )$"""
)


# The answers as text for a model to read, which stays in English.
_FOR_THE_MODEL = re.compile(
    r"^(?:async )?function (?:rawAnswers|answersAsText)\(.*?^}|^ *forCopy: [^\n]*", re.MULTILINE | re.DOTALL
)
_DOM_NAMES = ("Files",)


def untranslated_in_script(source):
    found = []
    for match in _SCRIPT_TOKEN.finditer(source):
        text = re.sub(r"\$\{(?:[^{}]|\{[^{}]*\})*\}", "", match["text"] or "")
        before = source[source.rfind("\n", 0, match.start()) + 1 : match.start()]
        is_command = text.startswith("interview ")
        if is_prose(text) or (WORD.search(text) and _SHOWN_AFTER.search(before) and not is_command):
            found.append(text)
    return [text for text in found if text not in _DOM_NAMES]


def test_templates_hold_no_words_of_their_own():
    found = {path.name: untranslated_in_template(path.read_text("utf-8")) for path in TEMPLATES}
    assert found and {name: words for name, words in found.items() if words} == {}


def test_scripts_hold_no_words_of_their_own():
    sources = {path: _FOR_THE_MODEL.sub("", path.read_text("utf-8")) for path in SCRIPTS}
    found = {path: untranslated_in_script(source) for path, source in sources.items()}
    assert found and {path.name: words for path, words in found.items() if words} == {}


@pytest.mark.parametrize(
    ("check", "source"),
    [
        (untranslated_in_template, "<p>{{ count }} left</p>"),
        (untranslated_in_template, '<button aria-label="close">{{ t("page.close") }}</button>'),
        (untranslated_in_template, '{{ title or "Untitled" }}'),
        (untranslated_in_script, 'show(ok ? t("script.copied") : "Failed");'),
        (untranslated_in_script, "mark.textContent = `${count} left`;"),
        (untranslated_in_script, 'const x = s.split(/"/); element("p", { id }, "loading");'),
    ],
)
def test_untranslated_words_are_noticed(check, source):
    assert len(check(source)) == 1
