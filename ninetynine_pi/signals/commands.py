"""What a parent may ask for, and each request as a line of text. Nobody lays or draws from here."""

import re
from enum import Enum

from ..rules.deckfile import shipped_deck
from ..rules.house import HELP
from ..rules.immutable import immutable
from ..rules.moves import Correction, Join, Move, Pardon, SetName, SetRules, Word
from ..rules.notation import Notation, first_word
from ..rules.presets import preset_rules
from ..rules.seats import SEATS, numbered_seat, read_typed_name
from ..rules.text import Unreadable, fold, quoted, read_whole
from .state import TableState
from .storage import SavedGame
from .sums import LEVELS

HIGHEST_NUMBER = 999_999_999
MOST_HELP = len(HELP) - 1


@immutable
class NewGame:
    """Give up the game that is on, and go to the lobby."""


@immutable
class UseDeck:
    """Play with another of the table's decks, by name. Only in the lobby."""

    name: str


@immutable
class UseSeats:
    """The first so many seats are in, and no others. Only in the lobby."""

    count: int


@immutable
class AsInstalled:
    """Back to the house rules of the settings file and, unless a game is on, to its deck."""


@immutable
class GiveHelp:
    """One of the steps of help, from 0 for none, to whoever has this seat."""

    seat: int
    step: int


@immutable
class SetLevel:
    """The level of sums of whoever has this seat. Their answers go on moving it."""

    seat: int
    level: int


@immutable
class ChangePerson:
    """A new name, or with None they are deleted. A `trial` only asks whether that would do."""

    id: int
    name: str | None
    trial: bool = False


@immutable
class ResumeGame:
    """`game` is for one that is too old for the table to have at hand."""

    number: int
    game: SavedGame | None = None


@immutable
class ForgetGame:
    """It has been deleted, so is no longer to be offered."""

    number: int


class Edit(Enum):
    CHANGE = "change"
    INSERT = "insert"  # Before that turn.
    REMOVE = "remove"


@immutable
class EditTurn:
    """Put one of the last few turns right. The round's first card is turn 1."""

    number: int
    edit: Edit
    card: str = ""  # As a record writes it: "7", "A 11".


Payload = (
    Move
    | NewGame
    | UseDeck
    | UseSeats
    | AsInstalled
    | GiveHelp
    | SetLevel
    | ChangePerson
    | ResumeGame
    | ForgetGame
    | EditTurn
)


@immutable
class Target:
    """What a parent was looking at, written as in a query. None stands for any."""

    game: str | None = None  # Empty for the lobby.
    round: str | None = None
    undo: str | None = None

    def holds(self, state: TableState) -> bool:
        """Whether the table's public state is still that."""
        undo = state["undo"]["id"] if state["undo"] else None
        pairs = (self.game, state["game"]), (self.round, state["round"]), (self.undo, undo)
        return all(seen in (None, str(now or "")) for seen, now in pairs)


def read_correction(line: str) -> Move:
    """One line of a record, in which players are written as `seat 3`."""
    move = Notation(shipped_deck()).read(line)  # No correction names a card, so any deck will do.
    if isinstance(move, Join | SetName):
        read_typed_name(move.name)
    if isinstance(move, Correction | Pardon) or move in (Word.UNDO, Word.PAUSE, Word.RESUME):
        return move
    raise Unreadable(f"{quoted(line)} is played at the table, not from a phone")


def read_preset(name: str) -> Move | AsInstalled:
    if fold(name).replace("-", " ") == "as installed":
        return AsInstalled()
    return SetRules(preset_rules(name))


def read_help(text: str) -> GiveHelp:
    seat, step = _seat_and_number(text, "gives no help; write a seat and a step")
    return GiveHelp(seat, read_whole(step, "a step of help", 0, MOST_HELP))


def read_level(text: str) -> SetLevel:
    seat, level = _seat_and_number(text, "sets no level; write a seat and a level")
    return SetLevel(seat, read_whole(level, "a level of sums", min(LEVELS), max(LEVELS)))


def _seat_and_number(text: str, problem: str) -> tuple[int, str]:
    who, _, number = text.strip().rpartition(" ")
    if not (seat := numbered_seat(who.strip())):
        raise Unreadable(f"{quoted(text)} {problem}, as in seat 2 3")
    return seat, number


def read_edit(text: str) -> EditTurn:
    match = re.fullmatch(r"(\S+) (?:(remove)|(change|insert) (.+))", fold(text))
    if not match:
        forms = "3 change 7, 3 insert 7 or 3 remove"
        raise Unreadable(f"{quoted(text)} changes no turn; write such as {forms}")
    number = read_whole(match[1], "a turn's number", 1, HIGHEST_NUMBER)
    return EditTurn(number, Edit(match[2] or match[3]), match[4] or "")


def read_game_number(text: str) -> int:
    return read_whole(text, "a game's number", 1, HIGHEST_NUMBER)


def read_person_id(text: str) -> int:
    return read_whole(text, "a person's number", 1, HIGHEST_NUMBER)


def read_change(text: str) -> ChangePerson:
    match = re.fullmatch(r"(?is)(\S+)\s+(try\s+)?(?:delete|rename\s+(.+))", text.strip())
    if not match:
        raise Unreadable(f"{quoted(text)} changes nobody; write 3 rename Mia or 3 delete")
    name = match[3] and read_typed_name(match[3])
    return ChangePerson(read_person_id(match[1]), name, trial=bool(match[2]))


def read_command(line: str) -> Payload:
    verb, rest = first_word(re.sub(r"(?i)^\s*(new|resume|forget)[\W_]*game", r"\1-game", line))
    match verb:
        case "new-game" if not rest:
            return NewGame()
        case "resume-game":
            return ResumeGame(read_game_number(rest))
        case "forget-game":
            return ForgetGame(read_game_number(rest))
        case "deck":
            return UseDeck(rest)
        case "seats":
            return UseSeats(read_whole(rest, "the number of seats", 0, len(SEATS)))
        case "preset":
            return read_preset(rest)
        case "help":
            return read_help(rest)
        case "level":
            return read_level(rest)
        case "person":
            return read_change(rest)
        case "turn":
            return read_edit(rest)
    return read_correction(line)


def write_command(payload: Payload) -> str:
    match payload:
        case NewGame():
            return "new-game"
        case ResumeGame(number):
            return f"resume-game {number}"
        case ForgetGame(number):
            return f"forget-game {number}"
        case UseDeck(name):
            return f"deck {name}"
        case UseSeats(count):
            return f"seats {count}"
        case AsInstalled():
            return "preset as installed"
        case GiveHelp(seat, step):
            return f"help seat {seat} {step}"
        case SetLevel(seat, level):
            return f"level seat {seat} {level}"
        case ChangePerson(id, name, trial):
            return f"person {id} {'try ' * trial}{f'rename {name}' if name else 'delete'}"
        case EditTurn(number, edit, card):
            return f"turn {number} {edit.value} {card}".rstrip()
    return Notation(shipped_deck()).write(payload)
