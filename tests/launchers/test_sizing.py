"""The window's size, as its page changes."""

import pytest

from interview.launchers.window.sizing import Layout, Size, Sizer

SCREEN = Size(1920, 1080)


def card(height, viewport=(560, 360)):
    return Layout(True, height, *viewport)


@pytest.fixture
def sizer():
    return Sizer(SCREEN, compact=True)


@pytest.mark.parametrize(
    ("screen", "compact", "size"),
    [(SCREEN, False, (900, 900)), (Size(800, 600), False, (720, 510)), (SCREEN, True, (560, 360))],
)
def test_it_starts_within_the_screen(screen, compact, size):
    assert Sizer(screen, compact=compact).initial == size


@pytest.mark.parametrize(("content", "height"), [(412.3, 413), (330, 330), (90, 320), (5000, 900)])
def test_a_card_is_fitted_within_limits(sizer, content, height):
    assert sizer.resize_to(sizer.initial, card(content)) == (560, height)


def test_a_title_bar_and_zooming_are_allowed_for(sizer):
    assert sizer.resize_to(sizer.initial, card(400, (560, 332))) == (560, 428)
    assert sizer.resize_to(Size(560, 428), card(400, (280, 200))) == (560, 828)


def test_it_shrinks_only_for_a_new_page(sizer):
    window = sizer.resize_to(sizer.initial, card(500))
    assert sizer.resize_to(window, card(400, window)) is None
    sizer.page_loaded()
    assert sizer.resize_to(window, card(400, window)) == (560, 400)


def test_a_size_that_the_person_chose_is_kept(sizer):
    assert sizer.resize_to(Size(700, 360), card(500, (700, 360))) is None


def test_a_page_that_is_not_laid_out_yet_changes_nothing(sizer):
    assert sizer.resize_to(sizer.initial, card(500, (0, 0))) is None


@pytest.mark.parametrize(
    ("window", "grown"), [((560, 360), (900, 900)), ((1200, 400), (1200, 900)), ((1200, 1000), None)]
)
def test_a_larger_form_gets_at_least_the_usual_size_for_good(sizer, window, grown):
    assert sizer.resize_to(Size(*window), Layout(False, 100, *window)) == grown
    sizer.page_loaded()
    assert sizer.resize_to(sizer.initial, card(400)) is None
