"""A child's help and sums stay theirs, whatever a parent then changes."""

import pytest

from ninetynine_pi.rules.game import Game
from ninetynine_pi.rules.moves import Join, SetName, SetTotal, Word
from ninetynine_pi.rules.record import read_record
from ninetynine_pi.rules.text import Unreadable
from ninetynine_pi.signals.commands import ChangePerson, NewGame, ResumeGame, read_command
from ninetynine_pi.signals.storage import Remember
from ninetynine_pi.store.history import History
from tests.referee.test_help import order
from tests.store.shelf import Shelf, files_holding
from tests.table import BLUE, GREEN, RED

MIA = 1


@pytest.fixture
def mia(new_table):
    """Mia is Blue, with a card more and a quiz. Theo is on the list, with a little time."""
    table = new_table(draws=False)
    order(table, "set name seat 2, Mia", "help seat 2 3", "set rule total seat 2 quiz")
    order(table, "set name seat 4, Theo", "help seat 4 1", "set name seat 4, Yellow")
    return table


def blue(table):
    seat = table.state["seats"][BLUE - 1]
    return seat["name"], seat["help"]


def answer_two_sums(table):
    table.begin(RED, BLUE, opening=8)
    table.turn(5)
    table.key(1, 2, "Menu", 1, 3)
    table.wait(3)
    table.turn(1, 2)
    table.key(1, 6)
    table.wait(3)


def sums(table):
    games = reversed(list(History(table.folder).results()))
    return [each[:4] for _, listed in games for each in listed]


HERS = [("Mia", 8, 5, (12, 13)), ("Mia", 14, 2, (16,))]


@pytest.mark.parametrize(
    ("change", "cards"),
    [
        ("set rule hand 4", [4, 5]),
        ("set rule hand 1", [1, 2]),
        ("preset Party", [2, 3]),
        ("set rule hand 5", [5, 5]),
    ],
)
@pytest.mark.parametrize("in_a_game", [False, True])
def test_a_card_more_is_one_more_than_the_others_are_dealt(mia, change, cards, in_a_game):
    mia.tap(RED, BLUE)
    if in_a_game:
        mia.key(99)
        mia.wait(2)
        mia.hold(BLUE)  # She is rescued.
        mia.hold(RED)
    order(mia, change)
    mia.restart()
    mia.wait(3)
    mia.key(5)
    assert (mia.each("cards"), blue(mia)) == (cards, ("Mia", 3))


def test_the_table_says_that_five_is_the_most_and_the_card_comes_back(mia):
    order(mia, "set rule hand 5")
    assert mia.screen.detail == "Five cards is the most"
    order(mia, "set rule hand 3")
    mia.begin(RED, BLUE)
    assert mia.each("cards") == [3, 4]


def test_time_and_rescues_are_on_top_of_the_tables_too(mia):
    order(mia, "set rule head-start 5, rescues 2")
    hers = {"hand": "4", "head-start": "10", "rescues": "3", "total": "quiz"}
    assert mia.state["seats"][BLUE - 1]["rules"] == hers


def test_a_rule_that_comes_with_a_step_says_so_when_it_is_taken_away(mia):
    assert mia.command(read_command("set rule hand seat 2 usual")) == "That is part of their Help"
    order(mia, "set rule hand seat 2 5", "set rule hand seat 2 usual")
    assert blue(mia) == ("Mia", 3)


@pytest.mark.parametrize(("rule", "cause"), [("help 2", "one player"), ("help B 5", "0 to 4")])
def test_a_record_says_what_is_wrong_with_a_step(rule, cause):
    with pytest.raises(Unreadable, match=cause):
        read_record(f"players A, B\nrule {rule}")


def test_a_step_that_an_earlier_release_stored_follows_the_table_too(new_table, tmp_path):
    people = [[1, "Mia", {"head-start": "5", "rescues": "1", "hand": "4", "total": "quiz"}]]
    roster = {"people": people, "last_id": 1, "seatings": [[[], [[2, 1]]], [[], []]]}
    with Shelf(tmp_path / "table-0") as shelf:
        shelf.keep(Remember("roster", roster))
    table = new_table(draws=False)
    order(table, "set rule hand 2")
    table.restart()
    hers = {"hand": "3", "head-start": "5", "rescues": "1", "total": "quiz"}
    assert table.state["seats"][BLUE - 1]["rules"] == hers


@pytest.mark.parametrize(("name", "step"), [("Theo", 1), ("Newcomer", 0), ("Blue", 0)])
@pytest.mark.parametrize("restart", [False, True])
def test_whoever_takes_a_seat_has_their_own_help_and_one_undo_puts_both_back(
    mia, name, step, restart
):
    mia.begin(RED, BLUE)
    mia.command(SetName(BLUE, name))
    assert blue(mia) == (name, step)
    if restart:
        mia.restart()
    mia.command(Word.UNDO)
    assert (blue(mia), mia.state["total"]) == (("Mia", 3), 5)
    assert "5" in mia.state["undo"]["what"]
    record = read_record(History(mia.folder).record(1))
    assert Game(record.setup, record.moves).state.rules.own(BLUE) == {"help": 3, "total": "quiz"}
    mia.command(NewGame())
    assert blue(mia) == ("Mia", 3)
    mia.command(SetName(BLUE, name))
    assert blue(mia) == (name, step)


