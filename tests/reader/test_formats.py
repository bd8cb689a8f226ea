"""Each agent's format, beyond what the cases show."""

import json

import pytest
from unidiff import PatchSet

from interview.model.form import Content, Option
from interview.reader import read
from interview.reader.diagnostics import Diagnostics
from interview.reader.dialects.octto import from_octto
from tests.reader.helpers import CASES, assert_sound, labels, one, read_text, refusal

QUESTION = {"question": "Which?", "options": ["a", "b"]}
CALL = {"questions": [QUESTION]}


def test_antigravity_gives_a_title_a_badge_and_a_write_in():
    form = read(CASES / "antigravity.json").form
    first, second = form.questions
    assert (form.title, form.description) == ("部署前確認", "詢問部署設定")
    assert (first.conviction, first.preselected, first.write_in) == ("slight", (), True)
    assert (second.min, second.required) == (None, False)
    assert "[ci.yml](file:///repo/ci.yml)" in second.question


@pytest.mark.parametrize(
    "name",
    [
        *(
            "gemini.json",
            "vscode.json",
            "elicitation.json",
            "cline.xml",
            "claude.json",
            "codex-envelope.json",
        ),
        *("octto.json", "inquirer.json", "recommended-object.json", "recommended-with-reason.xml"),
    ],
)
def test_another_agents_own_conventions_are_no_mistake(name):
    assert read(CASES / name).repairs == ()


@pytest.mark.parametrize("name", ["cursor.json", "roo.json", "antigravity.json"])
def test_only_a_needless_catch_all_is_listed_of_these(name):
    assert ["into the write-in" in repair for repair in read(CASES / name).repairs] == [True]


@pytest.mark.parametrize("key", ["preview", "markdown"])
def test_a_preview_is_code_unless_it_has_a_fence(key):
    drawing, fenced = "+--+\n|  |", "Run:\n```sh\nls\n```"
    question = one(options=[{"label": "a", key: drawing}, {"label": "b", key: fenced}])
    assert [option.content for option in question.options] == [Content(drawing), Content(fenced, "md")]


@pytest.mark.parametrize(
    "flag", ["multiSelect", "is_multi_select", "multiple", "allow_multiple", "allowMultiple"]
)
def test_each_multi_flag_works(flag):
    assert one(options=["a"], **{flag: True}).type == "multi"
    assert one(options=["a"], type="select", **{flag: "true"}).type == "multi"
    assert one(options=["a"], **{flag: "false"}).type == "single"


@pytest.mark.parametrize("flag", ["custom", "allowFreeformInput", "write_in"])
def test_the_write_in_can_be_removed(flag):
    assert not one(options=["a"], **{flag: False}).write_in
    assert one(options=["a"], **{flag: True}).write_in


def test_a_cursor_options_id_is_its_value():
    assert one(options=[{"id": "eu", "label": "Europe"}]).options == (Option("Europe", value="eu"),)


@pytest.mark.parametrize(
    ("fields", "preselected"),
    [
        ({"header": "H"}, ()),
        ({"header": "H", "message": "More"}, ()),
        ({"multiSelect": False}, ()),
        ({"allowFreeformInput": True}, ()),
        ({}, ("a",)),
        ({"id": "x", "type": "single"}, ("a",)),
        ({"header": "H", "type": "single"}, ("a",)),
    ],
)
def test_an_options_flag_preselects_except_in_vs_codes_shape(fields, preselected):
    question = one(options=[{"label": "a", "recommended": True}, "b"], **fields)
    assert (question.recommended, question.preselected) == (("a",), preselected)


@pytest.mark.parametrize(
    "wrapped",
    [
        {"type": "tool_use", "id": "t1", "name": "AskUserQuestion", "input": CALL},
        {"hook_event_name": "PreToolUse", "cwd": "/repo", "tool_input": CALL},
        {"type": "function", "function": {"name": "question", "arguments": json.dumps(CALL)}},
        {"jsonrpc": "2.0", "method": "tools/call", "params": {"name": "ask", "arguments": CALL}},
        {"conversationId": "c", "toolCall": {"name": "ask_question", "args": CALL}},
        {"tool_calls": [{"function": {"arguments": json.dumps(CALL)}}]},
        [CALL],
        CALL["questions"],
        QUESTION,
        {"questions": [QUESTION | {"isOther": True, "isSecret": False}]},
    ],
)
def test_a_tool_call_and_a_bare_list_are_no_mistake(wrapped):
    assert read(wrapped) == read(CALL)


