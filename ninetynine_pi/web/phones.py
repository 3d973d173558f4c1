"""The phones or tablets that are paired, in a file, so that a restart asks none for a new code.

The file has the calendar's time, and the table goes by its own clock from there on. Most Pis have
no calendar that runs while they are off, so time that seems to have gone backwards counts as none.
"""

import asyncio
import hashlib
import json
import logging
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..rules.text import SECOND
from ..signals.inputs import Clock

FILE = "phones.json"
LASTS = 12 * 3600 * SECOND
MOST_PHONES = 16

log = logging.getLogger(__name__)


class Phones:
    def __init__(
        self,
        folder: Path,
        clock: Clock,
        calendar: Callable[[], float] = time.time,
        *,
        file: str = FILE,
        lasts: int = LASTS,
    ) -> None:
        self._path, self._clock, self._calendar, self._lasts = folder / file, clock, calendar, lasts
        self._paired_at: dict[str, int] = {}  # By a token's hash, so that the file opens nothing.
        self._saving = asyncio.Lock()
        with suppress(OSError, ValueError, TypeError, AttributeError, OverflowError):
            self._paired_at = {
                hashed: clock() - max(0, round((calendar() - date) * SECOND))
                for hashed, date in json.loads(self._path.read_bytes()).items()
            }

    def knows(self, token: str) -> bool:
        paired_at = self._paired_at.get(_hash(token))
        return paired_at is not None and self._clock() - paired_at < self._lasts

    async def new_token(self) -> str:
        token = secrets.token_urlsafe()
        paired = [*self._paired_at.items(), (_hash(token), self._clock())]
        self._paired_at = dict(paired[-MOST_PHONES:])
        await self._save()
        return token

    async def forget(self, token: str) -> None:
        self._paired_at.pop(_hash(token), None)
        await self._save()

    async def _save(self) -> None:
        async with self._saving:
            now, today = self._clock(), self._calendar()
            dates = {
                hashed: today - (now - at) / SECOND
                for hashed, at in self._paired_at.items()
                if now - at < self._lasts
            }
            await asyncio.to_thread(self._write, json.dumps(dates))

    def _write(self, text: str) -> None:
        try:
            draft = self._path.with_suffix(".new")
            draft.write_text(text, "utf-8")
            draft.replace(self._path)
        except OSError as error:
            log.warning("a restart will forget what is paired: %s", error)
            with suppress(OSError):
                self._path.unlink()  # It may name a phone that has just been locked.


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
