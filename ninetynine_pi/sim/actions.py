"""The page's big buttons, which do for people what takes a real table some taps or a hold."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import NamedTuple

from ..referee.live.situation import DEAF, Unchosen, Unread
from ..referee.navigation.guard import NEW_QUESTION
from ..referee.referee import Referee
from ..rules.moves import Join, Leave
from ..rules.text import SECOND
from ..signals.commands import NewGame, Payload
from ..signals.keys import Key
from ..signals.views import Keypad
from .bots import Bots
from .fingers import Fingers
from .people import People
from .players import BRISK

RIVALS = 3  # For a newcomer.
TO_SIT_DOWN = 3 * SECOND // 2
GIVEN_UP_AFTER = 6 * SECOND  # An action that has changed nothing by then is offered again.


class Verb(Enum):
    PLAY = "play"
    DEAL = "deal"
    CHOOSE = "choose"
    DENY = "deny"
    PLAY_AGAIN = "play again"
    NEW_GAME = "new game"
    SWITCH_ON = "switch on"


class Action(NamedTuple):
    verb: Verb
    value: int | None = None

    def __str__(self) -> str:
        return self.verb.value if self.value is None else f"{self.verb.value} {self.value}"


class Role(Enum):
    PERSON = "person"
    COMPUTER = "computer"
    EMPTY = "empty"


class Actions:
    """One is done only while it is offered, and once, however often it is asked for."""

    def __init__(
        self,
        referee: Referee,
        people: People,
        bots: Bots,
        fingers: Fingers,
        command: Callable[[Payload], None],
    ) -> None:
        self._referee, self._table, self._command = referee, referee.table, command
        self._people, self._bots, self._fingers = people, bots, fingers
        self.switched_off = False
        self.doing: Action | None = None
        self.due: int | None = None
        self._stage: object = None
        self._since = 0  # When that stage began.

    @property
    def offered(self) -> list[Action]:
        table, people, state = self._table, self._people, self._table.state
        if self.switched_off:
            return [Action(Verb.SWITCH_ON)]
        if self._referee.navigation.keypad is Keypad.MENU:
            return []
        if not table.live:
            return [Action(Verb.PLAY if len(state.players) < 2 else Verb.DEAL)]
        if state.winner:
            return [Action(Verb.PLAY_AGAIN)]
        if people.all_out:
            return [Action(Verb.NEW_GAME)]
        if people.asked and isinstance(question := table.live.question, Unchosen):
            return [Action(Verb.CHOOSE, value) for value in question.values]
        if people.asked and isinstance(table.live.question, Unread):
            return [Action(Verb.DENY)]
        deals = not state.round and not state.paused and state.dealer in people.seats
        return [Action(Verb.DEAL)] * deals

    def roles_for(self, seat: int) -> list[Role]:
        """People come and go only before a game. Nobody can join a final."""
        groups = self._table.roster.groups
        if not self._table.live and not (groups and groups.final):
            return list(Role)
        return [Role.PERSON, Role.COMPUTER] if seat in self._table.state.players else []

    def look(self, now: int) -> None:
        table, state = self._table, self._table.state
        question = table.live and table.live.question
        stage = table.sittings, state.number, state.phase, question, self.switched_off
        if stage != self._stage:
            self._stage, self._since, self.due = stage, now, now
        if self.due is not None and self.due <= now:
            self.doing = self.due = None

    def do(self, name: str, now: int) -> None:
        action = next((action for action in self.offered if str(action) == name), None)
        if self.doing or not action:
            return
        self.doing, self.due = action, now + GIVEN_UP_AFTER
        table, bots, lasted = self._table, self._bots, now - self._since
        match action:
            case Verb.PLAY, _:
                self._seat_a_newcomer()
                bots.later(TO_SIT_DOWN, bots.deal)
            case Verb.DEAL, _:  # The referee hears no press just after a round,
                bots.later(max(0, DEAF - lasted) if table.live else 0, bots.deal)
            case Verb.CHOOSE, int(value):  # and no key just after a question.
                bots.later(max(0, NEW_QUESTION - lasted), partial(bots.choose, value))
            case Verb.DENY, _:
                bots.later(max(0, NEW_QUESTION - lasted), partial(bots.type, Key.UNDO))
            case Verb.PLAY_AGAIN, _:
                self._fingers.hold(table.seats[0], until=lambda: not table.live)
            case Verb.NEW_GAME, _:
                self._command(NewGame())
            case Verb.SWITCH_ON, _:
                self._leave_the_menus()

    def seat(self, seat: int, role: Role) -> None:
        table, computers = self._table, self._bots.computers
        if seat not in table.seats or role not in self.roles_for(seat):
            return
        if role is Role.COMPUTER:
            computers[seat] = BRISK
            return
        computers.pop(seat, None)
        if role is Role.PERSON and seat not in table.state.players:
            self._command(Join(seat, table.who(seat).name))
        elif role is Role.EMPTY and seat in table.state.players:
            self._command(Leave(seat))

    def _seat_a_newcomer(self) -> None:
        seats = self._table.seats
        person = next(iter(self._people.seats), seats[0])
        self.seat(person, Role.PERSON)
        for rival in [seat for seat in seats if seat != person][:RIVALS]:
            self.seat(rival, Role.COMPUTER)

    def _leave_the_menus(self) -> None:
        if self._referee.navigation.keypad is Keypad.MENU:
            self._bots.type(Key.UNDO)
            self._bots.later(SECOND // 4, self._leave_the_menus)
        else:
            self.switched_off = False
