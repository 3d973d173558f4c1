import io
import json
import sys
import threading
from dataclasses import replace

import pytest

from ninetynine_pi.cli import main
from ninetynine_pi.rules.deckfile import shipped_deck
from ninetynine_pi.rules.game import Game
from ninetynine_pi.rules.house import HouseRules
from ninetynine_pi.rules.record import read_record
from ninetynine_pi.rules.report import report
from ninetynine_pi.signals.storage import Begin, Close, DeleteGame, Remember, Result
from ninetynine_pi.store.history import History, StoreError
from tests.store.shelf import (
    SETUP,
    Shelf,
    files,
    files_holding,
    loaded,
    played,
    put,
    read_only,
    stored_files,
    whole_game,
)


def test_games_are_listed_newest_first_a_page_at_a_time(folder):
    with Shelf(folder) as shelf:
        shelf.keep(*whole_game(), Begin(SETUP), Close(), Begin(SETUP), played()[0])
        history = History(folder)
        third, second = history.games(2)
        [first] = history.games(2, before=second.id)
    assert (third.id, third.open, third.winner, third.rounds) == (3, True, None, 1)
    assert (second.id, second.open, second.winner, second.rounds) == (2, False, None, 0)
    assert (first.players, first.deck, first.rounds) == (("Zoë", "Bo", "美咲"), "classic", 2)
    assert first.winner == whole_game()[-2].state["winner"]


def test_a_finished_game_keeps_its_result_though_its_moves_are_now_judged_otherwise(folder):
    *game, result, close = whole_game()
    then = next(name for name in SETUP.names.values() if name != result.state["winner"])
    with Shelf(folder) as shelf:
        shelf.keep(*game, Result({**result.state, "winner": then}))
    with Shelf(folder) as shelf:
        shelf.keep(close)
    assert History(folder).games(1)[0].winner == then
    assert History(folder).record(1).split("\n")[0].endswith(f"won by {then}")


def test_undoing_the_end_takes_the_result_away(folder):
    with Shelf(folder) as shelf:
        shelf.keep_each([*whole_game()[:3], whole_game()[-2], Result(None)])
    assert History(folder).games(1)[0].winner is None


@pytest.mark.parametrize("deck", ["classic", "king-99", "nine-99"])
def test_an_export_is_utf_8_on_any_terminal_and_replays_to_the_same_result(
    folder, deck, monkeypatch
):
    game = whole_game(3, replace(SETUP, rules=HouseRules(shipped_deck(deck))))
    with Shelf(folder) as shelf:
        shelf.keep(*whole_game(), *game)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert main(["export", "--data", str(folder)]) == 0
    record = read_record(sys.stdout.buffer.getvalue().decode())
    assert json.dumps(report(Game(record.setup, record.moves).final)) == json.dumps(game[-2].state)


@pytest.mark.parametrize("killed", [False, True])
def test_looking_creates_and_changes_nothing_and_needs_no_right_to_write(folder, killed):
    assert History(folder).games(5) == []
    assert not folder.exists()
    with Shelf(folder) as shelf:
        shelf.keep(*whole_game())
        live = files(folder)
    before = stored_files(put(folder, live if killed else {}))
    record = History(folder).record(1)
    assert stored_files(folder) == before
    with read_only(folder):
        assert History(folder).record(1) == record


def test_another_thread_sees_only_whole_writes_while_the_table_runs(folder):
    games = [whole_game(seed) for seed in range(12)]
    with Shelf(folder) as shelf:
        table = threading.Thread(target=lambda: [shelf.keep(*game) for game in games])
        table.start()
        while table.is_alive():
            assert all(game.winner and not game.open for game in History(folder).games(2))
        assert shelf.reports == [None] * 13


def test_a_deleted_game_is_gone_from_every_file_and_its_number_is_not_used_again(folder):
    secret = replace(SETUP, names={1: "Rumpelstiltskin", 2: "Bo"})
    with Shelf(folder) as shelf:
        shelf.keep(*whole_game(), *whole_game(setup=secret))
        shelf.keep(Remember("a", 0))
        assert files_holding(folder, "Rumpelstiltskin") == [
            "backup-older.db",
            "backup.db",
            "games.db-wal",
        ]
        shelf.keep(DeleteGame(2))
        assert not files_holding(folder, "Rumpelstiltskin")
        shelf.keep(Remember("a", 1), Begin(SETUP))
        assert shelf.fault is None
    assert [game.id for game in History(folder).games(9)] == [3, 1]


def test_the_open_game_cannot_be_deleted(folder):
    with Shelf(folder) as shelf:
        shelf.keep(Begin(SETUP))
        shelf.keep(DeleteGame(1))
    assert loaded(folder).game


@pytest.mark.parametrize("id", [0, -1, 2, 10**30])
def test_a_game_that_does_not_exist_is_named(folder, id):
    with Shelf(folder) as shelf:
        assert shelf.keep(*whole_game(), DeleteGame(id))
    assert len(History(folder).games()) == 1
    for ask in (History(folder).record, History(folder).inputs):
        with pytest.raises(StoreError, match=f"there is no game {id}$"):
            ask(id)


def test_history_prints_every_game(folder, capsys):
    with Shelf(folder) as shelf:
        shelf.keep(*whole_game(11) * 60, Begin(SETUP))
    assert main(["history", "--data", str(folder)]) == 0
    _, newest, *rest = capsys.readouterr().out.splitlines()
    assert newest.endswith("Zoë, Bo, 美咲: being played")
    assert [int(line.split()[0]) for line in rest] == list(range(60, 0, -1))
    assert rest[0].endswith(f": {whole_game(11)[-2].state['winner']} won")


@pytest.mark.parametrize(
    ("words", "contents", "status", "said"),
    [
        (["history"], {}, 0, "No games are stored"),
        (["export"], {}, 1, "no games are stored"),
        (["export", "7"], {}, 1, "there is no game 7"),
        (["export", "last"], {}, 2, "must be a whole number"),
        (["history"], {"games.db": b"?" * 9000}, 1, "games.db is damaged"),
        (["export"], {"games.db": b""}, 1, "games.db is damaged"),
    ],
)
def test_the_commands_say_what_is_wrong_and_touch_nothing(
    folder, capsys, words, contents, status, said
):
    assert main([*words, "--data", str(put(folder, contents))]) == status
    assert said in "".join(capsys.readouterr())
    assert files(folder) == contents
