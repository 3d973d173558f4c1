"""A person's stored games follow a rename, and keep nothing of one who is deleted."""

import json
import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from ninetynine_pi.cli import main
from ninetynine_pi.rules.game import Game
from ninetynine_pi.rules.moves import Leave, SetName
from ninetynine_pi.rules.record import read_record
from ninetynine_pi.rules.report import report
from ninetynine_pi.signals.commands import ChangePerson, NewGame
from ninetynine_pi.signals.storage import (
    Begin,
    Close,
    DeleteGame,
    Notes,
    Remember,
    Renaming,
    Result,
    TraceLines,
    TraceStart,
)
from ninetynine_pi.store import backup, database, games, ledger
from ninetynine_pi.store.history import History
from ninetynine_pi.store.store import Store
from tests.store.shelf import Shelf, files, files_holding, put, set_aside, tamper
from tests.table import BLUE, GREEN, RED

WON = (
    "players Mia, Theo; rule losses 1; rule hand Mia 4;"
    "deal 5; card 1; answer Theo 6; draw Theo; card 99; answer Mia 98; stuck"
)
JOINED = "players Ann, Theo; join MIA 3; set name Theo, Ted"
WITHOUT = "players Theo, Miam; deal 5"


def keep(folder, *texts):
    with closing(Store(folder, lambda *_: None)) as store:
        store.load()
        for text in texts:
            record = read_record(text.replace(";", "\n"))
            state = Game(record.setup, record.moves).state
            store.keep([Begin(record.setup), Notes({"people": {"1": 7}}), *record.moves])
            store.keep([Result(report(state))] * bool(state.winner) + [Close()])


def listed(folder):
    history = History(folder)
    found = [(game.players, game.winners) for game in reversed(history.games(99))]
    assert history.damage is None
    return found


def rename(folder, renaming):
    with Shelf(folder) as shelf:
        assert shelf.keep(renaming) and not shelf.bugs


def test_a_rename_reaches_results_records_and_late_comers(tmp_path):
    keep(tmp_path, WON, JOINED, WITHOUT)
    rename(tmp_path, Renaming(7, "Mia", "Zoë"))
    assert listed(tmp_path) == [
        (("Zoë", "Theo"), ("Zoë",)),
        (("Ann", "Ted", "Zoë"), ()),
        (("Theo", "Miam"), ()),
    ]
    text = History(tmp_path).record(1)
    record = read_record(text)
    assert report(Game(record.setup, record.moves).final)["winner"] == "Zoë"
    assert "rule hand Zoë 4" in text and "answer Zoë 98" in text


def test_deleting_leaves_a_guest_with_no_sums(tmp_path):
    keep(tmp_path, WON, JOINED)
    rename(tmp_path, Renaming(7, "Mia", None))
    assert listed(tmp_path) == [(("Red", "Theo"), ("Red",)), (("Ann", "Ted", "Green"), ())]
    text = History(tmp_path).record(1)
    assert text.count("answer") == 1 and "answer Theo 6" in text
    assert not files_holding(tmp_path, "Mia")
    keep(tmp_path, WITHOUT)
    assert len(listed(tmp_path)) == 3 and not list(tmp_path.glob("damaged-*"))


def test_a_new_name_that_another_player_had_in_a_game_is_told_apart(tmp_path):
    keep(tmp_path, WON)
    rename(tmp_path, Renaming(7, "Mia", "theo"))
    assert listed(tmp_path) == [(("theo 2", "Theo"), ("theo 2",))]


def test_a_rename_reaches_the_backup_at_once(tmp_path):
    keep(tmp_path, WON)
    with Shelf(tmp_path) as shelf:
        shelf.keep_each([Remember("volume", 1), Renaming(7, "Mia", "Zoë")])
        alone = put(tmp_path / "alone", {"backup.db": files(tmp_path)["backup.db"]})
    assert History(alone).games()[0].players == ("Zoë", "Theo")


def test_someone_new_who_takes_a_deleted_name_keeps_it_though_both_wait_for_the_disk(tmp_path):
    game = [Begin(read_record("players Mia, Theo").setup), Close()]
    with Shelf(tmp_path) as shelf:
        shelf.keep(*game, Renaming(7, "Mia", None), *game)
    assert listed(tmp_path) == [(("Red", "Theo"), ()), (("Mia", "Theo"), ())]


