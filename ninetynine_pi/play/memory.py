"""How many seats the page shows and whether the home network is let in, in `play.json`."""

import asyncio
import json
import logging
from contextlib import suppress
from pathlib import Path

from .keyboard import SEAT_KEYS

FILE = "play.json"

log = logging.getLogger(__name__)


class Memory:
    """Nothing in it is precious. If it is lost, there are four seats and the network is out."""

    def __init__(self, folder: Path) -> None:
        self.seats = 4
        self.network = False
        self._path, self._saving = folder / FILE, asyncio.Lock()
        with suppress(OSError, ValueError, RecursionError):
            match json.loads(self._path.read_bytes()):
                case {"seats": int(seats), "network": bool(network)} if seats in SEAT_KEYS:
                    self.seats, self.network = seats, network

    async def save(self) -> None:
        async with self._saving:
            text = json.dumps({"seats": self.seats, "network": self.network})
            try:
                await asyncio.to_thread(self._path.write_text, text)
            except OSError as error:
                log.warning("a restart will forget the seats and the network: %s", error)
