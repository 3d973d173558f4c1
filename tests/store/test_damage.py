import random
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from ninetynine_pi.cli import main
from ninetynine_pi.signals.storage import Begin, Remember
from ninetynine_pi.store import database
from ninetynine_pi.store.check import check
from ninetynine_pi.store.errors import Damaged
from ninetynine_pi.store.history import History, StoreError
from tests.search import cases
from tests.store import flips
from tests.store.evening import EVENING, MOVES, as_a_kill_leaves_it, assert_nothing_lost
from tests.store.shelf import (
    SETUP,
    Shelf,
    delete,
    files,
    flipped,
    loaded,
    played,
    put,
    set_aside,
    tamper,
    whole_game,
)

EVERY_FILE = ["games.db", "backup.db", "backup-older.db"]
RUBBISH = random.Random(0).randbytes(10 * database.PAGE)


@pytest.mark.parametrize("damage", [RUBBISH, b"", b"SQLite format 3\0"], ids=len)
def test_damage_at_the_start_is_set_aside_with_its_wal_and_the_backup_used(folder, damage):
    left = as_a_kill_leaves_it(folder) | {"games.db": damage}
    with Shelf(put(folder, left)) as shelf:
        assert "damaged" in shelf.fault
    aside = files(folder / "damaged-1")
    assert (aside["games.db"], aside["games.db-wal"]) == (damage, left["games.db-wal"])
    assert_nothing_lost(folder)


def test_what_can_be_read_of_a_damaged_database_beats_its_backup(folder):
    with Shelf(folder) as shelf:
        shelf.keep(*EVENING)
        older = files(folder)["backup.db"]
        shelf.keep(*MOVES)
    with closing(sqlite3.connect(put(folder, {"backup.db": older}) / "games.db")) as db, db:
        db.execute("UPDATE preferences SET value = '{'")
    assert list(loaded(folder).game.moves) == MOVES
    assert (folder / "damaged-1" / "games.db").exists()
    assert_nothing_lost(folder)


@pytest.mark.parametrize("damage", [RUBBISH, b""], ids=len)
def test_damage_in_mid_game_is_set_aside_and_the_game_is_kept_whole(folder, damage):
    with Shelf(folder) as shelf:
        shelf.keep(*EVENING)
    with Shelf(folder) as shelf:
        shelf.keep(*MOVES[:3])
        put(folder, {"games.db": damage})
        assert shelf.keep(MOVES[3])
        assert "damaged" in shelf.fault
        shelf.keep(*MOVES[4:])
        assert shelf.fault is None
    assert "damaged-1/games.db" in set_aside(folder)
    assert_nothing_lost(folder)


def test_damage_that_only_a_write_finds_is_set_aside_too(folder):
    with Shelf(folder) as shelf:
        shelf.keep(*EVENING[:-1])
    with closing(sqlite3.connect(folder / "games.db")) as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'moves'")
    with (folder / "games.db").open("r+b") as file:
        file.seek((page - 1) * database.PAGE)
        file.write(RUBBISH[: database.PAGE])
    with Shelf(folder) as shelf:
        assert shelf.fault is None
        assert shelf.keep(Begin(SETUP), *MOVES)
        assert "damaged" in shelf.fault
    assert_nothing_lost(folder)


def test_a_backup_that_turns_up_ahead_of_a_running_table_takes_the_tables_moves(folder):
    with Shelf(folder) as shelf:
        shelf.keep(*EVENING, *MOVES[:3])
        behind = files(folder)
        shelf.keep(*played(2))
    ahead = files(folder)["backup.db"]
    with Shelf(put(folder, behind)) as shelf:
        put(folder, {"backup.db": ahead})
        (folder / "games.db").unlink()
        shelf.keep_each(MOVES[3:9])
        shelf.keep(*MOVES[9:])
    assert_nothing_lost(folder)


def five_games_unplugged(folder):
    with Shelf(folder) as shelf:
        for seed in range(5):
            shelf.keep(*whole_game(seed))
        left = files(folder)
    return left, History(folder).games(9)


@pytest.mark.parametrize(
    "wal",
    [lambda wal: flipped(wal, 5000), lambda wal: flipped(wal, 10, 4), lambda wal: wal[:32]],
    ids=["a frame", "the header", "cut short"],
)
def test_a_backup_that_is_further_on_is_used_and_no_number_is_given_twice(folder, wal):
    left, five = five_games_unplugged(folder)
    with Shelf(put(folder, left | {"games.db-wal": wal(left["games.db-wal"])})) as shelf:
        assert "damaged" in shelf.fault
        shelf.keep(*whole_game(6))
    (folder / "games.db").unlink()
    sixth, *others = History(folder).games(9)
    assert (sixth.id, others) == (6, five)


