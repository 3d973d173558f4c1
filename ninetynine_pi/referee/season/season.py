"""The season: a tally for each player of the latest games.

It is kept among the preferences, so it costs the same however many games are stored.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from ..preferences import Preferences
from .tally import Tally

GAMES = 30

# A person's id or, for a guest, minus their seat: a family that gives no names has a season too.
PlayerKey = int


class Finished(NamedTuple):
    number: int
    tallies: Mapping[PlayerKey, Tally]


class Season:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.games: tuple[Finished, ...] = ()  # The latest first.
        with suppress(AttributeError, OverflowError, TypeError, ValueError):
            self.games = tuple(
                Finished(int(number), {int(key): Tally.restored(each) for key, each in stored})
                for number, stored in preferences.listed("season")
            )

    def add(self, number: int, by_seat: Mapping[int, Tally], keys: Mapping[int, PlayerKey]) -> None:
        """Only the seats that have a key count."""
        counted = {keys[seat]: tally for seat, tally in by_seat.items() if seat in keys}
        self._set([Finished(number, counted), *(g for g in self.games if g.number != number)])

    def forget_game(self, number: int) -> None:
        self._set([each for each in self.games if each.number != number])

    def forget_player(self, player: PlayerKey) -> None:
        self._set(
            [
                Finished(number, {key: each for key, each in counted.items() if key != player})
                for number, counted in self.games
            ]
        )

    def _set(self, games: list[Finished]) -> None:
        self.games = tuple(games[:GAMES])
        stored = [
            [number, [[key, each.stored()] for key, each in counted.items()]]
            for number, counted in self.games
        ]
        self._preferences.set("season", stored or None)
