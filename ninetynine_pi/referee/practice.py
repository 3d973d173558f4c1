"""The practice round: when it is offered, and how it begins and ends."""

from ..english.screen import Text
from ..signals.cues import Call, Cue
from ..signals.screens import Notice, Picture
from .outbox import READ
from .table import Table


def offers_practice(table: Table) -> bool:
    """Until its first game."""
    return not (table.games_begun or table.roster.has_practised or table.roster.groups)


def practise(table: Table) -> None:
    table.new_game()
    table.roster.practise(True)
    table.outbox.cues += [Cue(Call.PRACTICE), Cue(Call.WHAT_CARDS_DO)]
    table.outbox.say(Call.LIMIT, number=table.rules.limit)


def end_practice_if_over(table: Table) -> None:
    """It has one round, and is not kept."""
    live, outbox = table.live, table.outbox
    if live and live.practice and not live.state.round:
        lost = [cue for cue in outbox.cues if cue.call is Call.LOST_ROUND]
        table.new_game()
        outbox.cues[:] = [*[Cue(Call.WHY_STUCK)] * len(lost), Cue(Call.PRACTISED)]
        outbox.show(Notice(Picture.STAR, Text.WELL_DONE, Text.NOW_A_REAL_GAME), 2 * READ)
