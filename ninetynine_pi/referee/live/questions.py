"""What a game may need answered before it can tell the total."""

from collections.abc import Sequence

from ...rules.immutable import immutable
from ...rules.moves import Leave, Move, SetDirection, SetRules, SetTotal, SetTurn, Word
from ...rules.state import State
from ..reader.clues import CardSeen
from ..reader.reading import Turn
from .sums import HiddenTotal


@immutable
class Unread:
    """What did this seat play?"""

    seat: int


@immutable
class Unchosen:
    """Which of these values does this seat's card count?"""

    seat: int
    seen: CardSeen
    values: tuple[int, ...]
    total: int | None


Question = Unread | Unchosen | HiddenTotal


def next_question(
    asked: Question | None,
    turn: Turn | None,
    hidden: Sequence[tuple[HiddenTotal, int]],
    state: State,
    *,
    calm: bool,
) -> Question | None:
    """A sum comes first, unless the open `turn` is being asked already.

    A quiz begins once its player has been to the pile, and the table is `calm`: each race has its
    verdict, and a scorekeeper has caught up.
    """
    question: Question | None = Unread(turn.seat) if turn else None
    if turn and turn.seen:
        values = turn.seen.card.safe_values(turn.before.total or 0, state.rules.bounds)
        question = Unchosen(turn.seat, turn.seen, values, None if hidden else turn.before.total)
    if turn and question == asked:
        return question
    for sum, cards_since in hidden[:1]:
        owed = any(card.since == sum.at for card in state.current.race.owed) and cards_since < 2
        if sum.quiz and not state.paused and (sum == asked or (calm and not owed)):
            return sum
    return question


def overrules(move: Move, state: State) -> bool:
    """Whether a card from before this move could no longer be worked into the total."""
    if isinstance(move, SetRules):
        return state.rules.changed(*move.rules).bounds != state.rules.bounds
    return isinstance(move, SetTotal | SetTurn | SetDirection | Leave) or move is Word.STUCK
