"""What is offered is what the rules take, and the state says who lost and who sits where next."""

import pytest

from ninetynine_pi.referee import allowed
from ninetynine_pi.rules.game import Game
from ninetynine_pi.rules.house import NAMES, read_rule
from ninetynine_pi.rules.judge import judge
from ninetynine_pi.rules.moves import (
    Leave,
    Pardon,
    SetChips,
    SetHand,
    SetName,
    SetTotal,
    SetTurn,
    Word,
)
from ninetynine_pi.rules.record import read_record
from ninetynine_pi.rules.refusal import Refused
from ninetynine_pi.shared.offered import OFFERED
from tests.table import BLUE, GREEN, RED


def state_after(text):
    record = read_record(text.replace(";", "\n"))
    return Game(record.setup, record.moves).state


def refusal(state, move):
    try:
        judge(state, move, 0)
    except Refused as refused:
        return refused.reason
    return None


@pytest.mark.parametrize(
    "text",
    [
        "players A, B",
        "players A, B, C; rule rounds 3; rule hand B 5; deal 9; set hand A 1; card 3",
        "players A, B, C; deal 9; set rule hand 5",
        "players A, B, C; leave C; deal 9",
        "players A, B, C; leave C; deal 9; set chips C 2",
    ],
)
def test_a_correction_is_offered_exactly_when_the_rules_would_take_it(text):
    state = state_after(text)
    for seat in state.players:
        assert (seat in allowed.in_the_round(state)) == (not refusal(state, SetTurn(seat)))
        assert allowed.why_no_pardon(state, seat) == refusal(state, Pardon(seat))
        for offered, move in ((allowed.hands, SetHand), (allowed.chips, SetChips)):
            taken = [number for number in range(12) if not refusal(state, move(seat, number))]
            assert list(offered(state, seat)) == taken


def test_leaving_ends_a_game_of_two_or_a_tie_between_two():
    assert allowed.winners_without(state_after("players A, B; deal 9"), 1) == (2,)
    assert allowed.winners_without(state_after("players A, B, C; deal 9"), 1) == ()
    tie = state_after("players A, B, C; rule rounds 1; deal 99; stuck")
    assert [allowed.winners_without(tie, seat) for seat in (1, 2, 3)] == [(3,), (), (1,)]


def test_every_rule_has_values_on_offer_that_can_be_read():
    assert {read_rule(name, value).name for name in OFFERED for value in OFFERED[name]} == {*NAMES}


def test_between_rounds_the_state_names_who_lost(table):
    table.begin(RED, BLUE, GREEN)
    table.wait(3)
    table.command(SetTotal(99))
    table.hold(BLUE)
    table.command(SetChips(RED, 2))
    assert table.state["loser"] == BLUE
    table.command(Word.UNDO)
    table.command(Word.UNDO)
    assert (table.state["phase"], table.state["loser"]) == ("play", None)


def test_a_name_given_on_the_winners_screen_shows_at_its_seat_and_leaves_the_result(table):
    table.begin(RED, BLUE)
    table.command(Leave(BLUE))
    table.command(SetName(RED, "Sam"))
    state = table.state
    assert (state["seats"][0]["name"], state["winner"], state["loser"]) == ("Sam", "Red", None)
