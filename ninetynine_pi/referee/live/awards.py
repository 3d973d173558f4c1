"""A few honours at the end of a game. Only what stands counts."""

from collections import Counter
from collections.abc import Iterable

from ...english.screen import Text
from ...rules.game import Game
from ...rules.moves import Answer, Draw
from ...rules.race import Finish
from ...rules.story import margin_in_words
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

    right: Counter[int] = Counter()
    tried: Counter[int] = Counter()
    standing = set(steps)
    for entry in game.log:
        if isinstance(entry.move, Answer) and entry.standing in standing:
            tried[entry.move.seat] += 1
            right[entry.move.seat] += not entry.refusal
    if right.total():
        seat = max(tried, key=lambda seat: (right[seat], -tried[seat]))
        given.append(
            Award(Text.BEST_SUMS, seat, Text.RIGHT_OF(right=right[seat], tried=tried[seat]))
        )
    return tuple(given)
