"""The option "Other", which says what the write-in does."""

import re
from collections.abc import Collection, Sequence

from interview.reader.diagnostics import show
from interview.reader.fields.labels import loosen, lower, word_set
from interview.reader.fields.options import WrittenOption
from interview.reader.fields.recommendations import references
from interview.reader.objects import Fields

_MAX_LENGTH = 120
"""Of a catch-all's label, and of a description that can be the write-in's hint."""

_OTHER = word_set("""
    other other_option other_answer something_else write_in 其他 其它 其他选项 其他選項 その他 そのほか
    기타 otro otra otra_opción otra_cosa outro outra outra_opção autre autre_chose andere anderes
    sonstiges sonstige
    etwas_anderes altro anders overig overige inne inna inny jiné iné egyéb altul altele annat andet annet muu
    diğer другое другой другой_вариант иное свой_вариант інше друго άλλο אחר أخرى اخرى آخر غير_ذلك سایر अन्य
    อื่นๆ อื่น_ๆ khác lainnya lain_lain please_specify type_something type_your_own type_your_own_answer
    自由入力 自由記述 自定义输入 직접_입력
""")
# Real choices by themselves ("Owner, Group, Others"), but catch-alls before "(please specify)".
_OTHER_IF_INVITING = word_set("others otros otras outros autres custom 自定义 自訂 none_of_the_above")
_INVITING = word_set("""
    please pls specify specified describe explain type enter write provide tell state elaborate say fill let
    i ll will me you your my own it in a an the to be below here what which how us know answer response
    details detail comment comments note diagnostics chat text free form freeform custom input value manually
    por favor especificar especifica especifique especifícalo describir describa indicar indique indica cuál
    qual descreva descrever escribe escribir abajo abaixo veuillez préciser précisez précise à merci de ci
    dessous bitte angeben beschreiben eingeben erläutern spezifizieren freitext eigene eingabe unten
    specificare specifica descrivi per favore namelijk specificeer graag toelichten proszę podać podaj określ
    jakie wpisz opisz uveďte prosím upřesněte ange angiv lütfen belirtin belirtiniz açıklayın укажите указать
    уточните опишите напишите введите напишу опишу укажу пожалуйста свой вариант ниже вкажіть будь ласка
    vui lòng ghi rõ nêu nhập mô tả tự sebutkan jelaskan silakan harap يرجى التحديد حدد נא פרט לפרט
    कृपया बताएं निर्दिष्ट करें
""")
# What makes any words after "Other" a request to write, as in "Other (tell me which format)".
_INVITATION = (
    r"\b(?:please|specify|describe|explain|tell (?:me|us)|let (?:me|us) know|i['’]ll|i will"
    r"|(?:type|write|enter|name|say|paste) (?:the|a|your|it|in|what|which)"
    r"|bitte|angeben|beschreiben?|veuillez|précisez?|préciser|indiquez|décrivez"
    r"|por favor|especifi\w+|indi(?:ca|que)|escrib[ae]|descre?v[ai]|specifica"
    r"|namelijk|proszę|podaj|wpisz|lütfen|belirtin\w*"
    r"|укажите|напишите|опишите|введите|уточните|vui lòng|sebutkan)\b"
    r"|ください|下さい|記入|入力|[请請]|[输輸]入|填[写寫]|[说說]明|주세요|입력|โปรด|กรุณา"
)
# Scripts that put no spaces between words.
_INVITING_RUN = (
    "(?:请|請|我来|我來|我会|我|在|下方|下面|具体|具體|详细|詳細|说明|說明|注明|註明|输入|輸入|填写|填寫|描述|补充|補充|指定"
    "|自定义|自定義|自訂|自行|自己|手动|手動|备注|備註|自由|入力|記述|記入|回答|直接|説明|的|に|を|で|ご|して|ください"
    "|下さい|します|する|직접|입력|작성|설명|기재|자유|해|주세요|โปรด|กรุณา|ระบุ)++"
)


def fold_catch_all(
    entries: list[WrittenOption], question: Fields, named: Collection[str]
) -> list[WrittenOption]:
    """The options without a last catch-all, which becomes the question's `write_in` and `placeholder`.

    It stays if it has anything that those can't hold, or if something refers to it. `named` holds,
    loosened, what later conditions ask of the question.
    """
    if not ends_in_catch_all(entries):
        return entries
    last = entries[-1]
    option, hint = last.option, last.option.description
    is_named = {loosen(option.label), loosen(option.answer)} & {*named, *map(loosen, references(question))}
    # An id that every option must have tells the agent nothing that the label doesn't.
    has_value = option.answer != option.label and not last.value_is_id
    has_more = has_value or option.content or option.media or last.flagged or last.marked
    hint_fits = not hint or (
        len(hint) <= _MAX_LENGTH and "\n" not in hint and not question.text("placeholder")
    )
    if is_named or has_more or not hint_fits:
        return entries
    question.put("write_in", option.label)
    if hint:
        question.put("placeholder", hint)
    question.diagnostics.repair(
        question.at("options"), f"folded {show(option.label)} into the write-in, which is always there."
    )
    return entries[:-1]


def ends_in_catch_all(entries: Sequence[WrittenOption]) -> bool:
    """Whether the last of several options is a catch-all. If others look so too, they are names or words."""
    labels = [entry.option.label for entry in entries]
    return len(labels) > 1 and is_catch_all(labels[-1]) and not any(map(is_catch_all, labels[:-1]))


def is_catch_all(label: str) -> bool:
    """Whether a label only says "something else, which I will type"."""
    if len(label) > _MAX_LENGTH:
        return False
    text = lower(label).strip(" \t*✏️✍📝💬.…。?？")
    if not text.startswith(_BEGINNINGS):
        return False
    text = re.sub(r"(write|lain)-", r"\1 ", text)
    head, *rest = re.split(
        r"[-–—()（）\[\]【】:：/／,，、;.…。_]|(?=\bplease\b(?<!^please))|(?=[请請])", text
    )
    head, parts = head.strip(), [part.strip() for part in rest if part.strip()]
    if head not in _OTHER and not (parts and head in _OTHER_IF_INVITING):
        return False
    if re.search(_INVITATION, " ".join(parts)):
        return True
    return all(part in _OTHER or all(map(_invites, re.split(r"[\s'’]+", part))) for part in parts)


def _invites(word: str) -> bool:
    return word in _INVITING or re.fullmatch(_INVITING_RUN, word) is not None


_BEGINNINGS = tuple({words.split()[0] for words in _OTHER | _OTHER_IF_INVITING})
