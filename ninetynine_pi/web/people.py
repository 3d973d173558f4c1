"""Renaming or deleting a person, both at the table and in their past games."""

from collections.abc import Awaitable, Callable

from aiohttp import web

from ..english.screen import Text, in_english
from ..rules.seats import read_typed_name
from ..signals.commands import ChangePerson, Payload, read_person_id
from .guards import Denied, read_text
from .relay import Relay


class People:
    def __init__(self, relay: Relay, command: Callable[[Payload], Awaitable[web.Response]]) -> None:
        self._relay, self._command = relay, command

    async def rename(self, request: web.Request) -> web.Response:
        return await self._change(request, read_typed_name(await read_text(request)))

    async def delete(self, request: web.Request) -> web.Response:
        return await self._change(request, None)

    async def _change(self, request: web.Request, name: str | None) -> web.Response:
        id = read_person_id(request.match_info["id"])
        if not any(
            each["id"] == id for each in (self._relay.state["people"] if self._relay.state else [])
        ):
            raise Denied(404, in_english(Text.NO_SUCH_PERSON))
        return await self._command(ChangePerson(id, name))
