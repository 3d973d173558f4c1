"""A few honours at the end of a game. Of the draws, only those that stand count."""

from collections.abc import Iterable, Sequence

from ...english.screen import Text
from ...rules.game import Game
from ...rules.moves import Draw
from ...rules.race import Finish
from ...rules.state import State
from ...rules.story import margin_in_words
from ...signals.sums import Answered
from .situation import Award


def awards(game: Game, races: Iterable[Finish]) -> tuple[Award, ...]:
    steps = list(game.standing())[::-1]
    given = []

    draws = []
    for step in steps:
        if type(step.move) is Draw:
            since = game.before(step).current.race.owed_to(step.move.seat)[-1].since
            draws += [(step.at - since, step.move.seat)] * (step.at > since)
    if draws:
        time, seat = min(draws, key=lambda draw: draw[0])
        given.append(Award(Text.FASTEST_DRAW, seat, margin_in_words(time)))

    if won := [(abs(r.margin), r.seat if r.margin < 0 else r.rival) for r in races if r.margin]:
        margin, seat = min(reversed(won), key=lambda race: race[0])
        given.append(Award(Text.CLOSEST_RACE, seat, Text.FIRST_BY(margin=margin_in_words(margin))))
    return tuple(given)


def best_at_sums(state: State, sums: Sequence[Answered]) -> tuple[Award, ...]:
    theirs = {s: [each for each in sums if each.name == state.name(s)] for s in state.players}
    right = {seat: sum(each.solved for each in theirs[seat]) for seat in theirs}
    tried = {seat: sum(len(each.answers) for each in theirs[seat]) for seat in theirs}
    best = max(theirs, key=lambda seat: (right[seat], -tried[seat]))
    detail = Text.RIGHT_OF(right=right[best], tried=tried[best])
    return (Award(Text.BEST_SUMS, best, detail),) if right[best] else ()
