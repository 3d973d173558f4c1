"""Staying in step with children. Red has dealt a 5, and the cards are scanned."""

import pytest

from bench import children
from ninetynine_pi.rules.house import Rule
from ninetynine_pi.rules.moves import Leave, Pardon, SetChips, SetName, SetRules, SetTotal, Word
from ninetynine_pi.signals.commands import Edit, EditTurn
from ninetynine_pi.signals.screens import WhatCard
from ninetynine_pi.signals.views import Lamp
from ninetynine_pi.store.history import History
from tests.table import BLUE, GREEN, RED, YELLOW


@pytest.fixture
def dealt(new_table):
    def dealt(rules="", seats=(RED, BLUE, GREEN, YELLOW), opening=5, **how):
        table = new_table(f"[rules]\n{rules}", draws=False)
        table.tap(*seats)
        table.wait(8)
        table.play(RED, opening, press=False, **how)
        table.calls()
        return table

    return dealt


@pytest.fixture
def game(dealt):
    return dealt()


def stands(table):
    return table.state["total"], table.state["turn"], table.state["asking"]


@pytest.fixture
def asking(game):
    """Blue's 7 was not read."""
    game.play(BLUE, 7, read=False)
    game.wait(2.5)
    return game


def test_a_card_that_is_not_read_is_asked_for_by_voice_screen_and_lamp(asking):
    assert (asking.state["total"], asking.state["asking"]) == (None, {"seat": BLUE})
    assert asking.said() == "Blue, what did you play?"
    assert isinstance(asking.screen, WhatCard) and asking.view.lamps[BLUE] is Lamp.BLINK
    assert asking.state["keypad"] == "answer"


@pytest.mark.parametrize("answer", ["key", "scan"])
def test_the_answer_is_the_card_keyed_or_shown_again_and_counts_at_once(asking, answer):
    asking.calls()
    getattr(asking, answer)(7)
    assert (stands(asking), asking.said()) == ((12, "Green", None), "Twelve. Green.")
    asking.wait(2)
    asking.play(GREEN, 1)
    assert asking.each("cards") == [3, 3, 3, 3]


def test_undo_says_nothing_and_one_undo_too_many_strikes_no_card(asking):
    asking.key("Undo", "Undo")
    asking.wait(10)
    assert stands(asking) == (5, "Blue", None)


def test_the_question_is_asked_three_times_and_then_waits_in_silence(asking):
    asking.wait(100)
    assert (asking.calls(), asking.state["asking"]) == (
        ["WHAT_CARD", *["WHAT_CARD", "SHOW_IT"] * 2],
        {"seat": BLUE},
    )


def test_others_may_play_on_and_the_answer_goes_into_its_own_place(game):
    game.play(BLUE, 99, read=False)
    game.play(GREEN, -10)
    game.calls()
    for seat, card in zip([YELLOW, RED, BLUE, GREEN] * 2, [1, 1, 1, 1, 2, 2, -10, 3], strict=True):
        game.play(seat, card)
        assert (game.state["total"], game.state["asking"]) == (None, {"seat": BLUE})
    assert "TOTAL" not in game.calls() and game.state["climb"] == [0, 5]
    game.key(99)
    assert (stands(game), game.each("cards")) == ((90, "Yellow", None), [3, 3, 3, 3])
    assert game.said() == "Ninety. Yellow."


def test_a_total_that_was_called_wrongly_is_owned_up_to_once(game):
    game.play(BLUE, 7, read=False)
    game.play(GREEN, 3)
    assert game.said() == "Eight. Green. I missed a card. Blue, what did you play?"


def test_a_card_followed_by_another_seats_press_is_not_the_answer(asking):
    asking.wait(3)
    asking.play(GREEN, 3)
    assert asking.state["asking"] == {"seat": BLUE}
    asking.key(7)
    assert stands(asking) == (15, "Yellow", None)


def test_two_unread_cards_are_asked_for_in_order(game):
    game.play(BLUE, 7, read=False)
    game.play(GREEN, 3, read=False)
    game.play(YELLOW, 2)
    for seat, card in ((BLUE, 7), (GREEN, 3)):
        assert game.state["asking"] == {"seat": seat}
        game.key(card)
        game.wait(2)
    assert stands(game) == (17, "Red", None)


