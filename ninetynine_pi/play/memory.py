"""Whether the home network is let in, in `play.json`."""

import asyncio
import json
import logging
from contextlib import suppress
from pathlib import Path

FILE = "play.json"

log = logging.getLogger(__name__)


class Memory:
    """Nothing in it is precious. If it is lost, the network is out."""

    def __init__(self, folder: Path) -> None:
        self.network = False
        self._path, self._saving = folder / FILE, asyncio.Lock()
        with suppress(OSError, ValueError, RecursionError):
            match json.loads(self._path.read_bytes()):
                case {"network": bool(network)}:
                    self.network = network

    async def save(self) -> None:
        async with self._saving:
            text = json.dumps({"network": self.network})
            try:
                await asyncio.to_thread(self._path.write_text, text)
            except OSError as error:
                log.warning("a restart will forget that the network was let in: %s", error)
