"""Starting another game: a new one, two groups and a final, or one that was given up."""

from functools import partial

from ....english.screen import Text
from ....rules.seats import colour
from ....signals.messages import Words
from ...practice import practise
from ...roster.groups import LETTERS, SIZES, Groups
from ...unfinished import GivenUp
from ..controls import Controls, Mode
from ..modes.digits import Digits
from ..modes.menu import Item, Menu, Then
from .lists import confirm, numbers, pick


def new_game_menu(controls: Controls) -> Menu:
    table = controls.table
    sizes = [size for size in SIZES if table.buttons < size <= 2 * table.buttons]

    def how_many() -> Mode:
        if table.config.keypad:
            return Digits(controls, Text.HOW_MANY, lambda size: _first(controls, size), sizes)
        return pick(controls, Text.HOW_MANY, numbers(*sizes), lambda size: _first(controls, size))

    def items() -> list[Item]:
        listed = [
            Item(Text.NO_GO_ON, lambda: None, then=Then.CLOSE),
            Item(Text.YES_NEW_GAME, table.new_game, then=Then.CLOSE, grave=True),
            Item(Text.GROUP_SIZES(low=sizes[0], high=sizes[-1]), how_many),
        ]
        if (groups := table.roster.groups) and not groups.final and not table.live:
            listed.append(Item(Text.NAME_ITS_WINNER, lambda: _name_winner(controls, groups)))
        busy = bool(table.live or table.roster.groups)
        return [
            *listed,
            Item(Text.RESUME, lambda: _resume(controls)),
            Item(Text.PRACTICE_ROUND, partial(practise, table), then=Then.CLOSE, grave=busy),
        ]

    return Menu(
        controls, Text.ASK_END_TOURNAMENT if table.roster.groups else Text.ASK_NEW_GAME, items
    )


def _first(controls: Controls, players: int) -> Menu:
    table, options = controls.table, []
    for group, letter in enumerate(LETTERS):
        members = Groups(players, group).members(group)
        label = Text.GROUP_OF(letter=letter, first=members[0], last=members[-1])
        options.append((label, Groups(players, group)))
    grave = bool(table.live or table.roster.groups)
    return pick(controls, Text.WHO_PLAYS_FIRST, options, table.new_game, Then.CLOSE, grave=grave)


def _name_winner(controls: Controls, groups: Groups) -> Menu:
    """For a group that played somewhere else."""
    members = enumerate(groups.members(groups.here), start=1)
    options = [(Text.GROUP_MEMBER(number=n, colour=colour(seat)), seat) for seat, n in members]
    title = Text.WON_BY(group=groups.title)
    return pick(controls, title, options, controls.table.go_on, Then.CLOSE, grave=True)


def _resume(controls: Controls) -> Menu:
    table = controls.table

    def label(each: GivenUp) -> Words:
        players = each.groups.title if each.groups else each.players
        return Text.NUMBERED_GAME(number=each.number, players=players)

    def resume(number: int) -> None:
        if found := table.unfinished.find(number):
            table.resume(found)

    def ask(number: int) -> Menu:
        return confirm(controls, Text.ASK_RESUME(number=number), lambda: resume(number))

    return pick(
        controls, Text.RESUME, [(label(each), each.number) for each in table.unfinished.listed], ask
    )
