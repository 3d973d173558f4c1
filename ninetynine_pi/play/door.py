"""Who may play: a browser that has opened the printed address, or typed the code on the screen."""

import secrets
from collections.abc import Callable
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from ..rules.text import SECOND
from ..signals.inputs import Clock
from ..web.guards import Denied
from ..web.phones import Phones
from ..web.site import PARENT

COOKIE = "ninetynine-play"
HOME = "/play/"
FILE = "screens.json"
LASTS = 30 * 24 * 3600 * SECOND


class Door:
    def __init__(self, folder: Path, clock: Clock, calendar: Callable[[], float]) -> None:
        self.key = secrets.token_urlsafe(9)  # Part of the printed address, until a restart.
        self._paired = Phones(folder, clock, calendar, file=FILE, lasts=LASTS)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/play", self._enter),
            web.post("/play/pair", self._pair),
            web.get("/play/paired", self.if_paired(_yes)),
            web.get("/play/parent", self.if_paired(_to_the_parents_page)),
        ]

    def if_paired(self, answer: Handler) -> Handler:
        async def checked(request: web.Request) -> web.StreamResponse:
            if not self._knows(request):
                raise Denied(401, "pair this screen first, with the code under Menu > Phone")
            return await answer(request)

        return checked

    def _knows(self, request: web.Request) -> bool:
        return self._paired.knows(request.cookies.get(COOKIE, ""))

    async def _enter(self, request: web.Request) -> web.Response:
        """With an old key or none it still leads to the page, which asks for the code."""
        response, key = _redirect(HOME), request.query.get("key", "")
        if key.isascii() and secrets.compare_digest(key, self.key) and not self._knows(request):
            await self._admit(response)
        return response

    async def _pair(self, request: web.Request) -> web.Response:
        await request.app[PARENT].use_code(request)
        return await self._admit(web.Response(status=204))

    async def _admit(self, response: web.Response) -> web.Response:
        token = await self._paired.new_token()
        response.set_cookie(
            COOKIE, token, max_age=LASTS // SECOND, httponly=True, samesite="Strict"
        )
        return response


async def _yes(request: web.Request) -> web.Response:
    return web.Response(status=204)


async def _to_the_parents_page(request: web.Request) -> web.Response:
    """Whoever may play can read the parent's code off the screen, so need not type it."""
    return await request.app[PARENT].admit(_redirect("/parent"))


def _redirect(path: str) -> web.Response:
    return web.Response(status=303, headers={"Location": path})
