"""What the camera sees, for a parent who is aiming it. Each picture is sent once, and not kept."""

import asyncio
from collections.abc import Callable

from aiohttp import web

from ..english.pages import PageText
from .guards import Denied

CameraView = Callable[[], bytes | None]
"""Waits for the next picture, as a JPEG. None if none comes."""


class Aiming:
    def __init__(self, view: CameraView | None) -> None:
        self.view = view
        self._one_at_a_time = asyncio.Lock()

    async def picture(self, request: web.Request) -> web.Response:
        if not self.view:
            raise Denied(404, PageText.NO_CAMERA())
        async with self._one_at_a_time:
            jpeg = await asyncio.to_thread(self.view)
        if not jpeg:
            raise Denied(503, PageText.CAMERA_IS_SILENT())
        return web.Response(body=jpeg, content_type="image/jpeg")