def test_an_unread_card_may_be_a_reverse(game):
    game.play(BLUE, "Reverse", read=False)
    game.play(RED, 3)
    game.play(YELLOW, 2)
    assert (game.state["asking"], game.state["turn"]) == ({"seat": BLUE}, "Green")
    game.key("Reverse")
    assert (stands(game), game.state["direction"]) == ((10, "Green", None), "right")


def test_an_unread_card_may_be_a_skip_and_an_answer_may_need_its_value(new_table):
    table = new_table('[rules]\ndeck = "nine-99"', draws=False)
    table.tap(RED, BLUE, GREEN, YELLOW)
    table.wait(1)
    table.tap(RED)
    table.wait(3)
    table.play(BLUE, 5)
    table.play(GREEN, 3, read=False)
    table.play(RED, "A", read=False)
    table.play(BLUE, 2)
    for key in (3, 1, 2):  # The 3; the ace's key; its second value.
        table.key(key)
        table.wait(2)
    assert stands(table) == (21, "Green", None)


def test_a_turn_with_neither_card_nor_press_is_found_from_the_next(game):
    game.play(BLUE, 7, read=False, press=False)
    game.play(GREEN, 3)
    game.play(YELLOW, 2)
    assert game.state["asking"] == {"seat": BLUE}
    game.key(7)
    assert (stands(game), game.each("cards")) == ((17, "Red", None), [3, 3, 3, 3])


def test_two_players_are_told_apart_too(dealt):
    table = dealt(seats=(RED, BLUE))
    table.play(BLUE, 7, read=False)
    table.play(RED, 3)
    table.play(BLUE, 2)
    table.key(7)
    assert stands(table) == (17, "Red", None)


def test_with_the_race_off_presses_that_are_made_are_still_clues(dealt):
    table = dealt('race = "off"')
    table.play(BLUE, 1)
    table.play(GREEN, 7, read=False)
    table.play(YELLOW, 3)
    assert table.state["asking"] == {"seat": GREEN}


def test_with_the_race_off_nobody_need_press_however_slow_they_are(dealt):
    table = dealt('race = "off"')
    for number, card in enumerate([1, 2, 3, 4, 5, 6, 7, 8]):
        table.wait([0, 9, 1, 30][number % 4])
        table.play(0, card, press=False)
    assert stands(table) == (41, "Blue", None) and "WHAT_CARD" not in table.calls()


def test_an_unread_opening_card_is_asked_of_the_dealer(dealt):
    table = dealt(read=False)
    table.play(BLUE, 3)
    table.play(GREEN, 2)
    if table.state["asking"] == {"seat": BLUE}:
        table.scan(3)
        table.wait(2)
    assert table.state["asking"] == {"seat": RED}
    table.key(5)
    assert stands(table) == (10, "Yellow", None)


@pytest.mark.parametrize("bust", ["refuse", "lose"])
def test_an_answer_that_takes_a_later_card_over_returns_play_there_for_nothing(dealt, bust):
    table = dealt(f'bust = "{bust}"')
    table.play(BLUE, 99, read=False)
    table.play(GREEN, 3)
    table.play(YELLOW, 2)
    table.calls()
    table.key(99)
    assert (stands(table), table.state["kitty"]) == ((99, "Green", None), 0)
    assert table.said() == "That's too high. Green, take that card back. Ninety-nine. Green."


def test_a_card_that_is_too_high_only_by_the_boxs_count_loses_no_chip(dealt):
    table = dealt('bust = "lose"', opening=99)
    table.play(BLUE, -10, read=False)
    table.play(GREEN, 7)
    table.key(-10)
    assert (stands(table), table.state["kitty"]) == ((96, "Yellow", None), 0)


@pytest.mark.parametrize("seat", [GREEN, YELLOW])
def test_another_childs_card_that_is_too_high_loses_nobody_a_chip(dealt, seat):
    table = dealt('bust = "lose"', opening=99)
    table.play(seat, 7)
    assert (stands(table), table.state["kitty"]) == ((99, "Blue", None), 0)


def test_undo_takes_back_a_mistyped_answer_and_not_a_later_card(asking):
    asking.play(GREEN, 3)
    asking.key(9, "Undo")
    assert asking.state["asking"] == {"seat": BLUE}
    asking.wait(1)
    asking.key(7)
    assert stands(asking) == (15, "Yellow", None)


