"""The first menu. Its items keep their numbers whatever the table is doing."""

from ....english.screen import Text
from ....rules.moves import Pardon, Word
from ....signals.cues import LOUDEST, Talk
from ....signals.messages import Words
from ....signals.screens import Notice, Picture, Screen
from ...corrections import correct
from ...live.calls import race_picture
from ...table import Table
from ..controls import Controls
from ..modes.menu import Item, Menu, Page, Then
from .device import device_menu
from .fixes import fix_menu
from .games import new_game_menu
from .house import players_menu, rules_menu
from .lists import numbers, pick, pick_seat
from .phones import phone_page

_TALK = {Talk.EVERYTHING: Text.EVERYTHING, Talk.TOTALS: Text.TOTALS, Talk.CALLS: Text.CALLS}


def main_menu(controls: Controls) -> Menu:
    table = controls.table

    def pardon() -> Menu:
        seats = table.state.seats_in
        return pick_seat(
            controls, Text.GIVE_A_CARD_TO, seats, lambda s: correct(table, Pardon(s)), Then.CLOSE
        )

    def items() -> list[Item]:
        pause, word = (Text.GO_ON, Word.RESUME) if table.state.paused else (Text.PAUSE, Word.PAUSE)
        return [
            Item(Text.NEW_GAME, lambda: new_game_menu(controls)),
            Item(Text.HOUSE_RULES, lambda: rules_menu(controls)),
            Item(Text.PARDON, pardon),
            Item(Text.SOUND, lambda: _sound(controls)),
            Item(Text.FIX_THE_TABLE, lambda: fix_menu(controls)),
            Item(Text.PLAYERS, lambda: players_menu(controls)),
            Item(pause, lambda: correct(table, word), then=Then.CLOSE),
            Item(Text.LAST_RACE, lambda: Page(controls, lambda: _last_race(table))),
            Item(Text.PHONE, lambda: phone_page(controls)),
            Item(Text.DEVICE, lambda: device_menu(controls)),
        ]

    return Menu(controls, Text.MAIN_MENU, items)


def _sound(controls: Controls) -> Menu:
    preferences = controls.table.preferences

    def volume() -> Menu:
        levels: list[tuple[Words, int]] = [*numbers(*range(1, LOUDEST + 1)), (Text.QUIET, 0)]
        return pick(controls, Text.VOLUME, levels, set_volume, Then.BACK, now=preferences.volume)

    def set_volume(level: int) -> None:
        preferences.set("quiet", not level)
        if level:
            preferences.set("volume", level)

    def talk() -> Menu:
        levels = [(label, level) for level, label in _TALK.items()]
        return pick(controls, Text.IT_SAYS, levels, set_talk, Then.BACK, now=preferences.talk)

    def set_talk(level: Talk) -> None:
        preferences.set("talk", level.value)

    def items() -> list[Item]:
        level, voice, tips = preferences.volume, preferences.voice, preferences.tips
        return [
            Item(Text.VOLUME, volume, str(level) if level else Text.OFF),
            Item(
                Text.QUIET,
                lambda: preferences.set("quiet", bool(level)),
                Text.OFF if level else Text.ON,
            ),
            Item(
                Text.VOICE,
                lambda: preferences.set("voice", not voice),
                Text.ON if voice else Text.OFF,
            ),
            Item(
                Text.TIPS, lambda: preferences.set("tips", not tips), Text.ON if tips else Text.OFF
            ),
            Item(Text.IT_SAYS, talk, _TALK[preferences.talk]),
        ]

    return Menu(controls, Text.SOUND, items)


def _last_race(table: Table) -> Screen:
    if table.live and (race := table.live.race):
        return race_picture(race, table.state, table.who)
    return Notice(Picture.QUESTION, Text.NO_RACE_YET)