def test_a_power_cut_just_after_a_wal_is_begun_is_no_fault(folder):
    killed = as_a_kill_leaves_it(folder)
    begun = {"games.db-wal": killed["games.db-wal"][:32], "games.db-shm": killed["games.db-shm"]}
    with Shelf(put(folder, begun)) as shelf:
        assert shelf.fault is None
    assert_nothing_lost(folder)


def test_the_sign_of_a_loss_stays_until_a_game_is_won(folder):
    *game, result, _ = whole_game()
    with Shelf(put(folder, {"games.db": RUBBISH})) as shelf:
        shelf.keep_each([Remember("volume", 1), *game])
        assert all("may be lost" in said for said in shelf.reports[1:])
        shelf.keep(result)
        assert shelf.fault is None


def with_a_bit_flipped_in_game_2(folder, *names):
    with Shelf(folder) as shelf:
        shelf.keep(*whole_game(0), *whole_game(1, replace(SETUP, names={1: "Quin", 2: "Bo"})))
        shelf.keep(*whole_game(2))
    listed = History(folder).games(9)
    for name in names:
        data = files(folder)[name]
        put(folder, {name: flipped(data, data.index(b'"name": "Quin"') + 10)})  # Still JSON.
    return listed


@pytest.mark.parametrize("name", ["games.db", "backup.db"])
def test_an_old_game_damaged_in_one_file_is_listed_named_and_then_mended(folder, name, capsys):
    listed = with_a_bit_flipped_in_game_2(folder, name)
    assert History(folder).games(9) == listed
    assert main(["history", "--data", str(folder)]) == 0
    assert ("is damaged (game 2 has changed)" in capsys.readouterr().err) == (name == "games.db")
    with pytest.raises(Damaged, match=f"{name} is damaged .game 2"):
        check(folder)
    with Shelf(folder) as shelf:
        shelf.keep_each([Remember("volume", 1), Remember("volume", 2)])
    assert (check(folder), History(folder).games(9)) == (3, listed)
    assert any(shelf.reports) == bool(set_aside(folder)) == (name == "games.db")


def test_a_game_damaged_in_every_file_is_named_until_it_is_deleted(folder, capsys):
    third, _, first = with_a_bit_flipped_in_game_2(folder, *EVERY_FILE)
    with Shelf(folder) as shelf:
        shelf.keep(Remember("volume", 1))
        assert "game 2 is lost" in shelf.fault
    assert main(["history", "--data", str(folder)]) == 0
    assert "    2  cannot be read: it is damaged" in capsys.readouterr().out
    with pytest.raises(StoreError, match="lost or cannot be read: 2;"):
        check(folder)
    delete(folder, 2)
    assert (check(folder), History(folder).games(9)) == (2, [third, first])


@pytest.mark.parametrize("names", [["games.db"], EVERY_FILE])
def test_a_damaged_game_can_be_deleted(folder, names):
    third, _, first = with_a_bit_flipped_in_game_2(folder, *names)
    delete(folder, 2)
    assert (check(folder), History(folder).games(9)) == (2, [third, first])


def test_a_row_that_damage_hides_is_missed(folder):
    _, five = five_games_unplugged(folder)
    tamper(folder / "games.db", "DELETE FROM games WHERE id = 3")
    assert History(folder).games(9) == five
    for name in EVERY_FILE[1:]:
        (folder / name).unlink()
    assert [game.id for game in History(folder).games(9) if game.problem] == [3]


def test_doctors_fix_keeps_a_game_that_only_the_damaged_file_holds(folder):
    listed = with_a_bit_flipped_in_game_2(folder, "games.db")
    tamper(folder / "backup.db", "DELETE FROM games WHERE id = 3")
    (folder / "games.db").rename(folder / "games.db.bad")
    assert loaded(folder).last_number == 3
    assert History(folder).games(9) == listed


