"""Whatever is done to the table, in whatever order: buttons, keys, scans and parents' commands."""

import json
from contextlib import closing, contextmanager
from dataclasses import fields
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from ninetynine_pi import cli
from ninetynine_pi.english.screen import in_english
from ninetynine_pi.rules import moves
from ninetynine_pi.rules.game import Game
from ninetynine_pi.rules.house import Rule
from ninetynine_pi.rules.record import read_record
from ninetynine_pi.rules.report import report
from ninetynine_pi.screen import render
from ninetynine_pi.signals.codes import codes_of
from ninetynine_pi.signals.commands import Edit, EditTurn, NewGame, ResumeGame
from ninetynine_pi.signals.keys import CARD_KEYS, Key
from ninetynine_pi.store.history import History
from tests.search import cases
from tests.table import Table

RULES = [
    "hand = 1",
    "losses = 1",
    'race = "off"',
    'bust = "lose"',
    'deck = "nine-99"',
    'total = {Red = "quiz", Blue = "hidden"}',
    "head_start = {Green = 0.5}",
]
SEEDS = range(cases(1, thoroughly=10))

pytestmark = pytest.mark.search


class Imp:
    """Half the time it plays a turn, more or less, so that games get somewhere."""

    def __init__(self, table, random):
        self.table, self.random = table, random

    def act(self):
        table, random = self.table, self.random
        seat, length = random.randint(1, 4), random.choice([0.05, 0.05, 0.05, 0.9, 3.3])
        acts = {
            self.turn: 12,
            lambda: table.hold(seat, length): 4,
            lambda: table.key(random.choice(list(Key)).value, hold=min(length, 0.9)): 3,
            lambda: table.key("Menu", *random.choices(range(1, 9), k=random.randint(0, 3))): 1,
            lambda: table.key("Menu", hold=0.9): 1,
            lambda: table.key("Undo", hold=min(length, 0.9)): 2,
            self.scan: 1,
            lambda: table.command(self.command(seat)): 2,
            lambda: table.wait(random.choice([1, 4, 4, 12, 50])): 2,
        }
        random.choices(list(acts), list(acts.values()))[0]()
        table.wait(random.choice([0, 0.05, 0.4, 1.5]))

    def scan(self):
        self.table.read(str(self.random.choice(list(codes_of(self.table.view.deck)))[1]))

    def turn(self):
        table, random, state = self.table, self.random, self.table.state
        seats = {player["name"]: player["seat"] for player in state["players"]}
        seat = seats.get(state["turn"] or state["dealer"], 1)
        if state["phase"] != "play":
            table.tap(seat)
        if (state["total"] or 0) > 92 and random.random() < 0.5:
            table.hold(seat)
            return
        if random.random() < 0.85:
            self.scan() if random.random() < 0.7 else table.key(random.choice(CARD_KEYS).value)
        table.wait(0.5)
        table.tap(*[seat] * (random.random() < 0.85))
        table.wait(1)

    def command(self, seat):
        random, turns = self.random, self.table.state["turns"]
        number, card = random.choice(turns)["number"] if turns else 1, random.choice("2358")
        return random.choice(
            [
                moves.Word.UNDO,
                moves.Word.PAUSE,
                moves.Word.RESUME,
                moves.Word.RESUME,
                moves.SetTotal(random.randint(60, 99)),
                moves.SetTurn(seat),
                moves.Pardon(seat),
                moves.SetName(seat, random.choice(["Ann", "Bo", "Cy"])),
                moves.SetRules((Rule("hand", random.randint(1, 5), seat),)),
                moves.Join(seat, random.choice(["Ann", "Di"])),
                moves.Leave(seat),
                EditTurn(number, random.choice([Edit.CHANGE, Edit.INSERT]), card),
                EditTurn(number, Edit.REMOVE),
                NewGame(),
                ResumeGame(random.randint(1, 3)),
            ]
        )


@contextmanager
def imp_at_a_table(seed, rules=None):
    random = Random(seed)
    rules = "\n".join(rule for rule in RULES if random.random() < 0.35) if rules is None else rules
    with (
        TemporaryDirectory() as folder,
        closing(Table(Path(folder), f"[rules]\n{rules}", draws=False)) as table,
    ):
        table.tap(1, 2, 3)
        yield table, Imp(table, random)


def close_menus(table):
    while table.state["keypad"] == "menu":
        table.key("Undo")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_restart_at_a_quiet_moment_changes_nothing(seed):
    with imp_at_a_table(seed) as (table, imp):
        for _ in range(10):
            for _ in range(8):
                imp.act()
            close_menus(table)
            table.wait(70)  # Longer than any card is waited for.
            before, screen = table.state, table.screen
            table.restart()
            table.wait(5)
            assert table.state == before
            assert table.screen == screen or before["keypad"] == "answer"


