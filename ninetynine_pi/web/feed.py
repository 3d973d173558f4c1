"""The live state, for scripts and for viewers.

A viewer asks for each state with an empty message, so one that stalls is sent nothing more and has
nothing queued. When nothing changes, an empty answer shows that the table still has power.
"""

import asyncio
import json
from contextlib import suppress

from aiohttp import web

from ..signals.state import TableState
from .guards import Denied
from .relay import Relay, call_on

MOST_VIEWERS = 64
HEARTBEAT_SECONDS = 5.0  # static/live.js gives up on a socket after missing two.
SILENT_SECONDS = 60.0


class Feed:
    def __init__(self, relay: Relay) -> None:
        self._relay = relay
        self._viewers: set[asyncio.Event] = set()
        self._written: TableState | None = None
        self._text = ""

    async def state(self, request: web.Request) -> web.Response:
        if not (text := self._newest()):
            raise Denied(503, "the table is still starting", wait=1)
        return web.json_response(text=text)

    async def watch(self, request: web.Request) -> web.StreamResponse:
        if len(self._viewers) >= MOST_VIEWERS:
            raise Denied(503, f"{MOST_VIEWERS} screens are watching already", wait=5)
        socket = web.WebSocketResponse(
            timeout=1, receive_timeout=SILENT_SECONDS, max_msg_size=64, compress=False
        )
        loop, changed = asyncio.get_running_loop(), asyncio.Event()
        self._viewers.add(changed)
        self._relay.wake = lambda: call_on(loop, self._tell_viewers)
        try:
            await socket.prepare(request)
            with suppress(TimeoutError, ConnectionError):
                await self._answer(socket, changed)
        finally:
            self._viewers.remove(changed)
            if not self._viewers:
                self._relay.wake = None
        return socket

    async def _answer(self, socket: web.WebSocketResponse, changed: asyncio.Event) -> None:
        sent = ""
        async for _ in socket:
            changed.clear()
            if self._newest() == sent:
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), HEARTBEAT_SECONDS)
            before, sent = sent, self._newest()
            await asyncio.wait_for(socket.send_str("" if sent == before else sent), SILENT_SECONDS)

    def _tell_viewers(self) -> None:
        for changed in self._viewers:
            changed.set()

    def _newest(self) -> str:
        """Written once for each state, and only if someone asks."""
        if (state := self._relay.state) is not self._written:
            self._written, self._text = state, json.dumps(state, default=dict)
        return self._text
