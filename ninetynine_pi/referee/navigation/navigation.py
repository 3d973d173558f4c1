"""Gives each input to the mode on top: one that was opened, a question, or the game's own.

Only what a person opened is remembered. The game's mode and its question follow from the game.
"""

from dataclasses import replace

from ...english.screen import Text
from ...rules.text import MILLISECOND, SECOND
from ...signals import screens
from ...signals.camera import Laid, Shown
from ...signals.codes import read_code
from ...signals.cues import Call
from ...signals.inputs import (
    Away,
    Button,
    Input,
    KeypadWasBusy,
    Keystroke,
    Lifted,
    NewButton,
    PairingInfo,
    Picked,
    Scan,
)
from ...signals.keys import Key
from ...signals.views import Brightness, Frame, Keypad, Lamp
from ..live.events import Covered, PressesMissed, SumBegun
from ..sightings import Sighting
from ..table import Table
from ..timing import earliest
from .coach import Coach
from .controls import Controls, Mode, Typing
from .guard import AFTER_SUM
from .laying import Laying
from .memory import Memory
from .modes.enrol import Teaching
from .modes.in_game import phase_mode, question_mode
from .modes.lobby import Lobby
from .modes.pause import Pause
from .modes.play import Play
from .modes.rest import Sleep, ask_if_stale
from .picking import pick
from .spelling import respell
from .totals import is_a_digit

FLASH = 150 * MILLISECOND
AFTER_A_CHANGE = 6 * SECOND  # A menu then closes by itself, or the first cards would work it.
MENU_IN_USE = 5 * SECOND  # With no key for this long, a card that counts closes it.


