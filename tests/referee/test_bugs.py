"""A bug of ours never ends the evening, and never locks the family out."""

import pytest

from ninetynine_pi import cli
from ninetynine_pi.referee.live import game as live_game
from ninetynine_pi.referee.live import workings
from ninetynine_pi.referee.live.tail import Tail
from ninetynine_pi.referee.navigation.navigation import Navigation
from ninetynine_pi.referee.public_state import PublicState
from ninetynine_pi.referee.reader.reader import Reader
from ninetynine_pi.rules.moves import SetTotal
from ninetynine_pi.signals.inputs import Scan
from ninetynine_pi.store.history import History
from tests.table import BLUE, GREEN, RED, Table

STAGES = {
    "navigation": (Navigation, "feed"),
    "note": (live_game, "note"),
    "read": (Reader, "look"),
    "write": (workings.Workings, "write"),
    "call": (live_game, "call"),
    "settle": (live_game, "settle"),
    "describe": (live_game, "describe"),
    "store": (Tail, "packed"),
}


class InstalledTable(Table):
    outlives_bugs = True


@pytest.fixture
def table(new_table):
    """The total is 12, and it is Green's turn."""
    table = new_table(kind=InstalledTable, draws=False)
    table.begin(RED, BLUE, GREEN)
    table.wait(2)
    table.play(BLUE, 7)
    table.said()
    return table


@pytest.fixture
def bug(monkeypatch):
    def plant(owner, name, times=10**6):
        sound, left = getattr(owner, name), iter(range(times))

        def buggy(*arguments, **options):
            if next(left, None) is not None:
                raise ZeroDivisionError
            return sound(*arguments, **options)

        monkeypatch.setattr(owner, name, buggy)

    return plant


def stands(table):
    return table.state["total"], table.state["turn"]


@pytest.mark.parametrize("stage", STAGES)
def test_after_an_exception_the_table_says_where_play_stands_and_goes_on(table, bug, stage, caplog):
    bug(*STAGES[stage], times=1)
    table.key(3)
    table.wait(1)
    assert table.said() == "Sorry, my mistake. Twelve. Green."
    table.key(3)
    table.tap(GREEN)
    table.wait(2)
    table.play(RED, 1)
    assert stands(table) == (16, "Blue") and table.each("cards") == [3, 3, 3]
    assert "program" in table.state["faults"] and caplog.text.count("Traceback") == 1


def test_a_bug_that_recurs_is_logged_once(table, bug, caplog):
    bug(Navigation, "feed")
    for _ in range(5):
        table.key(3)
    assert stands(table) == (12, "Green") and caplog.text.count("Traceback") == 1


def test_the_inputs_that_came_with_the_fatal_one_still_count(table, bug):
    bug(Navigation, "feed", times=1)
    for card in (9, 3):
        table.app.inbox.post(Scan(table.now, table.code(card)))
    table.wait(1)
    assert stands(table) == (15, "Red")


def test_a_parent_whose_command_trips_a_bug_is_told_so(table, bug):
    bug(live_game, "note", times=1)
    assert "a mistake in the program" in table.command(SetTotal(40))
    assert (table.command(SetTotal(40)), table.state["total"]) == (None, 40)


def test_a_view_that_cannot_be_made_is_made_again_from_what_is_stored(table, bug):
    bug(PublicState, "state", times=1)
    table.key(3)
    assert stands(table) == (15, "Red")


def test_the_fatal_input_is_in_the_trace_and_fails_there_too(table, bug, tmp_path):
    sound = Reader.add

    def add(reader, clue):
        assert not hasattr(clue, "card") or clue.card.name != "Reverse", "planted"
        sound(reader, clue)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Reader, "add", add)
        table.key("Reverse")
        assert stands(table) == (12, "Green")
        (trace := tmp_path / "trace").write_text(History(table.folder).inputs(1))
        with pytest.raises(AssertionError, match="planted"):
            cli.main(["trace", str(trace)])


def test_a_tail_that_raises_at_the_start_is_dropped_and_its_question_stands(table, monkeypatch):
    table.play(GREEN, 3, read=False)
    table.wait(3)
    sound = Tail.unpacked
    monkeypatch.setattr(Tail, "unpacked", lambda tail, *rest: 1 / 0 if tail else sound(tail, *rest))
    table.restart()
    assert table.state["asking"] == {"seat": GREEN}
    table.wait(2)
    table.key(3)
    table.wait(2)
    assert stands(table) == (15, "Red")


def test_a_game_that_cannot_be_loaded_is_listed_as_unreadable_and_the_lobby_opens(
    table, bug, monkeypatch
):
    bug(live_game, "describe")
    table.restart()
    assert (table.state["phase"], table.state["game"]) == ("lobby", None)
    monkeypatch.undo()
    table.restart()
    (listed,) = History(table.folder).games()
    assert "a mistake in the program" in listed.problem and not table.state["unfinished"]
    assert "deal 5" in History(table.folder).record(1)
    table.key(9)
    assert (table.state["game"], table.state["total"]) == (2, 9)


def test_under_the_tests_an_exception_is_still_a_failure(new_table, bug):
    table = new_table(draws=False)
    bug(Navigation, "feed")
    with pytest.raises(ZeroDivisionError):
        table.tap(RED)
