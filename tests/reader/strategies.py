"""Valid forms, and sloppy ways to write them."""

import json

from hypothesis import strategies as st

# Everything that a repair might mistake for syntax.
_TRICKY = [
    *('"', "'", "“", "”", "’", "\\", ",]", ",}", "]}", '"}]}', "{", "[", ": ", ", ", "//", "/*", "*/", "#"),
    *("```", "\n", "\t", "True", "None", '{"question": "x"}', "<suggest>", "C:\\new", "é", "推", "🙂", " "),
]
_pieces = st.sampled_from(_TRICKY) | st.text(st.characters(codec="utf-8"), max_size=4)
texts = st.builds(lambda before, after: "".join([*before, "w", *after]), *[st.lists(_pieces, max_size=3)] * 2)
_scalars = texts | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False)
_content = st.fixed_dictionaries(
    {"source": texts},
    optional={
        "lang": st.sampled_from(["py", "diff", "md"]),
        "file": texts,
        "lines": st.just("10-20"),
        "highlights": st.lists(st.integers(1, 9), max_size=2),
        "showSource": st.booleans(),
    },
)
_cells = st.lists(_scalars | st.none(), max_size=2)
_frame = {"caption": texts, "position": st.just("side"), "maxHeight": st.sampled_from([300, "20em"])}
_block = st.one_of(
    st.fixed_dictionaries({"type": st.just(kind), name: payload}, optional=_frame)
    for kind, name, payload in [
        ("image", "src", st.just("data:image/png;base64,AAAA")),
        ("table", "table", st.fixed_dictionaries({"headers": _cells, "rows": st.lists(_cells, max_size=2)})),
        (
            "chart",
            "chart",
            st.fixed_dictionaries(
                {"type": st.just("bar"), "data": st.dictionaries(texts, _cells, max_size=2)}
            ),
        ),
        ("mermaid", "mermaid", texts),
        ("html", "html", texts),
    ]
)
_COMMON = {
    "header": texts,
    "context": texts,
    "weight": st.sampled_from(["critical", "minor"]),
    "content": _content,
    "media": _block | st.lists(_block, max_size=2),
}
_BY_TYPE = {
    "single": {"write_in": st.booleans(), "required": st.booleans()},
    "multi": {"min": st.integers(0, 1), "max": st.integers(1, 3), "placeholder": texts},
    "text": {"default": texts, "placeholder": texts},
    "number": {
        "min": st.just(0),
        "max": st.just(9.5),
        "step": st.just(0.5),
        "default": st.just(2),
        "unit": texts,
    },
    "image": {"required": st.booleans()},
    "info": {},
}


@st.composite
def forms(draw):
    """A valid form in the native format."""
    questions, choices = [], {}
    for number in range(draw(st.integers(1, 3))):
        kind = draw(st.sampled_from(list(_BY_TYPE)))
        question = {"id": f"id{number}", "type": kind, "question": draw(texts)}
        question |= draw(st.fixed_dictionaries({}, optional=_COMMON | _BY_TYPE[kind]))
        if choices and draw(st.booleans()):
            id_ = draw(st.sampled_from(sorted(choices)))
            question["when"] = {id_: draw(st.sampled_from(choices[id_]))}
        if kind in ("single", "multi"):
            labels = choices[question["id"]] = draw(st.lists(texts, min_size=1, max_size=3, unique=True))
            extras = {"description": texts, "value": _scalars, "content": _content}
            question["options"] = [
                draw(st.just(label) | st.fixed_dictionaries({"label": st.just(label)}, optional=extras))
                for label in labels
            ]
            if draw(st.booleans()):
                question["recommended"] = draw(st.sampled_from([labels[0], labels[-1:]]))
                question["conviction"] = draw(st.sampled_from(["strong", "slight"]))
        questions.append(question)
    return {**draw(st.fixed_dictionaries({}, optional={"title": texts})), "questions": questions}


def sloppy(data, random):
    """The data as JSON with a random choice of the syntax mistakes that are always mended."""
    text = _write(data, random)
    if random.random() < 0.3:
        text = text.removesuffix("}")
    return random.choice(["{}", "```json\n{}\n```", "Here's my list:\n```\n{}\n```\nThat's all."]).format(
        text
    )


def _write(value, random):
    gap = random.choice(["", " ", "\r\n", ' // it\'s a "note" ]\n', " /* {[, */ "])
    if isinstance(value, str):
        return _string(value, random)
    if isinstance(value, dict):
        keys = (key if key.isalpha() and random.random() < 0.3 else _string(key, random) for key in value)
        items = [f"{key}: {_write(item, random)}" for key, item in zip(keys, value.values(), strict=True)]
    elif isinstance(value, list):
        items = [_write(item, random) for item in value]
    else:
        return random.choice([json.dumps, repr])(value)
    body = f",{gap}".join(items) + (random.choice(["", ","]) if items else "")
    return f"{{{gap}{body}{gap}}}" if isinstance(value, dict) else f"[{gap}{body}{gap}]"


def _string(text, random):
    strict = json.dumps(text, ensure_ascii=random.random() < 0.3)
    ways = [strict, repr(text) if text.isprintable() else strict]
    if "\\" not in text:
        ways.append(strict.replace("\\n", "\n").replace("\\t", "\t"))
    if not set(text) & set("“”"):
        ways.append(f"“{strict[1:-1]}”")
    return random.choice(ways)
