"""Our own words: one catalogue for each language, in i18next's JSON format.

A catalogue is a flat object of plain text, with sorted keys, an indent of two, and no escapes for letters.
`{{name}}` is a placeholder. A key that ends in `_one` is used when `count` is 1, and `_other` otherwise.
i18next's other plural forms aren't supported.

`page.*` and `keys.*` are for the templates, `script.*` for the page's scripts, and `picker.*` for the
terminal, which also borrows from the other groups. `refusal.*` say why an answer wasn't accepted.

To add a language, translate a copy of `en.json`, and add its tag to `LANGUAGES`. A tag with a script or
a region also needs a rule in `choose`. `tests/test_languages.py` names whatever is missing or unused.
"""

import os
import re
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import msgspec

from interview.system.errors import Refusal

LANGUAGES = ("en", "zh-Hans", "zh-Hant", "ja")


class Translator:
    """The messages of one language. Call it with a key and the values of its `{{placeholders}}`."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.messages = _catalogue(language)

    def __call__(self, key: str, /, **details: object) -> str:
        if key not in self.messages:
            one = f"{key}_one"
            key = one if details.get("count") == 1 and one in self.messages else f"{key}_other"
        text = self.messages[key]
        return re.sub(r"\{\{(\w+)\}\}", lambda match: str(details[match[1]]), text) if "{{" in text else text

    def explain(self, refusal: Refusal) -> str:
        """Why something was refused, for the person."""
        return self(refusal.key, **refusal.details)


def choose(wishes: Iterable[str | None]) -> Translator:
    """The first language that we have among tags such as `zh-TW` or `ja_JP.UTF-8`; else English."""
    for wish in wishes:
        language, *rest = re.split(r"[-_.;@]", (wish or "").strip().lower())
        if language == "zh":
            traditional = "hans" not in rest and {"hant", "tw", "hk", "mo"} & set(rest)
            return Translator("zh-Hant" if traditional else "zh-Hans")
        if language in LANGUAGES:
            return Translator(language)
    return Translator("en")


def locale_languages() -> list[str]:
    """The languages that the environment asks for, the most wished first."""
    named = (os.environ.get(name, "") for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    current = next(filter(None, named), "")
    if sys.platform == "win32" and not current:
        import ctypes
        import locale

        current = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return [*os.environ.get("LANGUAGE", "").split(":"), current]


@cache
def _catalogue(language: str) -> dict[str, str]:
    return msgspec.json.decode((Path(__file__).parent / f"{language}.json").read_bytes(), type=dict[str, str])