class Navigation:
    def __init__(self, table: Table, *, keypad_was_busy: bool = False) -> None:
        self._table, self._outbox = table, table.outbox
        self._controls = controls = Controls(table, lambda: self._phase)
        self._phase: Mode = Lobby(controls)
        self._coach = Coach(table)
        self._asked: tuple[object, Mode] | None = None
        self._touched = self._keyed = table.outbox.now
        self._untouched, self._dim = True, False
        self._flashes: dict[int, tuple[int, bool]] = {}  # By button: until when, and whether lit.
        self._on_top: Mode = self._phase
        self._laying = Laying(table)
        if keypad_was_busy:
            controls.guard.left(table.outbox.now, AFTER_SUM)
        if (pack := table.preferences.get("teaching")) in range(1, 10):
            controls.open(Teaching(controls, int(pack)))
        self.arrange()
        self._memory = Memory(controls)

    @property
    def mode(self) -> Mode:
        opened = self._controls.opened
        return opened[-1] if opened else self._asked[1] if self._asked else self._phase

    @property
    def keypad(self) -> Keypad:
        return self.mode.keypad

    @property
    def due(self) -> int | None:
        flashes = (until for until, _ in self._flashes.values())
        timers = self._controls.holds.due, self.mode.due, self._idle_due, self._forgotten_due
        return earliest(*timers, self._coach.due, self._memory.due(self._touched), *flashes)

    @property
    def lamps(self) -> dict[int, Lamp]:
        """By button. A press is acknowledged by its lamp doing the opposite for a moment."""
        live = self._table.live
        lamps = {
            button: Lamp.STEADY if self._dim else lamp
            for seat, lamp in self.mode.lamps().items()
            if (button := live.buttons.get(seat, seat) if live else seat)
        }
        for button, (_, lit) in self._flashes.items():
            lamps.pop(button, None)
            if lit:
                lamps[button] = Lamp.STEADY
        return lamps

    @property
    def frame(self) -> Frame:
        table, mode = self._table, self.mode
        notice = self._controls.holds.screen or self._outbox.notice
        if isinstance(notice, screens.Notice | screens.PhotoFinish):
            notice = replace(notice, total=table.total)
        brightness = Brightness.DIM if self._dim else Brightness.FULL
        if isinstance(mode, Sleep):
            brightness = Brightness.OFF
        covered = mode.keypad if notice else Keypad.CARDS
        return Frame(notice or mode.screen(), frozenset(table.faults), brightness, covered)

    def flash(self, button: int, now: int) -> None:
        self._flashes[button] = now + FLASH, self.lamps.get(button) != Lamp.STEADY

    def feed(self, input: Input) -> None:
        controls, table = self._controls, self._table
        match input:
            case Button(at, button, True):
                if controls.just_changed and self.mode.forgotten_after:
                    controls.close(everything=True)
                if not self.touch():
                    self.mode.press(self._seat_of(button), at)
            case Button(at, button, False):
                controls.holds.release(self._seat_of(button), at)
            case NewButton(_, name, was):
                if was:
                    table.learned.rename(was, name)
                elif not self.touch():
                    self.mode.new_button(name)
            case Keystroke(at, key, True):
                self._key(key, at)
            case Keystroke(at, key, False):
                controls.guard.release(key)
                controls.holds.release(key, at)
            case Picked():
                self._keyed, controls.just_changed = self._outbox.now, False
                self.touch()
                pick(controls, self.mode, input)
            case Scan(at, code) | Laid(at, str(code), printed=True):
                self._scan(
                    table.sightings.see(code, table.enrolled.get(code) or read_code(code), at)
                )
            case Lifted():
                table.sightings.lifted()
            case Laid(face=None):
                if not controls.opened:
                    self._laying.ask()
            case Laid():
                if seen := self._laying.sighting(input):
                    self._scan(seen)
            case Shown() if self.mode.teaches_faces:
                self.touch()
                self.mode.shown(input)
            case Away(_, seconds) if self._untouched:
                ask_if_stale(controls, seconds)
            case KeypadWasBusy(at):
                controls.guard.left(at, AFTER_SUM)
            case PairingInfo():
                table.pairing, last = input, table.pairing
                if (
                    last
                    and last.code != input.code
                    and isinstance(self.mode.screen(), screens.Phone)
                ):
                    controls.close(everything=True)  # Its next code is secret.

    def touch(self) -> bool:
        """Someone is there. Returns whether that woke the table; nothing else does."""
        asleep = self.mode if isinstance(self.mode, Sleep) else None
        self._touched, self._untouched, self._dim = self._outbox.now, False, False
        self._coach.touched()
        if asleep:
            asleep.wake()
            self.arrange()
        return asleep is not None

    def tick(self) -> None:
        controls, now = self._controls, self._outbox.now
        self.arrange()
        self._flashes = {button: each for button, each in self._flashes.items() if each[0] > now}
        controls.holds.tick()
        if (due := self.mode.due) is not None and due <= now:
            self.mode.tick()
        if (due := self._coach.due) is not None and due <= now:
            self._coach.tick()
        if (due := self._forgotten_due) is not None and due <= now:
            while controls.opened and self.mode.forgotten_after:
                controls.close()
            if self._table.live:
                self._table.feed(PressesMissed(now))
        if (due := self._idle_due) is not None and due <= now:
            self._dim = True
            if 0 < self._table.config.sleep_after <= now - self._touched:
                controls.open(Sleep(controls, self._touched, self.keypad))

    def arrange(self, *, by_key: bool = False) -> None:
        """Put the modes in step with the game, and stop or start game time to suit."""
        controls, live, now = self._controls, self._table.live, self._outbox.now
        if live:
            self._follow_game()
        before, self._on_top = self._on_top, self.mode
        if before is not self._on_top:
            self._guard_keys(before, self._on_top, by_key)
        self._on_top.arrange()
        controls.holds.drop_stale()
        self._coach.listen(busy=bool(controls.opened or controls.holds.screen))
        if live and live.time_stopped != self._on_top.stops_time:
            self._table.feed(Covered(now, self._on_top.stops_time))

    def store(self, *, storing_anyway: bool) -> None:
        self._memory.store(self._touched, storing_anyway=storing_anyway)

    def leave(self) -> bool:
        """Returns whether the keys were doing anything but laying cards."""
        self._controls.close(everything=True)
        return self._on_top.keypad is not Keypad.CARDS

    def _follow_game(self) -> None:
        controls, live = self._controls, self._table.game
        state = live.state
        if type(self._phase) is not (kind := phase_mode(live)):
            if not state.round and isinstance(self._phase, Play):
                controls.typing = Typing()
                self._table.sightings.round_over()
            if state.round and self._phase.holds_last_into_play:
                controls.holds.cancel_keys()
            else:
                controls.holds.cancel()
            self._phase, controls.lobby_taps = kind(controls), ()
        question = None if state.paused or live.uncalled else live.question
        if question != (self._asked and self._asked[0]):
            controls.typing = Typing()
            self._asked = (question, question_mode(controls, question)) if question else None

    def _guard_keys(self, before: Mode, after: Mode, by_key: bool) -> None:
        """The answer to "what did you play?" is a card like any other, so it needs less care."""
        guard, now, live = self._controls.guard, self._outbox.now, self._table.live
        by_menu = Keypad.MENU in (before.keypad, after.keypad)
        if not by_menu and Pause in (type(before), type(after)):
            return  # A pause takes no keys, and play goes on as it was.
        if before.asks_for_a_card:
            if not by_key or guard.last is Key.UNDO:
                guard.left(now, deaf_for=0)
        elif before.keypad is Keypad.ANSWER and by_key and live and live.behind:
            guard.asked(now, by_key=True)  # A scorekeeper goes straight on to the next card.
        elif before.keypad is not Keypad.CARDS and after.keypad is not Keypad.MENU:
            guard.left(now, before.deaf_after)
        if after.keypad is Keypad.MENU:
            guard.menu_opened()
        elif after.asks_for_a_card:
            guard.asked_for_card(now)
        elif after.keypad is Keypad.ANSWER:
            guard.asked(now, by_key=by_key)

    def _key(self, key: Key, at: int) -> None:
        """No key is ignored in silence."""
        controls, outbox = self._controls, self._outbox
        self._keyed, controls.just_changed = outbox.now, False
        if self.touch():
            Sleep.explain(controls)
            return
        heard, said = controls.guard.passes(key, at), len(outbox.cues)
        if respell(controls, key, at):
            self.arrange(by_key=True)
        elif heard:
            outbox.clear(everything=key is Key.MENU or self.keypad is not Keypad.CARDS)
            if is_a_digit(key) and self.mode.is_for_a_sum(key):
                self._table.feed(SumBegun(at))
                self.arrange(by_key=True)
            self.mode.key(key, at)
            self.arrange(by_key=True)
        elif controls.guard.is_deaf_to_cards(at):
            outbox.refuse(Text.TOO_SOON, Text.PRESS_AGAIN, Call.KEY_AGAIN)
        if len(outbox.cues) == said and not (heard and key is Key.MENU and controls.holds):
            outbox.say(Call.CLICK)  # A Menu that is still down clicks when it is let go.

    def _scan(self, seen: Sighting) -> None:
        """A scan is no guess in the dark, so one that wakes the table counts too."""
        table, opened = self._table, self._controls.opened
        if isinstance(self.mode, Sleep):
            on_top = table.live and seen.name in table.live.discards[:1]
            if seen.answered or seen.reads > 1 or on_top:
                return
            self.touch()
        before = table.live and table.live.last_clue
        if self.mode.scan(seen):
            seen.answered = True
            self.touch()
        counted = table.live and table.live.last_clue != before
        bumped = len(opened) == 1 or seen.at - self._keyed > MENU_IN_USE
        if counted and opened and self.mode.forgotten_after and bumped:
            self._controls.close(everything=True)

    def _seat_of(self, button: int) -> int:
        live = self._table.live
        seats = live.state.seats_in if live else ()
        return next((seat for seat in seats if live and live.buttons[seat] == button), button)

    @property
    def _idle_due(self) -> int | None:
        if isinstance(self.mode, Sleep):
            return None
        config = self._table.config
        wait = earliest(None if self._dim else config.dim_after or None, config.sleep_after or None)
        return None if wait is None else self._touched + wait

    @property
    def _forgotten_due(self) -> int | None:
        if (wait := self.mode.forgotten_after) is None:
            return None
        return self._keyed + (AFTER_A_CHANGE if self._controls.just_changed else wait)
