"""`ask(cls)`: the form that a class makes, and the instance that the answers make."""

import asyncio
import enum
from dataclasses import InitVar, dataclass, field, make_dataclass
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, NewType, NotRequired, TypedDict
from uuid import UUID

import msgspec
import pydantic
import pytest
from msgspec import Meta

from interview import InterviewError, QuestionsError, ask, ask_async
from interview.testing import person
from tests.support import Client, in_thread


class Size(enum.Enum):
    SMALL = 1
    VERY_LARGE = 2


@dataclass
class Database:
    host: str
    port: Annotated[int, Meta(gt=0, le=65535)] = 5432


@dataclass
class Deploy:
    """Where it goes."""

    stage: Literal["dev", "staging", "prod"]
    replicas: Annotated[int, Meta(ge=1, description="Per region.")] = 1
    database: Database | None = None

    def __post_init__(self):
        if self.stage == "prod" and self.replicas < 2:
            raise ValueError("Production needs 2 replicas.")
        if self.replicas == 7:
            raise ValueError("No capacity today.")
        if self.replicas == 13:
            raise KeyError("region")


class DeployStruct(msgspec.Struct, rename="camel"):
    stage: Literal["dev", "prod"]
    max_replicas: int = 1


class DeployDict(TypedDict):
    stage: Literal["dev", "prod"]
    max_replicas: "NotRequired[int]"


class DeployModel(pydantic.BaseModel, strict=True):
    stage: Literal["dev", "prod"]
    max_replicas: int = pydantic.Field(1, alias="maxReplicas")


def holder(kind, annotation, *default):
    """A class of this kind with the one field `x`."""
    if kind == "pydantic":
        return pydantic.create_model("Holder", x=(annotation, *(default or [...])))
    if kind == "struct":
        return msgspec.defstruct("Holder", [("x", annotation, *default)])
    return make_dataclass(
        "Holder", [("x", annotation, *(field(default_factory=lambda d=d: d) for d in default))]
    )


KINDS = pytest.mark.parametrize("kind", ["dataclass", "struct", "pydantic"])
ID = "123e4567-e89b-42d3-a456-426614174000"


def test_each_kind_of_class_gives_an_instance():
    with person(*[{"stage": "prod", "max_replicas": 3}] * 3, {"stage": "dev"}, None) as asked:
        assert ask(DeployStruct) == DeployStruct("prod", 3)
        assert ask(DeployModel) == DeployModel(stage="prod", maxReplicas=3)
        assert in_thread(asyncio.run, ask_async(DeployDict)) == {"stage": "prod", "max_replicas": 3}
        assert ask(DeployDict) == {"stage": "dev"}
        assert ask(Deploy) is None
    assert [form["repairs"] for form in asked.asked] == [[]] * 5
    assert [form.get("description") for form in asked.asked] == [None] * 4 + ["Where it goes."]


@KINDS
@pytest.mark.parametrize(
    ("annotation", "given", "expected"),
    [
        (str, " a\nb \n", " a\nb "),
        (float, 2, 2.0),
        (int, 2**70, 2**70),
        (int, "1e30", 10**30),
        (bool, False, False),
        (Size, "Very large", Size.VERY_LARGE),
        (Size, Size.SMALL, Size.SMALL),
        (Literal[1, 2], 2, 2),
        (Literal["Other", "a (Recommended)"], "a (Recommended)", "a (Recommended)"),
        (Literal["a", None], None, None),
        (list[Size], [2, 1], [Size.SMALL, Size.VERY_LARGE]),
        (set[Literal["a", "b"]], [], set()),
        (list[str], "a\r\n\r\n b, c \n", ["a", "b, c"]),
        (tuple[int, ...], [1, 2], (1, 2)),
        (list[float], "1,5", [1.5]),
        (list[date], ["2030-01-02"], [date(2030, 1, 2)]),
        (list[str] | None, None, None),
        (int | None, None, None),
        (int | None, 0, 0),
        (NewType("Name", str), "a", "a"),
        (Path, "a/b\n", Path("a/b")),
        (Path, '"~/a b"', Path.home() / "a b"),
        (Decimal, 0.1, Decimal("0.1")),
        (Decimal, "1 234,123456789012345678", Decimal("1234.123456789012345678")),
        (list[Decimal], "0.123456789012345678901", [Decimal("0.123456789012345678901")]),
        (Annotated[str, pydantic.Field(pattern=r"^\p{L}+$")], "é", "é"),
        (date, " 2030-01-02\n", date(2030, 1, 2)),
        (datetime, "2030-01-02 03:04", datetime(2030, 1, 2, 3, 4)),
        (UUID, ID, UUID(ID)),
        (pydantic.HttpUrl, "https://example.com/", pydantic.HttpUrl("https://example.com/")),
        (pydantic.SecretStr, "s3cret", pydantic.SecretStr("s3cret")),
        (Database, {"host": "db"}, Database("db")),
        (DeployModel, {"stage": "dev", "max_replicas": 2}, DeployModel(stage="dev", maxReplicas=2)),
    ],
)
def test_an_answer_comes_back_in_its_fields_type(kind, annotation, given, expected):
    with person({"x": given}):
        value = ask(holder(kind, annotation)).x
    assert (value, type(value)) == (expected, type(expected))


