"""The "(Recommended)" that models write into labels."""

import re
import unicodedata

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
_OPENERS, _CLOSERS = "(（[［【〔", ")）]］】〕"
_MARK = (
    rf"[*⭐✅★ ]{{0,4}}[{re.escape(_OPENERS)}]([^{re.escape(_OPENERS + _CLOSERS)}]+)[{re.escape(_CLOSERS)}]"
)
_PREFIX = rf"\s*{_MARK}\*{{0,2}}(?:\s*[:：]|\s*[-–—]\s)?\s*"
_SUFFIX = rf"(?:\s[-–—])?\s*{_MARK}[*⭐✅★.。\s]*\Z"
_MAX_LENGTH = 80


def split_mark(label: str) -> tuple[str, bool]:
    """The label without its "(Recommended)", and whether it had one."""
    if not any(bracket in label for bracket in _CLOSERS):
        return label, False
    start, end = 0, len(label)
    while (mark := re.compile(_PREFIX).match(label, start, start + _MAX_LENGTH)) and _recommends(mark[1]):
        start = mark.end()
    while (mark := re.compile(_SUFFIX).search(label, max(start, end - _MAX_LENGTH), end)) and _recommends(
        mark[1]
    ):
        # In "**Keep** (Recommended)" and "*.* (Recommended)" the first asterisks are the label's.
        own = len(mark[0]) - len(mark[0].lstrip("*")) if "* " in mark[0][:4] else 0
        end = mark.start() + own
    rest = label[start:end].strip()
    if end - start == len(label) or re.fullmatch(r"(?:\(\d+\))?", rest):
        return label, False
    return rest, True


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
    return " ".join(split_mark(as_text(value) or "")[0].casefold().split())
