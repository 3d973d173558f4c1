"""The lines before a trace's first time: the settings and the saved state that it starts from."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..rules.deckfile import SHIPPED, find_deck, read_deck, shipped_deck
from ..rules.house import HouseRules
from ..rules.moves import Join, Move, SetName, SetRules
from ..rules.notation import Notation, first_word
from ..rules.seats import SEATS, colour, read_typed_name
from ..rules.text import Unreadable, fold, quoted, read_seconds, read_whole, suggest, write_seconds
from ..signals.codes import read_code
from ..signals.storage import (
    Close,
    Enrol,
    KeepFace,
    Remember,
    Reopen,
    SavedGame,
    SavedState,
    StoreCommand,
)
from ..signals.sums import answered
from ..signals.table_config import TableConfig
from ..signals.table_moves import StoredMove
from .lines import read_face, read_seat, read_source, read_text, without_comment, write_text

_WAITS = {"early-press": 10, "dim-after": 86_400, "sleep-after": 86_400}
_WORDS = (
    "seats",
    "keypad",
    "sources",
    *_WAITS,
    "rule",
    "person",
    "joined",
    "code",
    "face",
    "saved",
    "game",
)


@dataclass
class Heading:
    config: TableConfig
    stored: list[StoreCommand] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)  # For a parent to make in the lobby.


def write_settings(config: TableConfig) -> str:
    deck = config.rules.deck
    lines = [f"seats {config.seats}", f"keypad {'on' if config.keypad else 'off'}"]
    lines.append(" ".join(["sources", *(source.word for source in config.sources)]))
    lines += [f"{name} {write_seconds(getattr(config, name.replace('-', '_')))}" for name in _WAITS]
    if deck.name in SHIPPED and deck == shipped_deck(deck.name):
        lines.append(f"rule deck {deck.name}")
    else:
        lines += [f"| {line}".rstrip() for line in deck.source.strip().split("\n")]
    lines += [f"rule {Notation(deck).write_rule(rule)}" for rule in config.rules.listed()]
    return "".join(f"{line}\n" for line in lines)


def write_saved(saved: SavedState) -> str:
    """Of the games that were given up, only what the menu needs to list them."""
    lines = [f"code {write_text(code)} {card}" for code, card in saved.enrolled.items()]
    lines += [f"face {face}" for face in saved.faces]  # No picture leaves the table in a trace.
    lines += [f"saved {key} {json.dumps(value)}" for key, value in saved.preferences.items()]
    games = [*saved.unfinished, *filter(None, [saved.game])]
    for game in sorted(games, key=lambda game: game.number):  # A store gives numbers in order.
        players = game.heading.partition("\n")[0]
        lines.append(_game_line(SavedGame(game.number, players, notes=game.notes), "unfinished"))
    if all(game.number < saved.last_number for game in games) and saved.last_number:
        lines.append(_game_line(SavedGame(saved.last_number, ""), "last"))
    if saved.game:
        lines.append(_game_line(saved.game, "open"))
    return "".join(f"{line}\n" for line in lines)


def _game_line(game: SavedGame, kind: str) -> str:
    return (
        f"game {json.dumps([kind, game.number, game.heading, game.reached, game.notes, game.rows])}"
    )


def read_heading(lines: Sequence[tuple[int, str]], config: TableConfig, folder: Path) -> Heading:
    """`lines` come with their numbers. What they do not give is as in `config`."""
    heading, names = Heading(config), {seat: colour(seat) for seat in SEATS}
    spelt = [text.strip()[1:].removeprefix(" ") for _, text in lines if text.strip()[0] == "|"]
    words = [(n, *first_word(without_comment(text))) for n, text in lines if text.strip()[0] != "|"]

    def order(line: tuple[int, str, str]) -> bool:
        """A rule may name the deck's owner or a person that a later line gives."""
        return line[1] in ("rule", "joined") and first_word(line[2])[0] != "deck"

    number = lines[0][0] if lines else 0
    try:
        if spelt:
            heading.config = replace(config, rules=HouseRules(read_deck("\n".join(spelt))))
        for number, word, rest in sorted(words, key=order):  # noqa: B007
            _read(heading, word, rest, names, folder)
    except Unreadable as error:
        raise Unreadable(f"line {number}: {error}") from None
    return heading