@KINDS
@pytest.mark.parametrize(
    ("annotation", "default"),
    [
        *[(str, "a"), (str, ""), (int, 0), (bool, False), (Size, Size.VERY_LARGE), (str | None, None)],
        *[
            (list[str], ["a", "b"]),
            (list[Size], [Size.SMALL]),
            (date, date(2030, 1, 2)),
            (Decimal, Decimal("1.5")),
            (list[Decimal], [Decimal("1.500")]),
        ],
        *[(Database | None, None), (bool | None, None), (list[str] | None, []), (str, "a\n")],
        *[
            (str, "\n"),
            (float, float("inf")),
            (Path, Path("~/a")),
            (Decimal, Decimal("0.123456789012345678")),
        ],
    ],
)
def test_an_untouched_field_has_its_default(kind, annotation, default):
    if kind == "struct" and isinstance(default, list):
        cls = holder(kind, annotation, msgspec.field(default_factory=lambda: default))
    else:
        cls = holder(kind, annotation, default)
    with person({}) as asked:
        assert ask(cls).x == default
    assert asked.asked[0]["repairs"] == []


@KINDS
def test_a_default_that_was_cleared_is_not_used(kind):
    with person(*[{"x": None}] * 2):
        assert ask(holder(kind, int | None, 5)).x is None
        with pytest.raises(InterviewError, match="x: This question needs an answer"):
            ask(holder(kind, int, 5))


@pytest.mark.parametrize(
    ("kind", "annotation", "given", "message"),
    [
        ("dataclass", int, 1.5, "whole number"),
        ("dataclass", Annotated[float, Meta(gt=0)], 0, "more than 0"),
        ("dataclass", Annotated[int, pydantic.Field(le=3)], 4, "3 or less"),
        ("struct", Annotated[str, Meta(pattern="^a+$")], "b", r"\^a\+\$"),
        ("struct", Annotated[list[str], Meta(max_length=1)], "a\nb", "length <= 1"),
        ("struct", list[Annotated[int, Meta(ge=1)]], "1\n0", "0: Enter 1 or more"),
        ("dataclass", Annotated[date, pydantic.Field(gt=date(2030, 1, 1))], "2029-01-01", "than 2030-01-01"),
        ("dataclass", list[Annotated[Decimal, pydantic.Field(ge=0.1)]], "0.1\n0.09", "0.09: Enter 0.1 or"),
        ("struct", list[int], "1\nten", "ten: Enter a number"),
        ("struct", Annotated[datetime, Meta(tz=True)], "2030-01-02 03:04", "timezone"),
        ("struct", Annotated[str, Meta(pattern="(?x) ^ a $")], "b", "has to match the pattern"),
        ("struct", datetime, "tomorrow", "2030-12-31 17:30"),
        ("struct", pydantic.HttpUrl, "nowhere", "valid URL"),
        ("pydantic", Annotated[str, pydantic.Field(min_length=3)], "ab", "3 or more characters"),
        ("pydantic", Annotated[list[Size], pydantic.Field(min_length=1)], [], "needs an answer"),
        ("pydantic", list[pydantic.PositiveInt], "-1", "greater than 0"),
    ],
)
def test_a_constraint_is_enforced_on_its_field(kind, annotation, given, message):
    with person({"x": given}), pytest.raises(InterviewError, match=f"- x: .*{message}"):
        ask(holder(kind, annotation))


