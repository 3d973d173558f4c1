"""A change is made once, and to what the parent was looking at.

A page cannot tell a lost request from a lost answer, so it sends the request again with the same
`Idempotency-Key`. A request may also arrive late, so it can name the game that it was meant for.
One that does neither is carried out as it comes.
"""

import asyncio

from aiohttp import web
from aiohttp.typedefs import Handler

from ..signals.commands import Target
from .guards import Denied

REMEMBERED = 256
UNANSWERED = 504

Attempt = asyncio.Future[web.StreamResponse]


class Once:
    """For routes whose answer is a status, with perhaps a cookie."""

    def __init__(self) -> None:
        self._attempts: dict[tuple[str, str, str], Attempt] = {}

    def __call__(self, change: Handler) -> Handler:
        async def at_most_once(request: web.Request) -> web.StreamResponse:
            if not (key := request.headers.get("Idempotency-Key")):
                return await change(request)
            name = request.method, request.path, key
            while (attempt := self._attempts.get(name)) and not attempt.done():
                await asyncio.wait([attempt])
            if not attempt or _changed_nothing(attempt):
                attempt = asyncio.ensure_future(change(request))
                attempt.add_done_callback(_changed_nothing)  # Or an unseen refusal is logged.
                self._attempts = dict([*self._attempts.items(), (name, attempt)][-REMEMBERED:])
            await asyncio.wait([attempt])  # It goes on if the phone hangs up.
            answer = web.Response(status=attempt.result().status)
            answer.cookies.update(attempt.result().cookies)
            return answer

        return at_most_once


def target_of(request: web.Request) -> Target:
    query = request.query
    return Target(query.get("game"), query.get("round"), query.get("undo"))


def _changed_nothing(attempt: Attempt) -> bool:
    if attempt.cancelled():
        return True
    error = attempt.exception()
    return error is not None and not (isinstance(error, Denied) and error.status == UNANSWERED)
