"""The referee: inputs and the time go in; a view and effects come out."""

from collections.abc import Mapping

from ..english.screen import Text
from ..signals.cues import Call, Sound
from ..signals.effects import Checkpoint, Effect, Heard, Reply
from ..signals.inputs import Button, Command, Health, Input, Unheard
from ..signals.phones import Phones
from ..signals.plug_ins import Wanted
from ..signals.sources import Source
from ..signals.storage import SavedState
from ..signals.table_config import TableConfig
from ..signals.views import Lamp, View
from .commands import handle_command
from .navigation.navigation import Navigation
from .practice import end_practice_if_over
from .public_state import PublicState
from .table import Table
from .timing import earliest


class Referee:
    def __init__(self, config: TableConfig, saved: SavedState, now: int) -> None:
        self.table = table = Table(config, saved, now)
        table.leave_if_void()
        end_practice_if_over(table)
        table.greet(Call.WELCOME_BACK if table.live else Call.HELLO)
        self.navigation = Navigation(table)
        self._public_state = PublicState(table)
        self._sitting = table.sittings

    @property
    def due(self) -> int | None:
        """When `advance` next has something to do."""
        table = self.table
        return earliest(
            table.outbox.due, table.live.due if table.live else None, self.navigation.due
        )

    def advance(self, now: int) -> None:
        table, outbox = self.table, self.table.outbox
        while (due := self.due) is not None and due <= now:
            outbox.now = max(outbox.now, due)
            outbox.tick()
            if table.live:
                table.live.tick()
            self.navigation.tick()
            self._arrange()
        outbox.now = max(outbox.now, now)

    def acknowledge(self, press: Button, now: int) -> None:
        """Its lamp answers a press before anything is made of it."""
        self.navigation.flash(press.seat, now)

    def feed(self, input: Input) -> None:
        self.advance(input.at)
        table = self.table
        if isinstance(input, Command) and self._too_late(input):
            # It has no effect at all, so a trace replays the same without it.
            table.outbox.effects.append(Reply(input.request_id, Text.MOVED_ON))
            return
        table.outbox.effects.append(Heard(input))
        match input:
            case Command(_, request_id, payload):
                self.navigation.touch()
                deck = table.rules.deck
                table.outbox.effects.append(Reply(request_id, handle_command(table, payload)))
                if table.rules.deck != deck:  # What is open may be teaching the old one.
                    self.navigation.leave()
            case Health(_, part, problem):
                table.set_fault(part, problem)
            case Phones():
                table.phones = input
            case Unheard(_, source, seats):
                table.set_unheard(source, seats)
            case Button(down=True):
                self.navigation.feed(table.hear(input))
            case _:
                self.navigation.feed(input)
        self._arrange()

    @property
    def lamps(self) -> Mapping[int, Lamp]:
        return self.navigation.lamps

    @property
    def wanted(self) -> Wanted:
        table = self.table
        playing = table.live.game.state.seats_in if table.live else table.roster.joined
        return Wanted(
            table.learned.by_seat, frozenset(playing), self.navigation.mode.learns_buttons
        )

    @property
    def view(self) -> View:
        navigation = self.navigation
        state = self._public_state.state(navigation.keypad)
        return View(navigation.frame, navigation.lamps, state, self.table.rules.deck)

    def take_effects(self) -> list[Effect]:
        outbox, preferences = self.table.outbox, self.table.preferences
        if Source.CAMERA in self.table.config.sources:
            teaching = self.navigation.mode.teaches_faces
            self.table.faces.tell_camera(self.table.rules.deck, teaching=teaching)
        effects = outbox.effects.copy()
        if outbox.cues and preferences.volume:
            cues, limit = tuple(outbox.cues), self.table.rules.limit
            effects.append(Sound(cues, preferences.volume, preferences.voice, limit))
        outbox.effects.clear()
        outbox.cues.clear()
        return effects

    def _too_late(self, command: Command) -> bool:
        """Judged here, since another phone's command or a card may have come just before it."""
        if not command.target:
            return False
        return not command.target.holds(self._public_state.state(self.navigation.keypad))

    def _arrange(self) -> None:
        table = self.table
        table.leave_if_void()
        end_practice_if_over(table)
        if self._sitting == table.sittings:
            self.navigation.arrange()
            return
        self._sitting, busy = table.sittings, self.navigation.leave()
        self.navigation = Navigation(table, keypad_was_busy=busy)
        table.outbox.effects.append(Checkpoint(table.outbox.now, table.saved(), busy))
