"""Each child's sums, from the quiz to the parent's figures and the teacher's file."""

import csv

from ninetynine_pi.rules.moves import SetName, SetTotal, Word
from ninetynine_pi.signals.commands import NewGame
from ninetynine_pi.signals.storage import Renaming
from ninetynine_pi.store import progress
from ninetynine_pi.store.history import History
from ninetynine_pi.store.spreadsheet import results_csv, sums_csv
from ninetynine_pi.store.upgrade import sums_in_moves
from tests.rules.played import Played
from tests.store.term import keep_sums
from tests.store.test_people import rename
from tests.table import BLUE, RED, Table


def sums_of(record):
    return [each[:4] for each in sums_in_moves(Played(record).game, {})]


def rows(text, *columns):
    return [" ".join(map(row.get, columns)) for row in csv.DictReader(text.splitlines())]


def test_in_an_old_game_only_real_sums_of_cards_that_stand_are_counted():
    assert sums_of(
        "deal 8; card 5; draw B; answer B 12; answer B 13; card pass; answer C 13;"
        "card 2; answer A 9; undo; card -10; answer A 3"
    ) == [("B", 8, 5, (12, 13)), ("A", 13, -10, (3,))]


def test_in_an_old_game_a_late_name_is_theirs_but_a_newcomer_inherits_no_sums():
    game = "deal 8; card 5; answer B 13; set total 99; stuck;"
    assert sums_of(f"{game} set name B, Mia")[0][0] == "Mia"
    assert sums_of(f"{game} leave B; join Theo 2")[0][0] == "B"


def test_a_quiz_at_the_table_reaches_both_files_and_goes_with_its_child(tmp_path):
    table = Table(tmp_path, '[rules]\nlosses = 1\ntotal = { blue = "quiz" }')
    table.command(SetName(BLUE, "=Mia"))
    table.begin(RED, BLUE, opening=8)
    table.turn(5)
    table.wait(4)
    table.key(1, 2, "Menu", 1, 3)
    table.wait(3)
    for payload in (SetTotal(99), Word.STUCK, NewGame()):
        table.command(payload)
    table.close()
    history, columns = History(tmp_path), ("player", "from", "add", "kind", "first answer", "tries")
    assert rows(sums_csv(history), *columns, "solved") == ["'=Mia 8 5 crossing a ten 12 2 1"]
    assert 5 < float(*rows(sums_csv(history), "seconds")) < 6
    assert rows(results_csv(history), "sums", "right first time") == ["0 0", "1 0"]
    rename(tmp_path, Renaming(1, "=Mia", "Mia"))
    assert [child["name"] for child in progress.progress(history)] == ["Mia"]
    rename(tmp_path, Renaming(1, "Mia", None))
    assert progress.progress(history) == rows(sums_csv(history)) == []


def test_weeks_run_from_monday_and_hold_each_kinds_accuracy_and_median_time(tmp_path):
    crossing = [(8, 5, [13], 2000), (27, 8, [34, 35], 9000), (9, 9, [18], 60_000)]
    keep_sums(tmp_path, (0, crossing[:1]), (6, crossing[1:]), (14, [(3, -10, [7], None)]))
    (mia,) = progress.progress(History(tmp_path))
    assert mia["weeks"] == ["2026-09-07", "2026-09-14", "2026-09-21"]
    assert {kind["kind"]: kind["weeks"] for kind in mia["kinds"]} == {
        "CROSSING_A_TEN": [{"asked": 3, "right": 2, "seconds": 9.0}, None, None],
        "BELOW_ZERO": [None, None, {"asked": 1, "right": 0, "seconds": None}],
    }


def test_a_sum_is_to_practise_until_it_is_right_and_a_kind_while_it_is_weak(tmp_path):
    wrong = [(8, 5, [12], 1), (27, 8, [34], 1), (43, -10, [34], 1), (9, 9, [18], 1)]
    keep_sums(tmp_path, (0, wrong), (1, [(8, 5, [13], 1)]))
    (mia,) = progress.progress(History(tmp_path))
    assert mia["practise"] == [[43, -10], [27, 8]]
    assert [kind["kind"] for kind in mia["kinds"] if kind["weak"]] == ["CROSSING_A_TEN"]


def test_only_the_latest_games_and_weeks_are_plotted(tmp_path, monkeypatch):
    sums = [(1, 1, [2], 1)]
    keep_sums(tmp_path, (0, sums), (7, sums), (7 * 12, sums))
    assert len(progress.progress(History(tmp_path))[0]["weeks"]) == 12
    monkeypatch.setattr(progress, "GAMES", 1)
    assert progress.progress(History(tmp_path))[0]["weeks"] == ["2026-11-30"]
