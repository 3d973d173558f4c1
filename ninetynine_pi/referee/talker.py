"""Of all that there is to say, what is said: in which order, how briefly, and in which wording.

It goes only by the calls and their times, so a trace replays to the same words.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..rules.text import SECOND
from ..signals.cues import BAD_NEWS, REMARKS, SMALL, TOTALS, Call, Cue, Talk
from ..signals.messages import Who

QUICK_TURN = 2 * SECOND  # A table is quick while its totals come closer together than this.

_ABOUT_THE_CARD = (Call.MINUS, Call.PASS, Call.REVERSE, Call.SKIP)
_CLOSE_RACES = (Call.PHOTO_FINISH, Call.DEAD_HEAT)
_AFTER_THE_TOTAL = (*SMALL, *_ABOUT_THE_CARD, *_CLOSE_RACES, *BAD_NEWS, Call.SHUFFLE)
_DROPPED_WHEN_QUICK = (*_ABOUT_THE_CARD, *_CLOSE_RACES, Call.TURN, Call.PUT_IT_BACK)
_COMMENTARY = (*_ABOUT_THE_CARD, *REMARKS, Call.TURN)


class Talker:
    """One lasts for a game. Each game starts one wording further on than the one before."""

    def __init__(self, games_before: int) -> None:
        self._first_take = games_before
        self._times_made: Counter[Call] = Counter()
        self._totals_at: list[int] = []  # When each of the last three totals was called.
        self._lost_at: dict[Who | None, int] = {}  # When each player was last told of a lost card.

    def choose(self, cues: Sequence[Cue], now: int, talk: Talk) -> list[Cue]:
        chosen = _total_first(cues)
        if chosen and chosen[0].call in TOTALS:
            self._totals_at = [*self._totals_at[-2:], now]
        if self._is_quick(now):
            chosen = [replace(cue, brief=True) for cue in chosen if self._is_needed(cue, now)]
        self._lost_at |= {cue.who: now for cue in chosen if cue.call is Call.LOST_CARD}
        return [
            replace(cue, take=self._next_take(cue.call), spoken=_is_spoken(cue, talk, place))
            for place, cue in enumerate(chosen)
        ]

    def _is_quick(self, now: int) -> bool:
        if len(self._totals_at) < 3:
            return False
        first, second, last = self._totals_at
        return max(second - first, last - second, now - last) < QUICK_TURN

    def _is_needed(self, cue: Cue, now: int) -> bool:
        """A press that comes just after its card was called lost is the same news again."""
        if cue.call is Call.TOO_LATE and cue.who in self._lost_at:
            return now - self._lost_at[cue.who] > QUICK_TURN
        return cue.call not in _DROPPED_WHEN_QUICK

    def _next_take(self, call: Call) -> int:
        take = self._first_take + self._times_made[call]
        self._times_made[call] += 1
        return take


def _total_first(cues: Sequence[Cue]) -> list[Cue]:
    """A total stays behind a call that explains it, such as an undo or a correction."""
    for place, cue in enumerate(cues):
        if cue.call in TOTALS:
            return [cue, *cues[:place], *cues[place + 1 :]]
        if cue.call not in _AFTER_THE_TOTAL:
            break
    return list(cues)


def _is_spoken(cue: Cue, talk: Talk, place: int) -> bool:
    """A total that follows another call, such as a correction, is part of a referee's ruling."""
    if talk is Talk.TOTALS:
        return cue.call is Call.TOTAL
    if talk is Talk.CALLS:
        return place > 0 if cue.call is Call.TOTAL else cue.call not in _COMMENTARY
    return True
