"""The listening socket: waiting for the port, bounding connections, and following the address."""

import asyncio
import errno
import logging
import socket
from contextlib import closing, nullcontext, suppress
from ipaddress import ip_address

from aiohttp import web
from aiohttp.http import HttpProcessingError

from ..shared.bugs import Bugs
from ..signals.faults import Part, Report
from .addresses import address_changes, url_of
from .relay import call_on
from .site import Site

RETRY_SECONDS = 2.0
LOOK_SECONDS = 15.0  # Between looks at the address, only where the system does not announce it.
MOST_CONNECTIONS = 256
IDLE_SECONDS = 30.0


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A malformed or abandoned request is the sender's affair, and must not fill the SD card."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, HttpProcessingError | web.RequestPayloadError | ConnectionError):
        return False
    return error is None or _bugs.is_new(error)  # A page may ask again and again.


_bugs = Bugs()
log = logging.getLogger(__name__)
log.addFilter(_is_our_fault)


class Listener:
    def __init__(self, site: Site, host: str, port: int, report: Report) -> None:
        self._site, self._host, self._port, self._report = site, host, port, report
        self._loop = asyncio.SelectorEventLoop()  # Windows' own logs each page that is closed.
        self._stopping = asyncio.Event()
        self._moves = asyncio.Queue[str]()

    def run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._until_stopped())

    def stop(self) -> None:
        """From any thread, even before `run`."""
        call_on(self._loop, self._stopping.set)

    def move(self, host: str) -> None:
        """From any thread: listen on this address from now on, at the same port."""
        call_on(self._loop, lambda: self._moves.put_nowait(host))

    async def _until_stopped(self) -> None:
        serving = asyncio.create_task(self._serve())
        serving.add_done_callback(lambda _: self._stopping.set())
        await self._stopping.wait()
        serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving

    async def _serve(self) -> None:
        runner = web.AppRunner(
            self._site.app,
            logger=log,
            access_log=None,
            auto_decompress=False,
            handler_cancellation=True,
            keepalive_timeout=IDLE_SECONDS,
            shutdown_timeout=1,
        )
        await runner.setup()
        server = runner.server
        assert server
        try:
            while True:
                await self._listen_until_moved(server)
        finally:
            for connection in server.connections:
                _drop(connection)
            await runner.cleanup()

    async def _listen_until_moved(self, server: web.Server) -> None:
        door = await self._bind()
        host, self._port = door.getsockname()[:2]
        for connection in server.connections:
            if not _may_have_come_by(connection, host):
                _drop(connection)
        with closing(await self._loop.create_server(lambda: self._accept(server), sock=door)):
            self._report(Part.WEB, None)
            log.info("serving on %s:%s", host, self._port)
            following = asyncio.create_task(self._follow_address(host, self._port))
            try:
                self._host = await self._moves.get()
            finally:
                following.cancel()

    async def _bind(self) -> socket.socket:
        while True:
            try:
                return _listening(self._host, self._port)
            except (OSError, UnicodeError) as error:
                self._report(Part.WEB, _problem(error, self._host, self._port))
            with suppress(TimeoutError):
                async with asyncio.timeout(RETRY_SECONDS):
                    self._host = await self._moves.get()

    def _accept(self, server: web.Server) -> web.RequestHandler:
        self._loop.call_later(0, self._make_room, server)  # By then the newcomer is counted.
        return server()

    def _make_room(self, server: web.Server) -> None:
        """The oldest idle connections give way, so that silent ones cannot keep a phone out."""
        connections = [each for each in server.connections if each.transport]
        connections.sort(key=lambda each: each in self._site.guards.busy)
        for connection in connections[:-MOST_CONNECTIONS]:
            _drop(connection)

    async def _follow_address(self, host: str, port: int) -> None:
        """Wi-Fi comes up after the table does, and a router may change its mind."""
        bound = ip_address(host)
        if not bound.is_unspecified:
            self._site.found_at(url_of(bound, port))
            return
        with address_changes() or nullcontext() as changes:
            while True:
                self._site.found_at(url_of(bound, port))
                if changes is None:
                    await asyncio.sleep(LOOK_SECONDS)
                    continue
                with suppress(OSError):  # News was lost, which is news too.
                    await self._loop.sock_recv(changes, 1)


def _listening(host: str, port: int) -> socket.socket:
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    return socket.create_server(address, family=family, dualstack_ipv6=address[0] == "::")


def _may_have_come_by(connection: web.RequestHandler, host: str) -> bool:
    reached = connection.transport and connection.transport.get_extra_info("sockname")
    return ip_address(host).is_unspecified or not reached or reached[0] == host


def _drop(connection: web.RequestHandler) -> None:
    if connection.transport:
        connection.transport.abort()


def _problem(error: Exception, host: str, port: int) -> str:
    match getattr(error, "errno", None):
        case errno.EADDRINUSE:
            return f"port {port} is taken; stop the program that has it, or choose another port"
        case errno.EACCES:
            return f"port {port} is not allowed; choose one from 1024 up"
    return f'cannot listen on "{host}"; set host under [web] to "127.0.0.1" or "0.0.0.0"'
