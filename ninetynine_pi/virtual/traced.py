"""Plays a trace's lines into the whole program."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from .. import config
from ..devices.keypad import Keypad
from ..english.screen import in_english
from ..english.voice import sentence
from ..rules.text import SECOND, Unreadable
from ..signals.camera import Laid
from ..signals.commands import ResumeGame
from ..signals.effects import Reply
from ..signals.inputs import Button, Command, Input, Keystroke, PairingInfo, Scan
from ..signals.sources import Source
from ..store.history import History, StoreError
from ..store.store import Store
from ..trace.heading import Heading
from ..trace.lines import Again, Line, Paired, Restart, Wait
from .stepped import SWITCHED_ON, SteppedTable

QUIET = 30 * SECOND  # After this long with no input, only the referee has anything left to do.


class TracedTable(SteppedTable):
    def __init__(self, heading: Heading, folder: Path) -> None:
        store = Store(
            folder, lambda part, problem: None, lambda: 1_800_000_000.0 + SWITCHED_ON / SECOND
        )
        store.load()
        store.keep(heading.stored)
        store.close()
        self._held: set[int] = set()
        self._replies: list[Reply] = []
        self._pairings = self._stirred = 0
        self._code: str | None = None
        self.sources = heading.config.sources
        super().__init__(_settings(heading), folder, draws=False)
        if heading.moves:
            for move in heading.moves:
                self._post(Command(self.now, 0, move))
            self.sounds.clear()
            self._restart(self.now)

    def power_on(self, held: object = ()) -> None:
        super().power_on(self._held)
        self.app.outputs.reply = self._replies.append
        self._pair()

    def step(self, wait: float = 0) -> None:
        """The store is brought up to date only when something depends on it, which is quicker."""
        self.app.loop.step()

    def play(self, line: Line) -> str | None:
        """Returns why a parent's command was refused, if it was."""
        at, event = SWITCHED_ON + line.at, line.event
        if isinstance(event, Again):
            self._read_again(event.times, at)
        self.wait_for(line)
        self._stirred, self._code = at, event.code if isinstance(event, Scan) else None
        self._replies.clear()
        match event:
            case Button(_, seat) if seat > self.settings.seats:
                raise Unreadable(f"this table has {self.settings.seats} seats")
            case Button(stamp, seat, down, Source.WIRED):
                (self._held.add if down else self._held.discard)(seat)
                self.header.button(seat, down, SWITCHED_ON + stamp)
            case Button(stamp) | Laid(stamp):
                self._post(replace(event, at=SWITCHED_ON + stamp))
            case Keystroke(_, key, down, Source.KEYPAD):
                self.header.key(key, down)
                for keypad in (part for part in self.app.loop.parts if isinstance(part, Keypad)):
                    keypad.due = at  # Its stamp is when the key was found, even by a slow scan.
            case Command(_, _, ResumeGame(number)):
                self._post(Command(at, 0, self._from_the_store(number)))
            case Restart(off):
                if off:  # A button that was let go meanwhile left no line.
                    self._held.clear()
                self._restart(at)
            case Paired():
                self._pair()
            case Wait() | Again():
                pass
            case _:
                self._post(replace(event, at=at))
        self.step()
        return next((in_english(reply.problem) for reply in self._replies if reply.problem), None)

    def wait_for(self, line: Line) -> None:
        """Lets time pass until this line begins."""
        off = line.event.off if isinstance(line.event, Restart) else 0
        if not isinstance(line.event, Again):
            self.wait_until(max(self.now, SWITCHED_ON + line.at - off))

    def take_said(self) -> list[tuple[int, str]]:
        """Each sentence since this was last asked, with its time in the trace."""
        cues = [(at, cue) for at, sound in self.sounds if sound.voice for cue in sound.cues]
        self.sounds.clear()
        return [(at - SWITCHED_ON, said) for at, cue in cues if (said := sentence(cue))]

    def wait_until(self, end: int) -> None:
        if end - self.now > QUIET:
            self.app.outputs.store.work()  # So that it knows when the game was last played.
        super().wait_until(end)

    def _due(self) -> int | None:
        quiet = self.now > self._stirred + QUIET
        return self.app.loop.referee_due if quiet else self.app.loop.due

    def _post(self, input: Input) -> None:
        self.app.inbox.post(input)
        self.step()

    def _pair(self) -> None:
        self._pairings += 1
        self._post(PairingInfo(self.now, "http://127.0.0.1", f"{self._pairings:06}"))

    def _restart(self, at: int) -> None:
        self.app.outputs.store.work()
        self.close()
        self.now = at
        self.power_on()

    def _read_again(self, times: int, end: int) -> None:
        code, start = self._code, self.now
        if code is None:
            raise Unreadable("again must come straight after a scan")
        for number in range(1, times + 1):
            self.wait_until(start + (end - start) * number // times)
            self._post(Scan(self.now, code))

    def _from_the_store(self, number: int) -> ResumeGame:
        """As the parent's page does."""
        self.app.outputs.store.work()
        with suppress(StoreError):
            return ResumeGame(number, History(self.folder).unfinished(number))
        return ResumeGame(number)


def _settings(heading: Heading) -> config.Settings:
    """Every seat is on the header, and nothing is opened."""
    table, usual = heading.config, config.Settings()
    return replace(
        usual,
        buttons=config.Buttons(usual.buttons.pins[: table.seats], table.early_press),
        keypad=usual.keypad if table.keypad else config.Keypad((), (), 9, 10),
        display=config.Display(dim_after=table.dim_after, sleep_after=table.sleep_after),
        scanner=config.Scanner(kind="none"),
        web=config.Web(enabled=False),
        rules=table.rules,
    )