def test_if_the_child_who_was_jumped_says_nothing_the_card_is_taken_back(game):
    game.wait(3)
    game.play(GREEN, 7)
    assert game.state["asking"] == {"seat": BLUE}
    game.key("Undo")
    assert "Blue, it's your turn. Green, take that card back." in game.said()
    game.wait(10)
    assert stands(game) == (5, "Blue", None)


def test_stuck_waits_for_the_card_that_is_being_asked_for(game):
    game.play(BLUE, 99, read=False)
    game.hold(GREEN)
    assert (game.state["kitty"], game.state["asking"]) == (0, {"seat": BLUE})
    game.wait(1)
    game.key(99)
    assert game.each("losses") == [0, 0, 1, 0]


def test_the_question_and_the_cards_since_outlast_a_restart(asking):
    asking.play(GREEN, 3)
    before = asking.state
    asking.restart()
    assert asking.state == before
    asking.wait(1)
    asking.key(7)
    asking.restart()
    assert stands(asking) == (15, "Yellow", None)
    assert "card 7\n" in History(asking.folder).record(1)


@pytest.mark.parametrize("move", [SetName(GREEN, "Cy"), Pardon(RED), Word.PAUSE])
def test_the_question_outlasts_what_a_parent_does_meanwhile(asking, move):
    asking.command(move)
    asking.command(Word.RESUME)
    asking.wait(1)
    asking.key(7)
    assert asking.state["total"] == 12


@pytest.mark.parametrize(("move", "total"), [(SetTotal(12), 12), (Leave(RED), 5)])
def test_a_parent_who_puts_the_round_right_ends_the_question(asking, move, total):
    asking.command(move)
    assert stands(asking) == (total, "Green", None)


def test_a_hidden_total_stays_hidden_when_its_card_is_the_answer(dealt):
    table = dealt('total = {Blue = "hidden"}')
    table.play(BLUE, 7, read=False)
    table.wait(3)
    table.key(7)
    assert (table.state["total"], table.state["hidden"]) == (None, True)
    table.tap(BLUE)
    assert table.state["total"] == 12


def test_a_sum_is_asked_only_once_the_card_before_it_is_known(dealt):
    table = dealt('total = {Green = "quiz"}')
    table.play(BLUE, 7, read=False)
    table.play(GREEN, 3)
    table.key(7)
    table.wait(1)
    assert table.screen.question == "12 + 3 ="


def keep_score(table, cards, seats, lag):
    """From the lobby, with a turn every 3.1 s. A card that is None is never keyed."""
    table.tap(RED, BLUE, GREEN)
    table.wait(10)
    events = [(3.1 * n + lag + n % 2 / 2, table.key, card) for n, card in enumerate(cards) if card]
    events += [(3.1 * n + 0.7, table.tap, seat) for n, seat in enumerate(seats, start=1)]
    start = table.now
    for at, act, what in sorted(events, key=lambda event: event[0]):
        table.wait(max(0, at - (table.now - start) / 1e6))
        act(what)


@pytest.mark.parametrize("lag", [2, 4, 6, 12, 45])
def test_a_scorekeeper_who_is_behind_costs_no_card_and_no_question(new_table, lag):
    table = new_table(draws=False)
    cards = [5, 7, 7, "Reverse", 3, 99, -10, 4, 2]
    keep_score(table, cards, [BLUE, GREEN, RED, GREEN, BLUE, RED, GREEN, BLUE], lag)
    table.wait(20)
    assert (stands(table), table.each("cards")) == ((95, "Red", None), [3, 3, 3])
    assert not {"WHAT_CARD", "LOST_CARD", "TOO_LATE"} & set(table.calls())


@pytest.mark.parametrize("seed", [54, 73])
def test_stuck_waits_for_a_scorekeeper_who_may_have_more_to_key(seed):
    """In these games the cheapest reading at first has two turns too few."""
    counts = children.game(children.Children(keyed=True, late=(1, 20)), seed, rounds=2)
    assert (counts["rounds"], counts["wrong rounds"]) == (2, 0)


@pytest.mark.parametrize(
    ("seed", "rounds"),
    [(18, 1), (26, 2), (36, 2)],
    ids=["held again", "held before the opening card", "held across the opening card"],
)
def test_a_round_ends_though_the_scorekeeper_is_half_a_minute_behind(seed, rounds):
    counts = children.game(children.Children(keyed=True, late=(20, 40)), seed, rounds=rounds)
    assert (counts["rounds"], counts["wrong rounds"]) == (rounds, 0)


