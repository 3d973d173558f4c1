"""People and their seats. A name and its help belong to a person, and follow them to any seat.

Groups have a seating of their own, so a party leaves the family's as it was.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from ...rules.house import HouseRules, Rule
from ...rules.seats import COLOURS, SEATS, colour, read_name
from ...rules.state import Setup
from ...rules.text import fold
from ...signals.messages import Who
from ...signals.table_config import TableConfig
from ..preferences import Preferences
from .groups import Groups
from .help import HELPED, Help
from .house import House
from .people import Person, Seating
from .practice import practice_rules

MOST_PEOPLE = 200  # Past this, the earliest who has no seat is forgotten.
_UNREADABLE = (AttributeError, KeyError, TypeError, ValueError)


class Roster:
    def __init__(self, config: TableConfig, preferences: Preferences) -> None:
        self.seats = SEATS[: config.seats]
        self._preferences = preferences
        self._house = House(config.rules, preferences.get("rules"))
        self.groups = Groups.restored(preferences.get("groups"))
        self.people: dict[int, Person] = {}
        self._family, self._party, self._last_id = Seating(), Seating(), 0
        self._setup: Setup | None = None
        with suppress(*_UNREADABLE):
            if stored := preferences.get("roster"):
                self.people = {each[0]: Person.restored(each) for each in stored["people"]}
                self._last_id = int(stored["last_id"])
                self._family, self._party = map(Seating.restored, stored["seatings"])
            else:
                self._from_format_1()
            if not (stored and stored.get("has_steps")):
                self._find_steps()

    @property
    def decks(self) -> list[str]:
        return self._house.decks

    @property
    def tie_rule(self) -> Rule:
        return Rule("tie", self._house.rules.value("tie"))

    @property
    def joined(self) -> list[int]:
        return [seat for seat in self.seats if seat in self._seating.joined]

    @property
    def setup(self) -> Setup:
        """What the next game would begin with."""
        if not self._setup and self.practising:
            rules = practice_rules(self._house.rules, len(self.joined))
            self._setup = Setup({seat: self.who(seat).name for seat in self.joined}, rules)
        if not self._setup:
            own = (rule for seat in SEATS if (p := self.person(seat)) for rule in p.rules(seat))
            rules = self._shared_rules.changed(*own)
            if self.groups:  # Each needs one winner.
                rules = rules.changed(Rule("tie", None))
            self._setup = Setup({seat: self.who(seat).name for seat in self.joined}, rules)
        return self._setup

    @property
    def practising(self) -> bool:
        """Whether the game that is on, or else the next, is a practice round."""
        return bool(self._preferences.get("practice") == "on")

    @property
    def has_practised(self) -> bool:
        return self._preferences.get("practice") is not None

    @property
    def usual_race(self) -> bool:
        return self._house.rules.race

    def practise(self, on: bool) -> None:
        if on != self.practising:
            self._preferences.set("practice", "on" if on else "done")
            self._setup = None

    @property
    def named(self) -> list[Person]:
        """The family's list."""
        return sorted((p for p in self.people.values() if p.name), key=lambda p: fold(p.name))

    @property
    def waiting(self) -> list[Person]:
        """Those of the list who have not joined."""
        playing = set(map(self._seating.people.get, self.joined))
        return [person for person in self.named if person.id not in playing]

    def person(self, seat: int) -> Person | None:
        return self.people.get(self._seating.people.get(seat, 0))

    def called(self, name: str) -> Person | None:
        return next(
            (p for p in self.people.values() if p.name and fold(p.name) == fold(name)), None
        )

    def taker(self, seat: int, name: str) -> Person | None:
        """Returns who would have this seat under this name: a new name goes to its guest."""
        sitter = self.person(seat)
        known = None if self._is_a_guests(name) else self.called(name)
        return known or (sitter if sitter and not sitter.name else None)

    def rules_at(self, seat: int, person: Person | None) -> HouseRules:
        """Returns the table's rules, with those that this person would have at this seat."""
        return self._shared_rules.changed(*person.rules(seat) if person else ())

    def who(self, seat: int) -> Who:
        person = self.person(seat)
        usual = self.groups.seating().get(seat) if self.groups else None
        name, id = (person.name, person.id) if person else ("", None)
        return Who(seat, name or usual or colour(seat), id)

    def join(self, seats: Iterable[int]) -> None:
        """Exactly these seats are in."""
        self._seating.joined = set(seats)
        self._save()

    def name(self, seat: int, name: str) -> None:
        """Whoever has this name takes the seat. A colour leaves it to a guest."""
        self._name(seat, name)
        self._save()

    def rename(self, person: Person, name: str) -> None:
        self.people[person.id] = replace(person, name=name)
        self._save()

    def forget(self, person: Person) -> None:
        """Their seat goes to a guest."""
        del self.people[person.id]
        for seating in (self._family, self._party):
            seating.people = {s: id for s, id in seating.people.items() if id != person.id}
        self._save()

    def change_rules(self, rules: Iterable[Rule]) -> None:
        self._change_rules(rules)
        self._save()

    def use_deck(self, name: str) -> None:
        self._house.use_deck(name)
        self._save()

    def form(self, groups: Groups | None) -> None:
        self.groups, self._party = groups, Seating()
        if groups:
            self._party.joined = set(groups.seating())
            for seat, id in (
                zip(groups.seating(), groups.people, strict=False) if groups.final else ()
            ):
                self._party.sit(seat, id or None)
        self._save()

    def reseat(self, people: Mapping[int, int | None]) -> None:
        """As they sat in a game that is being resumed."""
        for seat, id in people.items():
            self._seating.sit(seat, id if id in self.people else None)
        self._save()

    @property
    def _seating(self) -> Seating:
        return self._party if self.groups else self._family

    @property
    def _shared_rules(self) -> HouseRules:
        """Groups go without the settings' rules for seats."""
        house = self._house.rules
        shared = (rule for rule in house.listed() if not (rule.seat and self.groups))
        return HouseRules(house.deck).changed(*shared)

    def _is_a_guests(self, name: str) -> bool:
        usual = (*COLOURS, *(self.groups.seating().values() if self.groups else ()))
        return fold(name) in map(fold, usual)

    def _name(self, seat: int, name: str) -> None:
        person = self.taker(seat, name)
        if not self._is_a_guests(name):
            person = person or self._newcomer()
            self.people[person.id] = replace(person, name=person.name or name)
        self._seating.sit(seat, person.id if person else None)

    def _change_rules(self, rules: Iterable[Rule]) -> None:
        for rule in rules:
            if not rule.seat:
                self._house.change([rule])
                continue
            person = self.person(rule.seat) or self._newcomer()
            help = {**person.help, rule.name: rule.value}
            if rule.value is None and (rule.name, rule.seat) not in self._house.rules.given:
                del help[rule.name]  # Otherwise it stays, to undo the settings' rule for this seat.
            self.people[person.id] = replace(person, help=help)
            self._seating.sit(rule.seat, person.id if person.name or help else None)

    def _newcomer(self) -> Person:
        self._last_id += 1
        return Person(self._last_id)

    def _from_format_1(self) -> None:
        """Each seat's name and rules become a person's."""
        groups, self.groups = self.groups, None
        self._change_rules(self._house.seat_rules)
        for seat, name in self._preferences.listed("names"):
            self._name(int(seat), read_name(name))
        self.groups = groups
        self._seating.joined = {*self._preferences.listed("seats")} & {*SEATS}

    def _find_steps(self) -> None:
        """Earlier releases stored a step as the rules that it came to on the day it was given."""
        table = HouseRules(self._house.rules.deck).changed(
            Rule("hand", self._house.rules.value("hand"))
        )
        for id, person in self.people.items():
            if step := Help.of(table.changed(*person.rules(1)), 1).step:
                others = {name: value for name, value in person.help.items() if name not in HELPED}
                self.people[id] = replace(person, help={**others, "help": step})

    def _save(self) -> None:
        seated = {*self._family.people.values(), *self._party.people.values()}
        seated |= set(self.groups.people if self.groups else ())
        spare = [id for id, person in self.people.items() if id not in seated]
        surplus = spare[: max(0, len(self.people) - MOST_PEOPLE)]
        for id in {*surplus, *(id for id in spare if not self.people[id].name)}:
            del self.people[id]
        self._setup = None
        roster = {
            "people": [person.stored() for person in self.people.values()],
            "last_id": self._last_id,
            "seatings": [self._family.stored(), self._party.stored()],
            "has_steps": True,
        }
        self._preferences.set("roster", roster)
        self._preferences.set("names", None)  # Format 1's, which would outlast a deleted person.
        self._preferences.set("rules", self._house.stored())
        self._preferences.set("groups", self.groups and self.groups.stored())
