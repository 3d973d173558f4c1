"""The races that stand in a game: not those that were undone or pardoned, nor draws it granted."""

from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ...rules.game import Game, Step
from ...rules.moves import Draw, Pardon
from ...rules.race import Finish
from ...rules.state import State
from ...rules.text import SECOND
from ...signals.table_moves import Granted
from .writer import TOO_LATE_FOR

UNNOTICED = 1 * SECOND  # A source may have been gone for this long before that is known.


class _Link(NamedTuple):
    at: int  # Of the press that decided it.
    finish: Finish
    earlier: "_Link | None"


class Races:
    """What stood after each step is remembered with it, so only new steps are looked at."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._after: WeakKeyDictionary[Step, _Link | None] = WeakKeyDictionary()

    def latest(self, time: int) -> Iterator[tuple[int, Finish]]:
        """Those decided by this game time, newest first, each with the time of its first press."""
        game, new, link, top = self._game, [], None, None
        for step in game.standing():
            if step.at <= time:
                top = top or step
                if step in self._after:
                    link = self._after[step]
                    break
                new.append(step)
        for step in reversed(new):
            link = self._after[step] = self._following(link, step)
        link = _with_losses(link, top.state, time) if top else None
        while link:
            finish = link.finish
            yield link.at, finish if finish.kept else self._with_margin(finish, link.at)
            link = link.earlier

    def _following(self, link: _Link | None, step: Step) -> _Link | None:
        previous, move = step.previous, step.move
        if not previous or not previous.state.round:
            return link
        link = _with_losses(link, previous.state, step.at)
        if isinstance(move, Pardon):
            return _without_loss(link, move.seat, depth=10)
        if type(move) is Draw:
            race = previous.state.at(step.at).current.race
            finish = race.finish(move.seat, step.at)
            if finish and finish.margin is not None and not self._granted(step, finish):
                return _Link(step.at - abs(finish.margin), finish, link)
        return link

    def _granted(self, step: Step, finish: Finish) -> bool:
        """Whether the other draw in this race was the table's."""
        game, at = self._game, step.at - abs(finish.margin or 0)
        others = game.log[game.place(at - 1) : game.place(at)]
        return any(isinstance(entry.move, Granted) for entry in others)

    def _with_margin(self, loss: Finish, cut_at: int) -> Finish:
        """A press that came too late was refused, so it is in the log but not among the steps."""
        game = self._game
        for index in range(game.place(cut_at), len(game.log)):
            entry = game.log[index]
            round = entry.before.round
            cut = round.race.last_cut(loss.seat) if round else None
            if entry.move == Draw(loss.seat) and entry.refusal and cut and cut.at == cut_at:
                return Finish(loss.seat, loss.rival, entry.at - cut_at, kept=False)
            if cut and entry.at > cut.deadline + TOO_LATE_FOR:
                break
        return loss


def beaten_unheard(game: Game, seat: int, time: int) -> bool:
    """Whether this seat has only just lost a card, with no press of its own to show for it."""
    round = game.state_at(time).round
    if not round or not (cut := round.race.last_cut(seat)) or time - cut.deadline > UNNOTICED:
        return False
    return not any(
        entry.move in (Draw(seat), Pardon(seat)) for entry in game.log[game.place(cut.at - 1) :]
    )


def _with_losses(link: _Link | None, state: State, time: int) -> _Link | None:
    for card in state.round.race.overdue(time) if state.round else ():
        if card.cut:
            link = _Link(card.cut.at, Finish(card.seat, card.cut.by, None, kept=False), link)
    return link


def _without_loss(link: _Link | None, seat: int, depth: int) -> _Link | None:
    if not link or not depth:
        return link
    if link.finish.seat == seat and not link.finish.kept:
        return link.earlier
    return link._replace(earlier=_without_loss(link.earlier, seat, depth - 1))