def test_no_card_is_forgotten_in_a_long_round_with_many_waiting_to_be_keyed(new_table):
    table = new_table(draws=False)
    keep_score(table, [1, 2, 3] * 10, ([BLUE, GREEN, RED] * 10)[:-1], lag=20)
    assert stands(table) == (60, "Red", None)


def test_a_card_that_the_scorekeeper_passes_over_is_asked_of_its_own_player(new_table):
    table = new_table(draws=False)
    cards = [1, 2, 3] * 4 + [4, None, 5, 6, 7, 8, 9]
    keep_score(table, cards, [BLUE, GREEN, RED] * 6, lag=5)
    assert table.state["asking"] == {"seat": BLUE}
    table.wait(2)
    table.key(10)
    table.wait(2)
    assert stands(table) == (73, "Blue", None)


def test_a_card_that_its_player_has_told_counts_once_when_the_scorekeeper_catches_up(dealt):
    table = dealt(keyed=True)
    for seat, card in zip((BLUE, GREEN, YELLOW, RED), (1, 2, 3, 4), strict=True):
        table.play(seat, card, keyed=True)
    table.play(BLUE, 6, read=False)
    table.wait(2.5)
    assert table.state["asking"] == {"seat": BLUE}
    table.key(6)
    for seat in (GREEN, YELLOW, RED):
        table.play(seat, None, read=False)
    for card in (6, 1, 2, 3):
        table.key(card)
        table.wait(0.5)
    table.wait(2)
    assert stands(table) == (27, "Blue", None)


def test_a_scorekeeper_who_is_behind_goes_straight_on_from_a_choice(dealt):
    table = dealt('deck = "king-99"', keyed=True)
    table.tap(RED)
    table.wait(3)
    for seat in (BLUE, GREEN, YELLOW):
        table.play(seat, None, read=False)
    for key in (1, 2, 7, 3):  # An ace, counted as 11.
        table.key(key)
        table.wait(0.6)
    assert stands(table) == (21, "Red", None)


def test_an_answer_that_comes_many_turns_late_loses_none_of_them(asking):
    for seat, card in zip([GREEN, YELLOW, RED, BLUE] * 5, [1, 2, 3, 4] * 5, strict=True):
        asking.play(seat, card)
    asking.wait(4)
    asking.key(7)
    asking.wait(3)
    assert stands(asking) == (62, "Green", None)


def test_a_restart_remembers_that_the_scorekeeper_is_behind(dealt):
    table = dealt(keyed=True)
    for seat, card in ((BLUE, 1), (GREEN, 2), (YELLOW, 3)):
        table.tap(seat)
        table.wait(2.9 if seat != YELLOW else 0)
        table.key(*[card] * (seat != YELLOW))
        table.wait(1.6)
    table.restart()
    table.key(3)
    table.play(RED, 4, keyed=True)
    assert (table.state["total"], table.each("cards")) == (15, [3, 3, 3, 3])


def test_tapping_as_your_turn_starts_earns_nothing(game):
    game.play(BLUE, 1)
    game.scan(2)
    game.wait(0.3)
    game.tap(GREEN, YELLOW)
    game.wait(3.5)
    game.play(YELLOW, 3, press=False)
    game.play(RED, 4)
    assert (stands(game), game.each("cards")) == ((15, "Blue", None), [3, 3, 3, 2])


def test_a_card_out_of_turn_is_taken_back_and_costs_nobody_a_card(game):
    game.play(YELLOW, 7)
    assert game.said().endswith("Blue, it's your turn. Yellow, take that card back.")
    assert (game.screen.headline, stands(game)) == ("It's Blue's turn", (5, "Blue", None))
    game.play(BLUE, 1)
    game.play(GREEN, 2)
    game.scan(7)
    assert (stands(game), game.each("cards")[:3]) == ((15, "Red", None), [3, 3, 3])


def test_if_they_play_on_from_a_card_out_of_turn_the_box_follows_them(game):
    for seat, card in ((YELLOW, 7), (RED, 1), (BLUE, 2)):
        game.play(seat, card)
    assert stands(game) == (15, "Green", None)