@pytest.mark.parametrize(
    "wrapped",
    [
        {"questions": json.dumps(CALL)},
        {"questions": [json.dumps(QUESTION)]},
        {"questions": QUESTION},
        {"questions": {"q1": QUESTION}},
        QUESTION | {"type": "single"},
        json.dumps(json.dumps(json.dumps(CALL))).encode(),
        *(
            {"items": inner}
            for inner in (CALL, [QUESTION], QUESTION, json.dumps(CALL), json.dumps([QUESTION]))
        ),
        {"kind": "ask", "settings": {"theme": "dark"}, "result": {"data": {"body": json.dumps(CALL)}}},
        {"input": {"verbose": True}, "form": CALL},
        [json.dumps(CALL)],
        {"question": CALL},
        {"question": [QUESTION]},
        {"question": QUESTION},
        {"question": {"text": "Which?"}, "options": ["a", "b"]},
        {"questions": [{"question": QUESTION}]},
        {"questions": [{"type": "single", "data": QUESTION}]},
        {"questions": ["Which?"], "options": ["a", "b"]},
    ],
)
def test_any_other_wrapping_comes_off_and_is_listed(wrapped):
    reading = read(wrapped)
    assert reading.form == read(CALL).form
    assert reading.repairs


def test_a_lone_question_that_mentions_a_tag_is_no_wrapper():
    assert read(["<question> or <ask>?"]).form.questions[0].question == "<question> or <ask>?"


def test_what_stands_beside_the_payload_is_kept():
    assert read(CASES / "string-in-wrapper.json").form.description == "Two quick things."
    form = read({"title": "Outer", "thread": "t", "data": {"title": "Inner", **CALL}}).form
    assert (form.title, form.thread) == ("Inner", "t")
    assert read({"type": "multi", "data": QUESTION}).form.questions[0].type == "multi"


def test_no_question_in_a_wrapper_is_dropped_in_silence():
    assert [each.id for each in read({"a": QUESTION, "b": QUESTION}).form.questions] == ["a", "b"]
    assert 'each of "a", "b"' in refusal({"a": CALL, "b": CALL})
    assert 'Ignored "b"' in read({"a": CALL, "b": QUESTION}).repairs[0]


def test_a_flag_at_the_root_belongs_to_a_lone_question():
    def types(*questions):
        return [each.type for each in read({"questions": questions, "multiple": True}).form.questions]

    assert types(QUESTION) == ["multi"]
    assert types(QUESTION | {"multiSelect": False}) == ["single"]
    assert types(QUESTION, QUESTION) == ["single", "single"]


def octto(kind, **config):
    reading = read({"type": kind, "config": {"question": "Which?", "timeout": 0, **config}})
    assert reading.repairs == ()
    assert_sound(reading)
    return reading.form.questions[0]


def test_octtos_choices():
    options = [{"id": "a", "label": "A", "pros": ["Fast"], "cons": ["New"]}]
    question = octto("show_options", options=options, recommended="a", allowOther=False)
    assert question.options == (Option("A", "+ Fast\n− New", "a"),)
    assert (question.recommended, question.preselected, question.write_in) == (("A",), (), False)
    assert octto("confirm", yesLabel="Ship").options == (
        Option("Ship", value="Yes"),
        Option("No", value="No"),
    )
    assert [option.answer for option in octto("thumbs").options] == ["up", "down"]
    assert labels(octto("emoji_react", emojis=["🙂"])) == ["🙂"]
    assert octto("ask_image", multiple=True).type == "image"


def test_octtos_scales():
    slider = octto("slider", min=0, max=10, defaultValue=3, labels={"min": "Calm", "max": "Wild"})
    assert (slider.type, slider.max, slider.default, slider.context) == (
        "number",
        10,
        3,
        "0: Calm · 10: Wild",
    )
    rating = octto("rate", max=2, step=0.5, labels={"max": "Best"})
    assert rating.options == (Option("1", value=1), Option("1.5", value=1.5), Option("2", "Best", 2))
    assert "2 to 101 values" in refusal({"type": "rating", "question": "?", "max": 1e9})


