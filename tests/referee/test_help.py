"""Presets, a child's help, and the help that past games suggest."""

import pytest

from bench.presets import childs_share, games, rules_of
from ninetynine_pi.referee.roster.help import STEPS, Help, step_rules
from ninetynine_pi.referee.season.advice import suggested_steps
from ninetynine_pi.referee.season.season import Finished
from ninetynine_pi.referee.season.tally import Tally
from ninetynine_pi.rules.moves import SetName, SetTotal, SetTurn, Word
from ninetynine_pi.rules.text import Unreadable
from ninetynine_pi.signals.commands import (
    MOST_HELP,
    ForgetGame,
    GiveHelp,
    NewGame,
    read_command,
    write_command,
)
from tests.table import BLUE, GREEN, RED


def order(table, *lines):
    assert [table.command(read_command(line)) for line in lines] == [None] * len(lines)


def each_seat(table, key):
    return [seat[key] for seat in table.state["seats"][:2]]


def lose_a_game(table, seat):
    """Three rounds of three."""
    for _ in range(3):
        table.key(5)
        for move in (SetTotal(99), SetTurn(seat), Word.STUCK):
            table.command(move)
        table.wait(3)
    assert table.state["winner"]
    table.command(NewGame())
    table.wait(2)


def test_a_stuck_child_is_rescued_once_and_play_goes_on(table):
    order(table, "preset Three rounds", "help seat 2 2")
    table.tap(RED, BLUE, GREEN)
    table.scan(99)
    table.wait(2)
    table.said()
    table.hold(BLUE)
    assert table.said() == "Blue, you are rescued! Ninety-nine. Green."
    assert table.screen.detail == "Blue misses a turn. Rescues left: 0"
    table.play(GREEN, "Pass")
    table.restart()
    table.play(RED, "Pass")
    assert (table.state["turn"], table.state["asking"], table.state["kitty"]) == ("Blue", None, 0)
    table.hold(BLUE)
    assert table.each("losses") == [0, 1, 0]


def test_the_next_player_may_be_stuck_straight_after_a_rescue(table):
    order(table, "help seat 2 2")
    table.begin(RED, BLUE, opening=99)
    table.wait(2)
    table.hold(BLUE)
    table.hold(RED)
    assert table.each("losses") == [1, 0]


def test_moving_the_turns_before_a_rescue_costs_nobody_the_round(table):
    order(table, "help seat 3 2")
    table.begin(RED, BLUE, GREEN)
    table.turn(99)
    table.hold(GREEN)
    order(table, "turn 2 insert 3")
    assert (table.state["phase"], table.state["kitty"], table.state["total"]) == ("play", 0, 99)


def test_help_is_one_choice_on_the_box_and_a_preset_leaves_it(table):
    table.menu("Players", "Blue", "Help", "Rescue, extra card")
    order(table, "preset Up to 20")
    assert each_seat(table, "help") == [0, 3]
    assert each_seat(table, "rules")[1] == {"hand": "4", "head-start": "5", "rescues": "1"}
    order(table, "set rule rescues seat 2 4")
    assert each_seat(table, "help") == [0, None]
    order(table, "help seat 2 0")
    assert each_seat(table, "rules") == [{}, {}]


def test_chips_say_why_they_cannot_be_changed_in_a_game_of_rounds(table):
    order(table, "preset Family")
    table.menu("Players", "Blue")
    assert ("Chips", "1 a round") in table.screen.items
    table.choose("Chips")
    assert "Try Help" in table.screen.detail


def test_as_installed_goes_back_to_the_settings_and_leaves_help_alone(new_table):
    table = new_table("[rules]\nhand = 4")
    order(table, "preset Up to 20", "deck king-99", "help seat 2 2")
    assert not table.state["as_installed"]
    table.menu("House rules", "Preset", "As installed")
    state = table.state
    assert (state["as_installed"], state["deck"], state["preset"]) == (True, "classic", None)
    assert (state["rules"]["hand"], state["rules"]["limit"]) == ("4", "99")
    assert each_seat(table, "help") == [0, 2]


def test_an_older_preset_takes_the_new_rules_away(table):
    order(table, "preset Up to 20", "preset First game")
    rules = table.state["rules"]
    assert (rules["limit"], rules["floor"], rules["tie"]) == ("99", "off", "play-on")


def test_groups_keep_the_name_of_a_preset_that_shares_ties(table):
    order(table, "preset Quick party")
    table.menu("New game", "11-20 players")
    table.key(1, 2)
    table.choose("A: players 1-6")
    assert (table.state["preset"], table.state["rules"]["tie"]) == ("Quick party", "play-on")


def test_help_is_suggested_for_a_child_who_keeps_losing_and_follows_them(table):
    order(table, "preset Three rounds")
    table.command(SetName(BLUE, "Mia"))
    table.tap(RED, BLUE)
    lose_a_game(table, BLUE)
    assert each_seat(table, "suggested_help") == [None, None]
    lose_a_game(table, BLUE)
    table.restart()
    table.command(SetName(RED, "Mia"))
    assert each_seat(table, "suggested_help") == [2, None]
    table.menu("Players")
    assert table.screen.items[0][1] == "see Help"
    table.key(1)
    table.choose("Help")
    assert table.screen.items[table.screen.index] == ("Time, a rescue", "try")
    table.key("Menu", hold=1)
    assert (each_seat(table, "help"), each_seat(table, "suggested_help")) == ([2, 0], [None] * 2)
    order(table, "help seat 1 0")
    table.command(ForgetGame(1))
    assert each_seat(table, "suggested_help") == [None, None]


def duels(childs_help, lost, rounds):
    tallies = {
        1: Tally(childs_help, False, rounds, lost, rounds / 2),
        2: Tally(Help(), False, rounds, rounds - lost, rounds / 2),
    }
    return [Finished(1, tallies)]


@pytest.mark.parametrize(
    ("step", "lost", "rounds", "suggested"),
    [
        (0, 5, 5, {}),
        (0, 5, 6, {}),
        (0, 8, 9, {1: 2}),
        (2, 12, 16, {1: 3}),
        (2, 11, 16, {}),
        (4, 9, 9, {}),
        (3, 1, 9, {1: 2}),  # And not help for the adult.
    ],
)
def test_a_step_is_suggested_only_past_what_chance_would_do(step, lost, rounds, suggested):
    help = STEPS[step]
    assert suggested_steps(duels(help, lost, rounds), {1: help, 2: Help()}) == suggested


def test_a_season_that_cannot_be_read_is_started_again(table):
    table.app.referee.table.preferences.set("season", [[1, [[1, ["?"]]]], None])
    table.restart()
    assert each_seat(table, "suggested_help") == [None, None]


@pytest.mark.parametrize("title", ["Up to 50", "Three rounds"])
def test_step_3_makes_a_careless_child_an_adults_match(title):
    rules = rules_of(title)
    wins = [
        sum(childs_share(table.state) for table in games(each, 2, 60))
        for each in (rules, rules.changed(*step_rules(1, 3)))
    ]
    assert wins[0] < 20 <= wins[1] <= 40


def test_the_new_commands_read_back_and_a_bad_one_says_why():
    for payload in (GiveHelp(10, MOST_HELP), read_command("preset As-Installed")):
        assert read_command(write_command(payload)) == payload
    for line, cause in [("help seat 2 5", "0 to 4"), ("help Mia 2", "a seat"), ("help", "a seat")]:
        with pytest.raises(Unreadable, match=cause):
            read_command(line)
