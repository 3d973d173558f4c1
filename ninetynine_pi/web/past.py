"""Past games for the parent's page. The disk may stall, so it is read on other threads."""

import asyncio
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar

from aiohttp import web

from ..english.pages import PageText
from ..signals.commands import ForgetGame, ResumeGame, read_game_number
from ..store.history import History, PastGame, StoreError
from ..store.progress import progress
from ..store.spreadsheet import BYTE_ORDER_MARK, results_csv, sums_csv
from .guards import Denied
from .once import UNANSWERED
from .relay import Relay

PAGE = 20
SAVE_SECONDS = 15.0  # The page waits for 7 s, three times.

T = TypeVar("T")


class PastGames:
    def __init__(self, relay: Relay, folder: Path) -> None:
        self._relay, self._history = relay, History(folder)
        self._reading = asyncio.Lock()

    async def list(self, request: web.Request) -> web.Response:
        before = read_game_number(request.query["before"]) if "before" in request.query else None
        games = await _from_disk(lambda: self._history.games(PAGE + 1, before))
        return web.json_response(
            {"games": [asdict(game) for game in games[:PAGE]], "more": len(games) > PAGE}
        )

    async def download(self, request: web.Request) -> web.Response:
        game = await self._named(request)
        record = await _from_disk(lambda: self._history.record(game.id))
        return self._file(game, record, f"game-{game.id}.99")

    async def download_results(self, request: web.Request) -> web.Response:
        return _spreadsheet(await self._from_every_game(results_csv), "results.csv")

    async def download_sums(self, request: web.Request) -> web.Response:
        return _spreadsheet(await self._from_every_game(sums_csv), "sums.csv")

    async def progress(self, request: web.Request) -> web.Response:
        return web.json_response(await self._from_every_game(progress))

    async def download_inputs(self, request: web.Request) -> web.Response:
        game = await self._named(request)
        if not (trace := await _from_disk(lambda: self._history.inputs(game.id))):
            raise Denied(404, PageText.INPUTS_NOT_KEPT())
        return self._file(game, trace, f"game-{game.id}-inputs.txt")

    async def to_resume(self, request: web.Request) -> ResumeGame:
        """The table has the latest at hand, so those come back even if the disk has failed."""
        id = read_game_number(request.match_info["id"])
        if any(
            each["game"] == id
            for each in (self._relay.state["unfinished"] if self._relay.state else [])
        ):
            return ResumeGame(id)
        await self._named(request)
        return ResumeGame(id, await _from_disk(lambda: self._history.unfinished(id)))

    def _file(self, game: PastGame, text: str, name: str) -> web.Response:
        # Asked last, because a card may have been laid while the disk was read.
        if game.open and (self._relay.state is None or self._relay.state["hidden"]):
            raise Denied(409, PageText.WOULD_SHOW_THE_TOTAL())
        saved_as = f'attachment; filename="{name}"'
        return web.Response(text=text, headers={"Content-Disposition": saved_as})

    async def to_delete(self, request: web.Request) -> ForgetGame:
        game = await self._named(request)
        if game.open:
            raise Denied(409, PageText.DELETE_LATER())
        return ForgetGame(game.id)

    async def until_saved(self) -> None:
        """Waits for the store. Until it has finished, a power cut could undo the change."""
        try:
            async with asyncio.timeout(SAVE_SECONDS):
                while self._relay.is_saving():
                    await asyncio.sleep(0.01)
        except TimeoutError:
            raise Denied(UNANSWERED, PageText.STILL_SAVING()) from None

    async def _from_every_game(self, job: Callable[[History], T]) -> T:
        """One at a time, so that impatient taps cannot crowd out the referee."""
        if self._reading.locked():
            raise Denied(409, PageText.STILL_READING())
        async with self._reading:
            return await _from_disk(lambda: job(self._history))

    async def _named(self, request: web.Request) -> PastGame:
        id = read_game_number(request.match_info["id"])
        games = await _from_disk(lambda: self._history.games(1, id + 1))
        if not games or games[0].id != id:
            raise Denied(404, PageText.NO_SUCH_GAME(number=id))
        return games[0]


def _spreadsheet(text: str, name: str) -> web.Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(text=BYTE_ORDER_MARK + text, content_type="text/csv", headers=saved_as)


async def _from_disk(job: Callable[[], T]) -> T:
    try:
        return await asyncio.to_thread(job)
    except StoreError as error:
        raise Denied(503, str(error)) from None
