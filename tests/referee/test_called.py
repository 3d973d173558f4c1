"""Calling the total: lay the card, type the new total, hit your button. Red has dealt a 5."""

import pytest

from ninetynine_pi.rules.moves import SetTotal, Word
from ninetynine_pi.rules.record import read_record
from ninetynine_pi.rules.text import Unreadable
from ninetynine_pi.store.history import History
from tests.table import BLUE, GREEN, RED, Table

SIGNS = {"0": "10", "-": "-10"}


class CallingTable(Table):
    def type(self, total):
        for sign in str(total):
            self.key(SIGNS.get(sign, sign))
            self.wait(0.2)

    def call(self, seat, total, scanned=None):
        if scanned is not None:
            self.play(seat, scanned, press=False)
        self.type(total)
        self.tap(seat)
        self.wait(1)

    @property
    def stands(self):
        return self.state["total"], self.state["turn"], self.each("owed")

    @property
    def sums(self):
        [(_, sums)] = History(self.folder).results()
        return [(each.name, each.before, each.change, each.answers) for each in sums]


@pytest.fixture
def dealt(new_table):
    def dealt(rules="", total=None, seats=(RED, BLUE, GREEN)):
        settings = f'[rules]\npreset = "Call it yourself"\n{rules}'
        table = new_table(settings, CallingTable, draws=False)
        table.tap(*seats)
        table.wait(3)
        table.key(5) if table.view.deck.opening_card else table.tap(RED)
        if total is not None:
            table.command(SetTotal(total))
        table.wait(3)
        return table

    return dealt


@pytest.fixture
def game(dealt):
    table = dealt()
    table.calls()
    return table


def test_a_game_begins_with_the_lesson(dealt):
    assert "Lay your card, type the new total, and hit your button." in dealt().said()


@pytest.mark.parametrize("scanned", [None, 7])
def test_a_right_call_draws_a_card_and_is_shown_but_not_spoken(game, scanned):
    game.call(BLUE, 12, scanned)
    assert game.stands == (12, "Green", [0, 0, 0]) and game.each("cards") == [3, 3, 3]
    assert (game.said(), game.state["card"]["name"]) == ("Green.", "7")
    assert game.sums == [("Blue", 5, 7, (12,))]


def test_a_scanned_card_leaves_the_last_called_total_on_show(game):
    game.scan(7)
    assert (game.state["total"], game.screen.question) == (5, "5 + 7 =")
    assert (game.state["climb"][-1], game.state["calling"]) == (5, {"seat": BLUE})


@pytest.mark.parametrize(("scanned", "wrong"), [(7, 13), (None, 16), (None, 4)])
def test_a_wrong_number_draws_no_card_and_its_player_tries_again(game, scanned, wrong):
    game.call(BLUE, wrong, scanned)
    assert "NOT_THAT_TOTAL" in game.calls() and game.state["total"] == 5
    assert game.each("cards")[1] == (2 if scanned else 3)
    game.call(BLUE, 12)
    assert game.stands == (12, "Green", [0, 0, 0]) and game.sums == [("Blue", 5, 7, (wrong, 12))]


def test_after_three_wrong_numbers_the_table_tells_the_total_even_across_a_restart(game):
    game.call(BLUE, 11, scanned=7)
    game.restart()
    game.call(BLUE, 13)
    game.call(BLUE, 14)
    assert "Twelve." in game.said() and game.stands == (12, "Green", [0, 0, 0])
    assert game.sums == [("Blue", 5, 7, (11, 13, 14))]


def test_with_keys_alone_it_must_first_ask_for_the_card(game):
    for wrong in (21, 22, 23):
        game.call(BLUE, wrong)
    assert game.state["asking"] == {"seat": BLUE}
    game.key(7)
    assert "Twelve." in game.said() and game.stands == (12, "Green", [0, 0, 0])


@pytest.mark.parametrize(
    ("keys", "total", "turn"),
    [
        (["Pass"], 5, "Green"),
        (["Reverse"], 5, "Red"),
        (["99"], 99, "Green"),
        ([9, 9], 99, "Green"),
        (["-10"], -5, "Green"),
        (["-10", 5], -5, "Green"),
        ([1, 10], 10, "Green"),
        ([10], 10, "Green"),
        ([1, 3, "Undo", "Menu", "Undo"], None, "Blue"),
    ],
)
def test_what_the_keys_spell(game, keys, total, turn):
    game.key(*keys)
    game.tap(BLUE)
    game.wait(1)
    assert game.stands == (total or 5, turn, [0, 0, 0])


def test_undo_rubs_out_a_digit_and_then_takes_back_a_call(game):
    game.key(1, 3, "Undo", 2)
    game.tap(BLUE)
    game.wait(2)
    assert game.state["total"] == 12
    game.key("Undo")
    assert game.stands == (5, "Blue", [0, 0, 0])


@pytest.mark.parametrize(
    ("rules", "before", "typed", "key", "turn"),
    [
        ("", 5, 5, "Reverse", "Red"),
        ("", 5, 5, 1, "Green"),
        ('deck = "king-99"', 20, 20, 4, "Red"),
        ('deck = "king-99"', 20, 20, 9, "Green"),
    ],
)
def test_where_two_cards_that_play_differently_fit_the_table_asks(
    dealt, rules, before, typed, key, turn
):
    table = dealt(rules, before)
    table.call(BLUE, typed)
    assert "WHICH_CARD" in table.calls()
    table.key(key)
    assert table.stands == (typed, turn, [0, 0, 0])


