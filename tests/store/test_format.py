"""All that is in `fixtures/` must open in every later release. Never write one again."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest

from ninetynine_pi.rules.moves import Move, Unknown, Word, laid
from ninetynine_pi.rules.record import read_record
from ninetynine_pi.signals.codes import CardCode
from ninetynine_pi.signals.commands import read_command
from ninetynine_pi.signals.storage import Close, Remember, TraceEnd
from ninetynine_pi.signals.table_moves import Granted, is_unknown
from ninetynine_pi.store import database, formats
from ninetynine_pi.store.check import check
from ninetynine_pi.store.errors import Damaged
from ninetynine_pi.store.history import History
from tests.store.shelf import (
    Shelf,
    files,
    flipped,
    loaded,
    played,
    put,
    set_aside,
    stored_files,
    tamper,
    whole_game,
)

FIXTURES = Path(__file__).parent / "fixtures"
OPEN_GAME = (FIXTURES / "format-1-open-game.99").read_text("utf-8")


@pytest.fixture
def old(folder):
    folder.mkdir()
    shutil.copy(FIXTURES / "format-1.db", folder / "games.db")
    return folder


def assert_all_there(folder):
    past = [(g.players, g.deck, g.winner, g.rounds) for g in History(folder).games(9)]
    assert past == [
        (("Zoë", "Bobby", "美咲", "Gran"), "dragons", None, 2),
        (("Zoë", "Bo", "美咲"), "classic", "美咲", 2),
    ]
    assert read_record(History(folder).record(2)).moves == read_record(OPEN_GAME).moves
    with Shelf(folder) as shelf:
        saved = shelf.saved
        assert shelf.fault is None
        assert shelf.keep(Close())
        assert shelf.fault is None
    assert saved.preferences == {"fixture": {"volume": 2, "names": ["Zoë", None], "quiet": False}}
    assert saved.enrolled == {"04:7B:CB:51": CardCode(1, 40, 2), "5012345678900": CardCode(2, 5, 1)}
    assert saved.game.setup == read_record(OPEN_GAME).setup
    assert saved.game.reached == 30_000_000
    assert laid(saved.game.moves[0].move).code == str(CardCode(1, 40, 2))


def version(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def test_the_first_releases_database_opens(old):
    assert_all_there(old)


@pytest.fixture
def old_pair(old):
    shutil.copy(old / "games.db", old / "backup.db")
    tamper(old / "backup.db", "PRAGMA journal_mode = DELETE")
    return old


def upgraded(folder):
    with Shelf(folder) as shelf:
        assert shelf.keep(Close())
    return shelf


def test_old_games_get_checksums_in_both_files(old_pair):
    assert not any(upgraded(old_pair).reports)
    assert (check(old_pair), set_aside(old_pair)) == (2, [])
    for name in ("backup.db", "games.db"):
        tamper(old_pair / name, "UPDATE moves SET at = at + 1 WHERE game = 1 AND number = 5")
        with pytest.raises(Damaged, match=f"{name} is damaged .game 1"):
            check(old_pair)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET result = replace(result, 'winner', 'winnes')",
        "UPDATE moves SET move = 'cbrd 5' WHERE number = 3",
        "DELETE FROM moves WHERE game = 2 AND number = 4",
        "UPDATE preferences SET value = '{'",
    ],
)
def test_damage_from_before_there_were_checksums_is_mended_from_the_backup(old_pair, damage):
    wanted = History(old_pair).games(9), loaded(put(old_pair / "sound", files(old_pair)))
    tamper(old_pair / "games.db", damage)
    assert (History(old_pair).games(9), loaded(old_pair)) == wanted
    assert "damaged-1/games.db" in set_aside(old_pair)
    assert (check(old_pair), History(old_pair).games(9)[1]) == (2, wanted[0][1])


def test_an_old_header_that_cannot_be_migrated_is_not_taken_for_a_full_disk(old_pair):
    put(old_pair, {"games.db": flipped(files(old_pair)["games.db"], 52, 6)})
    assert "damaged" in upgraded(old_pair).fault
    assert check(old_pair) == 2


def test_a_game_that_the_first_release_deleted_is_not_taken_for_lost(old):
    tamper(old / "games.db", "DELETE FROM games WHERE id = 1")
    assert check(old) == 1
    assert not any(upgraded(old).reports)
    assert (check(old), [game.id for game in History(old).games(9)]) == (1, [2])


@pytest.mark.parametrize("name", ["format-2.db", "format-3.db"])
def test_a_later_formats_database_opens(folder, name):
    put(folder, {"games.db": (FIXTURES / name).read_bytes()})
    history = History(folder)
    assert check(folder) == 3
    assert [(game.id, game.winner, game.open) for game in history.games(9)] == [
        (4, None, True),
        (3, None, False),
        (1, "美咲", False),
    ]
    assert history.inputs(4) == "# The inputs of game 4\nseats 4\n1.5 key 5\n2.5 wait\n"
    with Shelf(folder) as shelf:
        assert shelf.keep(Remember("volume", 1)) and shelf.fault is None
    saved = shelf.saved
    assert (saved.preferences, saved.enrolled) == ({"volume": 2}, {"04:7B": CardCode(1, 40, 2)})
    assert saved.faces == {"99105192": b"\xff\xd8\xff\xd9"}
    assert (saved.last_number, saved.trace) == (4, TraceEnd("seats 4\n", 1_500_000))
    assert [(game.number, len(game.moves)) for game in saved.unfinished] == [(3, 4)]
    assert (saved.game.notes, saved.game.reached) == ({"group": ["Zoë", None]}, 30_000_000)
    _, granted, asked = (timed.move for timed in saved.game.moves)
    assert isinstance(granted, Granted) and is_unknown(asked)


def test_the_sums_of_format_2_are_listed_and_stay_when_their_game_goes_on(new_table, tmp_path):
    """Game 1 lists them in its result. Game 2 is still on, and has them only in its moves."""
    folder = put(tmp_path / "table-0", {"games.db": (FIXTURES / "format-2-sums.db").read_bytes()})

    def sums():
        return [each[:5] for _, listed in History(folder).results() for each in listed]

    hers = [("Mia", 7, 6, (13,), 2435), ("Mia", 8, 5, (12, 13), 3535)]
    assert sums() == hers
    table = new_table(draws=False)
    for line in ("turn 1 change 3", "set name seat 2, Theo"):
        assert table.command(read_command(line)) is None
    assert sums() == hers


@pytest.fixture(params=[1, 2])
def unplugged(request, folder):
    """As that format's release left it in mid-round: two moves are only in the WAL."""
    return put(folder, files(FIXTURES / f"format-{request.param}-unplugged"))


