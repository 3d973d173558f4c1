import pytest

from ninetynine_pi.referee.roster.groups import SIZES, Groups
from ninetynine_pi.signals.screens import Choice
from tests.table import BLUE, GREEN, RED

ACE, JACK, KING = 1, 99, "Pass"  # Their keys.


@pytest.fixture
def pack(new_table):
    table = new_table('[rules]\ndeck = "nine-99"')
    table.tap(RED, BLUE, GREEN)
    table.wait(1)
    table.tap(RED)
    return table


def test_with_no_opening_card_the_dealer_taps_again_but_mashing_starts_nothing(table):
    table.menu("House rules", "Deck", "Usual pack, K is 99")
    table.key("Undo", "Undo")
    table.tap(BLUE, RED, RED, RED)
    table.scan("K")
    assert table.state["phase"] == "lobby"
    table.wait(1)
    table.tap(RED)
    assert (table.state["total"], table.state["turn"], table.each("of")) == (0, "Blue", [3, 3])


def test_between_rounds_the_dealer_taps_and_taps_again(pack):
    pack.turn(9)
    pack.hold(GREEN)
    pack.wait(2)
    pack.tap(*[BLUE] * 9)
    assert pack.screen.prompt == "Tap again to start"
    pack.wait(0.5)
    pack.tap(BLUE)
    assert (pack.state["round"], pack.state["total"], pack.state["turn"]) == (2, 0, "Green")


def test_the_keypad_follows_the_deck(pack):
    for card in (JACK, KING, 3):
        pack.wait(1)  # A quick table is not told of a skip.
        pack.turn(card)
    assert (pack.state["total"], pack.state["turn"]) == (13, "Green")
    assert "SKIP" in pack.calls()
    pack.key("Reverse")
    assert pack.screen.headline == "No such card"


def test_a_choice_takes_one_press_and_a_draw_meanwhile_is_kept(pack):
    pack.scan("A")
    assert isinstance(pack.screen, Choice) and pack.screen.values == (1, 11)
    pack.tap(BLUE)
    pack.wait(10)
    pack.key(2)
    assert (pack.state["card"], pack.each("owed")) == ({"name": "A", "value": 11}, [0, 0, 0])


def test_nobody_is_asked_when_only_one_value_is_safe(pack):
    pack.turn(9, 10, ACE)
    assert pack.state["climb"] == [0, 99, 89, 90]


def test_a_value_can_be_chosen_by_its_own_key(pack):
    pack.key(10, -10)
    assert pack.state["total"] == -10


def test_undo_backs_out_of_a_choice(pack):
    pack.key(ACE, "Undo")
    assert (pack.state["total"], pack.state["turn"]) == (0, "Blue")


@pytest.mark.parametrize("size", SIZES)
def test_groups_are_even_and_seat_everyone_once(size):
    a, b = (Groups(size, 0).members(group) for group in (0, 1))
    assert [*a, *b] == list(range(1, size + 1))
    assert len(a) - len(b) in (0, 1)


@pytest.fixture
def party(new_table):
    table = new_table("[rules]\nlosses = 1", draws=False)
    table.menu("New game", "11-20 players")
    table.key(1, 3)
    table.choose("A: players 1-7")
    return table


def play_out(table):
    while table.state["phase"] != "over":
        table.key(99)
        table.hold(table.seat_on_turn)
        table.wait(5)
    table.restart()
    winner = table.screen
    table.hold(RED)
    table.wait(3)
    return winner


def test_two_groups_play_in_turn_and_their_winners_meet_across_restarts(party):
    assert party.screen.prompt == "Players 1-7 take seats 1-7, then deal"
    assert play_out(party).title == "wins Group A!"
    party.restart()
    assert (party.state["stage"], party.each("seat")) == ("Group B", [1, 2, 3, 4, 5, 6])
    play_out(party)
    party.tap(9)
    assert party.state["stage"] == "Final"
    assert [name[-1] for name in sorted(party.each("name"), key=lambda n: n[-1])] == ["A", "B"]
    assert play_out(party).title == "is the champion!"
    assert "CHAMPION" in party.calls() and party.state["stage"] is None


def test_a_group_that_played_elsewhere_has_its_winner_named(party):
    play_out(party)
    party.menu("New game", "Name its winner", "Player 9, Blue")
    assert party.state["stage"] == "Final" and "Blue B" in party.each("name")


def test_a_winner_named_by_mistake_or_a_tournament_given_up_can_be_taken_back(party):
    play_out(party)
    party.menu("New game", "Name its winner", "Player 9, Blue")
    party.key("Undo", hold=1)
    assert party.state["stage"] == "Group B"
    party.key(5)
    party.menu("New game", "Yes, new game")
    party.key("Undo", hold=1)
    assert (party.state["stage"], party.state["total"]) == ("Group B", 5)


def test_finalists_from_the_same_seat_get_a_seat_each():
    assert Groups(12, 0, (1, 1)).seating() == {1: "Red A", 2: "Red B"}
    assert Groups(12, 0, (6, 6)).seating() == {6: "Orange A", 5: "Orange B"}


def test_a_card_from_the_other_groups_deck_is_noticed(party):
    party.scan(5, pack=2)
    party.restart()
    party.scan(3, pack=1)
    assert (party.screen.headline, party.state["total"]) == ("Other deck!", 5)
    party.scan(3, pack=2)
    assert party.state["total"] == 8


def test_a_build_of_six_seats_takes_seven_players_as_two_groups(new_table):
    table = new_table("[buttons]\npins = [17, 27, 22, 23, 24, 25]")
    table.menu("New game", "7-12 players")
    table.key(7)
    table.choose("B: players 5-7")
    table.restart()
    assert (table.state["stage"], table.each("seat")) == ("Group B", [1, 2, 3])