@pytest.mark.parametrize(("count", "removed"), [(10, 5), (2000, 2000)])
def test_octtos_before_and_after_become_a_diff(count, removed):
    before, after = ("\n".join(str(n * sign if n % 2 else n) for n in range(count)) for sign in (1, -1))
    given = {"before": before, "after": after, "filePath": "a.txt"}
    (patch,) = PatchSet(from_octto(given, "showdiff", "", Diagnostics())["content"]["source"])
    assert (patch.path, patch.removed, patch.added) == ("a.txt", removed, removed)


def test_inquirers_prompts():
    choices = [
        {"name": "Red", "value": "r", "short": "R"},
        {"type": "separator"},
        {"name": "Blue", "checked": True},
    ]
    reading = read(
        [
            {"type": "list", "name": "one", "message": "One?", "choices": ["a", "b"], "default": 1},
            {"type": "checkbox", "name": "some", "message": "Some?", "choices": choices, "pageSize": 5},
            {"type": "confirm", "name": "sure", "message": "Sure?", "default": False},
            {"type": "input", "name": "who", "message": "Who?", "default": "me"},
        ]
    )
    first, second, third, fourth = reading.form.questions
    assert [each.id for each in reading.form.questions] == ["one", "some", "sure", "who"]
    assert (first.preselected, second.preselected, third.preselected) == (("b",), ("Blue",), ("No",))
    assert (second.type, second.options) == ("multi", (Option("Red", value="r"), Option("Blue")))
    assert (fourth.default, reading.repairs) == ("me", ())


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ('questions:\n  - question: Which?\n    options: ["a", "b"]\n', "YAML"),
        ("---\n# Mine\n- question: Which?\n  options:\n    - {label: a}\n", "YAML"),
        ("```yaml\ntitle: T\nquestions:\n  - Why?\n```", "YAML"),
        ('[[questions]]\nquestion = "Which?"\noptions = ["a", "b"]\n', "TOML"),
    ],
)
def test_yaml_and_toml_are_named_and_no_list_in_them_is_taken_for_the_questions(text, language):
    assert f"looks like {language}. Send JSON" in refusal(text.encode())


def test_lines_with_a_colon_may_stand_before_the_json():
    assert read_text(f"tool: ask\nreason: unsure\ninput: {json.dumps(CALL)}").form == read(CALL).form


@pytest.mark.parametrize(
    "options",
    [
        '<options>["List<T>", "a && \\"b\\""]</options>',
        '<options>\n["List&lt;T&gt;", "a &amp;&amp; &quot;b&quot;",]\n</options>',
        '<options><![CDATA[["List<T>", "a && \\"b\\""]]]></options>',
        '<options><option>List<T></option><option>a && "b"</option></options>',
        '<follow_up>\n<suggest mode="code">\nList<T>\n</suggest>\n<suggest>a && "b"</suggest>\n</follow_up>',
        '<follow_up><suggest><answer>List<T></answer></suggest><suggest>a && "b"</suggest></follow_up>',
    ],
)
def test_tags_need_not_be_valid_xml(options):
    text = f"I'll ask.\n<ask_followup_question>\n<question>Is <options> {{x}} &copy=1?</question>{options}"
    (question,) = read_text(text + "</ask_followup_question>").form.questions
    assert question.question == "Is <options> {x} &copy=1?"
    assert labels(question) == ["List<T>", 'a && "b"']


def test_each_call_in_tags_is_a_question():
    call = "<ask_followup_question><question>{}</question></ask_followup_question>"
    assert [q.question for q in read(call.format("A?") + call.format("B?")).form.questions] == ["A?", "B?"]


def test_suggest_tags_may_stand_in_json():
    assert labels(one(follow_up="<suggest>a</suggest><suggest>b</suggest>")) == ["a", "b"]


def test_json_that_mentions_the_tags_is_json():
    assert read('```\n["Keep <ask_followup_question>?"]\n```').form.questions[0].type == "text"


