"""A socket to pages that stand in for the box: pictures and sound go out, and messages come in.

static/mirror.js is the other end. A slow page gets only the newest picture, and the last few
sounds. When nothing changes, an empty message shows that the table is still there.
"""

import asyncio
import json
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from aiohttp import WSMsgType, web

from .guards import Denied
from .relay import call_on

MOST_PAGES = 8
MOST_BYTES = 4096  # The set-up screen's form, with ten long names.
SOUNDS_WAITING = 32
HEARTBEAT_SECONDS = 2.0


class Visit:
    """One open page."""

    def __init__(self, most_a_second: int) -> None:
        self.socket = web.WebSocketResponse(heartbeat=20, max_msg_size=MOST_BYTES, compress=False)
        self.loop = asyncio.get_running_loop()
        self.stirred = asyncio.Event()
        self.sounds: deque[bytes | float] = deque(maxlen=SOUNDS_WAITING)
        self._recent: deque[float] = deque(maxlen=most_a_second)

    async def messages(self) -> AsyncIterator[object]:
        """Until the page goes, or floods us. What is not JSON is passed over."""
        recent = self._recent
        async for message in self.socket:
            recent.append(time.monotonic())
            flooding = len(recent) == recent.maxlen and recent[-1] - recent[0] < 1
            if flooding or message.type is not WSMsgType.TEXT:
                return
            with suppress(ValueError):
                yield json.loads(message.data)


class Mirror:
    """Also a loudspeaker. `picture` gives all that a page shows, in parts that are sent if new."""

    def __init__(self, picture: Callable[[], dict[str, Any]], most_a_second: int) -> None:
        self._picture, self._most_a_second = picture, most_a_second
        self._visits: list[Visit] = []

    def stir(self, sound: bytes | float | None = None) -> None:
        """From any thread: the picture has changed, or there is a WAV file or a tone to hear."""
        for visit in list(self._visits):
            if sound is not None:
                visit.sounds.append(sound)
            call_on(visit.loop, visit.stirred.set)

    def play(self, wav: bytes) -> bool:
        self.stir(wav)
        return True

    def stop(self) -> None:
        """A page falls silent by itself, when its socket closes."""

    @asynccontextmanager
    async def visit(self, request: web.Request) -> AsyncIterator[Visit]:
        if len(self._visits) >= MOST_PAGES:
            raise Denied(429, f"{MOST_PAGES} pages are open already", wait=5)
        visit = Visit(self._most_a_second)
        await visit.socket.prepare(request)
        self._visits.append(visit)
        sending = asyncio.create_task(self._send(visit))
        try:
            yield visit
        finally:
            sending.cancel()
            self._visits.remove(visit)

    async def _send(self, visit: Visit) -> None:
        sent: dict[str, Any] = {}
        with suppress(ConnectionError):
            while True:
                visit.stirred.clear()
                while visit.sounds:
                    sound = visit.sounds.popleft()
                    if isinstance(sound, bytes):
                        await visit.socket.send_bytes(sound)
                    else:
                        await visit.socket.send_json({"tone": sound})
                before, sent = sent, self._picture()
                await visit.socket.send_json(
                    {part: shown for part, shown in sent.items() if shown != before.get(part, {})}
                )
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await visit.stirred.wait()
