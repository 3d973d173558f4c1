"""One device that is plugged in: its reports as presses, keys and buttons that are new."""

from collections.abc import Iterator
from dataclasses import replace

from ...rules.text import MILLISECOND, SECOND
from ...signals.inputs import Button, Input, Keystroke, NewButton
from ...signals.sources import Source
from . import codes
from .found import Found, Kind
from .names import button_name
from .port import Port
from .reports import Report
from .typists import TypingFilter

BOUNCE = 25 * MILLISECOND  # A cheap encoder passes on whatever it finds each time that it is asked.
OFFERED_AFTER = 3 * SECOND // 2
WAKING = 250 * MILLISECOND  # Linux asks a device nothing until it is opened.
LONGEST_TAP, STUCK_AFTER = 1 * SECOND, 3 * SECOND


class Device:
    def __init__(self, found: Found, name: str, port: Port, now: int) -> None:
        self.found, self.name, self.port = found, name, port
        self.learned_as = name  # Another, if it has moved to this socket since.
        self.seats: dict[int, int] = {}  # By code.
        self.learning = False
        self.overflowed = False  # In the last `poll`.
        self._filter = TypingFilter()
        self._held = set(port.down())  # A button that is found down was not pressed.
        # By code: since when a button has been down that has never been seen up.
        self._found_down = dict.fromkeys(() if found.types else self._held, now - LONGEST_TAP)
        self._opened_at, self._has_reported = now, False
        self._shifted: set[int] = set()  # The keys that were last pressed with Shift.
        self._pressed: dict[int, Button | Keystroke] = {}
        self._released: dict[int, int] = {}  # By code: when, while it may yet be a bounce.
        self._spare: dict[int, int] = {}  # By code: since when one with no seat has been down.

    @property
    def due(self) -> int | None:
        bounces = (at + BOUNCE for at in self._released.values())
        offers = (at + OFFERED_AFTER for at in self._spare.values())
        return min(filter(None, (self._filter.due, *bounces, *offers)), default=None)

    def has_a_stuck_button(self, now: int) -> bool:
        return any(now - at >= STUCK_AFTER for at in self._found_down.values())

    def poll(self, now: int) -> list[Input]:
        """Raises OSError once it has gone."""
        reports, self.overflowed = self.port.read()
        inputs: list[Input] = []
        for report in reports:
            report = report._replace(at=min(report.at, now))
            self._held = (self._held - report.released) | report.pressed
            self._shifted -= report.pressed
            if self._held & codes.SHIFTS - self.seats.keys():
                self._shifted |= report.pressed & codes.SHIFTED.keys()
            for passed in self._sifted(report):
                inputs += self._take(passed)
        for passed in self._filter.advance(now):
            inputs += self._take(passed)
        if self.overflowed:
            self._held = set(self.port.down())
            self._found_down = {c: at for c, at in self._found_down.items() if c in self._held}
            inputs += self.let_go()
        inputs += self._settle(now)
        if self.found.types and not self._held:  # Or a desktop would repeat that key for ever.
            self.port.grab(bool(self.seats) or self._filter.is_keypad)
        return inputs

    def let_go(self) -> list[Input]:
        """Each release is dated at its press, so that a tap that was cut off is no hold."""
        pressed, self._pressed, self._released, self._spare = self._pressed, {}, {}, {}
        return [replace(press, down=False) for press in pressed.values()]

    def _sifted(self, report: Report) -> list[Report]:
        if not self.found.types:
            return self._without_stuck(report)
        return [report] if self.seats else self._filter.feed(report)

    def _without_stuck(self, report: Report) -> list[Report]:
        """A stuck button shows in the first report, which some boards keep until another is hit.

        So what is down in that counts only if it soon comes up again, as a tap.
        """
        at, found_down = report.at, self._found_down
        crowded = not self._has_reported and not self.seats and len(report.pressed) > 1
        self._has_reported = True
        freed = {code: found_down.pop(code) for code in report.released & found_down.keys()}
        tapped = frozenset(code for code in freed if at - freed[code] < LONGEST_TAP)
        if crowded or at - self._opened_at < WAKING:
            found_down |= dict.fromkeys(report.pressed, at)
            report = report._replace(pressed=frozenset())
        return [Report(at, tapped), report]

    def _take(self, report: Report) -> Iterator[Input]:
        at = report.at
        yield from self._settle(at)
        for code in report.released:
            self._spare.pop(code, None)
            self._released[code] = at
        pressed = [
            code for code in sorted(report.pressed) if self._released.pop(code, None) is None
        ]
        palm = sum(code in codes.KEYS for code in pressed) > 1
        for code in pressed:
            yield from self._move_in(at)
            if code in codes.KEYS:
                key = (codes.SHIFTED if code in self._shifted else codes.KEYS)[code]
                if key and not palm:
                    yield self._press(code, Keystroke(at, key, True, Source.PLUG_IN))
            elif code in self.seats and not self.learning:
                # No two devices share a seat, so its lowest will do for its number.
                board = min(self.seats.values()) if self.found.reports_together else 0
                yield self._press(code, Button(at, self.seats[code], True, Source.PLUG_IN, board))
            elif self._could_be_a_seat(code):
                yield from self._offer(code, at)

    def _press(self, code: int, press: Button | Keystroke) -> Input:
        self._pressed[code] = press
        return press

    def _could_be_a_seat(self, code: int) -> bool:
        if self.found.kind is Kind.BUZZ:
            return code in codes.BUZZ_REDS
        return code != codes.NUM_LOCK and code not in codes.VOLUME

    def _offer(self, code: int, at: int) -> Iterator[Input]:
        """A gamepad's spare buttons get mashed, and typing is private. Those must be held."""
        kind = self.found.kind
        if self.learning or kind is Kind.BUZZ or (kind is Kind.BUTTONS and not self.seats):
            yield NewButton(at, button_name(self.name, code))
        elif code not in codes.SHIFTS:
            self._spare[code] = at

    def _move_in(self, at: int) -> Iterator[Input]:
        """Once it is used in another socket, that is where it belongs."""
        old, self.learned_as = self.learned_as, self.name
        for code in self.seats if old != self.name else ():
            yield NewButton(at, button_name(self.name, code), was=button_name(old, code))

    def _settle(self, now: int) -> Iterator[Input]:
        for code, at in list(self._released.items()):
            if now - at >= BOUNCE:
                del self._released[code]
                if press := self._pressed.pop(code, None):
                    yield replace(press, at=at, down=False)
        for code, at in list(self._spare.items()):
            if now - at >= OFFERED_AFTER:
                del self._spare[code]
                yield NewButton(at + OFFERED_AFTER, button_name(self.name, code))
