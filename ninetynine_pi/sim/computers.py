"""A computer player is somebody, and not a seat: when it leaves, whoever comes next is a person."""

from ..referee.table import Table
from ..rules.moves import Leave, Move
from .bots import Bots
from .players import BRISK


class Computers:
    def __init__(self, table: Table, bots: Bots) -> None:
        self._table, self._bots = table, bots
        self._seated: set[int] = set()
        self._last_move: Move | None = table.live.undo.move if table.live else None
        self._wanted: tuple[int, set[int]] | None = None  # Once that sitting is over.
        self._groups = table.roster.groups
        self._won_by_one: set[int] = set()  # The groups that a computer has won.

    def seat(self, seat: int, *, computer: bool) -> None:
        self._bots.computers.pop(seat, None)
        if computer:
            self._bots.computers[seat] = BRISK

    def set_up(self, seats: set[int]) -> None:
        """These are the computers of the game that is about to be set up."""
        self._wanted = self._table.sittings, seats

    def look(self) -> None:
        table = self._table
        if table.roster.groups != self._groups:
            self._change_group()
        seated = {*table.state.players, *table.joining}
        last = table.live.undo.move if table.live else None
        left = {last.seat} if isinstance(last, Leave) and last is not self._last_move else set()
        for seat in (self._seated - seated) | left:
            self.seat(seat, computer=False)
        self._seated, self._last_move = seated, last
        if self._wanted and self._wanted[0] != table.sittings:
            self._seat_only(self._wanted[1])
            self._wanted = None

    def _seat_only(self, seats: set[int]) -> None:
        self._bots.computers = dict.fromkeys(sorted(seats), BRISK)
        self._seated = set()

    def _change_group(self) -> None:
        """Each group is other people. A computer that won its group goes on to the final."""
        before, groups = self._groups, self._table.roster.groups
        if not before or not groups or not groups.winners[before.here]:
            self._won_by_one.clear()
        elif groups.winners[before.here] in self._bots.computers:
            self._won_by_one.add(before.here)
        finalists = enumerate(groups.seating()) if groups and groups.final else ()
        self._seat_only({seat for group, seat in finalists if group in self._won_by_one})
        self._groups = groups