def test_a_guest_who_is_put_back_has_their_help_in_the_next_game_too(mia):
    order(mia, "set name seat 2, Blue", "help seat 2 2")
    mia.begin(RED, BLUE)
    order(mia, "set name seat 2, Theo", "undo")
    mia.command(NewGame())
    assert blue(mia) == ("Blue", 2)


def test_joining_with_help_is_one_step_and_a_refusal_leaves_none(mia):
    mia.begin(RED, GREEN, opening=99)
    mia.hold(GREEN)
    before = mia.state
    assert mia.command(Join(GREEN, "Mia"))
    assert (mia.state["undo"], mia.state["seats"]) == (before["undo"], before["seats"])
    assert mia.command(Join(BLUE, "Mia")) is None
    mia.command(Word.UNDO)
    assert (mia.state["undo"], mia.each("name")) == (before["undo"], ["Red", "Green"])


@pytest.mark.parametrize("in_a_game", [False, True])
def test_a_known_name_in_lower_case_picks_that_person(mia, in_a_game):
    if in_a_game:
        mia.begin(RED, BLUE)
    mia.command(SetName(BLUE, "theo"))
    assert blue(mia) == ("Theo", 1)
    assert [person["name"] for person in mia.state["people"]] == ["Mia", "Theo"]


@pytest.mark.parametrize(
    "changes",
    [
        ["set name seat 2, Theo"],
        ["set name seat 2, Blue", "set name seat 1, Mia"],
        ["turn 1 change 3"],
        ["turn 2 remove"],
        ["turn 2 insert 1"],
        ["undo"],
        ["undo"] * 4,  # To the very start.
        ["leave seat 2"],
    ],
)
def test_answered_sums_stay_with_the_child(mia, changes):
    answer_two_sums(mia)
    order(mia, *changes)
    assert sums(mia) == HERS
    mia.restart()
    mia.command(NewGame())
    assert sums(mia) == HERS


def test_a_practice_round_is_not_kept_even_with_a_sum_in_it(mia):
    mia.tap(RED, BLUE)
    mia.menu("New game", "Practice round")
    mia.key(8)
    order(mia, "set rule total seat 2 quiz")
    mia.turn(5)
    mia.key(1, 3)
    assert sums(mia) == [("Mia", 8, 5, (13,))]
    mia.command(NewGame())
    assert (History(mia.folder).games(), mia.state["unfinished"]) == ([], [])


def test_whoever_takes_her_seat_gets_no_honour_for_her_sums(mia):
    order(mia, "set rule losses 1")
    answer_two_sums(mia)
    for payload in (SetName(BLUE, "Theo"), SetTotal(99), Word.STUCK):
        mia.command(payload)
    assert mia.state["winner"] == "Theo"
    assert not [each for each in mia.state["awards"] if "sums" in each["title"].lower()]
    mia.command(NewGame())
    assert mia.app.referee.table.season.games[0].tallies[2].right_sums == 0


def test_her_sums_follow_a_rename_into_a_game_that_is_resumed(mia):
    answer_two_sums(mia)
    for payload in (NewGame(), ChangePerson(MIA, "Amelia"), ResumeGame(1), Word.UNDO):
        assert mia.command(payload) is None
    assert [name for name, *_ in sums(mia)] == ["Amelia", "Amelia"]


@pytest.mark.parametrize("then", [[], ["undo", "turn 1 change 3"]])
@pytest.mark.parametrize("answers", [False, True])
def test_a_deleted_name_is_in_no_note_and_no_preference(mia, answers, then):
    """She takes a seat in the tail of a game. Undo and an edit then drop that move."""
    order(mia, "set name seat 3, Rumpelë", "set rule total seat 3 quiz", "set name seat 3, Green")
    mia.begin(RED, BLUE, opening=8)
    order(mia, "set name seat 2, Rumpelë")
    if answers:
        mia.turn(5)
        mia.key(1, 3)
        assert sums(mia) == [("Rumpelë", 8, 5, (13,))]
        order(mia, "undo")
    order(mia, *then)
    mia.command(NewGame())
    assert files_holding(mia.folder, "Rumpel")
    assert mia.command(ChangePerson(3, None)) is None
    mia.command(ResumeGame(1))
    mia.restart()
    assert (files_holding(mia.folder, "Rumpel"), sums(mia)) == ([], [])


def test_a_name_that_the_first_release_stored_goes_with_its_person(new_table, tmp_path):
    with Shelf(tmp_path / "table-0") as shelf:
        shelf.keep(Remember("names", [[1, "Rumpel"]]))
    table = new_table(draws=False)
    assert table.command(ChangePerson(1, None)) is None
    assert not files_holding(table.folder, "Rumpel")
