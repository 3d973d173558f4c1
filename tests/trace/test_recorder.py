"""The table keeps its raw inputs, and they play back to the same state."""

import json

import pytest

from ninetynine_pi import cli
from ninetynine_pi.rules.moves import Leave, SetName
from ninetynine_pi.signals.commands import NewGame, ResumeGame
from ninetynine_pi.signals.faults import Part
from ninetynine_pi.signals.inputs import Health
from ninetynine_pi.trace import recorder
from tests.table import BLUE, GREEN, RED


@pytest.fixture
def game(new_table):
    table = new_table("[buttons]\npins = [17, 27, 22]\n[rules]\nlosses = 2", draws=False)
    table.command(SetName(RED, "Zoë"))
    table.begin(RED, BLUE, GREEN)
    table.wait(2)
    return table


@pytest.fixture
def export(game, capsysbinary):
    def export(*number):
        game.wait(2)
        assert cli.main(["export", *number, "--inputs", "--data", str(game.folder)]) == 0
        return capsysbinary.readouterr().out.decode()

    return export


@pytest.fixture
def replayed(export, tmp_path, capsysbinary):
    def replayed(*number):
        (tmp_path / "trace").write_text(export(*number))
        assert cli.main(["trace", str(tmp_path / "trace"), "--json"]) == 0
        return json.loads(capsysbinary.readouterr().out.splitlines()[-1])["state"]

    return replayed


def test_a_race_with_a_late_press_plays_back_through_a_restart(game, replayed, export):
    game.play(BLUE, 1, press=False)
    game.scan(2)
    game.tap(GREEN)
    game.header.button(BLUE, True, at=game.now - 120_000)
    game.wait(1)
    game.up(BLUE)
    game.wait(1)
    game.restart()
    game.play(RED, 3, read=False)
    game.wait(5)
    assert game.state["race"]["margin"] == -0.02 and game.state["asking"]
    assert replayed() == game.state and " restart off " in export()


def test_a_later_game_plays_back_in_the_same_words(game, export, tmp_path, capsysbinary):
    game.turn("Pass", "Pass")
    game.command(NewGame())
    game.wait(3)
    game.said()
    game.key(5)
    game.wait(3)
    game.play(game.seat_on_turn, "Pass")
    game.turn("Reverse", 1, "Pass", 99, "Pass")
    (tmp_path / "trace").write_text(export())
    assert cli.main(["trace", str(tmp_path / "trace"), "--json"]) == 0
    lines = map(json.loads, capsysbinary.readouterr().out.splitlines())
    said = game.said()
    assert " ".join(each for line in lines for each in line["said"]).endswith(said)
    assert "No change." in said and "Pass it on." not in said


def test_each_game_ends_as_it_was_left_and_a_resumed_one_as_it_is(game, replayed):
    game.play(BLUE, 7)
    first = game.state
    game.command(NewGame())
    game.key(9)
    game.command(Leave(RED))
    game.command(Leave(BLUE))
    game.wait(4)
    second = game.state
    game.hold(GREEN)
    assert (replayed("1"), replayed("2")) == (first, second)
    game.command(ResumeGame(1))
    game.play(GREEN, 2)
    assert replayed("1") == game.state and game.state["total"] == 14


def test_what_came_before_a_game_is_carried_into_its_trace(game, replayed):
    """A fault, a card that lies under the scanner, and keys that were meant for a menu."""
    game.app.inbox.post(Health(game.now, Part.HUB, "unplugged"))
    game.scan(7)
    game.key("Menu")
    game.command(NewGame())
    game.key(3)
    game.scan(7)
    game.wait(2)
    game.key(4)
    game.scan(1)
    assert replayed() == game.state
    assert (game.state["total"], game.each("owed")) == (5, [0, 0, 0])


def test_a_resting_card_writes_nothing_and_folds_into_one_line(game, export):
    game.play(BLUE, 7)
    game.wait(20)
    written, put = [], game.app.outputs.store.put
    game.app.outputs.store.put = lambda *commands: written.extend(commands)
    for _ in range(300):
        game.scan(7)
    assert written == []
    game.app.outputs.store.put = put
    game.tap(RED)
    assert " again 299\n" in export()


def test_a_trace_that_is_full_says_so_and_grows_no_more(game, export, monkeypatch):
    monkeypatch.setattr(recorder, "MOST_LINES", 20)
    game.tap(*[RED] * 20)
    full = export()
    game.turn(1)
    assert "# The trace is full.\n" in full and export() == full


def test_only_the_latest_ten_games_keep_their_inputs(game, export, capsysbinary):
    for _ in range(10):
        game.command(NewGame())
        game.key(5)
    assert "keydown 5" in export("2")
    assert cli.main(["export", "1", "--inputs", "--data", str(game.folder)]) == 1
    assert b"only the latest" in capsysbinary.readouterr().err
