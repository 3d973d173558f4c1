"""Names and help belong to people, and follow them to any seat."""

import pytest

from ninetynine_pi.referee.roster import roster
from ninetynine_pi.referee.roster.people import Person, Seating
from ninetynine_pi.rules.house import Rule
from ninetynine_pi.rules.moves import Join, SetName, SetRules, Word
from ninetynine_pi.signals.commands import NewGame
from ninetynine_pi.signals.storage import Remember
from tests.store.shelf import Shelf
from tests.table import BLUE, GREEN, RED, YELLOW

HAND = {"hand": "5"}


def hand(seat, cards=5):
    return SetRules((Rule("hand", cards, seat),))


def seats(table, count=4):
    return [(seat["name"], seat["rules"]) for seat in table.state["seats"][:count]]


@pytest.fixture
def ann(new_table):
    """Ann is at seat 1, with a hand of five."""
    table = new_table(draws=False)
    table.command(SetName(RED, "Ann"))
    table.command(hand(RED))
    return table


@pytest.mark.parametrize("first", [[], [SetName(RED, "Bo")], [SetName(RED, "Red")]])
def test_help_goes_with_a_child_who_moves(ann, first):
    id = ann.state["seats"][0]["person"]
    ann.tap(RED)
    for move in (*first, SetName(GREEN, "ann")):
        assert ann.command(move) is None
        ann.restart()
    assert [rules for _, rules in seats(ann)] == [{}, {}, HAND, {}]
    assert ann.state["seats"][2]["person"] == id
    ann.begin(GREEN)
    assert ann.each("cards") == [3, 5]


def test_a_guests_help_stays_theirs_when_they_are_given_a_name(table):
    for move in (hand(BLUE), SetName(BLUE, "Bo"), SetName(RED, "Bo")):
        table.command(move)
    assert seats(table, 2) == [("Bo", HAND), ("Blue", {})]


def test_a_child_brings_their_help_into_a_game_and_an_undo_takes_none_of_it(ann):
    ann.begin(BLUE, GREEN, opening=99)
    ann.hold(GREEN)
    ann.command(Join(YELLOW, "Ann"))
    ann.key(5)
    assert ann.each("cards") == [3, 3, 5]
    for _ in range(3):
        ann.command(Word.UNDO)
    ann.command(NewGame())
    ann.command(SetName(RED, "Ann"))
    assert seats(ann, 1) == [("Ann", HAND)]


def test_a_seats_rule_in_the_settings_can_be_taken_away(new_table):
    table = new_table("[rules]\nhand = {Blue = 5}", draws=False)
    table.command(hand(BLUE, None))
    table.restart()
    assert seats(table, 2)[1] == ("Blue", {})


def in_groups(table):
    table.menu("New game", "11-20 players")
    table.key(1, 1)
    table.choose("A: players 1-6")


def test_nothing_done_in_groups_touches_the_familys_own_seats(ann):
    in_groups(ann)
    assert seats(ann, 1) == [("Red", {})]
    ann.command(SetName(RED, "Zed"))
    ann.command(hand(BLUE, 4))
    ann.key(5)
    assert (ann.each("name")[0], ann.each("cards")[:3]) == ("Zed", [3, 4, 3])
    ann.command(hand(RED, 2))
    ann.command(Word.UNDO)
    ann.command(NewGame())
    assert seats(ann, 2) == [("Ann", HAND), ("Blue", {})]


def test_a_finalist_brings_their_name_and_help_to_the_final(ann):
    in_groups(ann)
    ann.command(SetName(BLUE, "Ann"))
    ann.key(5)
    for seat in (1, 3, 4, 5, 6):
        ann.menu("Players", ann.state["seats"][seat - 1]["name"], "Leave the game")
    ann.hold(RED, 3.5)
    ann.menu("New game", "Name its winner", "Player 7, Red")
    assert seats(ann, 2) == [("Red B", {}), ("Ann", HAND)]


def test_format_1s_seats_become_people(new_table, tmp_path):
    rules = {"deck": "classic", "rules": [["hand", "5", 1], ["losses", "2", None]]}
    with Shelf(tmp_path / "table-0") as shelf:
        shelf.keep(
            Remember("names", [[1, "Ann"], [2, "Zoë"]]),
            Remember("rules", {**rules, "over": {"deck": "classic", "rules": []}}),
            Remember("seats", [1, 2, 4]),
        )
    table = new_table(draws=False)
    assert (table.each("name"), table.state["rules"]["losses"]) == (["Ann", "Zoë", "Yellow"], "2")
    table.command(SetName(GREEN, "Ann"))
    table.restart()
    assert seats(table) == [("Red", {}), ("Zoë", {}), ("Ann", HAND), ("Yellow", {})]


def test_past_its_limit_the_roster_forgets_the_earliest_who_has_no_seat(ann, monkeypatch):
    monkeypatch.setattr(roster, "MOST_PEOPLE", 3)
    for name in ("Bo", "Cy", "Di"):
        ann.command(SetName(BLUE, name))
    assert [person.name for person in ann.app.referee.table.roster.people.values()] == [
        "Ann",
        "Cy",
        "Di",
    ]


@pytest.fixture
def stranded(new_table):
    """Pink is playing, and the table restarts with four seats."""
    table = new_table(draws=False)
    table.begin(RED, BLUE, 8)
    table.turn(1)
    table.settings = new_table("[buttons]\npins = [17, 27, 22, 23]").settings
    table.calls()
    table.restart()
    return table


def test_a_player_with_no_button_is_told_and_loses_no_card(stranded):
    assert stranded.said().endswith("Pink, you have no button at this table.")
    stranded.key(2)
    stranded.turn(3)
    assert stranded.each("cards") == [3, 3, 3]


def test_they_can_leave(stranded):
    stranded.menu("Players", "Pink", "Leave the game")
    assert stranded.each("out") == [False, False, True]


def test_or_move_to_a_free_button(stranded):
    stranded.menu("Players", "Pink", "Move to a button", "Yellow")
    stranded.restart()
    assert set(stranded.view.lamps) == {YELLOW}
    stranded.key(2)
    assert stranded.each("owed") == [0, 0, 1]
    stranded.tap(YELLOW)
    assert stranded.each("owed") == [0, 0, 0]


def test_a_seat_has_one_person_or_none_and_is_stored_in_order():
    seating = Seating({9, 1}, {3: 30, 2: 20, 1: 10})
    seating.sit(2, None)
    seating.sit(4, 30)
    seating.sit(2, 50)
    seating.sit(1, None)
    assert seating.stored() == [[1, 9], [[2, 50], [4, 30]]]


def test_a_stored_name_is_read_as_a_typed_one_is():
    assert Person.restored([7, "  Ann ", {}]) == Person(7, "Ann")