def assert_past_games_are_there(folder):
    history = History(folder)
    assert [(game.id, game.winner) for game in history.games()] == [
        (4, None),
        (3, None),
        (1, whole_game(4)[-2].state["winner"]),
    ]
    assert [len(read_record(history.record(id)).moves) for id in (1, 3)] == [len(played(4)), 4]


def test_an_old_folder_with_its_backup_and_a_power_cuts_wal_opens_whole(unplugged):
    before = stored_files(unplugged)
    assert_past_games_are_there(unplugged)
    assert (check(unplugged), stored_files(unplugged)) == (3, before)
    with Shelf(unplugged) as shelf:
        saved = shelf.saved
        assert (saved.game.number, list(saved.game.moves)) == (4, played(1)[:4])
        assert (saved.preferences, saved.enrolled) == ({"volume": 3}, {"tag": CardCode(1, 5, 1)})
        assert [game.number for game in saved.unfinished] == [3]
    assert (shelf.reports, shelf.bugs, set_aside(unplugged)) == ([None], [], [])
    assert {version(unplugged / name) for name in files(unplugged)} == {len(formats.MIGRATIONS)}
    assert_past_games_are_there(unplugged)
    assert list(loaded(unplugged).game.moves) == played(1)[:4]


def test_an_old_backup_makes_good_a_database_that_is_ruined(unplugged):
    with Shelf(put(unplugged, {"games.db": b""})) as shelf:
        assert list(shelf.saved.game.moves) == played(1)[:2]
        assert "last moves may be lost" in shelf.fault
    assert_past_games_are_there(unplugged)


def test_the_upgrade_gives_no_new_checksum_to_a_game_that_fails_its_old_one(folder):
    put(folder, files(FIXTURES / "format-2-unplugged"))
    wanted = History(folder).record(1)
    tamper(folder / "games.db", "UPDATE moves SET at = at + 1 WHERE game = 1 AND number = 5")
    assert "damaged" in upgraded(folder).reports[1]
    assert (check(folder), History(folder).record(1)) == (3, wanted)


def test_the_fixture_holds_every_kind_of_move():
    moves = [timed.move for timed in read_record(OPEN_GAME).moves]
    assert {type(move) for move in moves} == set(get_args(Move)) - {Unknown}
    assert {move for move in moves if isinstance(move, Word)} == set(Word)


def test_a_later_format_reads_an_old_file_as_it_is_and_migrates_it_at_the_start(old, monkeypatch):
    with Shelf(old) as shelf:
        shelf.keep()
    shutil.copy(old / "games.db", old / "backup.db")
    step = "ALTER TABLE games ADD COLUMN note TEXT DEFAULT 'new'"
    monkeypatch.setattr(formats, "MIGRATIONS", (*formats.MIGRATIONS, step))
    before = files(old)
    with closing(database.open_to_read(old / "games.db")[0]) as db:
        assert db.execute("SELECT DISTINCT note FROM games").fetchall() == [("new",)]
    assert files(old) == before
    assert_all_there(old)
    assert version(old / "games.db") == version(old / "backup.db") == len(formats.MIGRATIONS)


def test_a_migration_that_fails_half_way_changes_nothing(old, monkeypatch):
    step = "DROP TABLE enrolled; SELECT * FROM nowhere"
    with monkeypatch.context() as patch:
        patch.setattr(formats, "MIGRATIONS", (*formats.MIGRATIONS, step))
        with pytest.raises(sqlite3.OperationalError):
            database.open_to_write(old / "games.db")
    assert_all_there(old)
