"""What is not damage moves no file: our own bugs, a read that fails once, and an unknown move."""

import itertools
import sqlite3
from contextlib import closing

import pytest

from ninetynine_pi.cli import main
from ninetynine_pi.rules.record import read_record
from ninetynine_pi.signals.storage import Begin, Close, Remember, Renaming, SavedState
from ninetynine_pi.signals.table_moves import StoredMove
from ninetynine_pi.store import database, edits, games, ledger
from ninetynine_pi.store.check import check
from ninetynine_pi.store.errors import Unsound
from ninetynine_pi.store.history import History, StoreError
from ninetynine_pi.store.pending import PendingRows
from tests.store.evening import EVENING, MOVES, as_a_kill_leaves_it, assert_nothing_lost
from tests.store.shelf import SETUP, Shelf, delete, files, loaded, put, set_aside, whole_game

BUGS = {
    "KeyError": lambda *_, **__: {}["x"],
    "ValueError": lambda *_, **__: int("x"),
    "OperationalError": lambda db, *_, **__: db.execute("SELECT misspelt FROM games"),
}


def assert_logged_once(caplog, shelf, bug):
    [record] = caplog.records
    assert record.exc_info[0].__name__ == bug and "Traceback" in caplog.text
    assert bug in shelf.bugs[0]
    assert not any(shelf.reports)


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_in_writing_is_logged_once_and_the_moves_wait(folder, monkeypatch, caplog, bug):
    with Shelf(folder) as shelf:
        shelf.keep(*EVENING)
        with monkeypatch.context() as patch:
            patch.setattr(games, "write", BUGS[bug])
            assert not any([shelf.keep(*MOVES), shelf.keep(), shelf.keep()])
        assert shelf.keep()
    assert_logged_once(caplog, shelf, bug)
    assert (shelf.bugs[-1], set_aside(folder)) == (None, [])
    assert_nothing_lost(folder)


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_in_a_backup_is_logged_once_and_holds_up_no_move(folder, monkeypatch, caplog, bug):
    with monkeypatch.context() as patch:
        patch.setattr(games, "check", BUGS[bug])
        with Shelf(folder) as shelf:
            shelf.keep_each([*EVENING[:2], *whole_game(4), Begin(SETUP), *MOVES])
    assert_logged_once(caplog, shelf, bug)
    assert set_aside(folder) == []
    assert_nothing_lost(folder)


@pytest.mark.parametrize("bug", ["KeyError", "ValueError"])
def test_a_bug_in_deleting_a_person_costs_no_game_and_holds_up_no_move(
    folder, monkeypatch, caplog, bug
):
    monkeypatch.setattr(edits, "renamed", BUGS[bug])
    with Shelf(folder) as shelf:
        assert shelf.keep(*EVENING[:-1], Renaming(1, "Bo", None), Begin(SETUP), *MOVES)
    assert_logged_once(caplog, shelf, bug)
    assert_nothing_lost(folder)


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_at_the_start_is_logged_and_the_table_starts(folder, monkeypatch, caplog, bug):
    with Shelf(folder) as shelf:
        shelf.keep(*EVENING, *MOVES)
    before = files(folder)
    monkeypatch.setattr(games, "read", BUGS[bug])
    with Shelf(folder) as shelf:
        assert shelf.saved == SavedState()
    assert_logged_once(caplog, shelf, bug)
    assert files(folder) == before


def test_damage_that_a_new_file_does_not_cure_sets_only_one_aside(folder, monkeypatch):
    def unsound(*_):
        raise Unsound("it seems to have changed")

    with Shelf(folder) as shelf:
        shelf.keep(*EVENING)
        with monkeypatch.context() as patch:
            patch.setattr(PendingRows, "write", unsound)
            assert not any([shelf.keep(*MOVES), shelf.keep(), shelf.keep()])
        assert shelf.keep()
    assert set_aside(folder) == ["damaged-1/games.db"]
    assert_nothing_lost(folder)


def test_an_item_that_cannot_be_stored_holds_up_no_other(folder, caplog):
    with Shelf(folder) as shelf:
        assert shelf.keep(*EVENING, Remember("volume", object()), *MOVES)
    assert_logged_once(caplog, shelf, "TypeError")
    assert_nothing_lost(folder)


