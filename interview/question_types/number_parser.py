"""A number as people type it, in any common convention. What could mean two numbers is refused."""

import math
import re
import unicodedata

from interview.system.errors import Refusal

MAX_LENGTH = 400

_SIGNS = str.maketrans(
    {
        # The last is what a Japanese input method makes of the minus key.
        **dict.fromkeys("−‐‑‒–﹣－ー", "-"),
        "＋": "+",
        **dict.fromkeys("．。٫", "."),
        **dict.fromkeys("，、", ","),
        **dict.fromkeys("\u00a0\u2009\u202f\u3000'’٬", " "),
        **dict.fromkeys("ｅＥE", "e"),
        **dict.fromkeys("\u200b\u200e\u200f\u061c\ufeff"),
    }
)
_PARTS = re.compile(r"([-+]?) ?([0-9., ]*[0-9][.,]?)(e[-+]?[0-9]{1,4})?")
# Groups of three, or India's groups of two before the last three.
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([., ])(?:(?:[0-9]{3}\1)*|(?:[0-9]{2}\1)+)[0-9]{3}")


def parse_number(text: str) -> int | float:
    """The number that the text spells. Raises `Refusal`."""
    literal = number_literal(text)
    if whole := re.fullmatch(r"([-+]?[0-9]+)\.0*", literal):
        return int(whole[1])
    number = float(literal)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def number_literal(text: str) -> str:
    """The same as `float` and `Decimal` read it, with every digit that was typed. Raises `Refusal`."""
    if len(text) > MAX_LENGTH:
        raise Refusal("refusal.not_a_number")
    plain = "".join(str(unicodedata.decimal(each, each)) for each in text.translate(_SIGNS)).strip()
    parts = _PARTS.fullmatch(plain)
    if parts is None:
        raise Refusal("refusal.not_a_number")
    sign, digits, exponent = parts.groups("")
    whole, fraction = _split(digits)
    literal = f"{sign}{whole or 0}.{fraction}{exponent}"
    number = float(literal)
    if not math.isfinite(number) or (number == 0 and f"{whole}{fraction}".strip("0")):
        raise Refusal("refusal.not_a_number")
    return literal


def _split(digits: str) -> tuple[str, str]:
    """The digits before and after the decimal mark, which is a last point or comma that stands only once."""
    mark = max(".,", key=digits.rfind)
    whole, _, fraction = digits.partition(mark) if digits.count(mark) == 1 else (digits, "", "")
    # 3.142 is what a program would write too, but 1.500 is more often somebody's 1500.
    if whole.isdigit() and _GROUPED.fullmatch(digits) and (mark == "," or fraction.endswith("0")):
        decimal = f"{whole}.{fraction}".rstrip("0").rstrip(".")
        raise Refusal("refusal.ambiguous_number", grouped=whole + fraction, decimal=decimal)
    if grouped := _GROUPED.fullmatch(whole):
        whole = whole.replace(grouped[1], "")
    if not f"{whole}{fraction}".isdigit():
        raise Refusal("refusal.not_a_number")
    return whole, fraction
