"""Which sums a child is asked. Red has dealt, and Blue does the sums."""

from random import Random

import pytest

from ninetynine_pi.referee.live.levels import Levels
from ninetynine_pi.referee.preferences import Preferences
from ninetynine_pi.rules.moves import SetName, SetTotal, SetTurn
from ninetynine_pi.signals.commands import NewGame
from ninetynine_pi.signals.messages import Who
from ninetynine_pi.signals.sums import Sum, answered
from tests.table import BLUE, GREEN, RED


@pytest.mark.parametrize(
    ("before", "change", "kind", "difficulty"),
    [
        (5, 5, "within a ten", 1),
        (71, 2, "within a ten", 1),
        (10, 7, "within a ten", 2),
        (43, 7, "within a ten", 3),
        (30, -4, "within a ten", 3),
        (43, 10, "adding ten", 4),
        (10, -10, "taking ten away", 4),
        (8, 3, "crossing a ten", 5),
        (12, -3, "crossing a ten", 5),
        (19, 2, "crossing a ten", 6),
        (7, -10, "below zero", 7),
        (-3, 5, "below zero", 7),
    ],
)
def test_each_sum_has_its_kind_and_difficulty(before, change, kind, difficulty):
    sum = Sum(before, change)
    assert (sum.kind.value, sum.difficulty) == (kind, difficulty)


@pytest.mark.parametrize("knows", [1, 2, 3, 4, 5])
def test_a_level_settles_where_about_three_answers_in_four_are_right(knows):
    """The child gets 95% of the sums that they know, and a third of the harder ones."""
    random, levels, who, marks = Random(knows), Levels(Preferences({}, [])), Who(1, "Ann", 1), []
    while len(marks) < 1000:
        sum = Sum(random.randrange(90), random.choice([*range(1, 11), -10]))
        if levels.suits(who, sum):
            marks.append(random.random() < (0.95 if sum.difficulty <= knows else 0.33))
            levels.answered(who, right_first_time=marks[-1])
    assert 0.7 < marks.count(True) / len(marks) < 0.8


@pytest.mark.parametrize("stored", [None, [], {"seat 1": "high"}, {"seat 1": 4000}])
def test_a_level_that_cannot_be_read_is_the_first(stored):
    assert Levels(Preferences({"levels": stored}, [])).of(Who(1, "Red")) == 6


@pytest.fixture
def game(new_table):
    table = new_table('[rules]\ntotal = {Blue = "quiz"}', draws=False)
    table.command(SetName(BLUE, "Theo"))
    table.begin(RED, BLUE, GREEN)
    return table


def lay(table, before, card):
    table.wait(2)
    table.command(SetTotal(before))
    table.command(SetTurn(BLUE))
    table.wait(2)
    table.calls()
    table.key(card)
    table.tap(BLUE)
    table.wait(1)


def level(table, seat=BLUE):
    return table.state["seats"][seat - 1]["level"]


@pytest.mark.parametrize(
    ("card", "total"), [("Pass", 7), ("Reverse", 7), (99, 99), (-10, -3)], ids=str
)
def test_what_is_no_sum_or_is_too_hard_is_simply_called(game, card, total):
    lay(game, 7, card)
    assert (game.state["total"], game.state["sum"], game.state["keypad"]) == (total, None, "cards")


def test_the_sum_and_its_hints_are_spoken_and_given_to_the_scoreboard(game):
    lay(game, 27, 8)
    assert game.said() == "Theo, what is twenty-seven plus eight?"
    game.key(3, 2, "Menu")
    assert game.said() == "Try a bigger number. Start at twenty-seven and count on eight."
    game.key(4, 1, "Menu")
    game.restart()
    game.wait(4)
    expected = {"seat": BLUE, "before": 27, "change": 8, "more_than": 32, "less_than": 41}
    assert (game.state["sum"], game.screen.hint) == (expected, "Less than 41. Count on 8")


def test_taking_away_is_spoken_as_that(game):
    lay(game, 27, -10)
    game.key(2, 5, "Menu")
    assert game.said() == (
        "Down by ten. Theo, what is twenty-seven take away ten? "
        "Try a smaller number. Start at twenty-seven and count back ten."
    )


def test_a_wrong_answer_brings_the_level_down_once_the_sum_is_over(game):
    lay(game, 27, 8)
    game.key(3, 2, "Menu")
    assert (level(game), game.screen.question) == (6, "27 + 8 =")
    game.key(3, 5)
    assert level(game) == 5
    lay(game, 27, 8)
    assert game.state["total"] == 35
    lay(game, 7, 8)
    assert game.screen.question == "7 + 8 ="


def test_right_answers_bring_on_sums_below_zero_and_a_skipped_sum_counts_for_nothing(game):
    for _ in range(4):
        assert level(game) == 6
        lay(game, 10, 3)
        game.key("Undo")
        lay(game, 10, 3)
        game.key(1, 3)
    lay(game, 7, -10)
    assert (level(game), game.screen.question) == (7, "7 - 10 =")


def test_a_level_goes_with_its_child_to_another_seat_and_lasts_a_restart(game):
    lay(game, 27, 8)
    game.key(3, 2, "Menu", 3, 5)
    game.command(NewGame())
    game.command(SetName(GREEN, "Theo"))
    game.restart()
    assert (level(game, BLUE), level(game, GREEN)) == (6, 5)


def test_the_thinking_time_is_to_the_first_answer(game):
    lay(game, 27, 8)
    game.wait(5)
    game.key(3, 2, "Menu")
    game.wait(9)
    game.key(3, 5)
    [sum] = answered(game.app.referee.table.saved().game.notes)
    assert 6000 < sum.milliseconds < 6500
