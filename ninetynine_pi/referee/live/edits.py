"""The last few turns, and a parent's change to one of them. The total and the turn follow."""

from copy import copy
from typing import NamedTuple

from ...english.screen import Text
from ...rules.game import Game, Step
from ...rules.moves import Deal, Draw, Lay, Move, Pardon, Timed, Word, laid
from ...rules.refusal import Refusal
from ...signals.commands import Edit
from ...signals.messages import Words
from ...signals.table_moves import Granted, is_stand_in

SHOWN = 6


class PastTurn(NamedTuple):
    number: int  # The round's first card is 1.
    seat: int
    lay: Lay
    step: Step


class Rewrite(NamedTuple):
    start: int  # In the log.
    moves: list[Timed]


def last_turns(game: Game) -> list[PastTurn]:
    """Of the round that is on, newest first."""
    turns: list[PastTurn] = []
    for step in game.standing() if game.state.round else ():
        if lay := laid(step.move):
            round = step.previous.state.round if step.previous and lay is step.move else None
            seat = round.turn if round else step.state.dealer
            turns.append(PastTurn(step.state.current.plays, seat, lay, step))
        if isinstance(step.move, Deal) or len(turns) == SHOWN:
            break
    return turns


def place_of(game: Game) -> list[int]:
    """Changes with any card or correction, and so says whether an edit was the last of those."""
    step, round = game.undoable(), game.state.round
    return [step.at if step else 0, round.plays if round else 0]


def edited(game: Game, number: int, edit: Edit, lay: Lay | None) -> Rewrite | Words:
    """Or else why not."""
    if not (turn := next((each for each in last_turns(game) if each.number == number), None)):
        return Text.NO_SUCH_TURN
    lay = lay or turn.lay
    step, opening = turn.step, isinstance(turn.step.move, Deal)
    if opening and edit is not Edit.CHANGE:
        return Text.OPENING_STAYS
    later = []
    for each in game.standing():
        if each is step:
            break
        later.append(Timed(each.at, each.move))
    moves: dict[Edit, list[Move]] = {
        Edit.CHANGE: [Deal(lay) if opening else lay],
        Edit.INSERT: [lay, step.move],
        Edit.REMOVE: [],
    }
    index = next(
        i
        for i in reversed(range(game.place(step.at)))
        if game.log[i].standing is step and game.log[i].move is step.move
    )
    was, now = turn.lay.card, lay.card
    same_seats = edit is Edit.CHANGE and (was.reverses, was.skips) == (now.reverses, now.skips)
    trial = copy(game)
    trial.log = game.log[:index]
    for at, move in (*(Timed(step.at, move) for move in moves[edit]), *reversed(later)):
        if problem := _replay(trial, at, move, with_draws=same_seats):
            return problem
    return Rewrite(index, [Timed(entry.at, entry.move) for entry in trial.log[index:]])


def _replay(game: Game, at: int, move: Move, *, with_draws: bool) -> Refusal | None:
    """Once cards have changed hands, their races and questions mean nothing, and are dropped."""
    at = max(at, game.log[-1].at + isinstance(move, Lay)) if game.log else at
    if (isinstance(move, Draw) or is_stand_in(move)) and not with_draws:
        return None
    round, bounds = game.state_at(at).round, game.state.rules.bounds
    if move is Word.STUCK and round and not round.rescues_left(round.turn, game.state.rules):
        return None  # It was another player's rescue, and must not cost this one the round.
    if isinstance(move, Lay) and round:
        if not move.card.sets and move.value not in move.card.safe_values(round.total, bounds):
            return Refusal.TOO_HIGH
        if not round.hands[round.turn]:
            game.play(at, Pardon(round.turn))
    after = game.play(at, move).after.round
    for seat in dict.fromkeys(c.seat for c in after.race.owed) if after and not with_draws else ():
        game.play(at, Granted(seat))
    return None
