"""Renaming or deleting a person, both at the table and in their past games."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from aiohttp import web

from ..english.pages import PageText
from ..english.screen import Text, in_english
from ..rules.seats import read_typed_name
from ..signals.commands import ChangePerson, Payload, read_person_id
from ..signals.renaming import Renaming
from .guards import Denied, read_text
from .past import PastGames
from .relay import Relay


class People:
    def __init__(
        self, relay: Relay, past: PastGames, command: Callable[[Payload], Awaitable[web.Response]]
    ) -> None:
        self._relay, self._past, self._command = relay, past, command
        self._busy = False

    async def rename(self, request: web.Request) -> web.Response:
        return await self._change(request, read_typed_name(await read_text(request)))

    async def delete(self, request: web.Request) -> web.Response:
        return await self._change(request, None)

    async def _change(self, request: web.Request, name: str | None) -> web.Response:
        """The list changes last, so that whatever fails before can be asked for again."""
        change = ChangePerson(read_person_id(request.match_info["id"]), name)
        listed = (self._relay.state or {}).get("people", ())
        old = next((each["name"] for each in listed if each["id"] == change.id), None)
        if old is None:
            raise Denied(404, in_english(Text.NO_SUCH_PERSON))
        if self._busy:
            raise Denied(409, PageText.STILL_CHANGING())
        self._busy = True
        try:
            await self._command(replace(change, trial=True))
            await self._past.rename(Renaming(change.id, old, name))
            return await self._command(change)
        finally:
            self._busy = False
