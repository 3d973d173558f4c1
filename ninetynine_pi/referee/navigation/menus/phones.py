"""Letting phones in, and the codes that they scan."""

from functools import partial

from ....english.screen import Text
from ....signals.keys import Key
from ....signals.phones import PREFERENCE, LetIn, Reach
from ....signals.screens import JoinWiFi, Notice, Phone, Picture, Screen
from ....signals.sources import Source
from ...table import Table
from ..controls import Controls
from ..modes.menu import Item, Menu, Page

_LABELS = {Reach.OUT: Text.KEEP_OUT, Reach.HOME: Text.HOME_WIFI, Reach.OWN: Text.OWN_WIFI}
_THIS_COMPUTER = ("http://127.", "http://[::1]")


def phone_page(controls: Controls) -> Page:
    return Page(controls, lambda: _phone(controls.table))


def invitation(table: Table) -> Phone | None:
    """How to open the card keys, for as long as the table needs a phone for them and has none."""
    pairing = table.pairing
    if Source.PHONE not in table.config.sources or not pairing or pairing.keys_open:
        return None
    url = f"{pairing.url.removesuffix('/')}/parent"
    kept_out = url.startswith(_THIS_COMPUTER)
    return Phone(url, pairing.code, kept_out, menu_lets_in=False, for_keys=True)


def phones_menu(controls: Controls) -> Menu:
    """Each choice needs a hold, so that mashing keys opens nothing and drops no network."""
    table = controls.table

    def choose(reach: Reach) -> Page:
        if table.phones:
            if reach is not Reach.OWN:
                table.preferences.set(PREFERENCE, reach.value)
            table.outbox.effects.append(LetIn(reach))
        return _Outcome(controls)

    def items() -> list[Item]:
        now = table.phones and table.phones.reach
        return [
            Item(label, partial(choose, reach), Text.NOW if reach is now else "", grave=True)
            for reach, label in _LABELS.items()
            if reach is not Reach.OUT or Source.PHONE not in table.config.sources
        ]

    return Menu(controls, Text.PHONES, items)


class _Outcome(Page):
    """After the code that joins the table's Wi-Fi, a key brings the one that opens its pages."""

    def __init__(self, controls: Controls) -> None:
        super().__init__(controls, self._outcome)
        self._before = self.table.phones

    def key(self, key: Key, at: int) -> None:
        joining = isinstance(self.screen(), JoinWiFi)
        self.controls.close()
        if joining and key is not Key.UNDO:
            self.controls.open(phone_page(self.controls))

    def _outcome(self) -> Screen:
        phones = self.table.phones
        if not phones:
            return Notice(Picture.NO, Text.NO_PHONES, Text.WHY_NO_PHONES)
        if phones is self._before:
            return Notice(Picture.PAUSE, Text.ONE_MOMENT)
        if phones.problem:
            return Notice(Picture.NO, Text.NO_CHANGE, phones.problem)
        if phones.wifi:
            return JoinWiFi(phones.wifi.name, phones.wifi.password)
        if phones.reach is Reach.OUT:
            return Notice(Picture.YES, Text.PHONES_ARE_OUT)
        return _phone(self.table)


def _phone(table: Table) -> Screen:
    if not table.pairing:
        return Notice(Picture.NO, Text.NO_WEB, Text.WHY_NO_WEB)
    url, code = table.pairing.url, table.pairing.code
    if table.phones:
        return Phone(url, code, kept_out=table.phones.reach is Reach.OUT)
    if url.startswith(_THIS_COMPUTER):
        return Phone(url, code, kept_out=True, menu_lets_in=False)
    return Phone(url, code)