def elicit(field, **schema):
    reading = read({"message": "Hi", "requestedSchema": {"properties": {"key": field}, **schema}})
    assert_sound(reading)
    return reading.form.questions[0]


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ({"type": "string", "default": "x"}, {"type": "text", "question": "key", "default": "x"}),
        ({"type": "string", "title": "T", "description": "D"}, {"question": "T", "context": "D"}),
        ({"anyOf": [{"type": "integer"}, {"type": "null"}], "default": None}, {"type": "number", "step": 1}),
        ({"type": ["number", "null"], "minimum": 0.5, "maximum": 2}, {"min": 0.5, "max": 2, "step": None}),
        ({"type": "integer", "exclusiveMinimum": 0, "exclusiveMaximum": 9}, {"min": 1, "max": 8}),
        ({"type": "integer", "minimum": 1, "multipleOf": 5, "default": 10}, {"min": 5, "default": 10}),
        ({"type": "boolean", "default": False}, {"preselected": ("No",), "write_in": False}),
        ({"enum": ["a", "b"], "enumNames": ["b", "a"], "default": "a"}, {"preselected": ("b",)}),
        (
            {"type": "array", "minItems": 1, "items": {"enum": ["a", "b", "c"]}, "default": ["a", "c"]},
            {"type": "multi", "min": 1, "preselected": ("a", "c")},
        ),
    ],
)
def test_an_elicitation_field_becomes_a_question(field, expected):
    question = elicit(field)
    assert {name: getattr(question, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("field", "options"),
    [
        ({"type": "integer", "enum": [1, 2]}, [("1", 1), ("2", 2)]),
        ({"enum": ["", "Other"]}, [('""', ""), ("Other", "Other")]),
        ({"enum": ["a (Recommended)"]}, [("a", "a (Recommended)")]),
        (
            {"oneOf": [{"const": 0, "title": "Off"}, {"const": None, "title": "Auto"}]},
            [("Off", 0), ("Auto", None)],
        ),
        ({"type": "array", "items": {"anyOf": [{"const": "r", "title": "Red"}]}}, [("Red", "r")]),
        ({"$ref": "#/$defs/Size"}, [("s", "s")]),
    ],
)
def test_elicitation_values_keep_their_type(field, options):
    question = elicit(field, **{"$defs": {"Size": {"type": "string", "enum": ["s"]}}})
    assert [(option.label, option.answer) for option in question.options] == options


def test_input_requests_make_one_form():
    def request(key, name):
        params = {"message": f"On {key}.", name: {"properties": {key: {"type": "string"}}}}
        return {"method": "elicitation/create", "params": params}

    requests = {"one": request("a", "requestedSchema"), "two": request("b", "schema")}
    reading = read({"jsonrpc": "2.0", "result": {"inputRequests": requests, "requestState": "x"}})
    assert [question.id for question in reading.form.questions] == ["a", "b"]
    assert (reading.form.description, reading.repairs) == ("On a.\n\nOn b.", ())
    sampling = {"method": "sampling/createMessage", "params": {"messages": []}}
    assert 'ignored "s"' in read({"inputRequests": requests | {"s": sampling}}).repairs[0]
    assert "no questions" in refusal({"inputRequests": {"s": sampling}})


def test_what_an_elicitation_form_cannot_do_is_said():
    request = {"requestedSchema": {"properties": {"mail": {"type": "string", "format": "phone"}}}}
    assert '"format"' in read(request).repairs[0]
    nested = {"requestedSchema": {"properties": {"home": {"type": "object"}, "tags": {"type": "array"}}}}
    assert "requestedSchema.properties.home" in refusal(nested)
    assert "requestedSchema.properties.tags" in refusal(nested)
    assert "no questions" in refusal({"requestedSchema": {"properties": {}}})


@pytest.mark.parametrize("schema", [{"type": "object", "properties": {}}, {"type": "object"}, {}])
def test_an_elicitation_with_no_properties_is_accepted_or_declined(schema):
    reading = read(
        {"method": "elicitation/create", "params": {"message": "Sure?", "requestedSchema": schema}}
    )
    [question] = reading.form.questions
    assert (question.id, question.question, question.required, question.write_in) == (
        "action",
        "Sure?",
        True,
        False,
    )
    assert ([option.answer for option in question.options], reading.repairs) == (["accept", "decline"], ())


PASSWORD = {"type": "string", "format": "password"}


@pytest.mark.parametrize(
    "field",
    [
        PASSWORD | {"default": "hunter2", "minLength": 8},
        {"anyOf": [PASSWORD, {"type": "null"}]},
        {"oneOf": [PASSWORD, {"const": "none"}]},
    ],
)
def test_an_elicitations_password_is_a_secret(field):
    assert elicit(field).type == "secret"


RED, BLUE = {"const": "r", "title": "Red"}, {"const": "b", "title": "Blue"}


@pytest.mark.parametrize(
    ("field", "kind", "write_in"),
    [
        ({"type": "string", "anyOf": [RED, BLUE]}, "single", False),
        ({"oneOf": [RED, BLUE, {"type": "null", "title": "None"}]}, "single", False),
        ({"oneOf": [{"$ref": "#/$defs/Red"}, {"enum": ["b"], "title": "Blue"}]}, "single", False),
        ({"oneOf": [{"$ref": "#/$defs/Colour"}, {"type": "null"}]}, "single", False),
        ({"allOf": [{"$ref": "#/$defs/Colour"}]}, "single", False),
        ({"anyOf": [{"oneOf": [RED]}, BLUE]}, "single", False),
        ({"enum": ["r", "b"], "oneOf": [RED, BLUE]}, "single", False),
        ({"anyOf": [RED, BLUE, {"type": "string"}]}, "single", True),
        ({"items": {"oneOf": [RED, BLUE]}}, "multi", False),
        (
            {"oneOf": [{"type": "array", "items": {"$ref": "#/$defs/Colour"}}, {"type": "null"}]},
            "multi",
            False,
        ),
    ],
)
def test_constants_are_options_however_they_are_nested(field, kind, write_in):
    colour = {"oneOf": [RED, BLUE, {"$ref": "#/$defs/Colour"}]}
    question, repairs = read_property(field, Red=RED, Colour=colour)
    assert [(option.label, option.answer) for option in question.options] == [("Red", "r"), ("Blue", "b")]
    assert (question.type, question.write_in, repairs) == (kind, write_in, "")


def read_property(field, **definitions):
    reading = read({"requestedSchema": {"properties": {"n": field}, "$defs": definitions}})
    assert_sound(reading)
    return reading.form.questions[0], "\n".join(reading.repairs)


def test_a_reference_brings_its_rules_and_not_its_texts():
    stars = {"type": "integer", "minimum": 1, "maximum": 5, "title": "Stars"}
    question, repairs = read_property({"$ref": "#/$defs/Stars", "maximum": 4}, Stars=stars)
    assert (question.question, question.min, question.max, repairs) == ("n", 1, 4, "")


@pytest.mark.parametrize(
    "field", [{"$ref": "#/$defs/No"}, {"anyOf": [{"type": "integer"}, {"type": "string"}]}]
)
def test_a_schema_of_no_one_type_is_asked_as_text_and_says_so(field):
    question, repairs = read_property(field)
    assert question.type == "text"
    assert "asks for text" in repairs


def test_alternatives_that_no_text_fits_are_refused():
    field = {"anyOf": [{"type": "integer"}, {"type": "boolean"}]}
    assert 'can\'t ask for the type "integer or boolean"' in refusal(
        {"requestedSchema": {"properties": {"n": field}}}
    )


@pytest.mark.parametrize(("multiple", "step"), [(0.5, 1), (1.5, 3), (2, 2)])
def test_an_integer_has_whole_steps(multiple, step):
    question, _ = read_property({"type": "integer", "multipleOf": multiple, "minimum": 1})
    assert (question.min, question.step) == (step, step)


def test_octtos_diff_of_no_change_shows_the_text():
    config = {"question": "Right?", "before": "a", "after": "a\n"}
    reading = read([{"type": "show_diff", "config": config}])
    assert reading.form.questions[0].content.source.strip() == "a"
    assert "the same lines" in "\n".join(reading.repairs)


@pytest.mark.parametrize(
    ("alternatives", "step", "is_noted"),
    [
        ([{"type": "integer"}, {"type": "number"}], None, False),
        ([{"type": "integer", "title": "Whole"}, {"type": "number", "description": "Any"}], None, False),
        ([{"type": "integer"}, {"type": "number"}, {"type": "null"}], None, False),
        ([{"type": "integer", "maximum": 0}, {"type": "integer", "minimum": 5}], 1, True),
    ],
)
def test_alternatives_that_are_all_numbers_ask_for_a_number(alternatives, step, is_noted):
    question, repairs = read_property({"anyOf": alternatives})
    assert (question.type, question.step, "without the rules" in repairs) == ("number", step, is_noted)