@pytest.mark.parametrize("seat", [GREEN, YELLOW])
def test_a_hold_out_of_turn_is_told_whose_turn_it_is(dealt, seat):
    table = dealt(opening=99)
    table.hold(seat)
    assert (table.said(), table.state["kitty"]) == ("Blue, it's your turn.", 0)


def test_a_hold_hard_on_the_last_players_draw_is_stuck(game):
    for seat, card in ((BLUE, 3), (GREEN, 99)):
        game.scan(card)
        game.tap(seat)
        game.wait(0.1 + (seat == BLUE))
    game.hold(YELLOW)
    assert game.each("losses") == [0, 0, 0, 1]


def test_a_stuck_child_who_taps_is_told_to_hold(dealt):
    table = dealt(opening=99)
    for card in (1, 2, 3):
        table.play(BLUE, card, press=False)
    table.calls()
    table.tap(BLUE)
    table.wait(10)
    assert table.said().startswith("Stuck? Hold your button.")


@pytest.fixture
def round_two(dealt):
    def round_two(*seats):
        table = dealt(seats=seats, opening=99)
        table.hold(BLUE)
        table.wait(10)
        return table

    return round_two


@pytest.mark.parametrize("order", [(GREEN, YELLOW, RED, BLUE), (RED, BLUE, RED)])
def test_a_round_starts_though_its_dealer_forgot_to_tap(round_two, order):
    table = round_two(*set(order))
    table.play(BLUE, 8, press=False)
    for seat, card in zip(order, (5, 7, 1), strict=False):
        table.play(seat, card)
    assert (table.state["round"], table.state["total"]) == (2, 21)
    assert table.state["turn"] == "Blue"


def test_cards_that_pass_the_scanner_as_they_are_gathered_start_nothing(round_two):
    table = round_two(RED, BLUE, GREEN)
    for card in (1, 2, 3, 4, 5, 6):
        table.scan(card)
        table.tap(*[GREEN] * (card == 3))
        table.wait(0.4)
    table.wait(5)
    assert table.state["phase"] == "deal"


def test_a_card_that_is_laid_proves_that_it_was_held(dealt):
    table = dealt(seats=(RED, BLUE))
    for card in (1, 2, 3):
        table.play(BLUE, card, press=False)
        table.play(RED, card)
    assert table.each("cards") == [3, 0]
    table.play(BLUE, 6)
    assert (table.state["total"], table.each("cards")) == (23, [3, 1])


@pytest.mark.parametrize("ways", [("key", "scan"), ("scan", "key"), ("key", "key")])
@pytest.mark.parametrize("gap", [0.1, 0.8])
def test_a_card_counts_once_however_it_arrives(game, ways, gap):
    getattr(game, ways[0])(7)
    game.wait(gap)
    getattr(game, ways[1])(7)
    game.tap(BLUE)
    game.wait(3)
    assert (stands(game), game.said()) == ((12, "Green", None), "Twelve. Green.")


def test_a_card_that_was_keyed_and_scanned_is_known_when_it_peeps_out(game):
    game.key(7)
    game.play(BLUE, 7)
    game.play(GREEN, 2)
    game.scan(7)
    assert game.state["total"] == 14


def test_the_next_player_may_key_the_same_card(dealt):
    table = dealt(keyed=True)
    table.play(BLUE, 7, keyed=True)
    table.key(7)
    assert table.state["total"] == 19


def test_a_card_that_peeps_out_from_under_the_top_one_is_silent(game):
    game.play(BLUE, 7)
    game.play(GREEN, 2)
    game.calls()
    for read in range(30):
        game.scan(2)
        game.scan(7) if read % 10 == 5 else game.wait(0.1)
    assert (game.state["total"], game.calls(tips=False)) == (14, [])


@pytest.mark.parametrize("reads", [1, 3])
def test_an_undone_card_under_a_slow_reader_stays_undone(game, reads):
    for _ in range(reads):
        game.wait(2.4)
        game.scan(7)
    game.key("Undo")
    for _ in range(4):
        game.wait(2.3)
        game.scan(7)
    assert game.state["total"] == 5


