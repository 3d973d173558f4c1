"""Totals that the table may not see or hear yet, because a player is to work them out."""

from collections.abc import Callable, Sequence

from ...rules.game import Game
from ...rules.immutable import immutable
from ...rules.moves import Answer, Deal, Lay, SetTotal
from ...rules.text import MILLISECOND
from ...signals.answers import Answered, answered
from ...signals.messages import Who
from ...signals.sums import Sum, sum_in
from ...signals.table_moves import is_known
from ..reader.clues import Press
from ..reader.reading import Turn
from .levels import Levels
from .notes import Notebook

MOST_CARDS_SINCE = 3  # A sum that play has left further behind is not asked.


@immutable
class HiddenTotal:
    at: int  # The game time of its card.
    seat: int
    quiz: Sum | None  # What its player is to be asked, if anything.


class Sums:
    """A total that is merely hidden comes out with its player's press, or with the next card.

    A quiz's waits for its answer. A quiz asks only a real sum that suits its player's level, and
    with no keypad it merely hides the total.
    """

    def __init__(
        self,
        game: Game,
        notes: Notebook,
        levels: Levels,
        who: Callable[[int], Who],
        *,
        keypad: bool,
    ) -> None:
        self._game, self._notes, self._levels, self._who = game, notes, levels, who
        self._keypad = keypad
        # Oldest first, each with how many cards have come since.
        self.hidden: list[tuple[HiddenTotal, int]] = []

    @property
    def answered(self) -> list[Answered]:
        return answered(self._game, self._notes.get("thinking", {}))

    def update(self, turns: Sequence[Turn], presses: Sequence[Press]) -> bool:
        """Returns whether a press has just brought a total out."""
        self.hidden = self._find()
        if not (self.hidden and _pressed_since(first := self.hidden[0][0], turns, presses)):
            return False
        self._notes.set(told=first.at)
        self.hidden = []
        return True

    def note_thinking(self, hidden: HiddenTotal, thought_for: int) -> None:
        """Only the time to the first answer is kept."""
        first = {str(hidden.at): thought_for // MILLISECOND}
        self._notes.set(thinking=first | self._notes.get("thinking", {}))

    def reveal(self, hidden: HiddenTotal, *, solved: bool) -> None:
        """The level moves only now, so that it cannot take away a sum that is being asked."""
        if (wrong := wrong_answers(self._game, hidden)) or solved:
            self._levels.answered(self._who(hidden.seat), right_first_time=not wrong)
        self._notes.set(told=hidden.at)

    def _find(self) -> list[tuple[HiddenTotal, int]]:
        state, told, found, since = self._game.state, self._notes.get("told", -1), [], 0
        for step in self._game.standing() if state.round else ():
            if (
                step.at <= told
                or since > MOST_CARDS_SINCE
                or isinstance(step.move, Deal | SetTotal)
            ):
                break
            if isinstance(lay := step.move, Lay) and step.previous:
                round, bounds = step.previous.state.current, step.state.rules.bounds
                seat, total = round.turn, lay.card.total_after(round.total, lay.value, bounds)
                styles = {rules.value("total", seat) for rules in (step.state.rules, state.rules)}
                if "shown" not in styles and seat in state.seats_in and is_known(total):
                    if "hidden" in styles or not self._keypad:
                        found += [(HiddenTotal(step.at, seat, None), since)] * (not since)
                    elif (sum := sum_in(round.total, lay, bounds)) and self._suits(seat, sum):
                        found.append((HiddenTotal(step.at, seat, sum), since))
                since += 1
        return found[::-1]

    def _suits(self, seat: int, sum: Sum) -> bool:
        return self._levels.suits(self._who(seat), sum)


def wrong_answers(game: Game, hidden: HiddenTotal) -> list[int]:
    entries = game.log[game.place(hidden.at - 1) : game.place(hidden.at)]
    return [e.move.total for e in entries if isinstance(e.move, Answer) and e.refusal]


def _pressed_since(hidden: HiddenTotal, turns: Sequence[Turn], presses: Sequence[Press]) -> bool:
    seen_at = next((turn.seen.at for turn in turns if turn.time == hidden.at and turn.seen), 0)
    return not hidden.quiz and any(p.seat == hidden.seat and p.at > seen_at for p in presses)