def test_the_form_has_the_order_the_words_and_the_groups_of_the_class():
    with person({"stage": "dev", "database": {"host": "db"}}) as asked:
        assert ask(Deploy) == Deploy("dev", 1, Database("db", 5432))
    stage, replicas, gate, host, port = asked.asked[0]["questions"]
    assert [option["label"] for option in stage["options"]] == ["dev", "staging", "prod"]
    assert (replicas["question"], replicas["context"], replicas["default"]) == ("Replicas", "Per region.", 1)
    assert (gate["question"], gate["recommended"]) == ("Fill in Database?", ["No"])
    assert (host["id"], host["header"], host["when"]) == ("database.host", "Database", {"database": [True]})
    assert (port["min"], port["max"]) == (1, 65535)


def test_a_dataclass_gets_its_init_arguments_and_is_built_once():
    built = []

    @dataclass
    class Login:
        name: str = field(metadata={"description": "As on the badge."})
        salt: InitVar[int]
        home: Database = field(default_factory=lambda: Database("local", 1))
        digest: str = field(init=False)

        def __post_init__(self, salt):
            built.append(salt)

    with person({"name": "a", "salt": 4}) as asked:
        assert ask(Login).home == Database("local", 1)
    assert built == [4] and asked.asked[0]["questions"][0]["context"] == "As on the badge."


def test_pydantics_validators_speak_on_their_fields():
    class Inner(pydantic.BaseModel):
        name: str

        @pydantic.field_validator("name")
        def lower(cls, name):
            if not name.islower():
                raise ValueError("Use lower case.")
            return name

    class Outer(pydantic.BaseModel):
        first: Inner
        second: Inner

    with person({"first.name": "A", "second.name": "B"}), pytest.raises(InterviewError) as raised:
        ask(Outer)
    assert str(raised.value).endswith("- first.name: Use lower case.\n- second.name: Use lower case.")


@pytest.mark.parametrize(("message", "line"), [("Not a pair.", "- Not"), ("Raise `a`.", "- a: Raise")])
def test_a_common_word_in_a_message_names_no_field(message, line):
    def refuse(self):
        raise ValueError(message)

    with person({"a": 1}), pytest.raises(InterviewError, match=line):
        ask(make_dataclass("Pair", [("a", int)], namespace={"__post_init__": refuse}))


@dataclass
class Tree:
    parent: "Tree | None"


@dataclass
class Unaskable:
    fine: str
    table: dict[str, int]
    either: int | str
    rows: list[Database]
    anything: Any
    pair: tuple[int, int]
    tree: Tree


def test_every_field_that_cannot_be_asked_is_named_before_anything_opens(home):
    with pytest.raises(QuestionsError) as raised:
        ask(Unaskable)
    named = [problem.split()[0].partition(".")[2] for problem in raised.value.problems]
    assert named == ["table", "either", "rows", "anything", "pair", "parent"]
    for wrong, cause in [
        (Deploy("dev"), "takes a dataclass"),
        (pydantic.RootModel[int], "no named fields"),
        (make_dataclass("Empty", []), "no fields"),
        (make_dataclass("Local", [("x", "Missing")]), "Missing"),
    ]:
        with pytest.raises(QuestionsError, match=cause):
            ask(wrong)
    assert list(home.iterdir()) == []


def test_the_form_stays_open_until_the_class_accepts_it(capfd):
    said = []

    def answer(url):
        for replicas in ("1", "7", "13", "2"):
            entries = {"replicas": {"text": replicas}} | ({} if said else {"stage": {"picks": ["prod"]}})
            said.append(
                [(id.strip(), text) for id, text in Client(url).post("submit", entries).json["problems"]]
            )

    assert ask(Deploy, on_url=answer) == Deploy("prod", 2)
    assert said[:2] == [[("replicas", "Production needs 2 replicas.")], [("", "No capacity today.")]]
    assert "KeyError('region')" in said[2][0][1] and said[3] == []
    assert "in __post_init__" in capfd.readouterr().err
