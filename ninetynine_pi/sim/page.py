"""The virtual table's page and its socket: pixels, lamps and sound out; presses and cards in.

It is mounted on the real web app, whose guards let only this server's own pages open the socket.

| A page's message | Meaning |
|---|---|
| `button, SEAT, DOWN`; `key, KEY, DOWN` | A switch goes down or comes up. |
| `scan, CODE` | One of the cards at the front is laid. |
| `do, ACTION` | One of the big buttons that the scene offers. |
| `seat, SEAT, ROLE` | A `person` or the `computer` is to play there, or it is to be `empty`. |
"""

from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from ..rules.seats import SEATS
from ..signals.keys import Key
from ..virtual.header import Header
from ..virtual.panel import Panel
from ..web.mirror import Mirror
from ..web.site import file_route

STATIC = Path(__file__).with_name("static")
MOST_A_SECOND = 200  # Messages from one page.
_SWITCHES = {("button", seat) for seat in SEATS} | {("key", key.value) for key in Key}


def routes(socket: Handler) -> list[web.RouteDef]:
    files = [file_route(f"/sim/{path.name}", path) for path in STATIC.iterdir()]
    return [file_route("/sim/", STATIC / "table.html"), web.get("/sim/socket", socket), *files]


class Page:
    def __init__(self, header: Header, panel: Panel, ask: Callable[[object], None]) -> None:
        self._header, self._panel, self._ask = header, panel, ask
        self._scene: dict[str, Any] = {}
        self._tone: float | None = None
        self.mirror = Mirror(self._picture, MOST_A_SECOND)
        header.on_change = self._header_changed
        panel.on_change = self.mirror.stir

    def mount(self, app: web.Application) -> None:
        app.add_routes(routes(self.socket))

    def show(self, scene: dict[str, Any]) -> None:
        self._scene = scene
        self.mirror.stir()

    async def socket(self, request: web.Request) -> web.StreamResponse:
        """What a page has down when it goes is let go."""
        down: set[tuple[str, int | str]] = set()
        async with self.mirror.visit(request) as visit:
            self._ask(None)  # Someone is looking.
            try:
                async for message in visit.messages():
                    match message:
                        case [str(kind), int(switch) | str(switch), bool(pressed)]:
                            if (kind, switch) in _SWITCHES:
                                (down.add if pressed else down.discard)((kind, switch))
                    self._ask(message)
            finally:
                for each in down:
                    self._ask([*each, False])
        return visit.socket

    def _picture(self) -> dict[str, Any]:
        return {
            "scene": self._scene,
            "pixels": b64encode(self._panel.pixels).decode(),
            "contrast": self._panel.contrast,
            "lit": sorted(self._header.lit),
        }

    def _header_changed(self) -> None:
        tone, self._tone = self._tone, self._header.tone
        self.mirror.stir(None if tone == self._tone else self._tone or 0.0)
