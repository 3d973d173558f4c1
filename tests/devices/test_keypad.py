from itertools import count

import pytest

from ninetynine_pi.signals.inputs import Keystroke
from ninetynine_pi.signals.keys import Key
from ninetynine_pi.virtual.header import _Pin


@pytest.fixture
def pressed(table):
    keys, feed = [], table.app.referee.feed

    def listen(input):
        if isinstance(input, Keystroke) and input.down:
            keys.append(input.key.value)
        feed(input)

    table.app.referee.feed = listen
    return keys


def work(table, *steps):
    for key, down, ms in steps:
        table.header.key(Key(key), down)
        table.wait(ms / 1000)


def test_each_key_is_read_once(table, pressed):
    table.key(*(key.value for key in Key))
    assert pressed == [key.value for key in Key]


def test_a_bouncing_key_is_one_press_and_a_spike_is_none(table, pressed):
    work(table, *(("5", n % 2 == 0, 2) for n in range(4)), ("5", True, 80))
    work(table, *(("5", n % 2 == 1, 2) for n in range(4)), ("5", False, 80))
    work(table, ("7", True, 1), ("7", False, 80))
    assert pressed == ["5"]


def test_a_key_pressed_before_the_last_is_let_go_counts_even_in_its_column(table, pressed):
    work(table, ("1", True, 50), ("4", True, 50), ("1", False, 50), ("4", False, 50))
    assert pressed == ["1", "4"]


def test_a_palm_presses_nothing(table, pressed):
    work(table, ("1", True, 2), ("2", True, 2), ("5", True, 100), ("6", True, 100))
    assert pressed == []


def test_the_others_work_with_one_key_stuck_down(table, pressed):
    work(table, ("1", True, 10_000))
    table.key(4, 9, hold=0.1)
    assert pressed == ["1", "4", "9"]


def test_no_row_is_ever_driven_high_and_nothing_is_scanned_at_rest(table):
    levels = []
    driven = table.header.driven
    table.header.driven = lambda pin: (levels.append((pin.function, pin.state)), driven(pin))
    table.wait(5)
    assert [level for level in levels if level[0] == "input"] == []
    table.draws = False
    table.key(5)
    assert ("input", False) in levels and ("output", True) not in levels


@pytest.mark.parametrize("failing", [0, 3, 5, 14, 15, 16, 31])
def test_a_row_that_is_busy_for_a_moment_loses_no_key(table, pressed, monkeypatch, failing):
    claims, claim = count(), _Pin._set_function

    def busy_once(pin, function):
        if next(claims) == failing:
            raise RuntimeError("GPIO busy")
        claim(pin, function)

    monkeypatch.setattr(_Pin, "_set_function", busy_once)
    work(table, ("9", True, 80), ("9", False, 80))
    table.key(1, 4, 7, "Pass")
    assert pressed == ["9", "1", "4", "7", "Pass"] and next(claims) > failing
