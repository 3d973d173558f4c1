"""A table that is played at the page: its socket, the scene that goes out, and what comes back.

The buttons and keys are in `inputs.py`. These are the page's other messages:

| Message | Meaning |
|---|---|
| `do, ID` | One of the controls that the scene offers. |
| `start, FORM, PLAYERS, DECK, GAME` | The set-up screen. The scene's `answer` names the FORM. |
| `join, FORM, NAME, COMPUTER`; `leave, SEAT` | Someone comes, or goes. |
"""

from base64 import b64encode
from collections import deque
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from ..app import App
from ..rules.moves import Leave
from ..rules.text import Unreadable
from ..signals.inputs import Clock, Input
from ..web.mirror import Mirror
from ..web.site import file_route
from . import scene
from .advice import Hands, advice, how_to_play, in_words
from .inputs import PageInputs
from .keyboard import Keyboard, meanings
from .offers import Offer, Offers
from .scene_types import Answer, Hand, Network, Scene
from .set_up import latecomer, plan, set_up

STATIC = Path(__file__).with_name("static")
MOST_A_SECOND = 2000  # Messages from one page. A scanner sends two to four for each character.


class Dealt(NamedTuple):
    """What the virtual table adds to the scene."""

    hands: Hands
    hand: Hand | None  # It takes the keypad's place.
    actions: list[Offer]


def page_routes(home: str) -> list[web.RouteDef]:
    files = [file_route(home + path.name, path) for path in STATIC.iterdir()]
    return [file_route(home, STATIC / "table.html"), *files]


class PageTable:
    """One of the loop's parts. `play` and `sim` each build an `App`, and give it to `_run_on`."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.picture: dict[str, object] = {}
        self.mirror = Mirror(lambda: dict(self.picture), MOST_A_SECOND)
        self.inputs = PageInputs(lambda: self.keyboard, clock())
        self._asked: deque[object] = deque()
        self._answer: Answer | None = None
        self._seen: object = None

    @property
    def keyboard(self) -> Keyboard:
        referee = self.app.referee
        return Keyboard(frozenset(scene.seats_on_show(referee.table)), meanings(referee))

    @property
    def due(self) -> int | None:
        return 0 if self._basis != self._seen else self.inputs.due

    def poll(self, now: int) -> list[Input]:
        self._show()
        while self._asked:
            self._handle(self._asked.popleft(), now)
        return self.inputs.poll(now)

    def hear(self, connection: object, message: object) -> None:
        """From any thread. What is not one of the page's messages is passed over."""
        self._asked.append(message)
        self.inputs.hear(connection, message, self._clock())
        self.app.inbox.wake()

    async def socket(self, request: web.Request) -> web.StreamResponse:
        async with self.mirror.visit(request) as visit:
            try:
                async for message in visit.messages():
                    if isinstance(message, list):
                        await self._receive(visit, message)
            finally:
                self.hear(visit, None)
        return visit.socket

    def _run_on(self, app: App) -> None:
        self.app = app
        self._offers = Offers(app.referee, app.inbox.post, self._clock)
        app.loop.parts.append(self)

    def _draw(self, pixels: bytes) -> None:
        self.picture["pixels"] = b64encode(pixels).decode()
        self.mirror.stir()

    async def _receive(self, connection: object, message: list[object]) -> None:
        self.hear(connection, message)

    @property
    def _basis(self) -> object:
        """All that the scene follows from."""
        joining = self.app.referee.table.joining
        return self.app.outputs.view, joining, self.inputs.carrier, self._answer, self._network()

    def _network(self) -> Network | None:
        return None

    def _dealt(self) -> Dealt | None:
        return None

    def _started(self, computers: set[int]) -> None:
        """The set-up screen's commands are on their way."""

    def _seated(self, seat: int, *, computer: bool) -> None:
        """A latecomer's command is on its way."""

    def _handle(self, message: object, now: int) -> None:
        table, order = self.app.referee.table, self._offers.order
        form: str | None = None
        try:
            match message:
                case ["do", str(id)]:
                    self._offers.do(id)
                case ["leave", int(seat)] if seat in (*table.state.seats_in, *table.joining):
                    order(Leave(seat))
                case ["join", str(form), str(name), bool(computer)]:
                    order(join := latecomer(table, name))
                    self._seated(join.seat, computer=computer)
                case ["start", str(form), list(players), str(deck), str(game)]:
                    commands, computers = plan(table, players, deck, game)
                    for command in commands:
                        order(command)
                    self._started(computers)
            problem = ""
        except Unreadable as error:
            problem = str(error)
        if form:
            self._answer = Answer(form=form, problem=problem)

    def _show(self) -> None:
        if (basis := self._basis) != self._seen:
            self._seen = basis
            self.picture["scene"] = self._scene()
            self.mirror.stir()

    def _scene(self) -> Scene:
        referee, offers, keyboard = self.app.referee, self._offers, self.keyboard
        table, rules, dealt = referee.table, referee.table.rules, self._dealt()
        computers = dealt.hands.computers if dealt else frozenset()
        choice = set_up(table, computers)
        game = next(each["title"] for each in choice["games"] if each["name"] == choice["game"])
        offers.withdraw()
        actions = offers.actions()
        if dealt:
            actions = [] if dealt.hands.dealing else [*dealt.actions, *actions]
        return Scene(
            virtual=bool(dealt),
            phase=table.state.phase.value if table.live else "lobby",
            total=table.total,
            screen=in_words(referee.navigation.frame.screen),
            advice=advice(referee, dealt.hands if dealt else None),
            rules=how_to_play(rules, virtual=bool(dealt)),
            deck=[scene.card_face(card, rules.limit) for card in rules.deck.cards],
            seats=scene.seats(referee, computers),
            keys=scene.keys(referee, keyboard),
            hand=dealt.hand if dealt else None,
            choices=offers.choices(keyboard),
            actions=[offers.control(action) for action in actions],
            turns=offers.turns(),
            pause=offers.pause(),
            ways_back=offers.ways_back(),
            same_again=offers.same_again(game),
            set_up=choice,
            carrier=self.inputs.carrier,
            network=self._network(),
            answer=self._answer,
        )
