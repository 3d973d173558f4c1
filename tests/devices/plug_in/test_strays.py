"""What is plugged in, or held down, and is no press."""

import pytest

from ninetynine_pi.devices.plug_in.found import find
from ninetynine_pi.signals.faults import Part
from tests.devices.plug_in.fakes import ENCODER, KEYBOARD, MAIN, SPEAKER

SHIFT, EQUALS = 42, 13


def test_a_speakers_volume_keys_are_no_buttons(table):
    speaker = table.plug(SPEAKER)
    table.push(speaker, 115, 256, hold=2)
    assert not table.state["players"] and len(find(table.linux)) == 1


def test_a_gamepads_volume_key_takes_no_seat(table):
    pad = table.plug(("3/1/1/1", "Gamepad", (114, 115, 304, 305)))
    table.push(pad, 115, 304)
    assert table.each("seat") == [1]


@pytest.mark.parametrize("reported", ["before it is opened", "at once", "with the first press"])
def test_a_button_that_is_never_up_is_ignored_and_named_until_it_is_freed(table, reported):
    board = table.linux.plug(ENCODER)
    if reported == "before it is opened":
        board.report(down=[299])
    while len(table.linux.files) < 2:
        table.wait(0.01)
    if reported == "at once":
        board.report(down=[299])
    table.wait(20)
    assert not table.state["players"]
    board.report(down=[288, 299] if reported == "with the first press" else [288])
    table.wait(0.1)
    board.report(up=[288])
    table.push(board, 289)
    table.wait(5)
    faults = table.app.referee.table.faults
    assert table.each("seat") == [1, 2] and "DragonRise" in faults[Part.PLUG_IN]
    board.report(up=[299])
    table.wait(2)
    assert table.each("seat") == [1, 2] and Part.PLUG_IN not in faults


@pytest.mark.parametrize("lead", [0, 0.01, 0.3, 2], ids=lambda lead: f"Shift {lead} s sooner")
@pytest.mark.parametrize(("key", "total"), [(MAIN["8"], 99), (MAIN["7"], 5), (EQUALS, 5)])
def test_with_shift_an_8_is_the_star_and_no_other_digit_is_a_card(table, buzz, lead, key, total):
    keyboard = table.plug(KEYBOARD, "1.2")
    if lead:
        keyboard.report(down=[SHIFT])
        table.wait(lead)
    keyboard.report(down=[key] if lead else [SHIFT, key])
    table.wait(0.01)
    keyboard.report(up=[SHIFT, key])
    table.wait(0.5)
    assert table.state["total"] == total
    assert table.state["turn"] == ("Blue" if key == MAIN["7"] else "Green")
