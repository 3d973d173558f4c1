"""Reading and writing records."""

import codecs

import pytest

from ninetynine_pi.rules.moves import Deal, Draw, Join, Lay, SetName, Timed
from ninetynine_pi.rules.notation import Notation
from ninetynine_pi.rules.record import read_record, write_record
from ninetynine_pi.rules.seats import read_new_name
from ninetynine_pi.rules.state import Setup
from ninetynine_pi.rules.text import SECOND, decode
from tests.rules.played import Played, complaint, record_of, shows, tiny_deck

TEXT = "players Zoë, Bo\n0 deal 9\n2.1 card -10 # Bo\n3 draw ZOË\n"


def meaning(text):
    record = record_of(text)
    return record.setup, record.moves


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(e) for e in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        *(TEXT.replace("\n", end).encode() for end in ("\r\n", "\r", "\r\r\n", "\u2028")),
        TEXT.encode("cp1252"),
        codecs.BOM_UTF8 + TEXT.encode("cp1252"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode() + b"\x1a",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert decode(data) == TEXT


def test_a_byte_order_mark_decides_even_with_no_latin_letters():
    assert decode("李娜".encode("utf-16")) == "李娜"


@pytest.mark.parametrize("data", [b"\x89PNG\0\0\0\0\xff", b"players A, B\0\n\n"])
def test_a_file_that_is_not_text_says_so(data):
    assert "not a text file" in complaint(decode, data)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        *(
            (f"{time}card 5", "2.1 card 5")
            for time in ("2.1", "2,1 ", "2.1\t", "2.1s ", "2.1 S ", "2.1: ", "+2.10 ", "2.1\xa0")
        ),
        *((f"card {dash}10", "card -10") for dash in "\u2010\u2011\u2013\u2014\u2212\uff0d"),
        ("5stuck", "5 stuck"),
        ("5set total 1", "5 set total 1"),
        (".5 undo; 1.0000004 undo", "0.5 undo; 1 undo"),
        ("CARD  PASS; Card5; card-10; card - 10", "card pass; card 5; card -10; card -10"),
        ("\u200b card 5; \ufeffdraw\tb;; # a note", "card 5; draw B"),
        ("Players:A ,B,", "players A, B"),
        ("players: A, B; seats: 2 5", "players A, B; seats 2, 5"),
        ("rule: losses = 2; rule hand=2.0", "rule losses 2; rule hand 2"),
        ("rule Dead Heat 0,5 s", "rule dead-heat 0.5"),
        ("rule head\u2013start b 1; rule dead_heat 1", "rule head-start B 1; rule dead-heat 1"),
        ("rule deck = Nine-99; deal; card 10 +10", "rule deck nine-99; deal; card 10 10"),
        ("set rule head-start B 0,5, hand 2", "set rule head-start B 0.5,hand 2"),
        ("rule hand B 2; seats 2, 5; players A, B", "players A, B; seats 2, 5; rule hand B 2"),
        ("draw seat 2; join Di, 10; set total - 5", "draw B; join Di 10; set total -5"),
    ],
)
def test_the_way_that_a_line_is_typed_changes_nothing(typed, plain):
    assert meaning(typed + "# players" * typed.startswith("Players")) == meaning(plain)


def test_a_move_with_no_time_comes_a_second_after_the_one_written_above():
    moves = record_of("undo; undo; 9.5 undo; undo; 2 undo; undo").moves
    assert [timed.at / SECOND for timed in moves] == [0, 1, 9.5, 10.5, 2, 3]


@pytest.mark.parametrize(
    "name", ["stuck", "Seat 1", "Ann 3", "7", "Mary  Ann", "usual", "5 s", "B|"]
)
def test_a_player_may_have_an_odd_name(name):
    record = f"players A, {name}; rule hand {name} 2; deal 1; card 1; draw {name}"
    shows(record, cards=[3, 2], name=["A", " ".join(name.split())])