def test_pressing_early_is_safe_even_just_after_losing_a_card(dealt):
    table = dealt(seats=(RED, BLUE), keyed=True)
    table.play(BLUE, 1, press=False, keyed=True)
    table.key(2)
    table.wait(0.5)
    table.tap(RED)
    table.wait(2.4)
    table.tap(BLUE)
    table.wait(0.4)
    table.play(BLUE, 3, press=False, keyed=True)
    table.play(RED, 4, keyed=True)
    assert table.each("cards") == [3, 2] and table.calls().count("LOST_CARD") == 1


def test_each_who_loses_a_card_is_told_for_two_seconds_whatever_comes_next(game):
    game.play(BLUE, 1, press=False)
    game.play(GREEN, 2, press=False)
    game.scan(3)
    game.wait(0.5)
    game.tap(YELLOW)
    game.wait(0.1)
    assert [cue.who.seat for cue in game.heard if cue.call.name == "LOST_CARD"] == [BLUE, GREEN]
    game.scan(4)
    shown = []
    for _ in range(4):
        shown.append((game.screen.detail.rpartition(". ")[2], game.screen.total))
        game.wait(0.95)
    assert shown == [("Blue loses a card", 15)] * 2 + [("Green loses a card", 15)] * 2


def test_nobody_loses_a_card_to_a_player_whose_own_was_not_read(game):
    game.play(BLUE, 1, press=False)
    game.play(GREEN, 2, read=False)
    game.wait(3)
    game.key(2)
    assert game.each("cards") == [3, 3, 3, 3] and "LOST_CARD" not in game.calls()


def test_a_race_is_judged_while_an_earlier_card_is_being_asked_for(asking):
    asking.play(GREEN, 1)
    asking.play(YELLOW, 2, press=False)
    asking.scan(3)
    asking.wait(0.5)
    asking.tap(RED, YELLOW)
    asking.wait(1.2)
    assert asking.state["race"] == {"seat": YELLOW, "rival": RED, "margin": 0.1, "kept": False}


@pytest.mark.parametrize(("rules", "said"), [("head_start = {Blue = 1}", 1), ("", 0)])
def test_only_a_player_with_a_head_start_is_reminded_to_press(dealt, rules, said):
    table = dealt(rules)
    table.play(BLUE, 1, press=False)
    table.wait(20)
    assert table.said().count("Blue, your button!") == said


@pytest.mark.parametrize("holds_after", [0.9, 1.3, 1.7, 2.5])
def test_a_hold_for_stuck_before_the_last_player_has_drawn_asks_for_no_card(dealt, holds_after):
    table = dealt(seats=(RED, BLUE))
    for seat, card in zip([BLUE, RED] * 4, [1, 2, 3, 4, 1, 2, 3], strict=False):
        table.play(seat, card)
    table.scan(99)
    table.wait(3.9)
    table.scan(99, 2)
    table.wait(0.5)
    table.tap(RED, BLUE)
    table.wait(5.6)
    table.scan("Pass")
    table.wait(holds_after)
    table.calls()
    table.hold(BLUE, 3.4)
    assert "WHAT_CARD" not in table.calls()
    assert (table.state["phase"], table.each("chips")) == ("deal", [4, 3])


@pytest.mark.parametrize("down_for", [0.1, 0.9])
def test_a_tap_by_a_player_who_could_be_stuck_still_shows_an_unread_card(game, down_for):
    game.play(BLUE, 99)
    game.hold(GREEN, down_for)
    game.wait(4)
    assert game.state["asking"] == {"seat": GREEN}


def test_a_player_who_could_be_stuck_may_lay_a_card_with_their_button_still_down(game):
    game.play(BLUE, 99)
    game.header.button(GREEN, True)
    game.wait(0.3)
    game.scan("Pass")
    game.wait(4)
    game.header.button(GREEN, False)
    game.wait(4)
    assert (game.state["phase"], game.state["asking"]) == ("play", None)
    assert (game.each("cards"), game.each("owed")) == ([3] * 4, [0] * 4)


def test_a_hold_may_follow_a_supposed_turn_that_has_no_card_and_no_press(new_table):
    table = new_table('[rules]\ndeck = "nine-99"', draws=False)
    table.tap(RED, BLUE, GREEN, YELLOW)
    table.wait(4)
    table.key(5)
    table.wait(2)
    table.tap(RED)
    for key in (10, "Undo"):
        table.wait(0.3)
        table.key(key)
    table.wait(0.3)
    table.hold(BLUE)
    table.wait(8)
    assert (stands(table), table.each("chips")) == ((0, "Blue", None), [3] * 4)


