"""The real program, joined to virtual hardware and to the room of people who use it."""

from collections import deque
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from .. import config
from ..app import App, Hardware, sources_in
from ..referee.timing import earliest
from ..runtime.loop import monotonic
from ..signals.commands import Payload
from ..signals.inputs import Clock, Command, Input, Lifted, Scan
from ..signals.keys import Key
from ..signals.sources import Source
from ..virtual.header import Header
from ..virtual.panel import Panel
from .actions import Actions, Role
from .bots import Bots, Controls
from .fingers import Fingers
from .page import Page
from .people import People
from .players import BRISK
from .room import Room
from .scene import scene

_KEYS = {key.value: key for key in Key}
_ROLES = {role.value: role for role in Role}


def virtual_settings(given: config.Settings, port: int) -> config.Settings:
    """The given rules and seats. A build with no keypad still has buttons for Undo and Menu."""
    usual, seats = config.Settings(), given.seats
    has_keypad = given.keypad.rows or given.plug_in.enabled
    return replace(
        usual,
        buttons=config.Buttons(usual.buttons.pins[:seats]),
        lamps=config.Lamps(tuple(range(30, 30 + seats))),
        keypad=usual.keypad if has_keypad else config.Keypad((), (), *usual.keypad.rows[:2]),
        display=config.Display(dim_after=0, sleep_after=0),  # No panel here can burn in.
        scanner=config.Scanner(port="loop://"),
        web=config.Web(port=port),
        rules=given.rules,
    )


class VirtualTable:
    """One of the loop's parts. The page's requests are queued, and carried out on that thread."""

    def __init__(
        self, settings: config.Settings, folder: Path, random: Random, clock: Clock = monotonic
    ) -> None:
        self.header, self.panel = Header(settings, clock), Panel()
        self.page = page = Page(self.header, self.panel, self.ask)
        self._asked: deque[object] = deque()
        hardware = Hardware(
            pins=self.header.open,
            i2c=lambda: self.panel,
            speaker=lambda report: page.mirror,
            shut_down=self._switch_off,
            clock=clock,
            sources=tuple(dict.fromkeys([*sources_in(settings), Source.SCANNER])),
        )
        self.app = app = App(settings, hardware, folder, page.mount)
        self._table, self._clock = app.referee.table, clock
        self._fingers = fingers = Fingers(self.header, self._scan)
        self._room = room = Room(folder, random.getrandbits(32))
        controls = Controls(self._work_button, fingers.key, fingers.scan)
        self.bots = bots = Bots(app.referee, controls, random, room.seed)
        bots.computers = {seat: BRISK for seat in room.computers if seat in self._table.seats}
        self.people = People(app.referee, bots)
        self._actions = Actions(app.referee, self.people, bots, fingers, self._command)
        self._seen: object = None
        app.loop.parts.append(self)

    @property
    def due(self) -> int | None:
        """Computer players wait while nobody is looking."""
        if self._basis != self._seen:
            return 0
        bots = self.bots.due if self.page.mirror.watched else None
        return earliest(bots, self._fingers.due, self._actions.due)

    def ask(self, message: object) -> None:
        """From any thread. What is not one of the page's messages is passed over."""
        self._asked.append(message)
        self.app.inbox.wake()

    def poll(self, now: int) -> list[Input]:
        self._look(now)
        if self.page.mirror.watched:
            self.bots.act(now)
        while self._asked:
            self._handle(self._asked.popleft(), now)
            self._look(now)
        self._fingers.beat(now)
        if (basis := self._basis) != self._seen:
            self._seen = basis
            self._room.keep(self.bots.computers)
            self.page.show(scene(self.app.referee, self.bots, self.people, self._actions))
        return []

    @property
    def _basis(self) -> object:
        """All that the scene follows from."""
        actions = self._actions
        return self.app.outputs.view, {*self.bots.computers}, actions.doing, actions.switched_off

    def _look(self, now: int) -> None:
        self._actions.look(now)
        if not self._actions.switched_off:
            self.bots.look(now)

    def _handle(self, message: object, now: int) -> None:
        people, fingers = self.people, self._fingers
        match message:
            case ["do", str(action)]:
                self._actions.do(action, now)
            case ["button", int(seat), False]:
                self._work_button(seat, False)
            case ["key", str(name), False] if key := _KEYS.get(name):
                fingers.key(key, False)
            case _ if self._actions.switched_off:
                pass
            case ["button", int(seat), True] if people.can_press(seat):
                self._work_button(seat, True)
            case ["key", str(name), True] if key := _KEYS.get(name):
                fingers.key(key, True, only_if=lambda: key in people.usable_keys())
            case ["scan", str(code)]:
                fingers.scan(code, only_if=lambda: people.can_scan(code))
            case ["seat", int(seat), str(name)] if role := _ROLES.get(name):
                self._actions.seat(seat, role)

    def _work_button(self, seat: int, down: bool) -> None:
        """A game that began at a bigger table may have seats with no button."""
        if 1 <= seat <= self._table.config.seats:
            self._fingers.button(seat, down, held=partial(self.people.has_nothing_to_play, seat))

    def _scan(self, code: str) -> None:
        """Each card comes from a hand, so the last one cannot still be lying under the reader."""
        self.app.inbox.post(Lifted(self._clock()))
        if self.app.scanner:
            self.app.scanner.send(f"{code}\r".encode())
        else:
            self.app.inbox.post(Scan(self._clock(), code))

    def _command(self, payload: Payload) -> None:
        self.app.inbox.post(Command(self._clock(), 0, payload))

    def _switch_off(self) -> None:
        """The program goes on, since its page is the only way to switch it on again."""
        self._actions.switched_off = True
        self.app.inbox.wake()
