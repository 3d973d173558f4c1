"""One move as a line of a record, both ways."""

import re
from collections.abc import Mapping

from .deck import Deck
from .house import COUNTS, Rule, read_rule, rule_name
from .moves import (
    Answer,
    Deal,
    Draw,
    Join,
    Lay,
    Leave,
    Move,
    Pardon,
    SetChips,
    SetDirection,
    SetHand,
    SetName,
    SetRules,
    SetTotal,
    SetTurn,
    Unknown,
    Word,
)
from .seats import SEATS, Direction, numbered_seat, read_new_name
from .text import Unreadable, fold, one_of, quoted, read_whole, suggest

LOWEST_TOTAL = -9999
_WORDS = {word.value: word for word in Word}
_VERBS = ("deal", "card", "draw", "pardon", "answer", "set", "leave", "join", *_WORDS)
_SETTABLE = ("total", "turn", "direction", "hand", "chips", "name", "rule")
_WORD = re.compile(r"\s*([^\W\d]+(?:-[^\W\d]+)*|\S+)[:=]?")


class Notation:
    """Reads and writes moves for one deck and one set of players.

    A player is written by name, or as `seat 3`. The names that `join` and `set name` bring are
    learnt as those lines go by. Whether such a line stands is only known once it is judged, so a
    name that has been given to two seats means neither.
    """

    def __init__(self, deck: Deck, names: Mapping[int, str] | None = None) -> None:
        self._deck = deck
        self._names: dict[int, str] = {}  # By seat: the latest.
        self._seats: dict[str, set[int]] = {}  # By folded name.
        self._known: dict[str, Move] = {}  # A long record says the same few things again and again.
        for seat, name in (names or {}).items():
            self._learn(seat, name)

    def read(self, line: str) -> Move:
        move = self._known[line] = self._known.get(line) or self._read(line)
        return move

    def _read(self, line: str) -> Move:
        verb, rest = first_word(line)
        if verb in _WORDS:
            if rest:
                raise Unreadable(f"{verb} stands alone; remove {quoted(rest)}")
            return _WORDS[verb]
        match verb:
            case "card":
                return self._lay(rest)
            case "deal" if self._deck.opening_card:
                return Deal(self._lay(rest))
            case "deal" if rest:
                raise Unreadable(
                    f"the {self._deck.name} deck has no opening card; write deal alone"
                )
            case "deal":
                return Deal(None)
            case "draw":
                return Draw(self._seat(rest))
            case "pardon":
                return Pardon(self._seat(rest))
            case "leave":
                return Leave(self._seat(rest))
            case "answer":
                return Answer(*self._seat_and_number(rest, "an answer", LOWEST_TOTAL, 999))
            case "join":
                name, number = _last_word(rest, "join NAME SEAT")
                seat = read_whole(number, "the seat", SEATS[0], SEATS[-1])
                return Join(seat, self._learn(seat, read_new_name(name.rstrip(", "))))
            case "rules" | "player" | "seat":
                raise Unreadable(f"{verb} is not a word of a record; use players, seats or rule")
            case "set":
                return self._correction(*first_word(rest))
        raise Unreadable(f"there is no move {quoted(verb)}; {suggest(verb, _VERBS)}")

    def read_rule(self, text: str) -> Rule:
        """What follows the word `rule`."""
        name, rest = first_word(re.sub(r"(?i)^\s*(dead|head)\W*(heat|start)", r"\1-\2", text))
        name = rule_name(name)
        if name == "tie":  # So that "play on" is not taken for a player and a value.
            rest = re.sub(r"(?i)\bplay\W*on$", "play-on", rest)
        # A unit stays with its number, so as not to turn the number into a player's name.
        *words, value = re.sub(r"(?i)(\d)\s+(m?s|sec(ond)?s?)$", r"\1\2", rest).split() or [""]
        who = " ".join(words)
        for_all = not who or (who == "=" and who not in self._seats)
        return read_rule(name, value, None if for_all else self._seat(who))

    def write(self, move: Move) -> str:
        match move:
            case Word():
                return move.value
            case Lay() | Unknown():
                return f"card {_written(move)}"
            case Deal(opening):
                return f"deal {_written(opening)}" if opening else "deal"
            case Draw(seat):
                return f"draw {self._name(seat)}"
            case Pardon(seat):
                return f"pardon {self._name(seat)}"
            case Leave(seat):
                return f"leave {self._name(seat)}"
            case Answer(seat, total):
                return f"answer {self._name(seat)} {total}"
            case Join(seat, name):
                return f"join {self._learn(seat, name)} {seat}"
            case SetTotal(total):
                return f"set total {total}"
            case SetTurn(seat):
                return f"set turn {self._name(seat)}"
            case SetDirection(direction):
                return f"set direction {direction.value}"
            case SetHand(seat, cards):
                return f"set hand {self._name(seat)} {cards}"
            case SetChips(seat, chips):
                return f"set chips {self._name(seat)} {chips}"
            case SetName(seat, name):
                return f"set name {self._name(seat)}, {self._learn(seat, name)}"
            case SetRules(rules):
                return f"set rule {', '.join(map(self.write_rule, rules))}"

    def write_rule(self, rule: Rule) -> str:
        who = "" if rule.seat is None else f" {self._name(rule.seat)}"
        return f"{rule.name}{who} {rule.written_value}"

    def _correction(self, what: str, rest: str) -> Move:
        match what:
            case "total":
                return SetTotal(read_whole(rest, "the total", LOWEST_TOTAL, COUNTS["limit"][1]))
            case "turn":
                return SetTurn(self._seat(rest))
            case "direction":
                if fold(rest) not in ("left", "right"):
                    raise Unreadable(f"the direction must be left or right, not {quoted(rest)}")
                return SetDirection(Direction(fold(rest)))
            case "hand":
                return SetHand(*self._seat_and_number(rest, "a hand", 0, 5))
            case "chips":
                return SetChips(*self._seat_and_number(rest, "chips", 0, 99))
            case "name":
                old, comma, new = rest.partition(",")
                if not comma:
                    raise Unreadable("a comma is missing; write set name OLD, NEW")
                seat = self._seat(old)
                return SetName(seat, self._learn(seat, read_new_name(new)))
            case "rule":
                # A comma before a digit is a decimal comma.
                return SetRules(tuple(map(self.read_rule, re.split(r",(?![0-9])", rest))))
        raise Unreadable(f"{quoted(what)} cannot be set; {suggest(what, _SETTABLE)}")

    def _lay(self, text: str) -> Lay:
        if not text:
            raise Unreadable(f"a card is missing, such as {self._deck.cards[0].name}")
        name, _, chosen = re.sub("^- ", "-", fold(text)).partition(" ")
        card = self._deck.named(name)
        if not chosen and len(card.values) == 1:
            return Lay(card, card.values[0])
        for value in card.values:
            if chosen.replace(" ", "") in (str(value), f"{value:+}"):
                return Lay(card, value)
        if len(card.values) == 1:
            raise Unreadable(f"card {card.name} has no choice of values; remove {quoted(chosen)}")
        raise Unreadable(
            f"card {card.name} counts {one_of(card.values)}; "
            f"say which, as in {card.name} {card.values[-1]}"
        )

    def _seat(self, name: str) -> int:
        seats = sorted(self._seats.get(fold(name), ()))
        if len(seats) > 1:
            fix = one_of(f"seat {seat}" for seat in seats)
            raise Unreadable(f"more than one player has been called {quoted(name)}; write {fix}")
        if seat := seats[0] if seats else numbered_seat(name):
            return seat
        fix = suggest(name, self._names.values() or ["seat 1", "seat 2"])
        problem = (
            f"nobody is called {quoted(name.strip())}" if name.strip() else "a name is missing"
        )
        raise Unreadable(f"{problem}; {fix}")

    def _seat_and_number(self, text: str, what: str, lowest: int, highest: int) -> tuple[int, int]:
        name, number = _last_word(text, "a name and then a number")
        return self._seat(name), read_whole(number, what, lowest, highest)

    def _name(self, seat: int) -> str:
        name = self._names.get(seat, "")
        return name if self._seats.get(fold(name)) == {seat} else f"seat {seat}"

    def _learn(self, seat: int, name: str) -> str:
        self._seats.setdefault(fold(name), set()).add(seat)
        self._names[seat] = name
        self._known.clear()
        return name


def first_word(text: str) -> tuple[str, str]:
    """The first word, folded, and the rest as it was typed. A digit or colon ends a word too."""
    word = _WORD.match(text)
    return (fold(word[1]), text[word.end() :].strip()) if word else ("", "")


def _last_word(text: str, form: str) -> tuple[str, str]:
    words = text.rsplit(maxsplit=1)
    if len(words) < 2:
        raise Unreadable(f"something is missing; write {form}")
    return words[0], words[1]


def _written(lay: Lay | Unknown) -> str:
    if isinstance(lay, Unknown):
        return "?"
    return f"{lay.card.name} {lay.value}" if len(lay.card.values) > 1 else lay.card.name