def with_her_name_everywhere(folder):
    """Returns a running table, whose folder has had damage set aside."""
    keep(folder, WON, JOINED)
    tamper(folder / "games.db", "UPDATE ledger SET revision = 0")
    put(folder, {"backup.db.bad": files(folder)["backup.db"]})
    shelf = Shelf(folder)
    shelf.keep(TraceStart("person 1 Mia\n"), Begin(read_record("players A, B").setup))
    shelf.keep(TraceLines("1 parent set name 1 Mia\n", 1))
    assert files_holding(folder, "Mia") == [
        *("backup-older.db", "backup.db", "backup.db.bad"),
        *("games.db", "games.db", "games.db-wal"),  # One of these is in damaged-1.
    ]
    return shelf


def test_a_deleted_name_is_in_no_file_as_soon_as_that_is_saved(tmp_path):
    with with_her_name_everywhere(tmp_path) as shelf:
        assert shelf.keep(Renaming(7, "Mia", None))
        assert not files_holding(tmp_path, "Mia")
    assert sorted(files(tmp_path)) == ["backup.db", "games.db"]
    assert len(listed(tmp_path)) == 3


def test_a_wipe_that_a_power_cut_interrupts_is_finished_at_the_next_start(tmp_path, monkeypatch):
    with with_her_name_everywhere(tmp_path / "first") as shelf, monkeypatch.context() as patch:
        patch.setattr(backup, "wipe", lambda db, folder: shutil.copytree(folder, tmp_path / "cut"))
        shelf.keep(Renaming(7, "Mia", None))
        patch.undo()
    assert files_holding(tmp_path / "cut", "Mia")
    with Shelf(tmp_path / "cut"):
        assert not files_holding(tmp_path / "cut", "Mia")


def test_no_scrap_of_a_name_stays_among_many_games(tmp_path):
    keep(tmp_path, *[WON, JOINED, WITHOUT.replace("Miam", "Al")] * 12)
    rename(tmp_path, Renaming(7, "Mia", None))
    assert not files_holding(tmp_path, "Mia")


def test_a_deleted_name_does_not_come_back_with_a_game_that_is_mended(tmp_path):
    keep(tmp_path, WON)
    tamper(tmp_path / "games.db", "UPDATE moves SET at = 7 WHERE number = 2")
    rename(tmp_path, Renaming(7, "Mia", None))
    assert listed(tmp_path) == [(("Red", "Theo"), ("Red",))]
    assert not files_holding(tmp_path, "Mia")


@pytest.mark.parametrize(("name", "kept"), [("Mia", []), ("Mi", [1])])
def test_a_game_that_cannot_be_read_goes_only_if_it_names_who_is_deleted(tmp_path, name, kept):
    keep(tmp_path, WON)
    with closing(database.open_to_write(tmp_path / "games.db")) as db, ledger.saving(db):
        game = games.read(db, 1)
        games.write(db, replace(game, setup=f"{game.setup}rule from-the-future on\n"))
    rename(tmp_path, Renaming(7, name, "Zoë"))
    assert [game.id for game in History(tmp_path).games() if game.problem] == [1]
    rename(tmp_path, Renaming(7, name, None))
    assert [game.id for game in History(tmp_path).games()] == kept


def test_deleting_a_game_keeps_what_was_set_aside(tmp_path):
    with with_her_name_everywhere(tmp_path) as shelf:
        shelf.keep(DeleteGame(1))
    assert set_aside(tmp_path) == ["damaged-1/games.db"]


@pytest.mark.parametrize("while_others_play", [False, True])
def test_whoever_a_parent_deletes_is_in_no_later_file_or_trace(table, while_others_play, capsys):
    table.command(SetName(GREEN, "Rumpel"))
    table.begin(RED, GREEN)
    table.command(NewGame())
    table.command(Leave(GREEN))
    table.wait(2)
    if while_others_play:
        table.begin(BLUE)
    assert table.command(ChangePerson(1, None)) is None
    assert not files_holding(table.folder, "Rumpel")
    if not while_others_play:
        table.begin(BLUE)
    table.wait(3)
    table.play(BLUE, 7)
    assert table.state["total"] == 12
    (trace := table.folder / "exported.trace").write_text(History(table.folder).inputs(2), "utf-8")
    assert not files_holding(table.folder, "Rumpel")
    assert main(["trace", "--json", str(trace)]) == 0
    assert json.loads(capsys.readouterr().out.splitlines()[-1])["state"]["total"] == 12