def test_names_match_in_any_case_and_form_and_are_printed_as_declared():
    record = "players Strau\xdf, Zoe\u0308; deal 1; card 1; draw ZO\xcb; card 1; draw STRAUSS"
    shows(record, cards=[3, 3], name=["Strau\xdf", "Zoe\u0308"])


def test_refused_moves_are_listed_by_line_even_if_written_out_of_order():
    played = Played("9 stuck;; 0 deal 1; 2 card 1; 1 draw B; 3 draw B; undo")
    assert played.record.refused_lines(played.game) == [2, 6]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# players", "line 1: there are no players"),
        ("# players;; deal 1; card 1", "line 3: there are no players"),
        ("players A", "line 1: a game needs 2 to 10 players, with commas between, not 1"),
        ("players", "line 1: a game needs 2 to 10 players, with commas between, not 0"),
        ("players a,b,c,d,e,f,g,h,i,j,k", "line 1: a game needs 2 to 10 players"),
        ("players A,, B", "line 1: a name is missing"),
        ("players Bo, BO", 'line 1: two players are called "BO"'),
        ("players A, B\x1b[0m", 'line 1: the name "B?[0m" may not hold'),
        (f"players {'a' * 60}, {'b' * 61}", f'line 1: the name "{"b" * 40}..." is longer than 60'),
        ("players A, B; players C, D", "line 2: players is given twice"),
        ("players A, B;" * 3, "line 2: players is given twice"),
        ("My game; players A, B", 'line 2: players must come before the first move, "My game" on'),
        (
            "deal 1; card 1; rule hand 2",
            'line 4: rule must come before the first move, "deal 1" on line 2; in mid-game write',
        ),
        ("undo; seats 1", 'line 3: seats must come before the first move, "undo" on line 2; put #'),
        ("rules hand 2", "line 2: rules is not a word of a record; use players, seats or rule"),
        ("seats 1, 2", "line 2: 3 players need 3 seats, not 2"),
        ("seats 1, 3, 2", "line 2: seats must be different, and in ascending order"),
        ("seats 1, 1, 2", "line 2: seats must be different"),
        ("seats 1, 2, 11", 'line 2: a seat must be a whole number from 1 to 10, not "11"'),
        ("rule loses 2", 'line 2: there is no rule "loses"; did you mean losses?'),
        ("rule losses 0", "line 2: losses must be a whole number from 1 to 9"),
        ("rule hand", 'line 2: hand must be a whole number from 1 to 5, not ""'),
        ("rule hand 2.5", "line 2: hand must be a whole number"),
        ("rule bust yes", 'line 2: bust must be refuse or lose, not "yes"'),
        ("rule bust B lose", "line 2: bust is the same for everyone"),
        ("rule dead-heat 5 ms", "line 2: dead-heat must be in seconds, such as 0.5"),
        ("rule head-start B 3600; rule head-start B 3600.1", "line 3: head-start must be in"),
        ("rule head-start Di 1", 'line 2: nobody is called "Di"; use A, B or C'),
        ("rule deck uno; rule deck classic", 'line 2: deck "uno": use classic, king-99, nine-99'),
        (tiny_deck(top="hand = 2"), "line 1: the deck has too few cards for these hands"),
        (
            tiny_deck() + "rule deck classic; rule deck classic",
            "line 6: the deck is also spelt out after |",
        ),
        ("| name = 1; | hnad = 2", "line 2: in the deck that starts here, the deck has no key"),
        ("drew A", 'line 2: there is no move "drew"; did you mean draw?'),
        ("draw", "line 2: a name is missing; use A, B or C"),
        ("card", "line 2: a card is missing, such as 1"),
        ("card 11", 'line 2: the classic deck has no card "11"; use 1, 2, 3,'),
        ("card 9 1", 'line 2: card 9 has no choice of values; remove "1"'),
        ("rule deck king-99; card A", "line 3: card A counts 1 or 11; say which, as in A 11"),
        (
            "| cards.X = { code = 1, count = 9, add = [1, 2, 3] }; rule hand 1; card X",
            "line 4: card X counts 1, 2 or 3; say which, as in X 3",
        ),
        ("rule deck king-99; card A 2", "line 3: card A counts 1 or 11"),
        ("rule deck king-99; deal 5", "line 3: the king-99 deck has no opening card"),
        ("stuck B", 'line 2: stuck stands alone; remove "B"'),
        ("5", 'line 2: "5" is a time with no move'),
        ("-1 undo", "line 2: a time must be in seconds"),
        ("1:30 undo", "line 2: a time must be in seconds, such as 0.5, from 0 to 10,000,000,000"),
        ("set", 'line 2: "" cannot be set; use total, turn,'),
        ("set total 101", "line 2: the total must be a whole number from -9999 to 100"),
        ("set direction up", "line 2: the direction must be left or right"),
        ("set hand A", "line 2: something is missing; write a name and then a number"),
        ("set hand A 6", "line 2: a hand must be a whole number from 0 to 5"),
        ("set chips A -1", "line 2: chips must be a whole number from 0 to 99"),
        ("answer A 1000", "line 2: an answer must be a whole number from -9999 to 999"),
        ("set name A Ann", "line 2: a comma is missing"),
        ("set name A, x, y", 'line 2: the name "x, y" may not hold a comma'),
        ("join Di 0", "line 2: the seat must be a whole number from 1 to 10"),
        ("join Seat 5 4", 'line 2: "Seat 5" is how a seat is written'),
        (
            "join Di 4; draw Di; undo; join Di 9; draw Di",
            'line 6: more than one player has been called "Di"; write seat 4 or seat 9',
        ),
    ],
)
def test_a_line_that_cannot_be_understood_is_named_with_the_cause(text, message):
    assert complaint(record_of, text).startswith(message)


