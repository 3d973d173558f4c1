"""The routes behind the parent's page. All but `pair` need a paired phone."""

import asyncio
from collections.abc import Callable

from aiohttp import web
from aiohttp.typedefs import Handler

from ..english.pages import PageText
from ..english.screen import Text, in_english
from ..rules.text import SECOND, Unreadable, quoted
from ..signals.commands import (
    NewGame,
    Payload,
    Target,
    UseDeck,
    read_edit,
    read_help,
    read_level,
    read_preset,
)
from ..signals.effects import Reply
from ..signals.keys import CARD_KEYS, LAYOUT
from .aiming import Aiming
from .commands import choices, read_key, read_move
from .guards import Denied, read_text
from .once import UNANSWERED, Once, target_of
from .pairing import Pairing
from .past import PastGames
from .people import People
from .phones import LASTS, Phones
from .printables import Printables
from .relay import Relay, call_on

COOKIE = "ninetynine-parent"
REPLY_SECONDS = 5.0
HOLD_SECONDS = 1.0


class Parent:
    def __init__(self, relay: Relay, past: PastGames, phones: Phones, aiming: Aiming) -> None:
        self._relay, self._past, self._phones, self._aiming = relay, past, phones, aiming
        self._pairing, self._once = Pairing(), Once()

    def routes(self) -> list[web.RouteDef]:
        people = People(self._relay, self._change_the_past)
        paired: list[tuple[str, str, Handler]] = [
            ("POST", "unpair", self._unpair),
            ("GET", "choices", self._choices),
            ("GET", "camera", self._aiming.picture),
            ("POST", "move", self._commanding(read_move)),
            ("POST", "key", self._key),
            ("POST", "turn", self._commanding(read_edit)),
            ("POST", "preset", self._commanding(read_preset)),
            ("POST", "help", self._commanding(read_help)),
            ("POST", "level", self._commanding(read_level)),
            ("POST", "deck", self._commanding(self._read_deck)),
            ("POST", "new-game", self._new_game),
            ("POST", "people/{id}", people.rename),
            ("DELETE", "people/{id}", people.delete),
            ("GET", "results.csv", self._past.download_results),
            ("GET", "sums.csv", self._past.download_sums),
            ("GET", "progress", self._past.progress),
            ("GET", "print/{name}.pdf", Printables(self._relay).download),
            ("GET", "games", self._past.list),
            ("GET", "games/{id}", self._past.download),
            ("DELETE", "games/{id}", self._delete_game),
            ("GET", "games/{id}/inputs", self._past.download_inputs),
            ("POST", "games/{id}/resume", self._resume),
        ]
        routes = [web.post("/parent/pair", self._once(self._pair))]
        for method, path, answer in paired:
            guarded = answer if method == "GET" else self._once(self._if_on_target(answer))
            routes.append(web.route(method, f"/parent/{path}", self._if_paired(guarded)))
        return routes

    def invite(self, url: str) -> None:
        """Tell the OLED where the page is, and which code opens it."""
        self._relay.link(url, self._pairing.code)

    async def use_code(self, request: web.Request) -> None:
        """Raises `Denied` unless the request holds the code on the screen, which then changes."""
        guess = await read_text(request)
        self._pairing.use_code(guess, request.remote or "", self._relay.clock())
        self._relay.keys_open = self._relay.has_keys
        self.invite(self._relay.url or "")

    async def admit(self, response: web.Response) -> web.Response:
        """Whoever gets this answer is paired."""
        token = await self._phones.new_token()
        response.set_cookie(
            COOKIE, token, max_age=LASTS // SECOND, path="/parent", httponly=True, samesite="Strict"
        )
        return response

    async def _pair(self, request: web.Request) -> web.Response:
        await self.use_code(request)
        return await self.admit(web.Response(status=204))

    async def _unpair(self, request: web.Request) -> web.Response:
        await self._phones.forget(request.cookies[COOKIE])
        return web.Response(status=204)

    def _if_paired(self, answer: Handler) -> Handler:
        async def checked(request: web.Request) -> web.StreamResponse:
            if not self._phones.knows(request.cookies.get(COOKIE, "")):
                raise Denied(401, PageText.PAIR_FIRST())
            return await answer(request)

        return checked

    def _if_on_target(self, change: Handler) -> Handler:
        """This spares the disk. The referee checks again, in the step in which it acts."""

        async def checked(request: web.Request) -> web.StreamResponse:
            if (state := self._relay.state) and not target_of(request).holds(state):
                raise Denied(409, in_english(Text.MOVED_ON))
            return await change(request)

        return checked

    def _commanding(self, read: Callable[[str], Payload]) -> Handler:
        async def commanded(request: web.Request) -> web.Response:
            return await self._command(read(await read_text(request)), target_of(request))

        return commanded

    async def _choices(self, request: web.Request) -> web.Response:
        relay, offered = self._relay, choices() | {"camera": self._aiming.view is not None}
        if relay.has_keys:
            offered["keys"] = [key.value for row in LAYOUT for key in row]
            offered["card_keys"] = [key.value for key in CARD_KEYS]
            relay.keys_open = True
            self.invite(relay.url or "")
        return web.json_response(offered)

    async def _key(self, request: web.Request) -> web.Response:
        key, held = read_key(await read_text(request))
        if not self._relay.has_keys:
            raise Denied(409, PageText.HAS_OWN_KEYS())
        self._relay.key(key, True)
        try:
            await asyncio.sleep(HOLD_SECONDS if held else 0)
        finally:
            self._relay.key(key, False)
        return web.Response(status=204)

    async def _new_game(self, request: web.Request) -> web.Response:
        return await self._command(NewGame(), target_of(request))

    async def _resume(self, request: web.Request) -> web.Response:
        return await self._command(await self._past.to_resume(request), target_of(request))

    async def _delete_game(self, request: web.Request) -> web.Response:
        return await self._change_the_past(await self._past.to_delete(request))

    async def _change_the_past(self, payload: Payload) -> web.Response:
        done = await self._command(payload)
        await self._past.until_saved()
        return done

    def _read_deck(self, name: str) -> UseDeck:
        if name not in (self._relay.state["decks"] if self._relay.state else []):
            raise Unreadable(f"there is no deck {quoted(name)} on this table")
        return UseDeck(name)

    async def _command(self, payload: Payload, target: Target | None = None) -> web.Response:
        loop, replies = asyncio.get_running_loop(), asyncio.Queue[Reply]()
        request_id = self._relay.command(
            payload, lambda r: call_on(loop, lambda: replies.put_nowait(r)), target
        )
        try:
            reply = await asyncio.wait_for(replies.get(), REPLY_SECONDS)
        except TimeoutError:
            raise Denied(UNANSWERED, PageText.NOT_ANSWERED()) from None
        finally:
            self._relay.forget(request_id)
        if reply.problem:
            raise Denied(409, in_english(reply.problem))
        return web.Response(status=204)
