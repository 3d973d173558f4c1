"""One reading: a list of turns, where they leave the play, and what it costs to believe them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from math import log
from typing import NamedTuple

from ...rules.house import HouseRules
from ...rules.seats import Direction, next_seat
from . import costs
from .clues import CardSeen, Press

KEPT = 14  # Turns, unless an older one can still change.
_NO_LAG = costs.Lag()


class Kind(Enum):
    PLAYED = auto()
    TOO_HIGH = auto()
    STUCK = auto()
    OUT_OF_TURN = auto()  # A card, which its player is to take back.
    HELD_OUT_OF_TURN = auto()


class Position(NamedTuple):
    seat: int
    direction: Direction = Direction.LEFT
    total: int | None = 0  # None while it hangs on a card that is not known.
    after_hole: bool = False  # Then `seat` played that card, which may be a Reverse or a skip.


class Turn(NamedTuple):
    seat: int
    at: int  # When its card was probably laid.
    time: int  # The game time of its move.
    seen: CardSeen | None = None
    press: Press | None = None
    kind: Kind = Kind.PLAYED
    opening: bool = False
    late: bool = False  # Its card did not come on time, so it is in no race.
    excused: bool = False  # It came of the table's doubt, so it loses no round.
    recorded: bool = False  # It was read back from the game's moves, draws and all.
    forgot: float = 0.0  # What it costs for as long as it has no press.
    # `Reading.then` fills in the rest.
    before: Position = Position(0)
    direction: Direction = Direction.LEFT
    value: int | None = None
    charge: float = 0.0

    @property
    def is_hole(self) -> bool:
        return self.seen is None and self.kind is Kind.PLAYED

    @property
    def pressed_first(self) -> bool:
        return self.press is not None and self.press.time <= self.time

    @property
    def is_open(self) -> bool:
        """Its card, or that card's value, is yet to be told."""
        return self.value is None and self.kind is Kind.PLAYED


class Ring:
    """The seats that are in, and where play can go among them."""

    def __init__(self, seats: Iterable[int], dealer: int, rules: HouseRules) -> None:
        deck, self.bounds = rules.deck, rules.bounds
        self.seats, self.dealer, self.deck = tuple(seats), dealer, deck
        effects: Counter[tuple[bool, bool]] = Counter()
        for card in deck.cards:
            effects[card.reverses, card.skips] += card.count
        self._effects = [(effect, -log(n / deck.size)) for effect, n in effects.most_common()]

    def after(self, seat: int, direction: Direction, reverses: bool, skips: bool) -> Position:
        direction = direction.reversed if reverses else direction
        for _ in range(1 + skips):
            seat = next_seat(self.seats, seat, direction)
        return Position(seat, direction, None)

    def next_up(self, position: Position) -> dict[int, tuple[Direction, float]]:
        """By each seat that could be on turn: the direction then, and the cost of supposing so."""
        if not position.after_hole:
            return {position.seat: (position.direction, 0.0)}
        ways: dict[int, tuple[Direction, float]] = {}
        for effect, cost in self._effects:
            seat, direction, *_ = self.after(position.seat, position.direction, *effect)
            ways.setdefault(seat, (direction, cost))
        return ways


