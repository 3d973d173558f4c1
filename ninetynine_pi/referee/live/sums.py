"""Totals that the table may not see or hear yet, because a player is to work them out."""

from collections.abc import Callable, Sequence

from ...rules.game import Game, Step
from ...rules.house import HouseRules
from ...rules.moves import Answer, Deal, Lay, SetTotal, Unknown
from ...rules.text import MILLISECOND
from ...signals.messages import Who
from ...signals.sums import Answered, Sum, answered, makes_a_sum, sum_in
from ..reader.clues import Press
from ..reader.reading import Turn
from .edits import last_turns
from .levels import Levels
from .scoresheet import Scoresheet
from .situation import HiddenTotal

MOST_CARDS_SINCE = 3  # A sum that play has left further behind is not asked.


class Sums:
    """A total that is merely hidden comes out with its player's press, or with the next card.

    A quiz's waits for its answer. A quiz asks only a real sum that suits its player's level, and
    with no keypad it merely hides the total. Where totals are called, a scanned card's waits for
    the press that enters it, or for the press of a later card.
    """

    def __init__(
        self, sheet: Scoresheet, levels: Levels, who: Callable[[int], Who], *, keypad: bool
    ) -> None:
        self._sheet, self._game, self._levels, self._who = sheet, sheet.game, levels, who
        self._keypad = keypad
        self.hidden: tuple[HiddenTotal, ...] = ()  # The oldest is first.

    @property
    def are_called(self) -> bool:
        """With no keypad to type them on, called totals are merely hidden."""
        return self._keypad and self._game.state.rules.totals_called

    @property
    def climb(self) -> tuple[int, ...]:
        """The round's totals, up to the first that is hidden."""
        game = self._game
        round = (game.state_at(self.hidden[0].time - 1) if self.hidden else game.state).round
        return round.climb if round else ()

    def update(self, turns: Sequence[Turn], presses: Sequence[Press]) -> bool:
        """Returns whether a press has just brought a total out."""
        self.hidden = self._find()
        if not self.hidden:
            return False
        first = self.hidden[0]
        if self.are_called:
            told = max((turn.time for turn in turns if turn.press and turn.seen), default=-1)
        else:
            told = first.time if _pressed_since(first, turns, presses) else -1
        if came_out := told >= first.time:
            self._sheet.note(told=told)
            self.hidden = tuple(each for each in self.hidden if each.time > told)
        return came_out

    def record_call(self, seat: int, tries: Sequence[int], now: int) -> None:
        """Only a scanned card shows when its player began to think."""
        turn = next((each for each in last_turns(self._game) if each.seat == seat), None)
        if not turn or not turn.lay or turn.step.move is not turn.lay:
            return
        before, time = self._game.before(turn.step), turn.step.at
        thought_for = now - time if turn.lay.code and len(tries) == 1 else None
        if sum := sum_in(before.current.total, turn.lay, before.rules.bounds):
            for number in tries:
                self.record(seat, sum, time, number, thought_for)

    def record(self, seat: int, sum: Sum, time: int, number: int, thought_for: int | None) -> None:
        """Stores an answer to the sum of the card with this time, as its player's for good.

        Another try at the same sum joins the first, and keeps its thinking time.
        """
        sums, name = answered(self._sheet.notes), self._who(seat).name
        if sums and (sums[-1].name, sums[-1].sum, sums[-1].at) == (name, sum, time):
            sums[-1] = sums[-1]._replace(answers=(*sums[-1].answers, number))
        else:
            took = None if thought_for is None else thought_for // MILLISECOND
            sums.append(Answered(name, sum.before, sum.change, (number,), took, time))
        self._sheet.note(sums=sums)

    def reveal(self, hidden: HiddenTotal, *, solved: bool) -> None:
        """The level moves only now, so that it cannot take away a sum that is being asked."""
        if hidden.wrong_answers or solved:
            self._levels.answered(self._who(hidden.seat), right_first_time=not hidden.wrong_answers)
        self._sheet.note(told=hidden.time)

    def _find(self) -> tuple[HiddenTotal, ...]:
        state, told = self._game.state, self._sheet.notes.get("told", -1)
        found: list[HiddenTotal] = []
        cards_since = 0
        for step in self._game.standing() if state.round else ():
            too_old = step.at <= told or cards_since > MOST_CARDS_SINCE
            if too_old or isinstance(step.move, Deal | SetTotal):
                break
            if isinstance(step.move, Lay) and (hidden := self._hidden_by(step, cards_since)):
                found.append(hidden)
            cards_since += isinstance(step.move, Lay | Unknown)
        return tuple(reversed(found))

    def _hidden_by(self, step: Step, cards_since: int) -> HiddenTotal | None:
        """A total is hidden only if the rules said so when its card was laid, and still do."""
        state, before, lay = self._game.state, self._game.before(step).current, step.move
        seat = before.turn
        styles = {_style(rules, seat) for rules in (step.state.rules, state.rules)}
        if "shown" in styles or seat not in state.seats_in or not step.state.current.total_known:
            return None
        if styles == {"called"} and self._keypad:
            to_call = isinstance(lay, Lay) and lay.code and makes_a_sum(lay.card)
            return HiddenTotal(step.at, seat, None, cards_since, ()) if to_call else None
        if styles != {"quiz"} or not self._keypad:
            return None if cards_since else HiddenTotal(step.at, seat, None, 0, ())
        sum = sum_in(before.total, lay, step.state.rules.bounds) if isinstance(lay, Lay) else None
        if not sum or not self._levels.suits(self._who(seat), sum):
            return None
        return HiddenTotal(step.at, seat, sum, cards_since, _wrong_answers(self._game, step.at))


def _style(rules: HouseRules, seat: int) -> int | str:
    return rules.value("total", None if rules.totals_called else seat)


def _wrong_answers(game: Game, time: int) -> tuple[int, ...]:
    entries = game.log[game.place(time - 1) : game.place(time)]
    return tuple(e.move.total for e in entries if isinstance(e.move, Answer) and e.refusal)


def _pressed_since(hidden: HiddenTotal, turns: Sequence[Turn], presses: Sequence[Press]) -> bool:
    seen = next((turn.seen.stamp for turn in turns if turn.time == hidden.time and turn.seen), 0)
    return not hidden.quiz and any(p.seat == hidden.seat and p.stamp > seen for p in presses)
