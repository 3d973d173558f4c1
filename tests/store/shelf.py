"""Games to store, and a store behind the real worker."""

import os
import random
import resource
import sqlite3
from contextlib import closing, contextmanager

from ninetynine_pi.rules.deckfile import shipped_deck
from ninetynine_pi.rules.game import Game
from ninetynine_pi.rules.house import HouseRules, Rule
from ninetynine_pi.rules.moves import Deal, Draw, Lay, Timed, Word
from ninetynine_pi.rules.report import report
from ninetynine_pi.rules.state import Setup
from ninetynine_pi.runtime.worker import Worker
from ninetynine_pi.signals.codes import CardCode
from ninetynine_pi.signals.faults import Part
from ninetynine_pi.signals.storage import Begin, Close, DeleteGame, Result
from ninetynine_pi.store.store import Store

NOBODY = 65534
IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None  # Where a sync takes no time.
SETUP = Setup({1: "Zoë", 4: "Bo", 7: "美咲"}, HouseRules(shipped_deck()).changed(Rule("losses", 1)))


def played(seed=0, setup=SETUP):
    """The moves of a whole game, with undos, refusals and presses that arrive late."""
    dice, game, moves, at = random.Random(seed), Game(setup), [], 0
    while game.state.winner is None:
        card = dice.choice(setup.rules.deck.cards)
        lay = Lay(card, card.values[-1], dice.choice([None, str(CardCode(1, card.kind, 1))]))
        at += dice.randrange(1, 2_000_000)
        if not game.state.round:
            timed = Timed(at, Deal(lay if setup.rules.deck.opening_card else None))
        elif owed := game.state.round.race.owed:
            timed = Timed(at - dice.randrange(min(at, 100_000)), Draw(owed[-1].seat))
        else:
            timed = Timed(at, dice.choice([lay] * 3 + [Word.STUCK, Word.UNDO]))
        game.play(*timed)
        moves.append(timed)
    return moves


def whole_game(seed=0, setup=SETUP):
    moves = played(seed, setup)
    return [Begin(setup), *moves, Result(report(Game(setup, moves).final)), Close()]


class Shelf:
    """The store as the program runs it."""

    def __init__(self, folder):
        self.reports, self.bugs = [None], []
        self.store = Store(folder, self._report)
        self.saved = self.store.load()
        self.worker = Worker(Part.STORE, self.store.keep, self.store.report, lambda: 0)

    def _report(self, part, problem):
        (self.reports if part is Part.STORE else self.bugs).append(problem)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.store.close()

    @property
    def fault(self):
        return self.reports[-1]

    def keep(self, *items):
        self.worker.put(*items)
        return self.worker.work()

    def keep_each(self, items):
        for item in items:
            assert self.keep(item), self.fault


def loaded(folder):
    with Shelf(folder) as shelf:
        return shelf.saved


def delete(folder, number):
    with Shelf(folder) as shelf:
        assert shelf.keep(DeleteGame(number)), shelf.fault


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def stored_files(folder):
    """Leaves out the WAL's index, which holds nothing stored, and which any reader may write."""
    return {name: data for name, data in files(folder).items() if not name.endswith("-shm")}


def files_holding(folder, text):
    """Searches the raw bytes of every file, in any case."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return [path.name for path in paths if text.lower().encode() in path.read_bytes().lower()]


def put(folder, contents):
    folder.mkdir(exist_ok=True)
    for name, data in contents.items():
        (folder / name).write_bytes(data)
    return folder


def tamper(path, *statements):
    with closing(sqlite3.connect(path)) as db, db:
        for statement in statements:
            db.execute(statement)


def flipped(data, place, bit=0):
    return data[:place] + bytes([data[place] ^ 1 << bit]) + data[place + 1 :]


def set_aside(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.glob("damaged-*/*.db*"))


@contextmanager
def full_disk(room=0):
    """The kernel refuses to write past this size in any file."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(folder):
    """Root may write anywhere, so it gives up being root for the while."""
    modes = {path: path.stat().st_mode for path in (folder, *folder.iterdir())}
    for path in modes:
        path.chmod(0o555 if path.is_dir() else 0o444)
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        for path, mode in modes.items():
            if path.exists():
                path.chmod(mode)
