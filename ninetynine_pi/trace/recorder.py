"""Keeps the raw inputs of each game, so that a family can report a wrong call.

A trace begins at each `Checkpoint`, and goes on through restarts. Lines are stored along with the
moves that they cause, or a second after someone touches the table. A card that rests under the
scanner is nobody, so an idle table writes nothing.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..rules.text import MILLISECOND, SECOND
from ..signals.camera import Laid
from ..signals.effects import Checkpoint, Effect, Heard, Rebuilt
from ..signals.faults import Part
from ..signals.inputs import (
    Away,
    Button,
    Command,
    Health,
    Input,
    KeypadWasBusy,
    Keystroke,
    PairingInfo,
    Picked,
    Scan,
    Unheard,
)
from ..signals.phones import Phones
from ..signals.sources import Source
from ..signals.storage import (
    CLOCK,
    Begin,
    Close,
    Remember,
    Reopen,
    SavedState,
    StoreCommand,
    TraceLines,
    TraceStart,
)
from ..signals.table_config import TableConfig
from .heading import write_saved, write_settings
from .lines import MOST_AGAIN, Again, Event, Line, Paired, Restart, write_line

SAVE_AFTER = 1 * SECOND
MOST_LINES = 50_000  # Of one trace since the last start. A long evening's game has a tenth of that.
LONGEST_GAP = 100_000 * SECOND  # Asleep for longer, the table does nothing new.
DEBOUNCED_IN = 15 * MILLISECOND  # A press that takes longer to arrive was delivered late.


class Recorder:
    def __init__(self, config: TableConfig, saved: SavedState, now: int, shift: int) -> None:
        """Times are on the table's clock, which is `shift` ahead of the monotonic one."""
        self._config, self._playing, self._shift = config, saved.game is not None, shift
        self._faults: dict[Part, str] = {}
        self._unheard: dict[Source, Unheard] = {}
        self._code: str | None = None
        self._phones: Phones | None = None
        self._start: SavedState | None = None  # Until the heading has been stored.
        self._looked = now
        self.due: int | None = None
        self._begin(saved, now)
        if saved.trace and saved.trace.settings == write_settings(config):
            match saved.preferences.get(CLOCK):
                case [_, int(last_write)] if last_write <= now:
                    self._zero = last_write - saved.trace.at
                case _:
                    self._zero = now - saved.trace.at
            self._start, self._last = None, saved.trace.at
            self._add(now, Restart(off=min(max(0, now - self._zero - self._last), LONGEST_GAP)))

    def follow(self, effects: Iterable[Effect], now: int) -> list[StoreCommand]:
        """What is to be stored of these effects, with the trace's lines in their places."""
        stored: list[StoreCommand] = []
        before = len(self._lines)
        for effect in effects:
            match effect:
                case Heard(input):
                    self._hear(input, now)
                case Checkpoint(at, saved, keypad_was_busy):
                    self._begin(saved, at)
                    before = 0
                    if keypad_was_busy:
                        self._add(at, KeypadWasBusy(0))
                case Rebuilt():  # The trace is stored at once, with the fatal input in it.
                    self._add(now, Restart())
                    self.due = now if self._playing else None
                case Close():  # The trace ends just before whatever closed the game.
                    del self._lines[before:]
                    stored += [*self._taken(self._looked), effect]
                    self._playing = False
                case _ if isinstance(effect, StoreCommand):
                    stored.append(effect)
                    self._playing |= isinstance(effect, Begin | Reopen)
        self._looked = now
        if self._playing and (stored or (self.due is not None and self.due <= now)):
            stored += self._taken(now)
        return [*stored, Remember(CLOCK, [self._shift, now])] if stored else []

    def _begin(self, saved: SavedState, now: int) -> None:
        self._start = replace(saved, preferences={**saved.preferences, CLOCK: [None, now]})
        self._lines: list[Line] = []
        self._zero = self._looked = now
        self._last = self._count = 0
        self._just_filled = False
        self.due = None
        for part, problem in self._faults.items():
            self._add(now, Health(0, part, problem))
        for unheard in self._unheard.values():
            if unheard.seats:
                self._add(now, unheard)
        if self._phones:
            self._add(now, self._phones)

    def _hear(self, input: Input, now: int) -> None:
        if self._playing and isinstance(input, Button | Keystroke | Picked | Command):
            self.due = self.due or now + SAVE_AFTER
        match input:
            case PairingInfo(at, _, code):
                if self._code not in (None, code):
                    self._add(at, Paired())
                self._code = code
                return
            case Health(_, part, problem):
                self._faults.pop(part, None)
                self._faults |= {part: problem} if problem else {}
            case Phones():
                self._phones = input
            case Unheard(_, source):
                self._unheard[source] = input
            case Button(at, source=source) if source is not Source.WIRED:
                # It has been debounced already, and is late only if the referee had gone past it.
                self._add(max(at, self._looked), input)
                return
            case Button(at) if now - at > DEBOUNCED_IN:
                self._add(now - DEBOUNCED_IN, input)
                return
            case Laid(at):
                self._add(max(at, now), input)
                return
            case Away(_, seconds) if seconds < 60:
                return
            case Scan(at, code) if self._read_again(code, at - self._zero):
                return
        self._add(input.at, input)

    def _read_again(self, code: str, at: int) -> bool:
        """Folds a steady run of one code into one line."""
        match self._lines[-2:]:
            case [*_, Line(_, Scan(_, same))] if same == code:
                self._add(at + self._zero, Again(1))
                return True
            case [Line(first, Scan(_, same)), Line(last, Again(times))] if same == code:
                pace = (last - first) / times
                if abs(at - last - pace) <= pace / 4 and times < MOST_AGAIN:
                    self._lines[-1], self._last = Line(at, Again(times + 1)), at
                    return True
        return False

    def _add(self, real: int, event: Event | Again | Restart | Paired) -> None:
        self._count += 1
        if self._count > MOST_LINES:
            self._just_filled |= self._count == MOST_LINES + 1
            return
        self._zero += max(0, real - self._zero - self._last - LONGEST_GAP)
        self._last = max(self._last, real - self._zero)
        if isinstance(event, Button | Laid):
            event = replace(event, at=event.at - self._zero)
        self._lines.append(Line(self._last, event))

    def _taken(self, now: int) -> Iterator[StoreCommand]:
        text = "".join(map(write_line, self._lines))
        if self._start:
            yield TraceStart(write_settings(self._config))
            text = write_saved(self._start) + text
        if self._count <= MOST_LINES or self._just_filled:
            full = "# The trace is full.\n" if self._just_filled else ""
            yield TraceLines(
                text + full, min(max(self._last, now - self._zero), self._last + LONGEST_GAP)
            )
        self._start, self._lines, self.due, self._just_filled = None, [], None, False