@pytest.mark.parametrize("step", range(4))
def test_a_power_cut_at_any_step_of_mending_loses_nothing(folder, monkeypatch, step):
    with Shelf(folder) as shelf:
        shelf.keep(*EVENING[:-1])
        older = files(folder)["backup.db"]
        shelf.keep(Begin(SETUP), *MOVES)
        left = files(folder)
    tamper(put(folder, left | {"backup.db": older}) / "games.db", "DELETE FROM preferences")
    moments, move = [], Path.replace

    def noting(path, target):
        moments.append(files(folder))
        move(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", noting)
        patch.setattr(Path, "replace", noting)
        loaded(folder)
    assert len(moments) == 4
    assert_nothing_lost(put(folder / "cut", moments[step]))


@pytest.mark.parametrize("version", [2, 7])
def test_a_bit_flipped_in_the_formats_number_is_not_taken_for_a_newer_release(folder, version):
    with Shelf(folder) as shelf:
        shelf.keep(*EVENING, *MOVES)
    tamper(folder / "games.db", f"PRAGMA user_version = {version}")
    assert_nothing_lost(folder)


@pytest.fixture(scope="module")
def family(tmp_path_factory):
    return flips.Family(tmp_path_factory.mktemp("family"))


@pytest.mark.parametrize("case", flips.CASES, ids=" ".join)
def test_a_flipped_bit_loses_at_most_the_round_in_play(folder, family, case):
    outcomes = {family.carries_on(folder, *case, *flip) for flip in family.places(*case, 8)}
    assert outcomes <= flips.allowed(*case)


@pytest.mark.parametrize("name", ["games.db", "backup.db"])
@pytest.mark.parametrize("flip", [(18, 3), (19, 1)], ids=["read-only", "journal"])
def test_a_header_that_tells_sqlite_to_work_otherwise_is_got_over(folder, family, name, flip):
    family.carries_on(folder, "stopped", name, *flip)


def test_the_older_backup_serves_when_the_newer_is_damaged_too(folder):
    _, five = five_games_unplugged(folder)
    with Shelf(put(folder, {"games.db": RUBBISH, "backup.db": RUBBISH[::-1]})) as shelf:
        assert "damaged" in shelf.fault
    assert History(folder).games() == five[1:]


def test_with_no_backup_a_damaged_game_costs_no_other(folder):
    third, _, first = with_a_bit_flipped_in_game_2(folder, "games.db")
    for name in EVERY_FILE[1:]:
        (folder / name).unlink()
    with Shelf(folder) as shelf:
        shelf.keep_each([Remember("volume", 1), *whole_game()])
    assert [game for game in History(folder).games(before=4) if not game.problem] == [third, first]
    assert [path.name for path in folder.glob("damaged-*")] == ["damaged-1"]


def test_with_the_backup_damaged_too_both_are_set_aside_and_play_goes_on(folder):
    with Shelf(put(folder, {"games.db": RUBBISH, "backup.db": RUBBISH[::-1]})) as shelf:
        assert "damaged" in shelf.fault
        shelf.keep(*EVENING, *MOVES)
    assert files(folder / "damaged-1") == {"backup.db": RUBBISH[::-1]}
    assert files(folder / "damaged-2") == {"games.db": RUBBISH}
    assert_nothing_lost(folder)


def lengths(size, step):
    """Near each boundary, and some that fall anywhere."""
    dice, boundaries = random.Random(size), range(0, size, step)
    anywhere = dice.sample(range(size), cases(2, thoroughly=8))
    each = cases(1, thoroughly=3)
    near = [edge + off for edge in boundaries for off in dice.sample((-1, 0, 33), each)]
    return sorted(length for length in {0, *anywhere, *near} if length >= 0)


def assert_resumes_where_it_had_been(folder):
    """Gives the number of moves that survived."""
    with Shelf(folder) as shelf:
        game = shelf.saved.game
        moves = list(game.moves) if game else []
        assert moves == MOVES[: len(moves)]
        assert shelf.keep(*[] if game else [Begin(SETUP)], *MOVES[len(moves) :])
    assert_nothing_lost(folder)
    return len(moves)


@pytest.mark.search
def test_a_wal_cut_at_any_length_loses_only_the_moves_after_the_cut(folder):
    left = as_a_kill_leaves_it(folder, MOVES[:4])
    wal, frame = left["games.db-wal"], database.PAGE + 24
    survived = [
        assert_resumes_where_it_had_been(
            put(folder / str(length), left | {"games.db-wal": wal[:length]})
        )
        for length in [*lengths(len(wal), frame), len(wal)]
    ]
    assert survived == sorted(survived)
    assert set(survived) == {2, 3, 4}  # The backup has the first two.


@pytest.mark.search
@pytest.mark.parametrize("with_wal", [False, True])
def test_a_database_cut_at_any_length_resumes_where_the_game_had_been(folder, with_wal):
    killed = as_a_kill_leaves_it(folder, MOVES[:8])
    left = killed if with_wal else files(folder)
    whole = left["games.db"]
    for length in lengths(len(whole), database.PAGE):
        assert_resumes_where_it_had_been(
            put(folder / str(length), left | {"games.db": whole[:length]})
        )
