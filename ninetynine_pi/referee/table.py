"""The roster and the game that is on, and the one way to do each thing that touches both."""

from collections.abc import Iterable

from ..english.screen import Text
from ..rules.house import NAMES, HouseRules
from ..rules.moves import Join, Leave
from ..rules.record import write_record
from ..rules.refusal import Refusal
from ..rules.seats import SEATS
from ..rules.state import State
from ..signals.codes import CardCode, read_code
from ..signals.cues import Call
from ..signals.faults import Part
from ..signals.inputs import Button, PairingInfo
from ..signals.messages import Who, Words
from ..signals.phones import Phones
from ..signals.screens import Notice, Picture
from ..signals.sources import Source, presses_from
from ..signals.storage import Begin, Close, Enrol, Notes, Reopen, SavedGame, SavedState
from ..signals.sums import answered
from ..signals.table_config import TableConfig
from .faces import Faces
from .hearing import Hearing
from .learned import LearnedButtons
from .live.calls import Calls
from .live.events import ButtonsUnheard, Event, ScorekeeperNamed
from .live.game import LiveGame
from .live.levels import Levels
from .live.situation import Situation
from .outbox import Outbox
from .preferences import Preferences
from .roster.groups import Groups
from .roster.help import Help
from .roster.roster import Roster
from .season.advice import suggested_steps
from .season.season import PlayerKey, Season
from .season.tally import tallies
from .sightings import Sightings
from .unfinished import GivenUp, Unfinished


