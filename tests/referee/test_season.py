"""The season's table."""

import json

from bench.presets import Family
from ninetynine_pi.referee.season import season
from ninetynine_pi.referee.season.tally import tallies
from ninetynine_pi.rules.moves import SetName
from ninetynine_pi.signals.commands import ChangePerson, NewGame, read_command
from ninetynine_pi.signals.sums import Answered
from tests.referee.test_help import lose_a_game
from tests.rules.played import Played
from tests.table import BLUE, RED


def rows(table):
    return [(row["name"], row["games"], row["wins"]) for row in table.state["season"]]


def test_a_tally_counts_only_what_stands():
    game = Played(
        "rule rounds 1; rule tie share; rule limit 10; rule race on;"
        "0 deal 5; 1 card 5; 1.25 draw B; "
        "4 card -10; 4.1 draw C; 5 undo; 6 stuck"
    ).game
    _, b, c = tallies(game, [Answered("B", 5, 5, (9, 10), None)]).values()
    assert (b.won, b.cards, b.fastest_draw, b.right_sums, b.bullseyes) == (
        1,
        {"5": 1},
        250_000,
        1,
        1,
    )
    assert (c.won, c.cards, c.fastest_draw, c.lost, c.fair_share) == (0, {}, 0, 1, 0.333)


def test_the_season_follows_people_and_keeps_the_latest_finished_games(table, monkeypatch):
    monkeypatch.setattr(season, "GAMES", 2)
    table.command(read_command("preset Three rounds"))
    table.command(SetName(BLUE, "Mia"))
    table.begin(RED, BLUE)
    table.command(NewGame())
    table.wait(2)
    assert rows(table) == []
    for loser in (BLUE, RED, RED):
        lose_a_game(table, loser)
    table.restart()
    table.command(ChangePerson(1, "Amelia"))
    assert rows(table) == [("Amelia", 2, 2), ("Red", 2, 0)]
    table.command(ChangePerson(1, None))
    assert rows(table) == [("Red", 2, 0)]


def test_at_a_table_of_adults_and_careless_children_each_is_best_at_something_else():
    family = Family("Up to 50", 6, seed=3)
    for _ in range(2):
        family.play()
    shown = json.loads(json.dumps(family.referee.view.state["season"]))
    assert len({row["title"] for row in shown}) == 6
    assert all(row.keys() == {"name", "games", "wins", "title", "detail"} for row in shown)
    most = max(row["wins"] for row in shown)
    assert all(row["wins"] == most for row in shown if row["title"] == "Most wins")
