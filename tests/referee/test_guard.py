"""Where each of the key guard's spells ends, to the microsecond."""

import pytest

from ninetynine_pi.referee.navigation.guard import AFTER_MENU, AFTER_SUM, KeyGuard
from ninetynine_pi.signals.keys import Key

NOW = 10_000_000


def tap(guard, key, after):
    passed = guard.passes(key, NOW + after)
    guard.release(key)
    return passed


def left(deaf_for):
    guard = KeyGuard()
    guard.left(NOW, deaf_for)
    return guard


@pytest.mark.parametrize(
    ("let_go", "key", "after", "passes"),
    [
        (None, Key.TWO, 199_999, False),
        (None, Key.TWO, 200_000, True),
        (None, Key.ONE, 1, True),
        (Key.ONE, Key.TWO, 1, True),
        (Key.NINE, Key.TWO, 1, False),
    ],
)
def test_a_finger_that_rolls_onto_the_next_key_presses_nothing(let_go, key, after, passes):
    guard = KeyGuard()
    assert guard.passes(Key.ONE, NOW)
    guard.release(let_go)
    assert guard.passes(key, NOW + after) is passes


@pytest.mark.parametrize("deaf", [AFTER_MENU, AFTER_SUM])
def test_only_card_keys_wait_after_a_menu_or_an_answer(deaf):
    assert not tap(left(deaf), Key.ONE, deaf - 1) and tap(left(deaf), Key.ONE, deaf)
    assert tap(left(deaf), Key.MENU, 1) and tap(left(deaf), Key.UNDO, 1)
    assert tap(left(0), Key.ONE, 0)


@pytest.mark.parametrize(
    ("key", "after", "passes"),
    [(Key.TWO, 1_400_000, False), (Key.ONE, 399_999, False), (Key.ONE, 400_000, True)],
)
def test_a_child_who_goes_on_typing_lays_no_card_but_one_who_insists_does(key, after, passes):
    guard = left(AFTER_SUM)
    tap(guard, Key.ONE, 900_000)
    assert tap(guard, key, 900_000 + after) is passes


def test_undo_needs_care_for_four_seconds_from_the_last_or_until_a_card():
    guard = left(AFTER_MENU)
    times = (3_999_999, 7_999_998, 11_999_998)
    assert [guard.is_careful(NOW + after) for after in times] == [True, True, False]
    guard = left(AFTER_MENU)
    guard.card_keyed()
    assert not guard.is_careful(NOW)


def test_a_menu_takes_keys_at_once():
    guard = left(AFTER_SUM)
    guard.menu_opened()
    assert tap(guard, Key.ONE, 0)


def test_a_request_for_a_card_is_deaf_only_to_an_undo_that_was_on_its_way():
    guard = left(0)
    guard.asked_for_card(NOW)
    assert not guard.is_careful(NOW) and tap(guard, Key.ONE, 1)
    assert not tap(guard, Key.UNDO, 399_999) and tap(guard, Key.UNDO, 400_000)
    guard = left(AFTER_SUM)
    guard.asked_for_card(NOW)
    assert not tap(guard, Key.ONE, 1_000_000)


@pytest.mark.parametrize("by_key", [True, False])
def test_a_new_question_is_deaf_to_what_may_be_astray(by_key):
    guard = left(0)
    tap(guard, Key.ONE, 0)
    guard.asked(NOW, by_key=by_key)
    assert tap(guard, Key.TWO, 1) is by_key
    assert not tap(guard, Key.ONE, 399_999) and tap(guard, Key.ONE, 400_000)


@pytest.mark.parametrize("by_key", [True, False])
def test_a_new_question_does_not_cut_short_the_wait_after_an_answer(by_key):
    guard = left(AFTER_SUM)
    guard.asked(NOW, by_key=by_key)
    assert not tap(guard, Key.TWO, 1_400_000)
    assert tap(guard, Key.THREE, 1_500_000) is not by_key


def test_a_spell_that_has_ended_is_not_begun_again():
    guard = left(AFTER_SUM)
    guard.release(Key.ONE)
    assert [tap(guard, Key.ONE, after) for after in (2_000_000, 2_300_000)] == [True, True]
    assert [guard.is_careful(NOW + after) for after in (5_000_000, 6_000_000)] == [False, False]