@pytest.mark.parametrize("seed", SEEDS)
def test_no_input_loses_a_game_and_each_replays_and_traces_to_its_state(seed, capsys, caplog):
    with imp_at_a_table(100 + seed) as (table, imp):
        history, left = History(table.folder), {}
        for number in range(90):
            game, state = table.state["game"], table.state
            live = table.app.referee.table.live_game
            imp.act()
            render(table.view.frame)
            assert "not stored" not in caplog.text
            if game and table.state["game"] != game and live.game.undoable():
                left[game] = report(live.situation.state)
            left.pop(table.state["game"], None)
            if number == 45:
                table.restart()
        close_menus(table)
        table.wait(20)
        if game := table.state["game"]:
            trace = table.folder / "trace"
            trace.write_text(history.inputs(game))
            assert cli.main(["trace", str(trace), "--json"]) == 0
            assert json.loads(capsys.readouterr().out.splitlines()[-1])["state"] == table.state
        for game, state in left.items():
            if not state["winner"]:
                assert table.command(ResumeGame(game)) is None
                assert report(table.app.referee.table.state) == state
            if "is asking" not in (text := history.record(game)):
                record = read_record(text)
                replayed = report(Game(record.setup, record.moves).final)
                assert {**replayed, "players": 0} == {**state, "players": 0}


def numbers_told(table):
    screen, state = table.view.frame.screen, table.state
    on_screen = [getattr(screen, field.name) for field in fields(screen) if field.name != "typed"]
    words = " ".join(in_english(each) for each in on_screen if not isinstance(each, tuple))
    spoken = [cue.number for cue in table.heard if cue.call.name == "TOTAL"]
    return {*words.split(), *map(str, [state["total"], *state["climb"][-1:], *spoken[-1:]])}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("style", ["hidden", "quiz"])
def test_a_hidden_total_appears_in_no_screen_sound_or_state(seed, style):
    """Its player never presses and nobody plays on, so nothing is entitled to show it."""
    with imp_at_a_table(200 + seed, f'total = {{Blue = "{style}"}}') as (table, imp):
        random = imp.random
        table.key(5)
        table.command(moves.SetTotal(64))
        table.wait(2)
        table.key(9)
        table.wait(3)  # Any sooner, another seat's press would say whose card it was.
        acts = [
            lambda: table.hold(random.choice([1, 4]), random.choice([0.05, 3.3])),
            lambda: table.key("Menu", random.choice([4, 5, 6, 8, 9]), "Undo", "Undo"),
            lambda: table.key("Menu", hold=0.9),
            lambda: table.read("stranger"),
            lambda: table.command(random.choice([moves.Word.PAUSE, moves.Word.RESUME])),
            lambda: table.command(moves.SetName(3, random.choice(["Ann", "Bo"]))),
            lambda: table.wait(random.choice([2, 50, 700])),
            table.restart,
        ]
        for _ in range(14):
            # On a quiz's own screen, Menu gives up the sum.
            random.choice(acts[:1] + acts[3:] if table.state["keypad"] != "cards" else acts)()
            assert table.state["hidden"] and "73" not in numbers_told(table)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_digit_of_an_answer_is_ever_a_card(seed):
    """Each answer is typed at any pace up to a key in 1.4 s, whatever becomes of the quiz."""
    with imp_at_a_table(300 + seed, 'total = "quiz"') as (table, imp):
        random = imp.random
        table.key(5)
        for _ in range(6):
            table.wait(3)
            table.ask_every_sum()
            table.command(moves.SetTotal(total := random.choice([-3, 1, 5, 12, 40, 80])))
            table.play(table.seat_on_turn, card := random.choice([1, 5, 9, -10]), keyed=True)
            turns, right = table.state["turns"], str(total + card)
            keys = [{"-": -10, "0": 10}.get(digit, digit) for digit in right]
            unused = [key for key in (*range(1, 11), 99) if str(key) not in map(str, keys)]
            keys = keys * random.randint(0, 1) + random.sample(unused, k=5)
            for key in keys:
                table.key(key)
                table.wait(random.uniform(0, 1.3))
                if random.random() < 0.1:
                    table.command(random.choice([moves.SetTotal(total + card), moves.Pardon(1)]))
            assert table.state["turns"] == turns
            table.wait(5)
            table.key(*["Undo"] * 9 * (table.state["keypad"] == "answer"))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", [None, 'total = "called"'])
def test_no_key_is_ignored_in_silence(seed, rules):
    with imp_at_a_table(500 + seed, rules) as (table, imp):
        for _ in range(100):
            imp.act()
            key, screen = imp.random.choice(list(Key)), table.screen
            table.calls()
            table.key(key.value)
            assert table.calls() or not table.app.referee.table.preferences.volume, (key, screen)
