"""What models write into labels: "(Recommended)", and the catch-all "Other"."""

import re
import unicodedata


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


_RECOMMENDED = _words("""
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
_OTHER = _words("""
    other other_option other_answer something_else write_in 其他 其它 其他选项 其他選項 その他 そのほか
    기타 otro otra otra_opción otra_cosa outro outra outra_opção autre autre_chose andere anderes
    sonstiges sonstige
    etwas_anderes altro anders overig overige inne inna inny jiné iné egyéb altul altele annat andet annet muu
    diğer другое другой другой_вариант иное свой_вариант інше друго άλλο אחר أخرى اخرى آخر غير_ذلك سایر अन्य
    อื่นๆ อื่น_ๆ khác lainnya lain_lain please_specify type_something type_your_own type_your_own_answer
    自由入力 自由記述 自定义输入 직접_입력
""")
# Real choices by themselves ("Owner, Group, Others"), but catch-alls before "(please specify)".
_OTHER_IF_INVITING = _words("others otros otras outros autres custom 自定义 自訂 none_of_the_above")
_INVITING = _words("""
    please pls specify specified describe explain type enter write provide tell state elaborate say fill let
    i ll will me you your my own it in a an the to be below here what which how us know answer response
    details detail comment comments note notes chat text free form freeform custom input value manually
    por favor especificar especifica especifique especifícalo describir describa indicar indique indica cuál
    qual descreva descrever escribe escribir abajo abaixo veuillez préciser précisez précise à merci de ci
    dessous bitte angeben beschreiben eingeben erläutern spezifizieren freitext eigene eingabe unten
    specificare specifica descrivi per favore namelijk specificeer graag toelichten proszę podać podaj określ
    jakie wpisz opisz uveďte prosím upřesněte ange angiv lütfen belirtin belirtiniz açıklayın укажите указать
    уточните опишите напишите введите напишу опишу укажу пожалуйста свой вариант ниже вкажіть будь ласка
    vui lòng ghi rõ nêu nhập mô tả tự sebutkan jelaskan silakan harap يرجى التحديد حدد נא פרט לפרט
    कृपया बताएं निर्दिष्ट करें
""")
# Scripts that put no spaces between words.
_INVITING_RUN = (
    "(?:请|請|我来|我來|我会|我|在|下方|下面|具体|具體|详细|詳細|说明|說明|注明|註明|输入|輸入|填写|填寫|描述|补充|補充|指定"
    "|自定义|自定義|自訂|自行|自己|手动|手動|备注|備註|自由|入力|記述|記入|回答|直接|説明|的|に|を|で|ご|して|ください"
    "|下さい|します|する|직접|입력|작성|설명|기재|자유|해|주세요|โปรด|กรุณา|ระบุ)++"
)
_OPENERS, _CLOSERS = "(（[［【〔", ")）]］】〕"
_MARK = (
    rf"[*⭐✅★ ]{{0,4}}[{re.escape(_OPENERS)}]([^{re.escape(_OPENERS + _CLOSERS)}]+)[{re.escape(_CLOSERS)}]"
)
_PREFIX = rf"\s*{_MARK}\*{{0,2}}(?:\s*[:：]|\s*[-–—]\s)?\s*"
_SUFFIX = rf"(?:\s[-–—])?\s*{_MARK}[*⭐✅★.。\s]*\Z"
_REACH = 80


def split_mark(label: str) -> tuple[str, bool]:
    """The label without its "(Recommended)", and whether it had one."""
    if not any(bracket in label for bracket in _CLOSERS):
        return label, False
    start, end = 0, len(label)
    while (mark := re.compile(_PREFIX).match(label, start, start + _REACH)) and _recommends(mark[1]):
        start = mark.end()
    while (mark := re.compile(_SUFFIX).search(label, max(start, end - _REACH), end)) and _recommends(mark[1]):
        # In "**Keep** (Recommended)" and "*.* (Recommended)" the first asterisks are the label's.
        own = len(mark[0]) - len(mark[0].lstrip("*")) if "* " in mark[0][:4] else 0
        end = mark.start() + own
    rest = label[start:end].strip()
    if end - start == len(label) or re.fullmatch(r"(?:\(\d+\))?", rest):
        return label, False
    return rest, True


def _recommends(words: str) -> bool:
    parts = re.split(r"[/|,，、]", _normal(words).strip("*⭐✅★!！ "))
    return all(
        part.strip() in _RECOMMENDED or _RECOMMENDED.issuperset(part.split() or [""]) for part in parts
    )


def _normal(text: str) -> str:
    return unicodedata.normalize("NFC", text).lower()


def is_catch_all(label: str) -> bool:
    """Whether a label only says "something else, which I will type"."""
    if len(label) > _REACH:
        return False
    text = _normal(label).strip(" \t*✏️✍📝💬.…。?？")
    if not text.startswith(_BEGINNINGS):
        return False
    text = re.sub(r"(write|lain)-", r"\1 ", text)
    head, *rest = re.split(
        r"[-–—()（）\[\]【】:：/／,，、;.…。_]|(?=\bplease\b(?<!^please))|(?=[请請])", text
    )
    head, parts = head.strip(), [part.strip() for part in rest if part.strip()]
    if head not in _OTHER and not (parts and head in _OTHER_IF_INVITING):
        return False
    return all(part in _OTHER or all(map(_invites, re.split(r"[\s'’]+", part))) for part in parts)


def _invites(word: str) -> bool:
    return word in _INVITING or re.fullmatch(_INVITING_RUN, word) is not None


_BEGINNINGS = tuple({words.split()[0] for words in _OTHER | _OTHER_IF_INVITING})
