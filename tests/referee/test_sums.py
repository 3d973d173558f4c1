"""Hidden totals and the quiz. Blue does the sums, and lays a 9 on 8."""

import json
from dataclasses import astuple

import pytest

from ninetynine_pi.rules.house import Rule
from ninetynine_pi.rules.moves import Leave, Pardon, SetRules, SetTotal, SetTurn, Word
from ninetynine_pi.rules.text import Unreadable
from ninetynine_pi.signals.commands import read_command, write_command
from tests.screen.reading import read_big_text
from tests.table import BLUE, GREEN, RED


@pytest.fixture
def laid(new_table):
    def laid(style, more=""):
        table = new_table(f'[rules]\ntotal = {{Blue = "{style}"}}\n{more}')
        table.begin(RED, BLUE, GREEN, opening=8)
        table.sounds.clear()
        table.key(9)
        return table

    return laid


def gives_away(table, total=17):
    told = [table.state, [cue.number for cue in table.heard], astuple(table.screen)]
    return str(total) in json.dumps(told, default=str)


def test_a_hidden_total_is_shown_by_its_players_press_and_nobody_elses(laid):
    table = laid("hidden")
    table.tap(RED)
    assert (read_big_text(table.panel.image()), table.state["total"]) == ("?", None)
    assert not gives_away(table)
    table.tap(BLUE)
    assert read_big_text(table.panel.image()) == "17"
    assert 17 in [cue.number for cue in table.heard]


def test_the_next_card_ends_the_secret(laid):
    table = laid("hidden")
    table.key(1)
    assert table.state["climb"] == [0, 8, 17, 18]


@pytest.mark.parametrize("style", ["hidden", "quiz"])
def test_nothing_else_that_the_table_does_gives_it_away(laid, style):
    table = laid(style)
    for act in (
        lambda: table.hold(GREEN),
        lambda: table.read("stranger"),
        lambda: table.command(Pardon(RED)),
        lambda: table.command(SetTurn(RED)),
        lambda: table.command(Word.UNDO),
        table.restart,
        lambda: table.command(Word.PAUSE),
        lambda: table.hold(RED),
    ):
        act()
        assert table.state["hidden"] and not gives_away(table)


def test_with_no_race_the_press_only_shows_the_total(laid):
    table = laid("hidden", 'race = "off"')
    table.tap(BLUE)
    table.wait(4)
    assert table.state["total"] == 17
    assert "WHAT_CARD" not in table.calls()


@pytest.fixture
def quiz(laid):
    table = laid("quiz")
    table.tap(BLUE)
    table.wait(0.6)
    return table


def test_the_quiz_comes_after_the_draw_and_the_right_answer_ends_it(quiz):
    assert (quiz.screen.question, quiz.each("cards")) == ("8 + 9 =", [3, 3, 3])
    quiz.key(1)
    assert not gives_away(quiz)
    quiz.key(7)
    assert (quiz.screen.headline, quiz.state["total"]) == ("Well done!", 17)


def test_a_wrong_answer_gets_a_hint_and_the_third_gets_the_answer(quiz):
    quiz.key(2, 10)
    quiz.wait(2)
    assert quiz.screen.hint == "Less than 20. Count on 9"
    quiz.key(9)
    quiz.wait(4)
    assert quiz.screen.hint == "More than 9. Count on 9"
    assert not gives_away(quiz)
    quiz.key(1, "Undo", 5, "Menu")
    assert (quiz.screen.detail, quiz.state["total"]) == ("8 + 9 = 17", 17)


def test_a_slow_child_with_the_right_first_digit_is_not_hurried(quiz):
    quiz.key(1)
    quiz.wait(30)
    quiz.key(7)
    assert quiz.screen.headline == "Well done!"


