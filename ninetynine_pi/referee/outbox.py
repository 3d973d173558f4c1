"""What the referee is putting across just now: cues, passing notices, and its other effects."""

from ..rules.text import SECOND
from ..signals.cues import Call, Cue
from ..signals.effects import Effect
from ..signals.events import EVENT_OF_CALL, Event, Happened
from ..signals.messages import Who, Words
from ..signals.screens import Notice, Picture, Screen

GLANCE = 3 * SECOND // 2
READ = 3 * SECOND
INSISTED = 2 * SECOND


class Outbox:
    def __init__(self, now: int) -> None:
        self.now = now  # Monotonic; as far as the referee has got.
        self.cues: list[Cue] = []
        self.effects: list[Effect] = []
        self._insisted: dict[int, Screen] = {}  # By the seat that each is about.
        self._passing: tuple[Screen, int] | None = None
        self._shown_at = now

    @property
    def notice(self) -> Screen | None:
        return next(iter(self._insisted.values()), self._passing and self._passing[0])

    @property
    def due(self) -> int | None:
        if self._insisted:
            return self._shown_at + INSISTED
        return self._shown_at + self._passing[1] if self._passing else None

    def say(self, call: Call, who: Who | None = None, number: int | None = None) -> None:
        self.cues.append(Cue(call, who, number))
        if event := EVENT_OF_CALL.get(call):
            self.tell(event, who)

    def tell(
        self, event: Event, who: Who | None, card: str | None = None, total: int | None = None
    ) -> None:
        """Tells those who follow the game. `total` must be one that the whole table may know."""
        self.effects.append(Happened(event, who, card, total))

    def show(self, notice: Screen, length: int = READ) -> None:
        """Nobody waits for a notice: the next card or key replaces it."""
        self._passing = notice, length
        if not self._insisted:
            self._shown_at = self.now

    def insist(self, notice: Screen, seat: int) -> None:
        """Bad news for one seat. Each has its time on the screen, whatever comes next."""
        if next(iter(self._insisted), seat) == seat:
            self._shown_at = self.now
        self._insisted[seat], self._passing = notice, None

    def refuse(
        self, headline: Words, detail: Words, call: Call = Call.NOT_NOW, who: Who | None = None
    ) -> None:
        self.say(call, who)
        self.show(Notice(Picture.NO, headline, detail))

    def clear(self, *, everything: bool = False) -> None:
        self._passing = None
        if everything:
            self._insisted.clear()

    def tick(self) -> None:
        if (due := self.due) is not None and due <= self.now:
            self._shown_at = self.now
            if self._insisted:
                del self._insisted[next(iter(self._insisted))]
            else:
                self.clear()