class Reading(NamedTuple):
    ring: Ring
    position: Position
    time: int  # Its next turn comes after this game time.
    cost: float = 0.0
    turns: tuple[Turn, ...] = ()
    holes: int = 0
    last_at: int | None = None  # When the last card was probably laid.
    begun: bool = True  # The round has had its first turn.
    dealt: bool = True  # Its dealer has tapped, so cards are no longer being gathered.
    keyed: bool | None = None  # How the last card came.
    lagging: bool = False  # A scorekeeper is behind, so presses run ahead of cards.
    lag: costs.Lag = _NO_LAG
    owed: frozenset[int] = frozenset()  # Seats that may yet press for a turn before `turns`.

    def costing(self, more: float) -> "Reading":
        return self._replace(cost=self.cost + more)

    def since_last(self, at: int) -> int | None:
        return None if self.last_at is None else at - self.last_at

    def latest(self) -> Iterator[tuple[int, Turn]]:
        """The turns in which a card was played, newest first, each with its index."""
        turns = self.turns
        return ((i, turns[i]) for i in reversed(range(len(turns))) if turns[i].kind is Kind.PLAYED)

    @property
    def queue(self) -> list[int]:
        """The indexes of the holes since the last card, which a scorekeeper has yet to reach."""
        after = next((i + 1 for i, turn in self.latest() if turn.seen), 0)
        return [i for i in range(after, len(self.turns)) if self.turns[i].is_hole]

    def played(self) -> Iterator[Turn]:
        return (turn for _, turn in self.latest())

    def latest_of(self, seat: int) -> tuple[int, Turn] | tuple[None, None]:
        return next(((i, turn) for i, turn in self.latest() if turn.seat == seat), (None, None))

    def may_be_on_turn(self, seat: int, press: Press | None = None) -> bool:
        """Or else has the last turn only by this press, which had no card."""
        last = self.turns[-1] if self.turns else None
        own = bool(press and last and last.is_hole and last.press is press)
        return own or seat in self.ring.next_up(self.position)

    def may_be_stuck(self, seat: int) -> bool:
        ring, (on_turn, _, total, _) = self.ring, self.position
        return seat == on_turn and total is not None and not ring.deck.all_safe(total, ring.bounds)

    def played_since(self, press: Press) -> bool:
        """Whether a card has come since, other than a late one for an earlier press."""
        last = next((turn for turn in self.played() if turn.seen), None)
        if not last or not last.seen or last.seen.at < press.at:
            return False
        return not (last.press and last.press.at < press.at)

    def was_too_high(self, seat: int) -> bool:
        last = next((turn for turn in reversed(self.turns) if not turn.is_hole), None)
        return last is not None and (last.seat, last.kind) == (seat, Kind.TOO_HIGH)

    def then(self, turn: Turn, cost: float = 0.0) -> "Reading":
        """With one more turn. Beside `cost`, it pays for whatever does not fit about that."""
        before = after = self.position
        kind, direction, value, charge = turn.kind, before.direction, None, 0.0
        if kind not in (Kind.OUT_OF_TURN, Kind.HELD_OUT_OF_TURN):
            direction, charge = self.ring.next_up(before).get(turn.seat, (direction, costs.JUMP))
            after = Position(turn.seat, direction, before.total)
        if kind is Kind.PLAYED and turn.seen:
            kind, value, after = self._played(turn.seen, after)
        elif kind is Kind.PLAYED:
            after = Position(turn.seat, direction, None, after_hole=True)
        if kind is Kind.TOO_HIGH:
            charge += costs.TOO_HIGH
        elif kind is Kind.PLAYED and not turn.press:
            charge += turn.forgot
        time = max(turn.time, self.time + 1)
        turn = turn._replace(
            time=time, kind=kind, before=before, direction=direction, value=value, charge=charge
        )
        return self._replace(
            position=after,
            time=time,
            cost=self.cost + cost + charge,
            turns=(*self.turns, turn),
            holes=self.holes + turn.is_hole,
            last_at=turn.at,
            begun=self.begun or kind is not Kind.TOO_HIGH,
        )

    def rewritten(self, index: int, *turns: Turn) -> "Reading":
        """With these in place of one turn, and the later ones worked out again.

        If a card is then too high, play returns there.
        """
        kept, old = self.turns[:index], self.turns[index:]
        reading = self._replace(
            position=old[0].before,
            time=old[0].time - 1,
            cost=self.cost - sum(turn.charge for turn in old),
            turns=kept,
            holes=self.holes - sum(turn.is_hole for turn in old),
        )
        rest = [*turns, *old[1:]]
        while rest:
            turn = rest.pop(0)
            reading = reading.then(turn)
            if (last := reading.turns[-1]).kind is not turn.kind:
                asked = bool(turn.seen and turn.seen.asked)
                excused = last._replace(excused=asked or bool(rest) or turn not in turns)
                reading = reading._replace(turns=(*reading.turns[:-1], excused))
                break
        return reading._replace(last_at=self.last_at)

    def trimmed(self, final: int) -> "Reading":
        """Only turns before this game time may go, since the later ones' moves follow from them."""
        turns = self.turns
        while len(turns) > KEPT and turns[0].time < final:
            turns = turns[1:]
        return self if turns is self.turns else self._replace(turns=turns)

    def _played(self, seen: CardSeen, at: Position) -> tuple[Kind, int | None, Position]:
        card, total = seen.card, at.total
        values = card.values if total is None else card.safe_values(total, self.ring.bounds)
        if not values:
            return Kind.TOO_HIGH, None, at
        value = values[0] if len(values) == 1 else seen.value if seen.value in values else None
        if value is None or (total is None and not card.sets):
            total = None
        else:
            total = card.total_after(total or 0, value, self.ring.bounds)
        seat, direction, *_ = self.ring.after(at.seat, at.direction, card.reverses, card.skips)
        return Kind.PLAYED, value, Position(seat, direction, total)
