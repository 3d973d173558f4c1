"""Going back to a game, changing its last turns, its notes, and the traces of its inputs."""

from dataclasses import replace

import pytest

from ninetynine_pi.rules.moves import Deal, Draw, Timed, Unknown
from ninetynine_pi.rules.record import read_record
from ninetynine_pi.signals.storage import (
    MOST_UNFINISHED,
    Begin,
    Close,
    DeleteGame,
    Notes,
    Reached,
    Reopen,
    Retract,
    TraceEnd,
    TraceLines,
    TraceStart,
)
from ninetynine_pi.signals.table_moves import Granted
from ninetynine_pi.store.check import check
from ninetynine_pi.store.history import History, StoreError
from ninetynine_pi.store.traces import MOST_TRACES
from tests.store.shelf import (
    SETUP,
    Shelf,
    delete,
    files,
    files_holding,
    loaded,
    played,
    put,
    tamper,
    whole_game,
)

MOVES = sorted(played(1), key=lambda timed: timed.at)


def from_the_backup_alone(folder):
    return loaded(put(folder / "backup alone", {"backup.db": files(folder)["backup.db"]}))


@pytest.mark.parametrize("tagged", [True, False], ids=["from the store", "from the table"])
def test_a_reopened_game_keeps_its_number_and_date_and_reaches_the_backup(folder, tagged):
    with Shelf(folder) as shelf:
        shelf.keep(Begin(SETUP), *MOVES[:4], Reached(9), Notes({"group": "B"}))
    with Shelf(folder) as shelf:
        [before] = History(folder).games(9)
        shelf.keep(Begin(SETUP), *MOVES[:2])
        given_up = History(folder).unfinished(1)
        shelf.keep(Reopen(given_up if tagged else replace(given_up, tag=None)))
        backed_up = from_the_backup_alone(folder)
        shelf.keep(MOVES[4])
    assert (backed_up.game.number, backed_up.game.rows) == (1, given_up.rows)
    saved = loaded(folder)
    assert (saved.game.number, list(saved.game.moves)) == (1, MOVES[:5])
    assert (saved.game.reached, saved.game.notes) == (9, {"group": "B"})
    assert ([game.number for game in saved.unfinished], saved.last_number) == ([2], 2)
    second, first = History(folder).games(9)
    assert (second.open, first.open, first.started_at) == (False, True, before.started_at)


def test_a_slip_that_is_taken_back_in_one_save_leaves_only_the_old_game(folder):
    with Shelf(folder) as shelf:
        shelf.keep(Begin(SETUP), *MOVES[:4])
    with Shelf(folder) as shelf:
        shelf.keep(Begin(SETUP), Close(void=True), Reopen(shelf.saved.game), MOVES[4])
    assert list(loaded(folder).game.moves) == MOVES[:5]
    assert (check(folder), [game.id for game in History(folder).games(9)]) == (1, [1])


@pytest.mark.parametrize("one_save", [True, False])
def test_retracted_moves_give_way_to_those_that_follow_in_both_files(folder, one_save):
    late = Timed(MOVES[1].at, Draw(4))  # It came after the moves that go, but is from before them.
    other = Timed(MOVES[2].at, Draw(7))
    with Shelf(folder) as shelf:
        shelf.keep(Begin(SETUP), *MOVES, late)
        items = [Retract(MOVES[2].at), other]
        shelf.keep(*items) if one_save else shelf.keep_each(items)
        assert not any(shelf.reports)
    for saved in (loaded(folder), from_the_backup_alone(folder)):
        assert list(saved.game.moves) == [*MOVES[:2], late, other]


def test_notes_keep_their_last_value_and_belong_to_one_game(folder):
    with Shelf(folder) as shelf:
        shelf.keep_each([Begin(SETUP), Notes({"a": 1}), Notes({"b": ["é", None]}), Begin(SETUP)])
    saved = loaded(folder)
    assert (saved.unfinished[0].notes, saved.game.notes) == ({"b": ["é", None]}, {})


