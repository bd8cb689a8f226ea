"""What a change to the options keeps."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interview.assistant.replies import Proposal, read_proposal
from interview.assistant.revisions import MAX_DESCRIPTION, MAX_LABEL, MAX_NEW, MAX_UNDOS, Reviser
from interview.model.draft import Item, Turn
from interview.model.form import Content, Form, Option
from interview.model.report import Ending, report
from interview.question_types import question_class
from interview.question_types.choice import ChoiceEntry
from interview.system.errors import Refusal

OPTIONS = (Option("Alpha", "First", "a", Content("x = 1")), Option("Beta"), Option("Gamma", value=3))


def form_of(*later, **fields):
    return Form(
        questions=(
            question_class(fields.pop("type", "single"))(
                id="q", question="Which?", options=OPTIONS, **fields
            ),
            *later,
        )
    )


def offer(*labels, question=""):
    return Proposal(tuple(map(Option, labels)), question)


def reviser(form, item):
    return Reviser(form, form.questions[0].answer(item))


def labels(item):
    return [option.label for option in item.revision.options]


def test_repeats_are_dropped_whatever_their_case_spacing_or_width():
    item = reviser(form_of(), Item()).extend(
        offer("ALPHA", "Be ta", "Ｇａｍｍａ", "`Beta`.", "A", "C++", "c ++", "C#")
    )
    assert item.revision.generated == ("C++", "C#")


def test_a_flood_of_options_is_cut_short():
    item = reviser(form_of(), Item()).extend(offer(*map(str, range(50))))
    assert len(item.revision.generated) == MAX_NEW


def test_an_option_whose_label_stays_keeps_its_value_and_content():
    item = reviser(form_of(), Item()).review(Proposal((Option("alpha", "Better"), Option("GAMMA"))))
    assert item.revision.options == (Option("Alpha", "Better", "a", Content("x = 1")), OPTIONS[2])
    assert item.revision.generated == ()


def test_an_authors_option_that_returns_is_not_a_generated_one():
    form = form_of()
    item = reviser(form, reviser(form, Item()).review(offer("Beta"))).review(offer("alpha", "Beta"))
    assert (item.revision.options, item.revision.generated) == (OPTIONS[:2], ())


def test_a_review_keeps_what_has_a_note_a_thread_or_a_dependent_question():
    form = form_of(question_class("text")(id="later", question="Why?", when={"q": (3,)}))
    before = Item(ChoiceEntry(notes={"Alpha": "Hm"}), threads={"Beta": (Turn("user", "Why?"),)})
    assert labels(reviser(form, before).review(offer("Delta"))) == ["Delta", "Alpha", "Beta", "Gamma"]


def test_a_review_leaves_enough_options_for_the_minimum():
    assert labels(reviser(form_of(type="multi", min=2), Item()).review(offer("Delta"))) == ["Delta", "Alpha"]


def test_an_untouched_preselection_goes_and_returns_without_becoming_an_answer():
    form = form_of(recommended=("Alpha",))
    assert reviser(form, Item()).changes(offer("Beta"))[1] == ("unpicked", OPTIONS[0], None)
    item = reviser(form, Item()).review(offer("Beta"))
    assert not item.edited
    assert reviser(form, item).undo() == Item()


def test_a_snapshots_answer_stays_a_default():
    before = Item(ChoiceEntry(picks=("Alpha", "Beta"))).inherited()
    assert not reviser(form_of(type="multi"), before).review(offer("Beta")).edited


def test_undo_keeps_a_newer_answer_and_its_option():
    form = form_of()
    reviewed = reviser(form, Item(ChoiceEntry(picks=("Beta",)))).review(
        offer("Delta", "Omega", question="Well?")
    )
    item = reviser(form, Item(ChoiceEntry(picks=("Delta",)), revision=reviewed.revision)).undo()
    assert (item.revision.question, labels(item)) == ("Which?", ["Alpha", "Beta", "Gamma", "Delta"])
    assert (item.entry.picks, item.revision.generated) == (("Delta",), ("Delta",))
    with pytest.raises(Refusal, match="nothing_to_undo"):
        reviser(form, item).undo()


def test_the_history_is_bounded_and_ends_at_the_authors_question():
    form, item, undos = form_of(), Item(), 0
    for number in range(MAX_UNDOS * 2):
        item = reviser(form, item).extend(offer(f"Option {number}"))
    while item.revision:
        item, undos = reviser(form, item).undo(), undos + 1
    assert (item, undos) == (Item(), MAX_UNDOS + 1)


@given(
    st.lists(
        st.lists(st.sampled_from(["alpha", "Beta", "Gamma", "Delta", "del ta", "Omega"]), min_size=1),
        max_size=4,
    ),
    st.sets(st.sampled_from(["Alpha", "Beta", "Gamma"])),
    st.sets(st.sampled_from(["Alpha", "Beta", "Gamma"])),
)
def test_undoing_any_reviews_restores_the_whole_answer(reviews, picks, noted):
    form = form_of(type="multi")
    item = Item(ChoiceEntry(tuple(picks), "Mine", True, dict.fromkeys(noted, "Note")))
    before = form.questions[0].answer(item)
    for offered in reviews:
        item = reviser(form, item).review(offer(*offered))
        answer = form.questions[0].answer(item)
        answer.accept(item.entry)
        shown = [option.label for option in answer.question.options]
        assert noted <= set(shown)
        assert len(shown) == len(set(shown))
    while item.revision:
        item = reviser(form, item).undo()
    after = form.questions[0].answer(item)
    assert (after.given(), after.entry.notes) == (before.given(), before.entry.notes)


def echoed(options):
    """What comes of a model that gives the options back as they are."""
    listed = [{"label": option.label, "description": option.description} for option in options]
    return read_proposal(json.dumps({"options": listed}))


@pytest.mark.parametrize(
    "options",
    [
        [Option("long " * 80 + "label", "long " * 200 + "description"), Option("Short")],
        [Option(f"Option {number}") for number in range(300)],
        [Option(name) for name in ("Anders", "Inna", "Maria")],
    ],
    ids=["texts", "list", "names"],
)
def test_a_review_cuts_nothing_of_the_authors(options):
    form = Form(questions=(question_class("single")(id="q", question="Which?", options=tuple(options)),))
    before = Item(ChoiceEntry(picks=(options[0].label,)))
    assert reviser(form, before).review(echoed(options)) == before


def test_what_the_model_was_never_shown_stays():
    options = tuple(Option(f"Option {number}", "word " * 100) for number in range(100))
    form = Form(questions=(question_class("single")(id="q", question="Why? " * 500, options=options),))
    item = reviser(form, Item()).review(offer("Option 0", question="Why?"))
    assert item.revision.question == form.questions[0].question
    assert "Option 1" not in labels(item) and labels(item)[-1] == "Option 99"


def test_a_models_own_text_is_bounded():
    item = reviser(form_of(), Item()).extend(Proposal((Option("x" * 999, "y" * 999),)))
    assert (len(labels(item)[-1]), len(item.revision.options[-1].description)) == (MAX_LABEL, MAX_DESCRIPTION)


@pytest.mark.parametrize("respelled", ["Gama", "Gamma rays (the third)", "Something else again"])
def test_a_respelled_option_that_a_condition_names_gets_no_twin(respelled):
    form = form_of(question_class("text")(id="later", question="Why?", when={"q": (3,)}))
    item = reviser(form, Item()).review(offer("Alpha", "Delta", respelled))
    assert labels(item) == ["Alpha", "Delta", "Gamma"]


def test_the_agent_is_told_what_a_review_changed():
    form = form_of()
    item = reviser(form, Item()).review(Proposal((Option("Alpha", "Better"), Option("Beta"))))
    outcome = report("65bec3f4", Ending("completed"), form, {"q": item})
    assert outcome.responses[0]["revised"] == {"descriptions": {"Alpha": "Better"}, "removed": ["Gamma"]}
    assert "Better" in outcome.text and "Gamma" in outcome.text
