"""Picking who has a seat, from the people whom the table knows."""

from ....english.screen import Text
from ....rules.moves import SetName
from ....rules.seats import colour
from ....signals.cues import Call
from ....signals.messages import Words
from ...corrections import correct
from ..controls import Controls
from ..modes.menu import Menu, Then
from .lists import pick


def people_menu(controls: Controls, seat: int, then: Then) -> Menu:
    """Those who have no seat yet come first."""
    table, guest = controls.table, colour(seat)

    def sit(name: str) -> None:
        if not correct(table, SetName(seat, name)) and not table.live:
            table.outbox.say(Call.JOINED, table.who(seat))

    waiting = table.roster.waiting
    people = [*waiting, *(person for person in table.roster.named if person not in waiting)]
    options: list[tuple[Words, str]] = [(person.name, person.name) for person in people]
    now = table.who(seat).name
    menu = pick(
        controls, Text.WHO_IS(colour=guest), [*options, (Text.A_GUEST, guest)], sit, then, now=now
    )
    menu.index = 0
    return menu
