"""The real program, joined to the page that stands in for the box."""

import io
import time
from base64 import b64encode
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from aiohttp import web

from .. import config
from ..app import App, Hardware, sources_in
from ..devices.pins import Pins
from ..devices.plug_in.kernel import Kernel
from ..rules.moves import Leave
from ..runtime.loop import monotonic
from ..runtime.phones import EVERYWHERE, THIS_COMPUTER
from ..screen import panel_bytes
from ..signals import screens
from ..signals.commands import Payload, UseDeck
from ..signals.inputs import Clock, Command, Input
from ..signals.sources import Source
from ..signals.views import Frame
from ..sim import page as virtual_page
from ..web.mirror import Mirror
from ..web.site import file_route
from .door import HOME, Door
from .inputs import PageInputs
from .keyboard import SEAT_KEYS
from .memory import Memory
from .practice import Practice
from .scene import scene

STATIC = Path(__file__).with_name("static")
MOST_A_SECOND = 2000  # Messages from one page. A scanner sends two to four for each character.
GOODBYE_SECONDS = 0.5


def play_settings(given: config.Settings, port: int) -> config.Settings:
    """The page takes the place of every part that is wired to a Pi. What plugs in is kept."""
    return replace(
        given,
        buttons=replace(given.buttons, pins=()),
        lamps=config.Lamps(),
        hub=config.Hub(),
        keypad=config.Keypad(rows=()),
        buzzer=config.Buzzer(pin=None),
        speaker=config.Speaker(),
        display=replace(given.display, dim_after=0),
        web=replace(given.web, enabled=True, port=port),
    )


class PlayTable:
    """One of the loop's parts. With `tablet`, the home network is let in from the start."""

    def __init__(
        self,
        settings: config.Settings,
        folder: Path,
        *,
        tablet: bool = False,
        plug_ins: Kernel | None = None,
        clock: Clock = monotonic,
        calendar: Callable[[], float] = time.time,
    ) -> None:
        self._clock, self._home = clock, settings.web.host
        self._memory = memory = Memory(folder)
        memory.network |= tablet
        self._door, self._practice = Door(folder, clock, calendar), Practice(settings.rules)
        self._picture: dict[str, Any] = {}
        self._mirror = Mirror(lambda: dict(self._picture), MOST_A_SECOND)
        self.inputs = PageInputs(lambda: self._seats, clock())
        self._seen: object = None
        settings = replace(
            settings,
            web=replace(settings.web, host=self._host),
            plug_in=replace(settings.plug_in, enabled=plug_ins is not None),
        )
        hardware = Hardware(
            pins=Pins,
            i2c=lambda: None,
            speaker=lambda report: self._mirror,
            shut_down=self._shut_down,
            clock=clock,
            calendar=calendar,
            sources=(*sources_in(settings), Source.PAGE),
            plug_ins=plug_ins,
            display=self._draw,
        )
        self.app = app = App(settings, hardware, folder, self._mount)
        app.loop.parts += [self.inputs, self]
        app.loop.heard_until = self.inputs.heard_until
        app.on_close(self._practice.close)

    @property
    def on_the_network(self) -> bool:
        return self._host not in THIS_COMPUTER

    def address(self, served_at: str) -> str:
        """For this computer's own browser, which it pairs."""
        url = urlsplit(served_at)
        here = f"{config.Web().host}:{url.port or 80}" if self._host == EVERYWHERE else url.netloc
        return f"http://{here}/play?key={self._door.key}"

    @property
    def due(self) -> int | None:
        return None if self._basis == self._seen else 0

    def poll(self, now: int) -> list[Input]:
        if (basis := self._basis) != self._seen:
            self._seen = basis
            page = {
                "carrier": self.inputs.carrier,
                "network": self.on_the_network,
                "closable": self._home in THIS_COMPUTER,
            }
            self._picture["scene"] = scene(self.app.referee, self._seats) | page
            self._mirror.stir()
        return []

    @property
    def _basis(self) -> object:
        """All that the scene follows from."""
        view, pairing = self.app.outputs.view, self.app.referee.table.pairing
        return view, pairing, self.inputs.carrier, self._memory.seats, self._host

    @property
    def _seats(self) -> int:
        """Those that were asked for, and any more that the game has."""
        view = self.app.outputs.view
        playing = [player["seat"] for player in view.state["players"]] if view else []
        return max([self._memory.seats, *playing])

    @property
    def _host(self) -> str:
        return EVERYWHERE if self._memory.network else self._home

    def _draw(self, frame: Frame) -> None:
        """It is never dark: a page has no pixels to wear out, and would only look broken."""
        if isinstance(frame.screen, screens.Lobby):
            frame = replace(frame, screen=replace(frame.screen, seats=self._seats))
        self._picture["pixels"] = b64encode(b"".join(panel_bytes(frame))).decode()
        self._mirror.stir()

    def _shut_down(self) -> None:
        """On a thread of its own. The pages are told first, or they would seem to have frozen."""
        self._picture["off"] = True
        self._mirror.stir()
        time.sleep(GOODBYE_SECONDS)
        self.app.loop.stop()

    def _mount(self, app: web.Application) -> None:
        paired = self._door.if_paired
        app.add_routes(
            [
                file_route(HOME, STATIC / "play.html"),
                *(file_route(HOME + path.name, path) for path in STATIC.iterdir()),
                *self._door.routes(),
                web.get(f"{HOME}socket", paired(self._socket)),
                web.get(f"{HOME}address.svg", paired(self._qr_code)),
                *virtual_page.routes(paired(self._practice.socket)),
            ]
        )

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        async with self._mirror.visit(request) as visit:
            try:
                async for message in visit.messages():
                    await self._handle(visit, message)
                    self.app.inbox.wake()
            finally:
                self.inputs.hear(visit, None, self._clock())
                self.app.inbox.wake()
        return visit.socket

    async def _handle(self, connection: object, message: object) -> None:
        match message:
            case ["seats", int(seats)] if seats in SEAT_KEYS:
                self._set_seats(seats)
                await self._memory.save()
            case ["deck", str(name)] if name in self._picture.get("scene", {}).get("decks", ()):
                self._command(UseDeck(name))
            case ["network", bool(wanted)] if self.app.web and wanted != self._memory.network:
                self._memory.network = wanted
                await self._memory.save()
                self.app.web.move(self._host)
            case [*_]:
                self.inputs.hear(connection, message, self._clock())

    def _set_seats(self, seats: int) -> None:
        self._memory.seats = seats
        if view := self.app.outputs.view:
            self.app.outputs.screen.put(view.frame)
            for player in view.state["players"] if view.state["phase"] == "lobby" else ():
                if player["seat"] > seats:
                    self._command(Leave(player["seat"]))

    def _command(self, payload: Payload) -> None:
        self.app.inbox.post(Command(self._clock(), 0, payload))

    async def _qr_code(self, request: web.Request) -> web.Response:
        import segno

        picture, pairing = io.BytesIO(), self.app.referee.table.pairing
        url = f"{pairing.url if pairing else ''}{HOME}"
        segno.make_qr(url).save(picture, kind="svg", light="white", omitsize=True)
        return web.Response(body=picture.getvalue(), content_type="image/svg+xml")