class Table:
    def __init__(self, config: TableConfig, now: int) -> None:
        self.config, self.outbox = config, Outbox(now)
        self.faults: dict[Part, str] = {}
        self._lost: dict[Source, frozenset[int]] = {}
        self.pairing: PairingInfo | None = None
        self.phones: Phones | None = None  # None at a table that cannot let them in.
        self.sittings = 0  # Counts each time that the table leaves a game, or resumes one.
        self.live_game: LiveGame | None = None

    def load(self, saved: SavedState) -> None:
        """Takes up what is stored, at the start or after a bug."""
        self.preferences = Preferences(saved.preferences, self.outbox.effects)
        self.roster = Roster(self.config, self.preferences)
        self.levels = Levels(self.preferences)
        self.learned = LearnedButtons(self.preferences)
        self.unfinished = Unfinished(saved.unfinished, self.preferences)
        self.season = Season(self.preferences)
        self.enrolled = dict(saved.enrolled)
        self.faces = Faces(saved.faces, self.outbox.effects)
        self.games_begun = saved.last_number
        self._sit_down(saved.game)

    @property
    def live(self) -> Situation | None:
        """How the game stands, or None in the lobby."""
        return self.live_game.situation if self.live_game else None

    @property
    def game(self) -> Situation:
        """The same, for whatever can only happen in a game."""
        assert self.live_game
        return self.live_game.situation

    def feed(self, event: Event) -> Situation:
        assert self.live_game
        return self.live_game.feed(event)

    @property
    def rules(self) -> HouseRules:
        """Those of the game that is on, or else of the next."""
        playing = self.live and not self.live.state.winner
        return self.state.rules if playing else self.roster.setup.rules

    @property
    def chosen_rules(self) -> HouseRules:
        """As a parent left them, though groups play a tie off whatever was chosen."""
        rules = self.rules
        return rules.changed(self.roster.tie_rule) if self.roster.groups else rules

    @property
    def as_installed(self) -> bool:
        return self.rules.deck == self.config.rules.deck and self.has_installed_rules

    @property
    def has_installed_rules(self) -> bool:
        """Whatever the deck, which has its own usual hand and chips."""
        rules = self.chosen_rules
        usual = HouseRules(rules.deck).changed(*self.config.rules.listed())
        return all(rules.value(name) == usual.value(name) for name in NAMES)

    @property
    def state(self) -> State:
        """In the lobby, the state that a game would begin with."""
        return self.live.state if self.live else State.first(self.roster.setup)

    def rules_of(self, seat: int | None) -> HouseRules:
        """Those that hold for this seat, which may not be in the game."""
        return self.rules if seat in (None, *self.state.players) else self.roster.setup.rules

    @property
    def total(self) -> int | None:
        return self.live.total if self.live else None

    @property
    def seats(self) -> list[int]:
        """This table's, and any more that its game has."""
        return sorted({*self.roster.seats, *self.state.players})

    @property
    def joining(self) -> list[int]:
        """These seats asked to join during a round, and are waiting for it to end."""
        return [seat for seat in self.roster.seats if seat in self.preferences.listed("joining")]

    @property
    def only_plug_ins(self) -> bool:
        return presses_from(self.config.sources) == {Source.PLUG_IN}

    @property
    def buttons(self) -> int:
        """How many seats it is worth showing: with plug-in buttons alone, those that have one."""
        if not self.only_plug_ins:
            return self.config.seats
        return max([2, *self.learned.by_seat, *self.roster.joined])

    @property
    def seats_in_use(self) -> int:
        """The table's page has a button only for each seat that was set up."""
        if Source.PAGE not in self.config.sources:
            return self.config.seats
        return max([2, *self.state.players, *self.joining])

    def who(self, seat: int) -> Who:
        return (self.live and self.live.players.get(seat)) or self.roster.who(seat)

    def help_of(self, seat: int) -> Help:
        return Help.of(self.rules_of(seat), seat)

    def suggested_help(self) -> dict[int, int]:
        """A step of help, by seat, for each player whose past games call for another."""
        keys = self._season_keys(self.seats)
        steps = suggested_steps(self.season.games, {k: self.help_of(s) for s, k in keys.items()})
        return {seat: steps[key] for seat, key in keys.items() if key in steps}

    def saved(self) -> SavedState:
        """What a restart would find now."""
        game = self.live_game.saved() if self.live_game else None
        games = self.unfinished.games.values()
        stored, faces = self.preferences.stored, self.faces.pictures
        return SavedState(stored, self.enrolled, game, (*games,), self.games_begun, faces=faces)

    def enrol(self, code: str, card: CardCode | None) -> None:
        self.enrolled.pop(code, None)
        if card:
            self.enrolled[code] = card
        self.outbox.effects.append(Enrol(code, card))

    def name_scorekeeper(self, scorekeeper: bool | None) -> None:
        self.preferences.set("scorekeeper", scorekeeper)
        if self.live:
            self.feed(ScorekeeperNamed(self.outbox.now, scorekeeper))

    def set_fault(self, part: Part, problem: str | None) -> None:
        self.faults.pop(part, None)
        if problem:
            self.faults[part] = problem
        self._note_unheard()

    def set_unheard(self, source: Source, seats: frozenset[int]) -> None:
        self._lost[source] = seats
        self._note_unheard(noticed_late=True)

    def hear(self, press: Button) -> Button:
        """The press, with the stamp that it is judged by."""
        press = self._hearing.stamped(press)
        if self.faults or any(self._lost.values()):
            self._note_unheard()
        return press

    def refuse(self, why: Words) -> Words:
        self.outbox.refuse(Text.NOT_NOW, why)
        return why

    def begin(self) -> bool:
        """The game is kept only if it gets its first move."""
        roster = self.roster
        if len(roster.joined) < 2:
            self.outbox.refuse(Text.WHO_IS_IN, Text.TWO_PLAYERS, Call.NEED_PLAYERS)
        elif not roster.setup.rules.can_deal(roster.joined):
            self.refuse(Refusal.DECK_TOO_SMALL)
        else:
            self.games_begun += 1
            people = {str(seat): roster.who(seat).person for seat in roster.joined}
            notes: dict[str, object] = {"people": people}
            if roster.practising:
                notes["practice"] = True
            if roster.groups:
                notes |= {"groups": roster.groups.stored(), "final": roster.groups.final}
            self.outbox.effects += [Begin(roster.setup, self.games_begun), Notes(notes)]
            heading = write_record(roster.setup, whole_deck=True)
            self._open(SavedGame(self.games_begun, heading, notes=notes))
        return self.live is not None

    def leave_if_void(self) -> None:
        """A game with no move is not kept, unless a sum was answered in it."""
        if self.live and not self.live.undo.move:
            self._leave(void=True)

    def new_game(self, groups: Groups | None = None) -> None:
        """Whatever is on is given up, and can be resumed."""
        live, tournament = self.live, self._next_stage()
        if live and live.practice:
            self._leave(void=True)
        elif self.live_game and not self.state.winner:
            self.unfinished.add(self.live_game.saved())
        elif tournament:
            self.unfinished.add(tournament)
        elif live:
            self.unfinished.go_back_to(None)
        self._leave(groups)

    def go_on(self, winner: int | None = None) -> None:
        """To what follows a game with a winner, or a group whose winner is named."""
        before = None if self.live else self.roster.groups
        groups = before.won_by(winner) if before and winner else self._next_stage()
        self.unfinished.go_back_to(before)
        self._leave(groups)
        if groups and not groups.final:
            self.outbox.show(Notice(Picture.QUESTION, groups.title, Text.PLAYED_ELSEWHERE))

    def resume(self, given_up: GivenUp, *, undoing: bool = False) -> None:
        """`undoing` goes back a step, so groups that were only just formed are not kept."""
        game = given_up.game
        if undoing and not self.live:
            self.unfinished.go_back_to(None)
        else:
            self.new_game()
        self.unfinished.remove(given_up.number)
        self.roster.practise(False)
        self.roster.form(given_up.groups)
        if game:
            people = game.notes.get("people", {})
            self.roster.reseat({int(seat): id for seat, id in people.items()})
            self.outbox.effects.append(Reopen(game))
        self._sit_down(game)
        self.greet(Call.WELCOME_BACK)

    def greet(self, call: Call) -> None:
        outbox, live = self.outbox, self.live
        outbox.say(call)
        if not live:
            return
        Calls(outbox, self.who).table(live.state, live.total)
        if stranded := [seat for seat in live.state.seats_in if not live.buttons[seat]]:
            who = self.who(stranded[0])
            outbox.say(Call.NO_BUTTON, who)
            outbox.insist(
                Notice(Picture.BUTTON, Text.NO_BUTTON, Text.MOVE_OR_LEAVE(who=who)), who.seat
            )
        if (round := live.state.round) and round.top and not live.question:
            words = Text.IS_LAST_CARD(card=round.top.card.name)
            outbox.show(Notice(Picture.CARD, Text.WELCOME_BACK, words))

    def _season_keys(self, seats: Iterable[int]) -> dict[int, PlayerKey]:
        """In groups a colour is not one person, so guests have none."""
        people = {seat: self.roster.people.get(self.who(seat).person or 0) for seat in seats}
        guests = {} if self.roster.groups else {seat: -seat for seat in people}
        return guests | {seat: p.id for seat, p in people.items() if p and p.name}

    def _next_stage(self) -> Groups | None:
        groups, live = self.roster.groups, self.live
        if groups and live and (seat := live.state.winner):
            return groups.won_by(seat, live.players[seat].person, live.number)
        return groups

    def _leave(self, groups: Groups | None = None, *, void: bool = False) -> None:
        """To the lobby. The same players are in, but for anyone who went to bed."""
        if live := self.live_game:
            saved = live.saved()
            sums = [] if self.game.practice else answered(saved.notes)
            if self.state.winner and not void:  # Only now can its end no longer be undone.
                self.season.add(saved.number, tallies(live.game, sums), self._season_keys(SEATS))
            seats = set(live.game.setup.names)
            for move in reversed([step.move for step in live.game.standing()]):
                if isinstance(move, Leave | Join):
                    (seats.add if isinstance(move, Join) else seats.discard)(move.seat)
            self.roster.join(seats | {*self.joining})
            self.preferences.set("joining", None)
            if void and sums:
                self.unfinished.games[saved.number] = saved
            self.outbox.effects.append(Close(void and not sums))
        if not void:
            self.roster.practise(False)
            self.roster.form(groups)
            self.outbox.clear(everything=True)
        self.preferences.set("resting", self.sightings.resting(self.outbox.now) or None)
        self._sit_down(None)

    def _sit_down(self, game: SavedGame | None) -> None:
        """From what is stored and nothing else, so that a trace can begin here."""
        self.sittings += 1
        self._hearing = Hearing(self.config.sources)
        resting = [str(code) for code in self.preferences.listed("resting")]
        self.live_game = None
        if game:
            self._open(game)
            codes = (row.code for row in reversed(game.rows) if row.code and read_code(row.code))
            resting = [next(codes, "")]
        self.sightings = Sightings(self.outbox.now, resting)

    def _open(self, game: SavedGame) -> None:
        self.live_game = LiveGame(game, self.config, self.outbox, self.levels)
        self.name_scorekeeper(self.preferences.scorekeeper)
        self._note_unheard()

    def _note_unheard(self, *, noticed_late: bool = False) -> None:
        if self.live:
            buttons = self._hearing.unheard(self.faults, self._lost)
            self.feed(ButtonsUnheard(self.outbox.now, buttons, noticed_late))