@pytest.mark.parametrize("restart", [False, True])
def test_a_pause_just_after_an_unread_card_puts_off_the_question_and_spoils_no_later_round(
    game, restart
):
    game.play(BLUE, 7, read=False)
    game.command(Word.PAUSE)
    game.wait(10)
    assert "WHAT_CARD" not in game.calls()
    if restart:
        game.restart()
    game.command(Word.RESUME)
    game.wait(4)
    if not restart:  # A press whose card is still awaited is not stored.
        assert game.state["asking"] == {"seat": BLUE} and game.calls().count("WHAT_CARD") == 1
    game.play(BLUE, 7, press=restart)
    game.play(GREEN, 99)
    assert stands(game) == (99, "Yellow", None)
    game.hold(YELLOW)
    game.wait(5)
    game.tap(dealer := game.app.referee.table.state.dealer)
    game.play(dealer, 3, press=False)
    game.restart()
    assert (game.state["round"], game.state["total"]) == (2, 3)
    assert "is asking" not in History(game.folder).record(1)


def test_a_round_whose_opening_card_is_never_told_is_stored_whole(dealt):
    table = dealt(read=False)
    table.play(BLUE, 3)
    table.play(GREEN, 2)
    if table.state["asking"] == {"seat": BLUE}:
        table.scan(3)
        table.wait(2)
    assert table.state["asking"] == {"seat": RED}
    table.command(SetTotal(10))
    table.play(YELLOW, 4)
    table.restart()
    assert (stands(table), table.each("cards")) == ((14, "Red", None), [3] * 4)


def test_a_new_limit_ends_the_question_so_that_later_cards_are_read_by_it(dealt):
    table = dealt("limit = 20")
    table.play(BLUE, 7, read=False)
    table.wait(2.5)
    assert table.command(SetRules((Rule("limit", 99),))) is None
    assert stands(table) == (5, "Green", None)
    for seat in (GREEN, YELLOW, RED):
        table.play(seat, 10)
    assert stands(table) == (35, "Blue", None) and "TOO_HIGH" not in table.calls()


def test_an_undo_under_a_button_that_is_still_down_strikes_only_the_last_card(new_table):
    table = new_table("[rules]\nhand = 1", draws=False)
    table.tap(RED, BLUE, GREEN)
    table.wait(4)
    table.key(5)
    table.wait(2)
    for act, *how in [
        (table.key, 99),
        (table.key, "-10"),
        (table.command, SetChips(BLUE, 1)),
        (table.scan, 1),
        (table.key, 2),
        (table.command, Pardon(GREEN)),
        (table.key, "-10"),
        (table.hold, BLUE, 1),
        (table.key, 10),
        (table.down, BLUE),
        (table.wait, 0.5),
        (table.command, Word.UNDO),
        (table.scan, 2),
    ]:
        act(*how)
        table.wait(0.3)
    assert table.state["total"] == 99 - 10 + 1 + 2 - 10 + 2


def test_the_first_turn_after_a_restart_is_not_put_inside_a_pause_that_is_over(asking):
    asking.command(Word.PAUSE)
    asking.command(Word.RESUME)
    asking.restart()
    asking.tap(GREEN)
    asking.play(GREEN, 2, press=False)
    asking.play(YELLOW, 3)
    asking.wait(3)
    asking.scan(7)
    asking.wait(3)
    assert stands(asking) == (17, "Red", None)


def test_an_edit_that_comes_as_a_card_loses_the_round_leaves_no_question_open(new_table):
    table = new_table('[rules]\nbust = "lose"\ntotal = {Red = "quiz"}', draws=False)
    table.begin(RED, BLUE)
    table.wait(2)
    for card in (7, 2, 6):
        table.scan(card)
        table.wait(0.3)
    for _ in range(2):  # The second goes to the quiz, so Blue's press is asked about at once.
        table.key(99)
        table.wait(0.3)
    table.command(SetChips(RED, 2))
    table.scan(1)
    table.down(BLUE)
    table.wait(0.3)
    assert table.state["asking"] == {"seat": BLUE}
    assert table.command(EditTurn(3, Edit.CHANGE, "5"))
    assert (table.state["phase"], table.state["loser"], table.state["asking"]) == (
        "deal",
        BLUE,
        None,
    )
