"""Long games and long records.

The usual game is taken as 500 cards. A move and an undo go through the loop, the screen and the
store, and are timed in turn on a table early in its game and on one that has had 5,000 cards.
"""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from ninetynine_pi.rules.moves import Draw
from ninetynine_pi.signals.inputs import Button, Keystroke
from ninetynine_pi.signals.keys import Key
from tests.table import Table

from .rows import ratio

USUAL = 500


def table_after(cards, folder):
    table = Table(folder)
    table.begin(1, 2, 3, 4)
    live = table.app.referee.table.live_game
    for number in range(cards):
        seat = live.situation.state.current.turn
        table.app.referee.feed(Keystroke(table.now, Key.PASS, True))
        table.app.referee.feed(Button(table.now + 500_000, seat, True))
        table.now += 2_000_000
        if number % 20 == 0:
            table.wait(1)
    table.key("Pass")
    table.wait(5)
    assert sum(isinstance(entry.move, Draw) for entry in live.game.log) >= cards * 0.9
    return table


def move_and_undo(table):
    began = time.perf_counter()
    for key in (Key.FIVE, Key.UNDO):
        table.app.inbox.post(Keystroke(table.now, key, True))
        table.wait(0.25)
    return (time.perf_counter() - began) * 1e6


def replay_seconds(moves):
    turns = (
        "card 5\ndraw Bo\nundo\ncard pass\ndraw Bo\ncard pass\ndraw Al\ncard 99\nundo\ndraw Al\n"
    )
    record = "players Al, Bo\ndeal 1\n" + turns * (moves // 10)
    command = [sys.executable, "-m", "ninetynine_pi", "replay", "-", "--json"]
    began = time.perf_counter()
    subprocess.run(command, input=record.encode(), stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def main():
    with TemporaryDirectory(dir=".") as folder:
        tables = [table_after(cards, Path(folder, str(cards))) for cards in (20, 10 * USUAL)]
        early, late = zip(*([move_and_undo(t) for t in tables] for _ in range(300)), strict=True)
        for table in tables:
            table.close()
    ratio("a move and an undo, late against early", median(late), median(early), "us", 1.2)
    empty, short, long = (min(replay_seconds(n) for _ in range(3)) for n in (0, 10_000, 100_000))
    each = (long - empty) * 10, (short - empty) * 100
    ratio("replay of 100,000 moves against 10,000, each", *each, "us", 1.5)
