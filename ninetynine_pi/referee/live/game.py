"""The game that is on. Every event goes the same way through it:

1. **note** it in the tail (`noting`, and for a parent's moves `orders`);
2. **read** the tail's clues as turns (`reader/`);
3. **write** those turns as provisional moves (`writer`);
4. **call** whatever is new, and choose the question to ask (`calling`);
5. **settle** the older turns, which are then final (`settling`).

Nothing flows back. A reading is never worked out from the moves that it wrote.
"""

from ...signals.storage import SavedGame
from ...signals.table_config import TableConfig
from ..outbox import Outbox
from ..timing import earliest
from .calling import call
from .describing import describe
from .events import Event, Restarted, Tick
from .levels import Levels
from .log import first_unsettled
from .noting import note
from .settling import settle
from .situation import Situation
from .workings import Workings


class LiveGame:
    def __init__(
        self, saved: SavedGame, config: TableConfig, outbox: Outbox, levels: Levels
    ) -> None:
        """A new game, a resumed one and one found at power-on all begin from what is stored."""
        self._work = work = Workings(saved, config, outbox, levels)
        self.game = work.game
        self._take(Restarted(work.now))
        self._stored = self._to_store
        self.feed(Tick(outbox.now))

    def feed(self, event: Event) -> Situation:
        """Whatever fell due before the event happens first, each thing at its own time."""
        while self.due is not None and self.due <= event.at:
            self._pass_time(self.due)
        if not isinstance(event, Tick):
            self._take(event)
        return self.situation

    def store(self) -> None:
        """Sends the notes to the store, with the tail, if anything has changed."""
        work = self._work
        if (to_store := self._to_store) != self._stored:
            self._stored = to_store
            tail = work.tail.packed(self.game.setup.rules.deck, work.now)
            work.sheet.note(tail=tail, dealt=None, lag=None)  # It replaces those older notes.
        work.sheet.store_notes()

    def saved(self) -> SavedGame:
        self.store()
        return self._work.sheet.saved()

    def _take(self, event: Event) -> None:
        work = self._work
        work.advance_to(event.at)
        noted = note(work, event)
        work.read()
        work.write()
        call(work, event, noted)
        settle(work, event)
        self.situation: Situation = describe(work, noted.refusal)
        self._moves_due: int | None = self._next_due()
        self.due: int | None = earliest(self._moves_due, work.tail.reader.due)

    def _pass_time(self, until: int) -> None:
        """Mostly the reader only looks again and thinks the same, which leaves nothing to do."""
        work, reader = self._work, self._work.tail.reader
        if self._moves_due is None or until < self._moves_due:
            before = reader.stance, reader.ready_turns
            work.advance_to(until)
            work.read()
            if before == (reader.stance, reader.ready_turns):
                self.due = earliest(self._moves_due, reader.due)
                return
        self._take(Tick(until))

    def _next_due(self) -> int | None:
        """Returns when a race, a reminder or a draw that is waiting next needs attention."""
        work, clock = self._work, self._work.tail.clock
        round = self.game.state_at(work.settled).round
        deadline = round.race.next_deadline if round else None
        next_race = earliest(deadline and deadline + 1, first_unsettled(self.game, work.settled))
        race_ends = clock.when(next_race)
        return earliest(
            None if race_ends is None else race_ends + work.config.grace,
            clock.when(work.news.reminder(work.state)),
            clock.when(work.draft.put_off_until),
            work.draft.in_doubt_until,
        )

    @property
    def _to_store(self) -> object:
        tail = self._work.tail
        return tail.contents, tail.reader.start, self._work.sheet.changes
