"""The reader alone: clues go in, and turns come out. Red deals, with Blue and Green."""

import pytest

from ninetynine_pi.referee.reader.clues import CardSeen, Chosen, Nothing, Press, ShownAgain, Stuck
from ninetynine_pi.referee.reader.reader import Reader
from ninetynine_pi.referee.reader.reading import Kind
from ninetynine_pi.rules.record import read_record
from ninetynine_pi.rules.state import State
from ninetynine_pi.rules.text import SECOND

SEATS = {"Red": 1, "Blue": 2, "Green": 3}
NAMES = {seat: name for name, seat in SEATS.items()}
EARLY_PRESS = 3 * SECOND


class Listener:
    """Takes clues such as "2.5 scan 7, 3.1 press Blue", and looks whenever the reader is due."""

    def __init__(self, deck="classic", scorekeeper=None):
        state = State.first(read_record(f"players Red, Blue, Green\nrule deck {deck}").setup)
        self.deck, self.reader = state.rules.deck, Reader.first(EARLY_PRESS, state, 0)
        self.reader.begin_again(state, 0, (), (), dealt=True)
        self.reader.expect_scorekeeper(scorekeeper)

    def hear(self, clues):
        for seconds, verb, *words in map(str.split, clues.split(",")):
            self.wait_until(stamp := round(float(seconds) * SECOND))
            if verb != "wait":
                self.reader.add(self._clue(stamp, verb, *words))
                self.wait_until(stamp)
        return self

    def wait_until(self, stamp):
        while self.reader.due is not None and self.reader.due <= stamp:
            self.reader.look(self.reader.due)

    def _clue(self, stamp, verb, word, value=None):
        asked, reproved = self.reader.stance.asking, self.reader.stance.reproved
        match verb:
            case "key" | "scan":
                code = f"{word} {value}" if verb == "scan" else None
                return CardSeen(stamp, stamp, self.deck.named(word), code, asked, reproved)
            case "show":
                return ShownAgain(stamp, asked, f"{word} None")
            case "choose":
                return Chosen(stamp, round(float(word) * SECOND), value and int(value))
        if verb == "nothing":
            return Nothing(stamp, SEATS[word])
        return {"press": Press, "hold": Stuck}[verb](stamp, stamp, SEATS[word])

    @property
    def turns(self):
        def worded(turn):
            card = turn.seen.card.name if turn.seen else "?" if turn.is_hole else ""
            kind = "" if turn.kind is Kind.PLAYED else turn.kind.name.lower().replace("_", " ")
            return " ".join(filter(None, [NAMES[turn.seat], card, kind]))

        return ", ".join(map(worded, self.reader.followed.turns))

    @property
    def asking(self):
        return NAMES.get(self.reader.stance.asking)


SCANNED = "1 scan 5, 4 scan 7, 4.7 press Blue, "
KEYED = "1 key 5, 4 key 7, 4.7 press Blue, "
READINGS = {
    "a careful turn": (SCANNED + "7 scan 3, 7.6 press Green", "Green 3", None),
    "a forgotten press": (SCANNED + "7 scan 3, 10 scan 1, 10.6 press Red", "Green 3, Red 1", None),
    "an unread card": (SCANNED + "8 press Green, 12 wait", "Green ?", "Green"),
    "its answer": (SCANNED + "8 press Green, 14 key 3", "Green 3", None),
    "its denial": (SCANNED + "8 press Green, 14 nothing Green", "", None),
    "no clue at all": (SCANNED + "10.5 scan 1, 11.1 press Red, 14 wait", "Green ?, Red 1", "Green"),
    "an unread Reverse": (
        SCANNED + "8 press Green, 10.5 scan 1, 11.1 press Blue",
        "Green ?, Blue 1",
        "Green",
    ),
    "an idle press": (SCANNED + "6 press Red, 7 scan 3, 7.6 press Green", "Green 3", None),
    "a card out of turn": (
        SCANNED + "7 scan 1, 7.6 press Blue, 10 wait",
        "Blue 1 out of turn",
        None,
    ),
    "a card too high": (
        SCANNED + "7 scan 99, 7.6 press Green, 10 scan 2",
        "Green 99, Red 2 too high",
        None,
    ),
    "stuck": (SCANNED + "7 scan 99, 7.6 press Green, 10 hold Red", "Green 99, Red stuck", None),
    "a hold out of turn": (SCANNED + "6 hold Blue", "Blue held out of turn", None),
    "a key tapped twice": (KEYED + "7 key 3, 7.3 key 3, 7.8 press Green", "Green 3", None),
    "keyed and scanned": (SCANNED + "7 scan 3, 7.6 press Green, 8.2 key 3", "Green 3", None),
    "the same card again": (KEYED + "7 key 7, 7.6 press Green", "Green 7", None),
    "a press before its key": (KEYED + "7.5 press Green, 9 key 3, 14 wait", "Green 3", None),
    "one code read twice": (SCANNED + "7 scan 3, 7.6 press Green, 11 scan 3", "Green 3", None),
    "a counted card, shown": (SCANNED + "10.5 scan 3, 11.1 press Red, 15 show 3", "Green 3", None),
}