def test_unknown_cards_and_granted_draws_come_back_and_an_export_stops_at_such_a_card(folder):
    at = MOVES[0].at
    moves = [
        MOVES[0],
        Timed(at + 1, Granted(4)),
        Timed(at + 2, Unknown(reverses=True, skips=False, kind=12, code="tag")),
        Timed(at + 3, Draw(7)),
        Timed(at + 4, Deal(Unknown(reverses=False, skips=True, kind=None, code=None))),
    ]
    with Shelf(folder) as shelf:
        shelf.keep(Begin(SETUP), *moves)
    back = list(loaded(folder).game.moves)
    assert (back, [type(t.move) for t in back]) == (moves, [type(t.move) for t in moves])
    record = History(folder).record(1)
    assert [timed.at for timed in read_record(record).moves] == [at, at + 1]
    assert record.endswith("# The table is asking what was played next.\n")


def test_a_start_has_the_latest_unfinished_games_and_the_last_number_ever_given(folder):
    given_up = [Begin(SETUP), MOVES[0], Close()]
    with Shelf(folder) as shelf:
        shelf.keep(*given_up * (MOST_UNFINISHED + 2), *whole_game(), *given_up)
        shelf.keep(Begin(SETUP, 30), Close(void=True))
    delete(folder, MOST_UNFINISHED + 4)
    saved = loaded(folder)
    assert [game.number for game in saved.unfinished] == list(range(MOST_UNFINISHED + 2, 2, -1))
    assert (saved.unfinished[0].moves, saved.last_number) == ((MOVES[0],), 30)
    assert check(folder) == MOST_UNFINISHED + 3
    assert History(folder).unfinished(1).number == 1
    assert History(folder).unfinished(MOST_UNFINISHED + 3) is None


def traced(name):
    return [TraceStart("seats 4\n"), Begin(SETUP), TraceLines(f"1 scan {name}\n", 1_000_000)]


def test_only_the_latest_ten_traces_are_kept(folder):
    with Shelf(folder) as shelf:
        for number in range(1, 13):
            shelf.keep(*traced(f"code-{number}"))
    kept = [id for id in range(1, 13) if History(folder).inputs(id)]
    assert (kept, MOST_TRACES) == (list(range(3, 13)), 10)
    assert History(folder).inputs(3) == "# The inputs of game 3\nseats 4\n1 scan code-3\n1 wait\n"


@pytest.mark.parametrize("mended", [False, True])
def test_a_trace_goes_on_across_a_restart(folder, mended):
    with Shelf(folder) as shelf:
        shelf.keep(*traced("before"))
    if mended:
        tamper(folder / "games.db", "UPDATE games SET reached = 1")
    with Shelf(folder) as shelf:
        assert shelf.saved.trace == TraceEnd("seats 4\n", 1_000_000)
        shelf.keep(TraceLines("2 scan after\n", 2_000_000))
    assert History(folder).inputs(1).endswith("seats 4\n1 scan before\n2 scan after\n3 wait\n")


def test_the_trace_of_a_game_that_was_left_does_not_go_on(folder):
    with Shelf(folder) as shelf:
        shelf.keep(*traced("first"), Begin(SETUP))
    assert loaded(folder).trace is None


def test_a_trace_goes_with_its_deleted_game(folder):
    with Shelf(folder) as shelf:
        shelf.keep(*traced("secret"), *traced("other"))
        assert files_holding(folder, "secret")
        shelf.keep(DeleteGame(1))
        assert not files_holding(folder, "secret")
    assert "scan other" in History(folder).inputs(2)


def test_a_damaged_trace_is_not_handed_out(folder):
    with Shelf(folder) as shelf:
        shelf.keep(*traced("first"))
    tamper(folder / "games.db", "UPDATE inputs SET text = '1 scan firsu' WHERE part = 1")
    with pytest.raises(StoreError, match="a trace of inputs has changed"):
        History(folder).inputs(1)
