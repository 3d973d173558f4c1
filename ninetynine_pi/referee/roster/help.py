"""How much help a player has, for the pages and the season. `rules/house.py` has the steps."""

from typing import NamedTuple

from ...rules.house import HELP, HouseRules, Rule

HELPED = ("head-start", "rescues", "hand")  # The rules that steps add to, as `Help` lists them.


class Help(NamedTuple):
    """What one player has beyond the table's own rules."""

    head_start: int = 0
    rescues: int = 0
    cards: int = 0

    @staticmethod
    def of(rules: HouseRules, seat: int) -> "Help":
        """A rule of their own counts in place of that part of their step."""
        own = {name: int(value) for name, value in rules.own(seat).items() if name in HELPED}
        if "hand" in own:
            own["hand"] = max(0, own["hand"] - int(rules.value("hand")))
        return Help(*(own.get(name, rules.help(seat).get(name, 0)) for name in HELPED))

    @property
    def step(self) -> int | None:
        """None for help that was put together rule by rule."""
        return STEPS.index(self) if self in STEPS else None

    @property
    def nearest_step(self) -> int:
        """The highest that this is as strong as. A rescue is worth more than all else."""
        return max(n for n, step in enumerate(STEPS) if step._strength <= self._strength)

    @property
    def _strength(self) -> tuple[int, int, bool]:
        return self.rescues, self.cards, self.head_start > 0


STEPS = tuple(Help(*(step.get(name, 0) for name in HELPED)) for step in HELP)


def step_rules(seat: int, step: int) -> tuple[Rule, ...]:
    """Returns the changes that give a player this step, in place of any help that they had."""
    return (Rule("help", step or None, seat), *(Rule(name, None, seat) for name in HELPED))
