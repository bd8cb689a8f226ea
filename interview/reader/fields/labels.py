"""The "(Recommended)" that models write into labels."""

import re
import unicodedata

from msgspec import Struct

from interview.reader.scalars import as_text


def word_set(text: str) -> frozenset[str]:
    """The words of a text. An underscore joins those of a phrase."""
    return frozenset(word.replace("_", " ") for word in text.split())


_RECOMMENDED = word_set("""
    recommended recommend recommendation highly_recommended strongly_recommended
    推荐 推薦 建议 建議 推荐选项 推薦選項 推荐方案 强烈推荐 推奨 おすすめ オススメ お勧め お薦め
    권장 추천 권장됨 권장_사항 recomendado recomendada recomendados recomendadas recomendable recomendável
    recomanat recommandé recommandée recommandés recommandées recommande conseillé empfohlen empfehlung
    consigliato consigliata raccomandato raccomandata aanbevolen aangeraden zalecane zalecany zalecana
    rekomendowane polecane doporučeno doporučené odporúčané ajánlott javasolt recomandat rekommenderas
    rekommenderat rekommenderad anbefalet anbefales anbefalt suositeltu suositus önerilen tavsiye_edilen
    рекомендуется рекомендовано рекомендую рекомендуемый рекомендуемое рекомендуемая рекомендуем
    рекомендується рекомендований препоръчително προτείνεται συνιστάται מומלץ موصى_به مستحسن پیشنهادی
    توصیه_شده अनुशंसित แนะนำ khuyến_nghị đề_xuất khuyên_dùng được_khuyến_nghị được_đề_xuất
    direkomendasikan disarankan rekomendasi disyorkan
""")
# The patterns are matched against a copy of the label in which brackets, stars and dashes are of one kind.
_SIMPLIFIED = str.maketrans("（[［【〔）]］】〕⭐✅★。：–—", "((((()))))***.:--")
_MARK = r"[* ]{0,4}\(((?:[^()]++|\([^()]*+\))++)\)"
_PREFIX = rf"\s*+{_MARK}\*{{0,2}}(?:\s*:|\s*-\s)?\s*"
_SUFFIX = rf"(?:\s-)?\s?{_MARK}[*.\s]*+\Z"
_BEFORE_DETAIL = rf"\s?{_MARK}(?=\*{{0,2}}(?:\s-\s|:|\s?\())"
_MAX_LENGTH = 400
"""How far from either end of a label a mark is looked for."""


class Mark(Struct, frozen=True):
    """A label without its mark, whether it had one, and the reason that the mark gave."""

    label: str
    found: bool = False
    reason: str = ""


def split_mark(label: str) -> Mark:
    """Take "(Recommended)" or "(Recommended: a reason)" out of a label."""
    if ")" not in label.translate(_SIMPLIFIED):
        return Mark(label)
    reasons: list[str] = []
    # Labels are plain text, so emphasis around both the words and the mark goes with the mark.
    emphasis = label[0] in "*_" and re.fullmatch(r"(\*{1,3}+|__)([^*\s][^*]*)\1\s*+", label)
    rest = _without_marks(emphasis[2] if emphasis else label, reasons)
    if not reasons or not rest or (rest[0] + rest[-1] == "()" and rest[1:-1].isdigit()):
        return Mark(label)
    return Mark(rest, found=True, reason=" ".join(filter(None, reasons)))


def _without_marks(label: str, reasons: list[str]) -> str:
    """The rest of the label. Adds each mark's reason, which may be empty, to `reasons`."""

    def take(mark: re.Match[str]) -> bool:
        reason = _reason(label[slice(*mark.span(1))])
        reasons.extend(() if reason is None else (reason,))
        return reason is not None

    def start_of(mark: re.Match[str]) -> int:
        # In "**Keep** (Recommended)" and "*.* (Recommended)" the first asterisks are the label's.
        text = label[slice(*mark.span())]
        return mark.start() + (len(text) - len(text.lstrip("*")) if "* " in text[:4] else 0)

    simple, start, end = label.translate(_SIMPLIFIED), 0, len(label)
    while (mark := re.compile(_PREFIX).match(simple, start, start + _MAX_LENGTH)) and take(mark):
        start = mark.end()
    while (mark := _last_mark(simple, start, end)) and take(mark):
        end = start_of(mark)
    if end - start <= _MAX_LENGTH and ")" in simple[start:end]:
        for mark in re.compile(_BEFORE_DETAIL).finditer(simple, start, end):
            if take(mark):
                return _without_marks(label[start : start_of(mark)] + label[mark.end() : end], reasons)
    return label[start:end].strip()


def _last_mark(label: str, start: int, end: int) -> re.Match[str] | None:
    # Most marks are short, and a search costs what it has to pass over.
    suffix = re.compile(_SUFFIX)
    near = suffix.search(label, max(start, end - 40), end)
    if near and near.start() > end - 30:
        return near
    return suffix.search(label, max(start, end - _MAX_LENGTH), end)


def _reason(inside: str) -> str | None:
    """What follows the word in a mark's brackets. None if the brackets are no mark."""
    if _recommends(inside):
        return ""
    word, *rest = re.split(r"\s[-–—]\s|[–—:：,，、;；]", inside, maxsplit=1)
    return rest[0].strip() if rest and _recommends(word) else None


def _recommends(words: str) -> bool:
    parts = re.split(r"[/|,，、]", lower(words).strip("*⭐✅★!！ "))
    return all(
        part.strip() in _RECOMMENDED or _RECOMMENDED.issuperset(part.split() or [""]) for part in parts
    )


def lower(text: str) -> str:
    """The text as the word lists have it."""
    return unicodedata.normalize("NFC", text).lower()


def loosen(value: object) -> str:
    """A label or a value, in the form in which a sloppy reference to it is compared."""
    return " ".join(split_mark(as_text(value) or "").label.casefold().split())
