import pytest

from tests.table import BLUE, RED

CARDS = ("Device", "Cards")


@pytest.fixture
def table(new_table, tmp_path):
    """A deck of eight: four 3s and four 7s."""
    deck = tmp_path / "small.toml"
    deck.write_text(
        "[cards]\n3 = {code = 3, count = 4, add = 3}\n7 = {code = 7, count = 4, add = 7}"
    )
    return new_table(f'[rules]\ndeck = "{deck}"')


def read(table, codes):
    for code in codes:
        table.read(f"tag-{code}")


def teach(table):
    table.menu(*CARDS, "Teach new codes")
    read(table, "abcdefgh")
    table.wait(4)


def test_codes_are_taught_kind_by_kind_and_play_after_a_restart(table):
    table.menu(*CARDS, "Teach new codes")
    read(table, "aabbcd")
    assert (table.screen.title, table.screen.done, table.screen.of) == ("Scan all the 7s", 4, 8)
    read(table, "ef")
    table.restart()
    assert (table.screen.copies, table.screen.done) == (2, 6)
    read(table, "gh")
    assert table.screen.headline == "All done!"
    table.wait(4)  # The last card is taken away.
    table.restart()
    table.tap(RED, BLUE)
    read(table, "ah")
    assert table.state["total"] == 10


def test_a_code_used_twice_is_not_taken(table):
    table.menu(*CARDS, "Teach new codes")
    read(table, "abcde")
    table.wait(2)
    read(table, "a")
    assert (table.screen.note, table.screen.done) == ("Used twice! It is a 3", 5)


def test_undo_takes_back_the_last_code_which_must_then_leave_view(table):
    table.menu(*CARDS, "Teach new codes")
    read(table, "abcd")
    table.key("Undo")
    read(table, "d")
    assert (table.screen.title, table.screen.done) == ("Scan all the 3s", 3)
    table.wait(2)
    read(table, "d")
    assert table.screen.done == 4


def test_a_lost_card_is_replaced_and_its_old_code_forgotten(table):
    teach(table)
    table.menu(*CARDS, "Replace a card", 7)
    read(table, "eaNfh")
    table.tap(RED, BLUE)
    table.wait(2)
    read(table, "N")
    assert table.state["total"] == 7
    read(table, "g")
    assert table.screen.headline == "Unknown card"


def test_a_replacement_given_up_half_way_changes_nothing(table):
    teach(table)
    before = dict(table.app.referee.table.enrolled)
    table.menu(*CARDS, "Replace a card", 7)
    read(table, "Ne")
    table.key("Menu")
    assert table.app.referee.table.enrolled == before


def test_a_printed_deck_can_take_one_foreign_card(table):
    table.menu(*CARDS, "Replace a card", 7)
    for copy in (1, 2, 4):
        table.scan(7, copy)
    read(table, "N")
    assert table.app.referee.table.enrolled == {"tag-N": (1, 7, 3)}


def test_a_deck_check_says_what_is_missing(table):
    teach(table)
    table.menu(*CARDS, "Check the deck")
    read(table, "abcdef")
    assert (table.screen.done, table.screen.note) == (6, "Missing 7")
    table.key("Menu")
    assert table.screen.items == (("7", "2 missing"),)
    table.key("Undo")
    read(table, "gh")
    assert table.screen.detail == "All 8 cards are here"


def test_codes_can_be_forgotten(table):
    teach(table)
    table.menu(*CARDS, "Forget codes", "Yes")
    table.restart()
    assert table.app.referee.table.enrolled == {}


def test_backing_out_of_teaching_forgets_nothing(table):
    teach(table)
    table.menu(*CARDS, "Teach new codes")
    table.key(*["Undo"] * 4)
    assert len(table.app.referee.table.enrolled) == 8
