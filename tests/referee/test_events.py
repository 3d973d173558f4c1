"""What the referee tells those who follow the game."""

import pytest

from ninetynine_pi.rules.house import Rule
from ninetynine_pi.rules.moves import SetRules, SetTotal
from tests.table import BLUE, GREEN, RED


@pytest.fixture
def told(table):
    """Returns the events since it was last asked, without those that say whose turn it is."""
    events = []
    table.app.outputs.followers.append(events.append)

    def since():
        rows = [(e.event, e.who and e.who.seat, e.card, e.total) for e in events]
        events.clear()
        return [row for row in rows if row[0] != "turn"]

    return since


def test_joins_cards_and_presses_are_told_even_with_the_sound_off(table, told):
    table.app.referee.table.preferences.set("volume", 0)
    table.calls()
    table.begin(RED, BLUE)
    table.turn(7)
    assert told() == [
        ("joined", RED, None, None),
        ("joined", BLUE, None, None),
        ("opened", None, "5", 5),
        ("laid", BLUE, "7", 12),
        ("pressed", BLUE, None, None),
    ]
    assert not table.calls()


def test_a_card_that_is_too_high_is_told_with_the_total_that_stands(table, told):
    table.begin(RED, BLUE)
    table.command(SetTotal(95))
    told()
    table.key(8)
    assert told() == [("too-high", BLUE, "8", 95)]


def test_a_lost_card_and_a_lost_round_are_told(table, told):
    table.begin(RED, BLUE, GREEN)
    table.play(BLUE, 3, press=False)
    table.play(GREEN, 4)
    assert ("lost-card", BLUE, None, None) in told()
    table.command(SetTotal(99))
    table.hold(RED)
    assert told()[-2:] == [("lost-round", RED, None, None), ("to-deal", BLUE, None, None)]


@pytest.mark.parametrize("secret", ["hidden", "quiz"])
def test_no_event_gives_away_a_hidden_total(table, secret):
    table.ask_every_sum()
    table.command(SetRules((Rule("total", secret, BLUE),)))
    table.begin(RED, BLUE)
    events = []
    table.app.outputs.followers.append(events.append)
    table.scan(7)
    table.wait(0.5)
    assert table.state["total"] is None
    assert "laid" in [each.event for each in events]
    assert {each.total for each in events} == {None}
