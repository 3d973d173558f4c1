"""Staying in step with simulated children, whose rates are assumed and not observed.

Tables are of 2 to 10, and `child_table` says how they play. A round is wrong if the box does not
end it on the children's own total and turn. A card is taken if it is called lost from a child who
pressed in time, or when either card was keyed late.
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from random import Random

from ninetynine_pi.referee.referee import Referee
from ninetynine_pi.rules.deckfile import shipped_deck
from ninetynine_pi.rules.house import HouseRules, Rule
from ninetynine_pi.signals.storage import SavedState
from ninetynine_pi.signals.table_config import TableConfig

from .child_table import Children, ChildTable

GAMES, ROUNDS = 135, 3  # A third as many games with the race off, or where there is no target.
FIRST_SEED = 9000  # The costs were tuned on seeds below 2,000.
OWN_KEYS = Children(keyed=True, unread=0.05, press_first=0.5)
MISHAPS = {"fumbles": 0.03, "leans": 0.03, "stops": 0.01, "ignored": 0.25}
# Each with the share of rounds that may go wrong, or None where the noise is past any target.
ROWS = {
    "careful": (Children(), 0),
    "3% unread": (Children(unread=0.03), 0.01),
    "10% unread, 10% forgotten": (Children(unread=0.1, forgotten=0.1), 0.05),
    "keyed 2 to 6 s late": (Children(keyed=True, late=(2, 6)), 0),
    "the same, named in the menu": (Children(keyed=True, late=(2, 6), named=True), 0),
    "fidgets in 10% of turns": (Children(fidgets=0.1), 0.01),
    "own keys, half pressing first": (OWN_KEYS, 0.04),
    "the same, with every mishap": (replace(OWN_KEYS, **MISHAPS), 0.05),
    "20% unread, 20% forgotten": (Children(unread=0.2, forgotten=0.2), None),
    "10% of each, and fidgets": (Children(unread=0.1, forgotten=0.1, fidgets=0.1), None),
    "3% unread, turns of 1 to 12 s": (Children(unread=0.03, pace=(1.3, 12)), None),
    "stuck before the last draw": (Children(hasty=True), None),
    "keyed 6 to 15 s late": (Children(keyed=True, late=(6, 15)), None),
    "keyed 20 to 40 s late": (Children(keyed=True, late=(20, 40)), None),
    "keyed 1 to 20 s late": (Children(keyed=True, late=(1, 20)), None),
    "keyed, with stalls of 10-25 s": (Children(keyed=True, stalls=0.03), None),
    "the same, with the keeper named": (Children(keyed=True, stalls=0.03, named=True), None),
    "keyed late, and 3% never": (Children(keyed=True, late=(2, 6), unread=0.03), None),
}


def game(children, seed, race="on", deck="classic", rounds=ROUNDS, kind=ChildTable, more_rules=()):
    """After a wrong round the box and the children are apart, so the game ends there."""
    random, seats = Random(seed), list(range(1, 3 + seed % 9))
    rules = HouseRules(shipped_deck(deck)).changed(Rule("rounds", 99), Rule("race", race))
    rules = rules.changed(*more_rules)
    referee = Referee(
        TableConfig(rules), SavedState({"seats": seats, "scorekeeper": children.named}), 0
    )
    table = kind(referee, seats, children, random)
    all(table.round() for _ in range(rounds))
    return table.counts


def summary(counts):
    def share(part, whole):
        return f"{100 * counts[part] / counts[whole]:5.1f}%" if counts[whole] else "     -"

    return (
        f"{counts['wrong rounds']:4} of {counts['rounds']:3}{counts['simply wrong']:9}"
        f"{share('totals wrong', 'turns'):>9}{share('totals untold', 'turns'):>8}"
        f"{100 * counts['questions'] / counts['turns']:7.2f}"
        f"{100 * counts['needless questions'] / counts['turns']:9.2f}{counts['cards taken']:7}"
        f"{share('right verdicts', 'races'):>10} of {counts['races']:<5}"
        f"{share('told at once', 'turns'):>8}"
    )


def met(counts, children, most):
    careful = children == Children()
    most_needless = 0 if careful else 0.03 + children.leans  # A lean looks like a missed card.
    return (
        counts["wrong rounds"] <= most * counts["rounds"]
        and counts["right verdicts"] >= (1 if careful else 0.95) * counts["races"]
        and counts["needless questions"] <= most_needless * counts["turns"]
        and (children.forgotten or children.leans or not counts["cards taken"])
        and (not careful or counts["told at once"] == counts["turns"])
    )


def main():
    print(f"{'':34}wrong rounds  baseline  turns' totals  questions in 100  cards", end="")
    print("   verdicts as   told")
    print(f"{'':57}wrong  untold    all needless   taken   the stamps    at once")
    with ProcessPoolExecutor() as pool:
        for race in ("on", "off"):
            print(f"  Race {race}")
            for title, (children, most) in ROWS.items():
                if race == "off" and most is None:
                    continue
                count = GAMES if race == "on" and most is not None else GAMES // 3
                if race == "on" and most and children.forgotten:
                    count *= 3  # Its verdicts are near their target, so they need more races.
                seeds = range(FIRST_SEED, FIRST_SEED + count)
                counts = sum(pool.map(game, [children] * count, seeds, [race] * count), Counter())
                verdict = "" if most is None else "met" if met(counts, children, most) else "MISSED"
                print(f"  {title:<31}{summary(counts)}  {verdict}", flush=True)