def fail_one_query(monkeypatch, number, code):
    """Gives the count of queries so far. SQLite calls a failed read CORRUPT, or IOERR."""
    count, connect = itertools.count(), sqlite3.connect

    class Flaky(sqlite3.Connection):
        def execute(self, query, *values):
            if query.startswith("SELECT") and next(count) == number:
                error = sqlite3.DatabaseError("one read failed")
                error.sqlite_errorcode = code
                raise error
            return super().execute(query, *values)

    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Flaky))
    return count


@pytest.mark.parametrize("code", [sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_IOERR])
def test_any_one_read_may_fail_at_a_start_and_nothing_comes_of_it(folder, monkeypatch, code):
    left = as_a_kill_leaves_it(folder, MOVES[:3])
    wanted = loaded(put(folder / "sound", left))
    for number in itertools.count():
        with monkeypatch.context() as patch:
            count = fail_one_query(patch, number, code)
            with Shelf(put(folder / str(number), left)) as shelf:
                assert (shelf.saved, shelf.fault) == (wanted, None)
        assert not set_aside(folder / str(number))
        if next(count) <= number:
            break
    assert number > 10


def test_any_one_read_may_fail_in_a_save_and_nothing_comes_of_it(folder, monkeypatch):
    with Shelf(folder) as shelf:
        shelf.keep(*EVENING)
    left = files(folder)
    for number in itertools.count(10):
        with monkeypatch.context() as patch:
            count = fail_one_query(patch, number, sqlite3.SQLITE_CORRUPT)
            with Shelf(put(folder, left)) as shelf:
                assert shelf.keep(*MOVES)
        assert (set_aside(folder), any(shelf.reports)) == ([], False)
        if next(count) <= number:
            break
    assert_nothing_lost(folder)


def with_a_move_from_a_later_release(folder, *last):
    with Shelf(folder) as shelf:
        shelf.keep(*whole_game(), Begin(SETUP), *MOVES[:3], *last)
    with closing(database.open_to_write(folder / "games.db")) as db, ledger.saving(db):
        game = games.read(db, 2)
        game.moves.append(StoredMove(10**9, "swap seat 1", None))
        games.write(db, game)
    return game


def test_a_move_that_this_release_does_not_know_affects_only_its_game(folder, capsys):
    game = with_a_move_from_a_later_release(folder)
    with Shelf(folder) as shelf:
        assert shelf.saved.game is None
        assert "game 2 is kept" in shelf.fault and "swap" in shelf.fault
        shelf.keep(*whole_game())
    with Shelf(folder) as shelf:
        assert (shelf.fault, shelf.saved.unfinished) == (None, ())
    assert not set_aside(folder)
    for name in ("games.db", "backup.db"):
        with closing(database.open_to_read(folder / name)[0]) as db:
            assert games.read(db, 2) == game
    assert [bool(each.winner) for each in History(folder).games(9)] == [True, False, True]
    assert main(["export", "2", "--data", str(folder)]) == 1
    assert 'game 2 cannot be read: there is no move "swap"' in capsys.readouterr().err
    with pytest.raises(StoreError, match="cannot be read: 2;"):
        check(folder)
    delete(folder, 2)
    assert check(folder) == 2


def test_a_given_up_game_with_such_a_move_is_not_offered(folder):
    with_a_move_from_a_later_release(folder, Close())
    assert loaded(folder).unfinished == ()


def test_history_is_right_though_the_table_stops_as_it_opens_the_database(folder, monkeypatch):
    running, has_a_wal = [Shelf(folder)], database._has_a_wal
    running[0].keep(*whole_game())

    def stopping(path):
        chosen = has_a_wal(path)
        if running and path.name == "games.db":
            running.pop().store.close()
        return chosen

    monkeypatch.setattr(database, "_has_a_wal", stopping)
    history = History(folder)
    assert [bool(game.winner) for game in history.games()] == [True]
    assert (running, history.damage) == ([], None)


def test_a_game_that_trips_a_bug_of_ours_hides_no_other_from_history(folder, monkeypatch, caplog):
    with Shelf(folder) as shelf:
        shelf.keep(*EVENING, *MOVES[:3])
    monkeypatch.setattr("ninetynine_pi.store.history.Game", BUGS["KeyError"])
    history = History(folder)
    unfinished, won = history.games()
    assert "a mistake in the program" in unfinished.problem and won.winner
    assert [game for game, _ in history.results()] == [won]
    assert len(read_record(history.record(2)).moves) == 3
    assert (history.damage, len(caplog.records)) == (None, 1)