@pytest.mark.parametrize("what", READINGS)
def test_each_kind_of_turn_is_read_for_what_it_is(what):
    clues, turns, asking = READINGS[what]
    heard = Listener().hear(clues)
    assert (heard.turns, heard.asking) == (f"Red 5, Blue 7, {turns}".rstrip(", "), asking)


BEHIND = "1 key 5, 4.5 press Blue, 7.5 press Green, 9 key 7, 10.5 press Red, 12 key 3"


@pytest.mark.parametrize("scorekeeper", [None, True])
def test_a_scorekeeper_who_is_behind_fills_the_turns_in_order(scorekeeper):
    heard = Listener(scorekeeper=scorekeeper).hear(BEHIND)
    assert (heard.turns, heard.asking) == ("Red 5, Blue 7, Green 3, Red ?", None)
    assert len(heard.reader.ready_turns) == 3


def test_with_no_scorekeeper_the_same_clues_are_a_card_that_nobody_keyed():
    heard = Listener(scorekeeper=False).hear(BEHIND)
    assert (heard.turns, heard.asking) == ("Red 5, Blue ?, Green 7, Red 3", "Blue")


def test_a_value_is_chosen_or_its_card_is_taken_back():
    ace = "3 scan A, 3.6 press Blue, "
    assert Listener("king-99").hear(ace + "5 choose 3 11").reader.followed.position.total == 11
    assert Listener("king-99").hear(ace + "5 choose 3").turns == ""


def test_a_clue_that_arrives_late_is_read_in_its_place():
    late = Listener().hear(SCANNED + "10.5 scan 1")
    late.reader.add(Press(8 * SECOND, 8 * SECOND, SEATS["Green"]))
    late.wait_until(11 * SECOND)
    assert late.turns == Listener().hear(SCANNED + "8 press Green, 10.5 scan 1, 11 wait").turns


def test_a_retracted_clue_leaves_no_mark():
    heard = Listener().hear(KEYED + "7 key 3, 7.6 press Green")
    assert heard.reader.retract(heard.reader.card_with(7 * SECOND), 8 * SECOND)
    assert heard.hear("12 wait").turns == "Red 5, Blue 7, Green ?"


def test_its_start_its_clues_and_its_stance_are_all_that_a_reader_is():
    first = Listener().hear(SCANNED + "8 press Green, 10.5 scan 1, 11.1 press Red, 13 wait").reader
    again = Reader(EARLY_PRESS, first.start, first.looked, first.clues, first.stance)
    assert (again.followed, again.asking, again.due) == (first.followed, first.asking, first.due)


def test_settled_turns_cannot_be_read_another_way():
    heard = Listener().hear(SCANNED + "7 scan 3")
    heard.reader.settle(8 * SECOND)
    assert heard.hear("7.6 press Red").turns.startswith("Red 5, Blue 7, Green 3")
    assert heard.reader.card_with(7 * SECOND) is None


def test_a_choice_of_value_counts_against_a_reading_that_has_no_such_card():
    heard = Listener("king-99").hear("3 key A, 3.3 key A, 5 choose 3.3 11")
    assert heard.turns == "Blue A, Green A"