def test_a_name_from_the_table_is_tidied():
    assert read_new_name(" Mary\u200b \t Ann ") == "Mary Ann"


def test_a_record_is_written_as_a_person_would_type_it():
    text = "players A, B; seats 2, 5; rule deck king-99; rule hand B 2; deal; 1.5 card a 11; undo"
    assert write_record(*meaning(text)).split("\n") == [
        "players A, B",
        "seats 2, 5",
        "rule deck king-99",
        "rule hand B 2",
        "0           deal",
        "1.5         card A 11",
        "2.5         undo",
        "",
    ]


def test_a_scanned_card_is_written_with_its_code_as_a_comment():
    setup = record_of("").setup
    lay = Lay(setup.rules.deck.named("5"), 5, "99105192")
    written = "players A, B, C\n0           card 5         # 99105192\n"
    assert write_record(setup, [Timed(0, lay)]) == written
    assert write_record(setup, [Timed(0, Deal(lay))]) == written.replace("card", "deal")


def test_players_are_written_in_order_of_seat():
    assert write_record(Setup({2: "B", 1: "A"}, record_of("").setup.rules)) == "players A, B\n"


def test_with_no_names_a_player_is_a_seat():
    notation = Notation(record_of("").setup.rules.deck)
    assert notation.write(notation.read("draw Seat 3")) == "draw seat 3"
    assert complaint(notation.read, "draw Bo") == 'nobody is called "Bo"; use seat 1 or seat 2'


def test_a_player_is_written_by_their_latest_name_unless_it_has_been_anothers():
    moves = [Join(2, "Di"), Draw(2), SetName(1, "Di"), Draw(1), Draw(2)]
    lines = write_record(record_of("").setup, [Timed(0, move) for move in moves]).splitlines()
    written = ["join Di 2", "draw Di", "set name A, Di", "draw seat 1", "draw seat 2"]
    assert [line[12:] for line in lines[1:]] == written


def test_a_deck_is_spelt_out_if_asked_or_if_it_only_shares_a_shipped_decks_name():
    spelt = write_record(record_of("").setup, whole_deck=True)
    assert '\n| name = "classic"\n' in spelt
    changed = read_record(spelt.replace("count = 7", "count = 1")).setup
    assert read_record(write_record(changed)).setup.rules.deck.size == 64
