"""How each child's sums are coming on, for the parent's page."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import islice
from statistics import median
from typing import Any

from ..rules.text import fold
from ..signals.sums import Answered, SumKind
from .history import History

GAMES = 500  # The latest that are read, so that it takes no longer as the years go by.
WEEKS = 12
LATELY = 100  # A child's latest sums, which say what to practise.
MOST_TO_PRACTISE = 8
# A kind of sum wants practice below this share right first time, once so many have been asked.
SECURE, FEWEST_ASKED = 0.75, 4

_Dated = tuple[date, Answered]  # With the Monday of its week.


def progress(history: History) -> list[dict[str, Any]]:
    """For each player who has answered a sum, the latest to do so first."""
    by_player: dict[str, list[_Dated]] = defaultdict(list)
    for game, sums in islice(history.results(), GAMES):
        for each in reversed(sums):
            day = date.fromtimestamp(game.started_at)
            by_player[fold(each.name)].append((day - timedelta(day.weekday()), each))
    return [_of_player(sums) for sums in by_player.values()]


def _of_player(sums: Sequence[_Dated]) -> dict[str, Any]:
    """`sums` are the latest first. The weeks end with theirs, whatever the clock says now."""
    last = max(monday for monday, _ in sums)
    mondays = [last - timedelta(weeks=n) for n in reversed(range(WEEKS))]
    first = min(monday for monday, _ in sums if monday in mondays)
    mondays = [monday for monday in mondays if monday >= first]
    weekly: dict[tuple[SumKind, date], list[Answered]] = defaultdict(list)
    for monday, each in sums:
        weekly[each.sum.kind, monday].append(each)
    lately = [each for _, each in sums[:LATELY]]
    return {
        "name": lately[0].name,
        "weeks": [monday.isoformat() for monday in mondays],
        "kinds": [
            {"kind": kind.name, "weeks": weeks, "weak": _is_weak(kind, lately)}
            for kind in SumKind
            if any(weeks := [_figures(weekly[kind, monday]) for monday in mondays])
        ],
        "practise": [[each.before, each.change] for each in _to_practise(lately)],
    }


def _figures(sums: Sequence[Answered]) -> dict[str, Any] | None:
    if not sums:
        return None
    right = sum(each.right_first_time for each in sums)
    return {"asked": len(sums), "right": right, "seconds": thinking_seconds(sums)}


def thinking_seconds(sums: Iterable[Answered]) -> float | None:
    """The median, since a child may wander off in the middle of a sum."""
    times = [each.milliseconds for each in sums if each.milliseconds is not None]
    return round(median(times) / 1000, 1) if times else None


def _is_weak(kind: SumKind, lately: Sequence[Answered]) -> bool:
    marks = [each.right_first_time for each in lately if each.sum.kind is kind]
    return len(marks) >= FEWEST_ASKED and sum(marks) < SECURE * len(marks)


def _to_practise(lately: Sequence[Answered]) -> list[Answered]:
    """Those that were wrong the last time that they were asked."""
    last_time: dict[tuple[int, int], Answered] = {}
    for each in lately:
        last_time.setdefault((each.before, each.change), each)
    return [each for each in last_time.values() if not each.right_first_time][:MOST_TO_PRACTISE]
