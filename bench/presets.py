"""How long each preset takes, and how often a child wins, with computer players.

Half the players are careful adults and half are children who lay any legal card, at the paces of
`sim/players.py`. The tables come from many games against the rules alone. The two targets are then
played on the real referee, with no devices in between. A shared win counts in equal parts.
"""

from random import Random
from statistics import mean, median

from ninetynine_pi.referee.referee import Referee
from ninetynine_pi.referee.roster.help import STEPS, step_rules
from ninetynine_pi.referee.timing import earliest
from ninetynine_pi.rules.deckfile import shipped_deck
from ninetynine_pi.rules.house import HouseRules
from ninetynine_pi.rules.presets import OLDER, PRESETS
from ninetynine_pi.signals.commands import GiveHelp, NewGame
from ninetynine_pi.signals.inputs import Button, Command, Keystroke, Scan
from ninetynine_pi.signals.storage import SavedState
from ninetynine_pi.signals.table_config import TableConfig
from ninetynine_pi.sim.bots import Bots, Controls
from ninetynine_pi.sim.players import ADULT, CHILD

from .rows import percentile
from .rules_table import RulesTable

MINUTE = 60_000_000
STALLED = 100 * MINUTE
FIRST_SEED = 10_000  # The presets and the steps of help were chosen on lower ones.
GAMES = {2: 100, 4: 50, 6: 50, 10: 50}
DUELS = 400
SEASON = 60
PARTIES = 20


def rules_of(title):
    return HouseRules(shipped_deck()).changed(*PRESETS[title])


def players(count):
    return {seat: CHILD if seat % 2 else ADULT for seat in range(1, count + 1)}


def childs_share(state):
    return (1 in state.winners) / len(state.winners)


class Family:
    """Computer players round the real referee."""

    def __init__(self, title, count, seed):
        self.now, saved = 0, SavedState({"seats": [*players(count)]})
        self.referee = referee = Referee(TableConfig(rules_of(title)), saved, self.now)
        controls = Controls(
            button=lambda seat, down: referee.feed(Button(self.now, seat, down)),
            key=lambda key, down: referee.feed(Keystroke(self.now, key, down)),
            scan=lambda code: referee.feed(Scan(self.now, code)),
        )
        self.bots = Bots(referee, controls, Random(seed))
        self.bots.computers = players(count)

    def play(self):
        """One game, and back to the lobby. Returns its minutes, and how it ended.

        Computer players cannot put a misread turn right, so a game that stalls is given up.
        """
        began, referee, bots = self.now, self.referee, self.bots
        bots.act(self.now)
        bots.deal()
        while not (state := referee.table.state).winner and self.now - began < STALLED:
            bots.look(self.now)
            self._run_to(max(self.now, earliest(bots.due, referee.due)))
        minutes = (self.now - began) / MINUTE
        bots.look(self.now)
        self._run_to(self.now + MINUTE // 6)
        referee.feed(Command(self.now, 0, NewGame()))
        bots.look(self.now)
        self._run_to(self.now + MINUTE // 6)
        return minutes, state

    def take_advice(self):
        for seat in self.referee.view.state["seats"]:
            if (step := seat["suggested_help"]) is not None:
                self.referee.feed(Command(self.now, 0, GiveHelp(seat["seat"], step)))

    def _run_to(self, time):
        self.now = time
        self.referee.advance(time)
        self.bots.act(time)
        self.referee.take_effects()


def games(rules, count, many):
    seeds = range(FIRST_SEED, FIRST_SEED + many)
    return [RulesTable(rules, players(count), seed).play_game() for seed in seeds]


def lengths():
    print("  Median minutes (nine in ten within), for", ", ".join(map(str, GAMES)), "players")
    for title in PRESETS:
        tables = (games(rules_of(title), count, many) for count, many in GAMES.items())
        minutes = ([table.now / MINUTE for table in each] for each in tables)
        cells = (f"{median(each):.0f} ({percentile(each, 90):.0f})" for each in minutes)
        print(f"  | {title} | {' | '.join(cells)} |", flush=True)


def worth_of_help():
    print(f"  A child's wins in {DUELS} games against an adult, at each step of help")
    for title in PRESETS:
        rules = rules_of(title)
        duels = (games(rules.changed(*step_rules(1, n)), 2, DUELS) for n in range(len(STEPS)))
        cells = (f"{mean(childs_share(table.state) for table in each):.0%}" for each in duels)
        print(f"  | {title} | {' | '.join(cells)} |", flush=True)


def targets():
    parties = [Family("Quick party", 10, FIRST_SEED + seed).play()[0] for seed in range(PARTIES)]
    print(f"  {PARTIES} parties of ten: median {median(parties):.1f} min, most {max(parties):.1f}")
    print(f"  A child's wins in {SEASON} games, from no help, with every suggestion taken")
    for title in (title for title in PRESETS if title not in OLDER):
        family, wins, steps = Family(title, 2, FIRST_SEED), [], ""
        for _ in range(SEASON):
            steps += str(family.referee.view.state["seats"][0]["help"])
            if (end := family.play()[1]).winner:
                wins.append(childs_share(end))
            family.take_advice()
        print(f"  | {title} | {mean(wins):.0%} of {len(wins)} | at steps {steps}", flush=True)


def main():
    lengths()
    worth_of_help()
    targets()
