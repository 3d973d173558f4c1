"""The keys that have been typed towards a called total.

In a race two players share the keypad, so the keys may begin with the last player's total, or run
on into the next player's.
"""

from collections.abc import Sequence

from ...rules.text import MILLISECOND
from ...signals.keys import Key, card_keys
from ..live.situation import PastTurn
from .controls import Controls, Typing
from .totals import CardPlay, plays_for, spells, totals_after

MOST_KEYS = 8  # Room for two totals.
ANOTHER_HAND = 700 * MILLISECOND  # After a pause this long, the keys may be the next player's.


class Entry:
    """The keys themselves are in the `controls`, which keep them across a restart."""

    def __init__(self, controls: Controls) -> None:
        self._controls, self._table = controls, controls.table

    @property
    def keys(self) -> list[Key]:
        return [key for key, _ in self._controls.typing.keys]

    @property
    def last_stamp(self) -> int:
        return self._controls.typing.keys[-1][1]

    def add(self, key: Key, at: int) -> None:
        self._keep((*self._controls.typing.keys, (key, at))[-MOST_KEYS:])

    def rub_out(self) -> None:
        self._keep(self._controls.typing.keys[:-1])

    def use_up(self, end: int = MOST_KEYS) -> None:
        """Drops the first so many keys. Any others are the next player's."""
        self._keep(self._controls.typing.keys[end:])

    def note_wrong(self, number: int, seat: int, total: int) -> None:
        """Remembers a wrong total for the turn with this number, and clears the keys."""
        wrong = (*self._controls.typing.wrong[-MOST_KEYS:], (number, seat, total))
        self._controls.typing = Typing((), wrong)

    def wrong_tries(self, number: int, seat: int) -> tuple[int, ...]:
        wrong = self._controls.typing.wrong
        return tuple(total for *whose, total in wrong if whose == [number, seat])

    def forget_tries(self, seat: int) -> None:
        keys, wrong = self._controls.typing
        self._controls.typing = Typing(keys, tuple(each for each in wrong if each[1] != seat))

    def plays(self, keys: Sequence[Key]) -> list[CardPlay]:
        state = self._table.state
        return plays_for(keys, state.current.total, state.rules)

    def totals(self, turn: PastTurn) -> dict[int, tuple[int, ...]]:
        game = self._table.game
        up_to_it = game.uncalled[: game.uncalled.index(turn) + 1]
        return totals_after(game.total or 0, up_to_it, game.state.rules)

    def total_in(self, keys: Sequence[Key], turn: PastTurn) -> int | None:
        """Returns the turn's total, if these keys are that or are its own card's one key."""
        totals, minus = self.totals(turn), card_keys(self._table.rules.deck).get(Key.MINUS_TEN)
        if list(keys) == [Key.MINUS_TEN] and turn.lay and turn.lay.card == minus:
            return next(iter(totals), None)
        return next((total for total in totals if spells(keys, total)), None)

    def starts(self, turns: Sequence[PastTurn]) -> list[int]:
        """Returns where a call may begin: at the first key, or after one of these turns' totals."""
        keys, ends = self.keys, range(1, len(self.keys) + 1)
        return [0, *(n for n in ends for t in turns if self.total_in(keys[:n], t) is not None)]

    def ends(self, start: int, *, next_has_played: bool = False) -> list[int]:
        """Returns where a call may end: at the last key, or where another hand may have begun."""
        stamps = [stamp for _, stamp in self._controls.typing.keys]
        sooner = range(len(stamps) - 1, start, -1)
        paused = (n for n in sooner if next_has_played or stamps[n] - stamps[n - 1] >= ANOTHER_HAND)
        return [len(stamps), *paused]

    def _keep(self, keys: Sequence[tuple[Key, int]]) -> None:
        self._controls.typing = self._controls.typing._replace(keys=tuple(keys))
