"""Keeps every plug-in device connected, and says which seats cannot be heard.

The loop reads the devices itself, just before it judges, so no busy thread can hold a press back.
"""

from collections.abc import Callable, Collection

from ...rules.immutable import immutable
from ...rules.seats import SEATS, colour
from ...rules.text import SECOND, fold
from ...signals.faults import Part, Report
from ...signals.inputs import Input, Unheard
from ...signals.plug_ins import Wanted
from ...signals.sources import Source, presses_from
from ..scanners.sysfs import Watched
from .buzz import KEEP_AWAKE, Lit
from .codes import BUZZ_REDS
from .device import Device
from .found import Found, Kind, find
from .kernel import Doorbell, Kernel
from .names import device_name, recognised, seats_by_device
from .port import Port

LOOK_AGAIN = 1 * SECOND
PATIENCE = 3 * SECOND  # A new device is root's alone until udev has seen it.


@immutable
class Duties:
    """What else the table has decides what these devices are relied on for."""

    only_buttons: bool
    only_cards: bool
    # On a desktop a keyboard is its owner's, unless it is one of these. None if all are ours.
    keyboards: Collection[str] | None

    @staticmethod
    def among(sources: Collection[Source], keyboards: Collection[str]) -> "Duties":
        others = set(sources) - {Source.PLUG_IN}
        desktop = Source.PAGE in others
        return Duties(
            not presses_from(others), others <= {Source.WIRED}, keyboards if desktop else None
        )

    def takes(self, found: Found) -> bool:
        if found.kind is not Kind.KEYBOARD or self.keyboards is None:
            return True
        return any(fold(name).split() == fold(found.title).split() for name in self.keyboards)


class PlugIns:
    """One of the loop's parts. Until `start` there is no thread, and a test steps the loop."""

    def __init__(
        self,
        kernel: Kernel,
        duties: Duties,
        wanted: Callable[[], Wanted],
        show_lamps: Callable[[Lit], None],
        wake: Callable[[], None],
        report: Report,
    ) -> None:
        self._kernel, self._duties, self._ask = kernel, duties, wanted
        self._show_lamps, self._wake, self._report = show_lamps, wake, report
        self._listed = Watched(kernel.dev / "input", lambda: find(kernel))
        self._devices: dict[int, Device] = {}  # By the kernel's number.
        self._barred: dict[int, tuple[Found, int]] = {}  # The same, with since when.
        self._wanted = Wanted({})
        self._ever_heard: set[int] = set()
        self._unheard: frozenset[int] = frozenset()
        self._lit: frozenset[int] = frozenset()
        self._shown: dict[int, tuple[bool, ...]] = {}
        self._look_at = self._remind_at = 0
        self._polled_at: int | None = None
        self._bell: Doorbell | None = None

    @property
    def alive(self) -> bool:
        return self._bell is not None and self._bell.alive

    @property
    def due(self) -> int:
        return min([self._look_at, *filter(None, (each.due for each in self._devices.values()))])

    def start(self) -> None:
        self._bell = Doorbell(self._wake)
        for device in self._devices.values():
            self._bell.watch(device.port.file)

    def stop(self) -> None:
        self.light(frozenset())
        for number in list(self._devices):
            self._drop(number)
        if self._bell:
            self._bell.stop()

    def poll(self, now: int) -> list[Input]:
        changed = self._follow_referee()
        # Whatever went wrong did so since the last poll, and must be known before any verdict.
        since, self._polled_at = self._polled_at or now, now
        inputs: list[Input] = []
        missed: set[int] = set()
        for number, device in list(self._devices.items()):
            try:
                inputs += device.poll(now)
            except OSError:
                inputs += self._drop(number)
                missed.update(device.seats.values())
                changed = True
            if device.overflowed:
                missed.update(device.seats.values())
        if missed:
            self._unheard |= missed
            inputs.insert(0, Unheard(since, Source.PLUG_IN, self._unheard))
        if changed or missed or now >= self._look_at:
            self._search(now)
            inputs += self._review(now)
        return inputs

    def light(self, seats: frozenset[int]) -> None:
        self._lit = seats
        self._light()

    def _follow_referee(self) -> bool:
        before, self._wanted = self._wanted, self._ask()
        if changed := before != self._wanted:
            self._give_seats()
        return changed

    def _give_seats(self) -> None:
        learned = seats_by_device(self._wanted.buttons)
        known = recognised((device.name for device in self._devices.values()), learned)
        for device in self._devices.values():
            device.learned_as = known.get(device.name, device.name)
            device.seats = learned.get(device.learned_as, {})
            device.learning = self._wanted.learning

    def _search(self, now: int) -> None:
        self._look_at = now + LOOK_AGAIN
        barred, self._barred = self._barred, {}
        for found in self._listed.now():
            if found.number not in self._devices and self._duties.takes(found):
                try:
                    self._open(found, now)
                except PermissionError:
                    self._barred[found.number] = barred.get(found.number, (found, now))
                except OSError:
                    continue  # It is on its way out.
        self._give_seats()
        if now >= self._remind_at:
            self._remind_at, self._shown = now + KEEP_AWAKE, {}
        self._light()

    def _open(self, found: Found, now: int) -> None:
        name = device_name(found.model, found.socket, (d.name for d in self._devices.values()))
        port = Port(self._kernel, found.path)
        try:
            self._devices[found.number] = Device(found, name, port, now)
        except OSError:
            port.close()
            raise
        if self._bell:
            self._bell.watch(port.file)

    def _drop(self, number: int) -> list[Input]:
        device = self._devices.pop(number)
        if self._bell:
            self._bell.forget(device.port.file)
        device.port.close()
        return device.let_go()

    def _light(self) -> None:
        changes = {}
        for number, device in self._devices.items():
            lamps = tuple(device.seats.get(code) in self._lit for code in BUZZ_REDS)
            if device.found.lamps and self._shown.get(number) != lamps:
                changes[device.found.lamps] = self._shown[number] = lamps
        if changes:
            self._show_lamps(changes)

    def _review(self, now: int) -> list[Input]:
        heard = {seat for device in self._devices.values() for seat in device.seats.values()}
        self._ever_heard |= heard
        learned, alone = frozenset(self._wanted.buttons), self._duties.only_buttons
        before, self._unheard = self._unheard, (frozenset(SEATS) if alone else learned) - heard
        # Where there are other buttons, one that has not been plugged in today is no fault.
        missed = self._unheard & (learned if alone else self._ever_heard)
        self._report(Part.PLUG_IN, self._problem(missed, now))
        return [Unheard(now, Source.PLUG_IN, self._unheard)] if self._unheard != before else []

    def _problem(self, unplugged: frozenset[int], now: int) -> str | None:
        for found, since in self._barred.values():
            if now - since >= PATIENCE and (self._duties.keyboards is None or not found.types):
                return f"not allowed to open {found.path}; add this user to the group input"
        if seats := sorted(unplugged & self._wanted.playing):
            return f"unplugged: {', '.join(map(colour, seats))}"
        for device in self._devices.values():
            if device.has_a_stuck_button(now):
                return f'a button of "{device.found.title}" is stuck down, and is ignored; free it'
        if self._duties.only_cards and not any(d.found.types for d in self._devices.values()):
            return "no number pad; plug one in"
        return None
