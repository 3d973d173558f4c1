"""A card that the camera knows by its face, made into what a scanner would have seen."""

from collections import Counter

from ...english.screen import Text
from ...signals.camera import Laid
from ...signals.codes import CardCode, read_code
from ...signals.cues import Call
from ..sightings import Sighting
from ..table import Table

COPIES = PACKS = 9  # That a code can tell apart.


class Laying:
    """The camera has told a new card from an old one, so each is given an unused code."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._count: Counter[int] = Counter()

    def sighting(self, laid: Laid) -> Sighting | None:
        live, face = self._table.live, read_code(laid.face or "")
        if not face:
            return None
        top = live.state.round.top if live and live.state.round else None
        if laid.again and live and top and top.card.kind == face.kind and not live.asking:
            return None
        discards = live.discards if live else ()
        for tries in range(COPIES * PACKS):
            code = CardCode(tries // COPIES + 1, face.kind, self._count[face.kind] % COPIES + 1)
            self._count[face.kind] += 1
            if str(code) not in discards:
                break
        return Sighting(str(code), laid.at, code, reads=1)

    def ask(self) -> None:
        """Whose card it is will not be sure until they press, so the question names nobody."""
        live, outbox = self._table.live, self._table.outbox
        if live and live.state.round and not live.state.paused:
            outbox.refuse(Text.WHICH_CARD, Text.KEY_OR_LAY_AGAIN, Call.UNKNOWN_CARD)
            if not live.asking:
                outbox.say(Call.WHAT_CARD)
        elif not live and self._table.rules.deck.opening_card and self._table.roster.joined[1:]:
            untaught = not self._table.faces.pictures
            fix = Text.TEACH_ME_FIRST if untaught else Text.KEY_OR_LAY_AGAIN
            outbox.refuse(Text.WHICH_CARD, fix, Call.UNKNOWN_CARD)