@pytest.mark.parametrize(
    ("rules", "before", "scanned", "total", "turn"),
    [
        ('deck = "king-99"', 20, "A", 31, "Green"),
        ('deck = "king-99"', 20, "A", 21, "Green"),
        ('deck = "king-99"', 20, None, 31, "Green"),
        ('deck = "king-99"', 89, None, 99, "Green"),
        ('deck = "nine-99"', 20, None, 23, "Red"),
        ('deck = "nine-99"', 4, "10", -6, "Green"),
        ("limit = 100", 93, None, 100, "Green"),
        ("limit = 20", 5, None, 20, "Green"),
        ('floor = "zero"', 5, "-10", 0, "Green"),
        ('race = "off"', 5, "7", 12, "Green"),
        ('total = {Blue = "quiz"}', 5, "7", 12, "Green"),
    ],
)
def test_it_works_for_every_deck_and_limit_with_no_further_question(
    dealt, rules, before, scanned, total, turn
):
    table = dealt(rules, before)
    table.call(BLUE, total, scanned)
    assert (table.stands, table.state["keypad"]) == ((total, turn, [0, 0, 0]), "cards")


def test_a_call_past_the_limit_is_a_card_that_is_too_high_and_a_hold_is_stuck(dealt):
    table = dealt(total=95)
    table.call(BLUE, 103)
    assert "TOO_HIGH" in table.calls() and table.stands == (95, "Blue", [0, 0, 0])
    table.hold(BLUE, 3.5)
    assert table.each("losses") == [0, 1, 0]


@pytest.mark.parametrize("scanned", [False, True])
def test_a_tap_with_no_number_draws_nothing_and_is_told_why(game, scanned):
    game.play(BLUE, 7, read=scanned)
    game.wait(4)
    assert "TYPE_THE_TOTAL" in game.calls()
    assert (game.state["total"], game.state["asking"]) == (5, None)


@pytest.mark.parametrize("scanned", [False, True])
@pytest.mark.parametrize(("first", "cards"), [(BLUE, [3, 3, 3]), (GREEN, [3, 2, 3])])
def test_two_players_race_on_one_keypad(game, scanned, first, cards):
    game.play(BLUE, 7, read=scanned, press=False)
    game.type(12)
    game.play(GREEN, 3, read=scanned, press=False)
    game.type(15)
    game.tap(first, BLUE + GREEN - first)
    game.wait(2)
    assert (game.stands, game.each("cards")) == ((15, "Red", [0, 0, 0]), cards)


def test_a_slow_sum_loses_the_race_and_its_late_call_is_no_card(game):
    game.play(BLUE, 7, press=False)
    game.call(GREEN, 15, scanned=3)
    game.call(BLUE, 12)
    game.call(RED, 16, scanned=1)
    assert (game.stands, game.each("cards")) == ((16, "Blue", [0, 0, 0]), [3, 2, 3])


def test_another_players_press_does_not_enter_the_number(game):
    game.type(12)
    game.tap(RED, GREEN)
    assert game.state["total"] == 5
    game.tap(BLUE)
    assert game.stands == (12, "Green", [0, 0, 0])


def test_two_players_may_call_the_same_card_in_quick_succession(game):
    game.type(8)
    game.type(11)
    game.tap(GREEN)
    assert game.state["total"] == 11


def test_a_card_that_the_scanner_missed_follows_from_its_call(game):
    game.call(BLUE, 12, scanned=7)
    game.call(GREEN, 15)
    game.call(RED, 19, scanned=4)
    assert game.stands == (19, "Blue", [0, 0, 0])


def test_the_rule_is_recorded_and_is_for_the_whole_table(game):
    assert read_record(History(game.folder).record(1)).setup.rules.totals_called
    with pytest.raises(Unreadable, match="called takes no name"):
        read_record("players Ann, Bo\nrule total Bo called")


def test_the_practice_round_teaches_it(new_table):
    table = new_table('[rules]\ntotal = "called"', CallingTable, draws=False)
    table.tap(RED, BLUE)
    table.menu("New game", "Practice round")
    table.key(5)
    assert table.said().count("type the new total") == 1
    table.call(BLUE, 12)
    assert table.state["total"] == 12


def test_which_card_is_not_left_open_once_play_has_moved_on(dealt):
    table = dealt(total=95)
    table.call(BLUE, 95)
    table.hold(BLUE, 3.5)
    assert (table.state["phase"], table.state["keypad"]) == ("deal", "cards")


def test_the_last_players_press_does_not_cut_the_next_ones_number_in_two(dealt):
    table = dealt(total=1)
    table.key("Reverse")
    table.type(10)
    table.tap(BLUE, RED)
    assert table.stands == (10, "Green", [0, 0, 0])


def test_an_unread_card_that_was_called_but_not_drawn_for_keeps_its_place(game):
    game.type(12)
    game.wait(2)
    game.call(GREEN, 15, scanned=3)
    assert game.stands == (15, "Red", [0, 0, 0])


def test_typing_a_total_just_after_stuck_shows_that_its_player_was_only_leaning(dealt):
    table = dealt(total=92)
    table.hold(BLUE, 3.5)
    table.call(BLUE, 95)
    assert (table.stands, table.each("losses")) == ((95, "Green", [0, 0, 0]), [0, 0, 0])


def test_a_slow_players_card_is_asked_for_before_the_next_ones_key_counts(dealt):
    table = dealt('deck = "king-99"', total=20)
    table.type(20)
    table.key("Pass")  # That is a king.
    table.wait(1)
    table.key(4)
    assert [(turn["seat"], turn["card"]["name"]) for turn in table.state["turns"]] == [
        (BLUE, "4"),
        (RED, "K"),
    ]


def test_half_a_total_outlasts_a_pause_and_a_restart(game):
    game.key(1)
    game.command(Word.PAUSE)
    game.command(Word.RESUME)
    game.restart()
    game.call(BLUE, 2)
    assert game.stands == (12, "Green", [0, 0, 0])
