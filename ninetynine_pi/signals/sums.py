"""A sum as the table asks it, and as it is stored once a child has answered it."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, NamedTuple

from ..rules.deck import Bounds, Card
from ..rules.immutable import immutable
from ..rules.moves import Lay


class SumKind(Enum):
    WITHIN_A_TEN = "within a ten"
    ADDING_TEN = "adding ten"
    TAKING_TEN = "taking ten away"
    CROSSING_A_TEN = "crossing a ten"
    BELOW_ZERO = "below zero"


@immutable
class Sum:
    before: int
    change: int

    @property
    def total(self) -> int:
        return self.before + self.change

    @property
    def kind(self) -> SumKind:
        low, high = sorted((self.before, self.total))
        if low < 0:
            return SumKind.BELOW_ZERO
        if abs(self.change) == 10:
            return SumKind.ADDING_TEN if self.change > 0 else SumKind.TAKING_TEN
        # To land on a ten, or to start from one, is not to cross it.
        return SumKind.CROSSING_A_TEN if low // 10 < (high - 1) // 10 else SumKind.WITHIN_A_TEN

    @property
    def difficulty(self) -> int:
        """From 1 to 7, in about the order that schools teach them."""
        high = max(self.before, self.total)
        match self.kind:
            case SumKind.WITHIN_A_TEN:
                return 1 if high <= 10 or abs(self.change) <= 2 else 2 if high <= 20 else 3
            case SumKind.ADDING_TEN | SumKind.TAKING_TEN:
                return 4
            case SumKind.CROSSING_A_TEN:
                return 5 if high <= 20 else 6
            case SumKind.BELOW_ZERO:
                return 7


class Answered(NamedTuple):
    """One person's answers to one sum. A game's note `sums` lists these, as JSON can hold them."""

    name: str  # Of whoever had the seat then.
    before: int
    change: int
    answers: tuple[int, ...]
    milliseconds: int | None  # Until the first answer. Older games did not keep it.
    at: int | None = None  # The game time of its card. Nor did they keep this.

    @property
    def sum(self) -> Sum:
        return Sum(self.before, self.change)

    @property
    def right_first_time(self) -> bool:
        return self.answers[0] == self.sum.total

    @property
    def solved(self) -> bool:
        return self.sum.total in self.answers


def answered(notes: Mapping[str, Any]) -> list[Answered]:
    """Returns the sums in a game's notes, in the order that they were answered."""
    return [
        Answered(name, before, change, tuple(answers), *rest)
        for name, before, change, answers, *rest in notes.get("sums", ())
    ]


# The difficulties that each level is asked. The last two leave out what has become too easy.
LEVELS = {level: range(1, level + 1) for level in range(1, 8)} | {8: range(3, 8), 9: range(5, 8)}


def sum_in(before: int, lay: Lay, bounds: Bounds) -> Sum | None:
    """None for a card that sets the total or leaves it, or that the floor cuts short."""
    sum = Sum(before, lay.value)
    real = lay.value and not lay.card.sets
    return sum if real and lay.card.total_after(before, lay.value, bounds) == sum.total else None


def makes_a_sum(card: Card) -> bool:
    """False for a card that only sets the total or leaves it, so that there is nothing to call."""
    return len(card.values) > 1 or (any(card.values) and not card.sets)
