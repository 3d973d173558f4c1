"""When to say what comes next: at every step of a practice, and otherwise to a quiet table.

The more cards a table has played, the longer it is left alone.
"""

from ...english.screen import Text
from ...rules.text import SECOND
from ...signals.cues import SMALL, Call, Cue
from ...signals.screens import Notice, Picture
from ..outbox import READ
from ..practice import offers_practice
from ..table import Table
from .tips import next_step, said_again

SOONEST, LATEST = 7 * SECOND, 25 * SECOND
CARDS_A_SECOND = 12  # So many cards played make the wait a second longer.
TOLD_TWICE_UNTIL = 100  # Cards.
CARDS_A_ROUND, ROUNDS_A_GAME = 25, 3
# These take a while even for someone who knows how.
SLOW = {Call.DEALER: 4, Call.QUIZ: 3, Call.HOW_TO_PLAY_AGAIN: 2}
OFFER_AFTER = 4 * SECOND
AGAIN_IN_PRACTICE = 25 * SECOND


class Coach:
    def __init__(self, table: Table) -> None:
        self._table, self._outbox = table, table.outbox
        self._quiet_since, self._told = table.outbox.now, 0
        self._wait: int | None = SOONEST
        self._offered = self._warned = False
        self._explained: set[Cue] = set()
        self._practised: object = None  # The step that a practice last told.

    @property
    def due(self) -> int | None:
        if self._wait is None or not self._table.preferences.tips:
            return None
        return self._quiet_since + (OFFER_AFTER if self._may_offer else self._wait)

    def touched(self) -> None:
        self._quiet_since, self._told, self._wait = self._outbox.now, 0, SOONEST

    def listen(self, *, busy: bool) -> None:
        """After everything that happens. It is `busy` while a menu is open or a hold is on."""
        if busy:
            self._wait = None
            return
        if self._table.roster.practising:
            self._lead()
        if any(cue.call not in SMALL for cue in self._outbox.cues):
            self._quiet_since = self._outbox.now
        if self._wait is None and not self._told:
            self._quiet_since, self._wait = self._outbox.now, SOONEST

    def tick(self) -> None:
        """The step is worked out only once the table has been quiet for the shortest wait."""
        outbox, quiet = self._outbox, self._outbox.now - self._quiet_since
        if self._may_offer:
            self._offered = True
            outbox.say(Call.HOW_TO_PRACTISE)
            outbox.show(Notice(Picture.BUTTON, Text.NEW_TO_IT, Text.HOW_TO_PRACTISE), 2 * READ)
            return
        step, cards = next_step(self._table), self._cards_played
        wait = min(SOONEST + cards * SECOND // CARDS_A_SECOND, LATEST) * (1 + self._told)
        if self._table.roster.practising:
            wait = AGAIN_IN_PRACTICE
        self._wait = wait * (SLOW.get(step[0].call, 1) if step else 1)
        if quiet >= self._wait:
            again = self._told or self._table.roster.practising
            outbox.cues += said_again(self._table, step) if again else step
            self._quiet_since, self._told = outbox.now, self._told + 1
            if self._told >= (2 if cards < TOLD_TWICE_UNTIL else 1):
                self._wait = None

    def _lead(self) -> None:
        table, cues, live = self._table, self._outbox.cues, self._table.live
        step = next_step(table)
        now = step, live and live.last_clue, len(table.roster.joined)
        if not step or now == self._practised:
            return
        self._practised = now
        # The step names who is next, so the call need not.
        cues[:] = [cue for cue in cues if cue.call not in (Call.TURN, step[0].call)]
        if any(cue.call is Call.TOO_HIGH for cue in cues):
            cues.append(Cue(Call.TAKE_BACK))
        cues += _in_brief(step) if step[0] in self._explained else step
        self._explained.add(step[0])
        if step[0].call is Call.HOW_TO_DRAW and not self._warned and table.roster.usual_race:
            self._warned = True
            cues.append(Cue(Call.BE_QUICK))

    @property
    def _may_offer(self) -> bool:
        table = self._table
        return not self._offered and offers_practice(table) and len(table.roster.joined) > 1

    @property
    def _cards_played(self) -> int:
        """Roughly, from what is stored anyway."""
        table, state = self._table, self._table.state
        games = max(0, table.games_begun - bool(table.live) - table.roster.has_practised)
        rounds = games * ROUNDS_A_GAME + max(0, state.number - 1)
        return rounds * CARDS_A_ROUND + (state.round.plays if state.round else 0)


def _in_brief(step: list[Cue]) -> list[Cue]:
    """For a player who has heard it in full."""
    if step[0].call is Call.HOW_TO_DRAW:
        return [Cue(Call.YOUR_BUTTON, step[0].who)]
    if step[0].call is Call.CALL_IT:
        return [Cue(Call.TURN, step[0].who)]
    if step[0].call is Call.PLAY_A_CARD:
        return [cue for cue in step if cue.call not in (Call.SHOW_IT, Call.KEY_IT)]
    return step
