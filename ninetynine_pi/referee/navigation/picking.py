"""What a finger picks on the table's page, where the box would take several keys or a hold."""

from ...signals.inputs import Pick, Picked
from ..practice import practise
from .controls import Controls, Mode
from .menus.turns import turn_menu
from .modes.menu import Menu


def pick(controls: Controls, on_top: Mode, picked: Picked) -> None:
    table = controls.table
    table.outbox.clear(everything=True)
    if picked.what is Pick.ITEM:
        if isinstance(on_top, Menu):
            on_top.pick(picked.number - 1)
        return
    controls.close(everything=True)
    if picked.what is Pick.TURN:
        for turn in table.live.turns if table.live else ():
            if turn.number == picked.number:
                controls.open(turn_menu(controls, turn))
    elif picked.what is Pick.NEXT_GAME and table.state.winner:
        table.go_on()
    elif picked.what is Pick.PRACTICE and not table.live:
        practise(table)