def _read(heading: Heading, word: str, rest: str, names: dict[int, str], folder: Path) -> None:
    changes: dict[str, Any] = {}
    rules = heading.config.rules
    match word, first_word(rest):
        case "seats", _:
            changes[word] = read_whole(rest, "seats", 2, len(SEATS))
        case "keypad", (("on" | "off") as switch, ""):
            changes[word] = switch == "on"
        case "keypad", _:
            raise Unreadable(f"the keypad must be on or off, not {quoted(rest)}")
        case "sources", _:
            changes[word] = tuple(map(read_source, rest.replace(",", " ").split() or [""]))
        case "rule", ("deck", name):
            changes["rules"] = HouseRules(find_deck(name.removeprefix("= "), folder))
        case "rule", _:
            rule = Notation(rules.deck, names).read_rule(rest)
            if rule.seat and names[rule.seat] != colour(rule.seat):
                heading.moves.append(SetRules((rule,)))
            else:
                changes["rules"] = rules.changed(rule)
        case "person", (seat, name):
            place = read_seat(seat.rstrip(","))
            names[place] = read_typed_name(name.lstrip(", "))
            heading.moves.append(SetName(place, names[place]))
        case "joined", _:
            seats = map(read_seat, rest.replace(",", " ").split())
            heading.moves += [Join(seat, names[seat]) for seat in seats]
        case "code", _:
            code, _, printed = rest.rpartition(" ")
            if not (card := read_code(printed)):
                raise Unreadable(f"{quoted(printed)} is no card's code; write: code TAG-1 99105192")
            heading.stored.append(Enrol(read_text(code.strip(), "a code"), card))
        case "face", _:
            heading.stored.append(KeepFace(read_face(rest), b""))
        case "saved", _:
            key, _, value = rest.partition(" ")
            heading.stored.append(Remember(key, _json(value)))
        case "game", _:
            heading.stored += _game(_json(rest))
        case _ if (wait := fold(word).replace("_", "-")) in _WAITS:
            changes[wait.replace("-", "_")] = read_seconds(rest, wait, _WAITS[wait])
        case _:
            fix = suggest(word, _WORDS)
            raise Unreadable(f"{quoted(word)} is neither a time nor a word of the heading; {fix}")
    heading.config = replace(heading.config, **changes)


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise Unreadable("this is not as the table wrote it; export the inputs again") from None


def _check_notes(game: SavedGame) -> None:
    """Raises unless each note is of the kind that the table writes. A tail checks itself."""
    for key, note in game.notes.items():
        match key, note:
            case (_, None):
                pass
            case (("people" | "buttons"), _):
                if not all(k.isdecimal() and isinstance(v, int | None) for k, v in note.items()):
                    raise ValueError(key)
            case ("before_edit", [[int(), int()], int(start), list(rows)]) if (
                0 <= start <= len(game.rows)
            ):
                _ = replace(game, rows=_rows(rows)).moves
            case ("sums", _):
                for each in answered(game.notes):
                    numbers = (each.before, each.change, each.answers[0], *each.answers)
                    if not isinstance(each.name, str) or {*map(type, numbers)} != {int}:
                        raise ValueError(key)
            case (("told" | "lag"), int()):
                pass
            case (("told" | "lag" | "before_edit"), _):
                raise ValueError(key)


def _rows(rows: Any) -> tuple[StoredMove, ...]:
    return tuple(StoredMove(int(at), str(move), code and str(code)) for at, move, code in rows)


def _game(value: Any) -> list[StoreCommand]:
    try:
        kind, number, text, reached, notes, rows = value
        number = read_whole(str(number), "a game's number", 1, 999_999_999)
        game = SavedGame(number, text or "players A, B", _rows(rows), int(reached), dict(notes))
        _ = game.moves
        _check_notes(game)
    except (AttributeError, IndexError, OverflowError, TypeError, ValueError):
        raise Unreadable(
            "this game is not as the table wrote it; export the inputs again"
        ) from None
    if kind == "last":  # A game that is voided leaves only its number used.
        return [Reopen(replace(game, tag="last")), Close(void=True)]
    return [Reopen(game)] if kind == "open" else [Reopen(game), Close()]