def test_a_card_laid_during_a_quiz_counts_after_it_with_its_press(quiz):
    quiz.scan(3)
    quiz.tap(GREEN)
    assert not gives_away(quiz)
    quiz.key(1, 7)
    quiz.scan(3)
    assert (quiz.state["total"], quiz.each("cards")) == (20, [3, 3, 3])


def test_minus_and_zero_can_be_keyed(new_table):
    table = new_table('[rules]\ntotal = "quiz"\nrace = "off"')
    table.ask_every_sum()
    table.begin(RED, BLUE, opening="Pass")
    table.key(-10)
    table.wait(0.5)
    table.key(-10, 1, 10)
    assert (table.screen.headline, table.state["total"]) == ("Well done!", -10)


def test_undo_skips_the_quiz_and_leaves_the_card(quiz):
    quiz.key("Undo")
    assert quiz.screen.total == 17


def test_a_pause_puts_a_quiz_off(quiz):
    quiz.command(Word.PAUSE)
    assert quiz.screen.headline == "Paused"
    quiz.hold(RED)
    assert quiz.screen.question == "8 + 9 ="


@pytest.mark.parametrize("move", [Leave(BLUE), SetRules((Rule("total", "shown", BLUE),))])
def test_a_parent_can_end_a_quiz(quiz, move):
    quiz.command(move)
    quiz.wait(2)
    assert read_big_text(quiz.panel.image()) == "17"


def test_a_quiz_survives_a_restart(quiz):
    quiz.restart()
    quiz.wait(4)
    assert quiz.screen.question == "8 + 9 ="


def test_game_time_stands_still_during_a_quiz(new_table):
    table = new_table('[rules]\ntotal = {Green = "quiz"}\nhead_start = 1')
    table.begin(RED, BLUE, GREEN)
    table.key(1, 2)
    table.tap(GREEN)
    table.wait(30)
    table.key(8, "Menu")
    table.tap(BLUE)
    assert table.each("cards") == [3, 3, 3]


def test_with_no_keypad_a_quiz_is_a_hidden_total(new_table):
    table = new_table('[keypad]\nrows = []\n[rules]\ntotal = "quiz"')
    table.tap(RED, BLUE)
    table.scan(8)
    table.scan(9)
    table.tap(BLUE)
    table.wait(1)
    assert table.state["total"] == 17


def test_the_awards_come_with_the_winner(laid):
    table = laid("quiz", "losses = 1")
    table.key(99)
    table.down(BLUE)
    table.wait(0.02)
    table.tap(GREEN)
    table.up(BLUE)
    table.wait(1)
    table.key(1, 7)
    table.wait(2)
    table.turn("Pass")
    table.key(-10)
    table.tap(BLUE)
    table.wait(1)
    table.key(8, 9)
    table.wait(2)
    table.command(SetTotal(99))
    table.wait(2)
    table.hold(GREEN)
    table.menu("Players", "Red", "Leave the game")
    awards = {award["title"]: (award["name"], award["detail"]) for award in table.state["awards"]}
    assert awards == {
        "Fastest draw": ("Red", "100 ms"),
        "Closest race": ("Blue", "first by 20 ms"),
        "Best sums": ("Blue", "2 right of 2"),
    }


def test_a_parents_level_decides_what_is_asked_follows_the_child_and_outlasts_a_restart(new_table):
    table = new_table('[rules]\ntotal = "quiz"')
    for line in ("set name seat 3, Mia", "level seat 3 1", "set name seat 2, Mia"):
        assert write_command(read_command(line)) == line
        assert table.command(read_command(line)) is None
    table.restart()
    assert [seat["level"] for seat in table.state["seats"][:3]] == [6, 1, 6]
    table.begin(RED, BLUE, GREEN, opening=8)
    table.turn(9)
    assert (table.state["sum"], table.state["total"]) == (None, 17)
    for line, cause in [("level seat 2 0", "1 to 9"), ("level Mia 2", "a seat and a level")]:
        with pytest.raises(Unreadable, match=cause):
            read_command(line)
