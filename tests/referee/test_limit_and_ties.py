"""The live table under another limit, a floor at zero, and either way of ending a tie."""

import pytest

from ninetynine_pi.rules.moves import Leave, SetTurn
from ninetynine_pi.signals.commands import read_command
from ninetynine_pi.sound.calls import as_notes
from tests.referee.test_allowed import state_after
from tests.table import BLUE, GREEN, RED, YELLOW, Table


@pytest.fixture
def under(tmp_path):
    tables = []

    def under(*rules):
        tables.append(Table(tmp_path, "\n".join(("[rules]", *rules))))
        return tables[-1]

    yield under
    tables[0].close()


def lose_the_round(table):
    table.key(99)
    table.wait(1)
    table.hold(table.seat_on_turn)


def test_cards_stuck_the_screen_and_the_voice_follow_a_limit_of_20(under):
    table = under("limit = 20")
    table.begin(RED, BLUE, opening=10)
    assert "Don't go over twenty." in table.said()
    table.hold(BLUE)
    assert "You can still play!".lower() in table.said().lower()
    table.turn(5)
    assert (table.screen.total, table.screen.limit) == (15, 20)
    table.key(6)
    assert table.screen.detail == "15 + 6 is too high"
    table.wait(2)
    table.sounds.clear()
    table.turn(99)
    assert len(as_notes(table.sounds[0][1])) > 9  # The longest trill.
    assert table.said().startswith("Twenty.")
    table.hold(BLUE)
    assert table.each("losses") == [0, 1]
    assert table.said().endswith("it's your turn to deal. Don't go over twenty.")


def test_a_game_to_100_takes_one_more(under):
    table = under("limit = 100")
    table.begin(RED, BLUE, opening=99)
    table.turn(-10, 9, 1)
    assert table.state["total"] == 100
    assert table.said().endswith("Ninety-nine. One hundred. Right at the top!")


def test_a_card_with_one_value_under_the_limit_needs_no_choice(under):
    table = under("limit = 10", 'deck = "king-99"')
    table.tap(RED, BLUE)
    table.wait(1)
    table.tap(RED)
    table.turn(1)
    assert (table.state["total"], table.state["keypad"]) == (1, "cards")


def test_a_limit_changed_in_a_round_holds_for_the_next_card(under):
    table = under()
    table.begin(RED, BLUE, opening=9)
    assert table.command(read_command("set rule limit 10")) is None
    table.turn(99)
    assert table.state["total"] == 10
    table.command(read_command("set rule limit 50"))
    table.turn(10)
    assert "past that already" in table.command(read_command("set rule limit 10"))


def test_a_turn_cannot_be_changed_to_a_card_past_the_limit(under):
    table = under("limit = 20")
    table.begin(RED, BLUE, opening=10)
    table.turn(5, 2)
    assert table.command(read_command("turn 3 change 6")) == "That would pass the limit"


def test_the_floor_holds_through_a_card_that_was_not_read(under):
    table = under('floor = "zero"')
    table.tap(RED, BLUE, GREEN)
    table.scan(3)
    table.wait(2)
    table.play(BLUE, 2, read=False)
    table.play(GREEN, -10)
    table.wait(3)
    assert (table.state["asking"], table.state["total"]) == ({"seat": BLUE}, None)
    table.scan(2)
    assert table.state["total"] == 0


def test_a_sum_that_the_floor_cuts_short_is_not_asked(under):
    table = under('floor = "zero"', 'total = "quiz"')
    table.begin(RED, BLUE, opening=3)
    table.turn(-10)
    assert (table.state["total"], table.state["keypad"]) == (0, "cards")


def test_a_shared_win_names_and_lights_every_winner(under):
    table = under("rounds = 1", 'tie = "share"')
    table.tap(RED, BLUE, GREEN)
    lose_the_round(table)
    assert table.said().endswith("Red. Green. You share the win!")
    table.wait(2)
    assert table.state["winners"] == ["Red", "Green"]
    assert set(table.view.lamps) == {RED, GREEN}
    assert (table.screen.title, table.screen.others[0].name) == ("share the win!", "Green")


def test_a_tie_that_plays_on_is_announced(under):
    table = under("rounds = 1")
    table.tap(RED, BLUE, GREEN)
    lose_the_round(table)
    assert "It's a tie, so we play another round. Blue, it's your turn" in table.said()


def test_in_a_tie_break_a_loser_with_no_chip_pays_none_and_the_record_is_as_it_was(under):
    table = under("rounds = 1")
    table.tap(RED, BLUE, GREEN)
    lose_the_round(table)
    assert (table.each("chips"), table.state["tied"]) == ([1, 0, 1], [RED, GREEN])
    for loser, verdict in [(BLUE, "has no chip to pay"), (RED, "loses a chip")]:
        table.wait(5)
        table.tap(table.screen.dealer.seat)
        table.key(99)
        table.wait(2)
        table.command(SetTurn(loser))
        table.wait(2)
        table.hold(loser)
        assert (table.screen.verdict, table.screen.paid) == (verdict, loser == RED)
    table.wait(3)
    assert (table.screen.who.name, table.screen.kitty) == ("Green", 2)
    assert (table.state["chips_in_kitty"], table.state["kitty"], table.state["tied"]) == (2, 3, [])


def test_a_chip_that_was_never_paid_is_not_taken_back_from_the_kitty():
    text = "players A, B, C; rule rounds 1; deal 99; stuck; deal 99; set turn B; stuck"
    assert state_after(text).chips_in_kitty == 1
    assert state_after(text + "; set chips B 1").chips_in_kitty == 0
    assert state_after(text + "; set chips B 0").chips_in_kitty == 1


def test_when_one_of_two_tied_leaders_leaves_the_other_has_won(under):
    table = under("rounds = 1")
    table.tap(RED, BLUE, GREEN)
    lose_the_round(table)
    table.command(Leave(RED))
    assert table.state["winners"] == ["Green"]
    assert "Green, you are the winner!" in table.said()
    assert table.state["rules"]["tie"] == "play-on"


def test_groups_play_a_tie_off_and_leave_the_familys_rule_as_it_is(under):
    table = under("rounds = 1", 'tie = "share"')
    table.menu("New game", "11-20 players")
    table.key(1, 2)
    table.choose("A: players 1-6")
    lose_the_round(table)
    table.command(read_command("set rule tie share"))
    table.command(Leave(YELLOW))
    assert (table.state["phase"], table.state["round"]) == ("deal", 2)
    table.command(read_command("new-game"))
    assert table.state["rules"]["tie"] == "share"
