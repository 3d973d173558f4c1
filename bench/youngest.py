"""A five-year-old among careful children, with the race off for her and without.

She forgets one press in five. She leans on one in ten for 1 to 4 s, and before one turn in ten she
leans on her button for as long and then plays. These rates are assumed and not observed.
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from ninetynine_pi.rules.house import Rule

from .child_table import Children, ChildTable
from .children import FIRST_SEED, game
from .rows import row

HER_SEAT, GAMES = 2, 45
FORGETS, LEANS, LEAN_SECONDS = 0.2, 0.1, (1, 4)
HER_HELP = (Rule("race", "off", HER_SEAT),)


class YoungestTable(ChildTable):
    def lay(self, seat, card, code, value, total):
        if seat == HER_SEAT and self.plays and self.random.random() < LEANS:
            self.tap(seat, length := self.random.uniform(*LEAN_SECONDS))
            self.wait(length + self.random.uniform(0.5, 2))
        super().lay(seat, card, code, value, total)

    def draw(self, *, slow):
        """She is in no hurry, so whoever was slow before her gets to the pile first."""
        *_, last, play = [None, *self.plays]
        if play.seat != HER_SEAT:
            return super().draw(slow=slow)
        if last and last.slow:
            self.tap(last.seat)
            last.slow = False
        play.forgot = self.random.random() < FORGETS
        length = self.random.uniform(*LEAN_SECONDS) if self.random.random() < LEANS else 0.09
        if not play.forgot:
            self.at(self.now + self.random.uniform(0.3, 1.2), self.tap, HER_SEAT, length)
        return None

    def blamed(self, seat):
        self.counts["her cards"] += seat == HER_SEAT
        super().blamed(seat)

    def ended_on(self, seat, total, rounds):
        lost = self.referee.table.state.players[HER_SEAT].losses - self.counts["her true losses"]
        self.counts["her true losses"] += seat == HER_SEAT
        self.counts["her rounds"] += lost > (seat == HER_SEAT)
        return super().ended_on(seat, total, rounds)


def main():
    with ProcessPoolExecutor() as pool:
        for how, children in (("scanned", Children()), ("keyed", Children(keyed=True))):
            for help in (HER_HELP, ()):
                play = partial(game, children, kind=YoungestTable, more_rules=help)
                counts = sum(pool.map(play, range(FIRST_SEED, FIRST_SEED + GAMES)), Counter())
                lost = counts["her cards"], counts["her rounds"]
                row(
                    f"{how}, {'with' if help else 'without'} her help: cards, rounds lost",
                    "{}, {}".format(*lost),
                    f"{counts['wrong rounds']} of {counts['rounds']} rounds wrong",
                    "target 0, 0" if help else "",
                    lost == (0, 0) if help else None,
                )
