"""What follows from the latest of a game's moves. Nothing here looks far back."""

from collections import Counter
from collections.abc import Iterator

from ...rules.game import Game
from ...rules.moves import Correction, Deal, Draw, Lay, Pardon, Unknown
from ...rules.race import Race
from ...signals.table_moves import card_of

LATELY = 40  # Entries.


def discards(game: Game) -> Iterator[str]:
    """Gives the codes of the scanned cards among the discards, top first."""
    round = game.state.round
    if round is None:
        return
    for step in game.standing():
        if lay := card_of(step.move):
            if lay.code:
                yield lay.code
            earlier = step.previous.state.round if step.previous else None
            if earlier is None or earlier.shuffles != round.shuffles:
                return
        elif isinstance(step.move, Deal):
            return


def drawn_ahead(game: Game, before: int) -> Counter[int]:
    """A typo costs no card: whoever drew for an undone card has pressed for their next."""
    ahead: Counter[int] = Counter()
    end = game.place(before - 1) if game.state_at(before - 1).round else 0
    for entry in game.log[max(0, end - LATELY) : end]:
        if entry.undone and isinstance(entry.undone.move, Lay):
            round = game.before(entry.undone).current
            race = entry.before.round.race if entry.before.round else Race()
            ahead[round.turn] += all(card.play != round.plays for card in (*race.owed, *race.lost))
        elif isinstance(entry.move, Deal) and not entry.refusal:
            ahead.clear()
        elif isinstance(entry.move, Lay | Unknown) and not entry.refusal:
            seat = entry.before.current.turn
            ahead[seat] = max(0, ahead[seat] - 1)
    return ahead


def last_loser(game: Game) -> int | None:
    """Between rounds, who lost the last. Nobody did if it ended because a player left."""
    if game.state.round:
        return None
    for step in game.standing():
        if step.previous and (round := step.previous.state.round):
            return None if isinstance(step.move, Correction) else round.turn
    return None


def first_unsettled(game: Game, settled: int) -> int | None:
    """The time of the first move after `settled` that changes a race or shuffles the pile."""
    for entry in game.log[game.place(settled) :]:
        before, after = entry.before.round, entry.after.round
        shuffled = before and after and before.shuffles != after.shuffles
        cuts_off = after and any(card.cut for card in after.race.owed)
        if type(entry.move) in (Draw, Pardon) or shuffled or cuts_off:
            return entry.at
    return None
