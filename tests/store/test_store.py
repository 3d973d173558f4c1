import sqlite3
import subprocess
import sys
import tracemalloc
from contextlib import closing
from dataclasses import replace

import pytest

from ninetynine_pi.rules.moves import Answer, Timed, Word
from ninetynine_pi.signals.codes import CardCode
from ninetynine_pi.signals.storage import Begin, Close, Enrol, Reached, Remember, SavedState
from ninetynine_pi.store import backup, database, games, ledger, wal
from ninetynine_pi.store.history import History
from ninetynine_pi.store.store import InUse, Store
from tests.store.shelf import SETUP, Shelf, files, loaded, played, put, whole_game

MOVES = played(1)


def test_a_new_folder_holds_nothing_and_is_no_fault(folder):
    with Shelf(folder) as shelf:
        assert (shelf.saved, shelf.fault) == (SavedState(), None)


def test_an_open_game_comes_back_with_its_codes_in_the_order_kept(folder):
    store = Store(folder, print, now=lambda: 1234.5)
    store.load()
    store.keep([Begin(SETUP), *MOVES, Reached(77)])
    store.close()
    game = loaded(folder).game
    assert (game.setup, list(game.moves)) == (SETUP, MOVES)
    assert (game.reached, game.played_at) == (77, 1234.5)


def test_a_resumed_game_is_added_to_and_not_begun_again(folder):
    with Shelf(folder) as shelf:
        shelf.keep(Begin(SETUP), *MOVES[:5])
    with Shelf(folder) as shelf:
        shelf.keep(*MOVES[5:])
    assert list(loaded(folder).game.moves) == MOVES
    assert len(History(folder).games(9)) == 1


def test_a_game_that_was_left_is_not_resumed_and_a_void_one_is_not_listed(folder):
    with Shelf(folder) as shelf:
        shelf.keep_each([Begin(SETUP), MOVES[0], Begin(SETUP), MOVES[0], Close(void=True)])
    assert loaded(folder).game is None
    assert [(game.id, game.open) for game in History(folder).games(9)] == [(1, False)]


def test_preferences_and_enrolled_codes_keep_their_last_values(folder):
    five = CardCode(1, 5, 1)
    with Shelf(folder) as shelf:
        shelf.keep(Remember("volume", 1), Enrol("a", five), Enrol("b'; --", five))
        shelf.keep(Remember("volume", [0, "é"]), Remember("names", None), Enrol("a", None))
    assert loaded(folder) == SavedState({"volume": [0, "é"], "names": None}, {"b'; --": five})


def test_a_move_that_no_record_can_hold_does_not_cost_the_game(folder):
    with Shelf(folder) as shelf:
        shelf.keep(Begin(SETUP), MOVES[0], Timed(5, Answer(1, 10**6)), MOVES[1])
    assert list(loaded(folder).game.moves) == MOVES[:2]


def test_each_commit_goes_to_a_wal_and_is_synced(folder):
    with Shelf(folder), closing(database.open_to_write(folder / "games.db")) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert db.execute("PRAGMA synchronous").fetchone() == (2,)


def test_the_wal_stays_short_enough_for_a_start_to_check(folder):
    with Shelf(folder) as shelf:
        shelf.keep_each(whole_game(3))
        assert (folder / "games.db-wal").stat().st_size < wal.LONGEST + 20 * database.PAGE


def test_starting_and_stopping_with_no_play_changes_no_file(folder):
    with Shelf(folder) as shelf:
        shelf.keep(*whole_game(), Begin(SETUP), *MOVES[:5])
    before = files(folder)
    loaded(folder)
    assert files(folder) == before


def test_a_second_copy_is_refused_until_the_first_has_gone(folder):
    second = "import sys, pathlib, ninetynine_pi.store.store as k; "
    second += "k.Store(pathlib.Path(sys.argv[1]), print)"
    with Shelf(folder):
        with pytest.raises(InUse, match=r"another copy .* is already using .*game night"):
            Store(folder, print)
        other = subprocess.run([sys.executable, "-c", second, folder], capture_output=True)
        assert b"InUse" in other.stderr
    assert loaded(folder) == SavedState()


def test_the_backup_is_taken_between_rounds_and_never_within_one(folder):
    with Shelf(folder) as shelf:
        shelf.keep(Begin(SETUP), MOVES[0])
        for timed in MOVES[1:]:
            before = files(folder).get("backup.db")
            shelf.keep(timed)
            assert (files(folder).get("backup.db") != before) == (timed.move is Word.STUCK)


def test_a_lost_backup_catches_up_over_several_quiet_moments(folder):
    with Shelf(folder) as shelf:
        shelf.keep(*whole_game() * (backup.MOST_GAMES + 3))
        (folder / "backup.db").unlink()
        shelf.keep_each([Remember("a", 1), Remember("a", 2)])
    wanted = History(folder).games(99)
    (folder / "games.db").unlink()
    assert loaded(folder).preferences == {"a": 2}
    assert History(folder).games(99) == wanted


def stocked(folder, count):
    """This many finished games, all backed up, and one that is open."""
    with Shelf(folder) as shelf:
        shelf.keep(*whole_game(3))
    with closing(database.open_to_write(folder / "games.db")) as db, ledger.saving(db) as now:
        game, now.last_id = games.read(db, 1), count
        for id in range(2, count + 1):
            games.write(db, replace(game, id=id, tag=f"copy-{id}"))
    with Shelf(folder) as shelf:
        shelf.keep(Begin(SETUP), *MOVES)
    put(folder, {"backup.db": files(folder)["games.db"]})
    with closing(sqlite3.connect(folder / "backup.db")) as db:
        db.execute("PRAGMA journal_mode = DELETE")
    return folder


@pytest.fixture(scope="module")
def few_and_many(tmp_path_factory):
    return [stocked(tmp_path_factory.mktemp("games"), count) for count in (5, 5000)]


def moved(way):
    """How many bytes this thread has read or written, by the kernel's count."""
    with open("/proc/thread-self/io") as counts:
        return int(dict(line.split(": ") for line in counts)[way])


@pytest.mark.slow
def test_a_start_reads_and_holds_no_more_with_5000_games_than_with_five(few_and_many):
    def cost(folder):
        tracemalloc.start()
        before = moved("rchar")
        assert list(loaded(folder).game.moves) == MOVES
        read, (_, peak) = moved("rchar") - before, tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return read, peak

    few, many = few_and_many
    cost(few)  # Warms the caches of the interpreter.
    (few_read, few_peak), (many_read, many_peak) = cost(few), cost(many)
    assert many_read <= few_read + 8 * database.PAGE  # Its trees are a level or two deeper.
    assert many_peak <= few_peak + 5000 * 8  # Less than a pointer for each game.


def test_a_backup_of_5000_games_touches_a_sliver_of_the_file(few_and_many):
    _, many = few_and_many
    with Shelf(many) as shelf:
        read, written = moved("rchar"), moved("wchar")
        shelf.keep(Timed(MOVES[-1].at + 1, Word.STUCK))
        read, written = moved("rchar") - read, moved("wchar") - written
        shelf.keep(Begin(SETUP), *MOVES)
    assert read < (many / "games.db").stat().st_size / 50
    assert 0 < written < 40 * database.PAGE
