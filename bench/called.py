"""Children who call their own totals, with slips, wrong sums and true races.

Their rates are assumed and not observed. A sum takes 1 to 4 s, and a digit 0.2 to 0.6 s. A slip is
a wrong digit, which is rubbed out seven times in ten. A wrong sum is out by 1, 2 or 10. In a race a
player has yet to press, or with a scanner half the time even to type, when the next one plays.

With keys alone the table cannot tell a wrong sum from another card. Nine times in ten somebody then
objects and presses Undo. Otherwise the total stands as it was called, as it would with no referee.

The baseline gives each scanned card, or with keys alone each number that a press enters, to whoever
is on turn. It cannot part two totals that were typed before either press.
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial

from ninetynine_pi.referee.navigation.totals import keys_for
from ninetynine_pi.rules.house import Rule
from ninetynine_pi.rules.seats import Direction, next_seat
from ninetynine_pi.signals.codes import codes_of
from ninetynine_pi.signals.keys import CARD_KEYS, Key
from ninetynine_pi.signals.sums import makes_a_sum

from .child_table import Children, ChildTable, Play
from .children import FIRST_SEED, game
from .rows import row

GAMES = 70
CALLED = (Rule("total", "called"),)
RUBBED_OUT, OBJECTED_TO = 0.7, 0.9


@dataclass(frozen=True)
class Callers(Children):
    slips: float = 0.05
    wrong_sums: float = 0.1
    races: float = 0.1


WORSE = {"slips": 0.15, "wrong_sums": 0.3, "races": 0.25}
# Each with its deck, and the share of rounds that may go wrong.
ROWS = {
    "keys alone": (Callers(keyed=True), "classic", 0.01),
    "a scanner that misses 3%": (Callers(unread=0.03), "classic", 0.01),
    "keys alone, an ordinary pack": (Callers(keyed=True), "nine-99", 0.01),
    "keys alone, about three times the noise": (Callers(keyed=True, **WORSE), "classic", None),
    "a scanner that misses 10%, and that noise": (Callers(unread=0.1, **WORSE), "classic", None),
}


class CallingTable(ChildTable):
    def round(self):
        random, deck, rounds = self.random, self.deck, self.state["round"]
        pile = [(card, str(code)) for card, code in codes_of(deck)]
        random.shuffle(pile)
        hands = {seat: [pile.pop() for _ in range(3)] for seat in self.seats}
        self.plays, self.arrived, self.unfinished, self.total = [], [], None, 0
        self.wait(random.uniform(6, 12))
        for _ in range((self.state["phase"] != "lobby") + (not deck.opening_card)):
            self.tap(self.dealer)
            self.wait(random.uniform(1.5, 3))
        seat, direction = next_seat(self.seats, self.dealer), Direction.LEFT
        if deck.opening_card:
            card, code = pile.pop()
            self.key(self.keys[card]) if self.children.keyed else self.show(code)
            self.total = card.total_after(0, card.values[0])
            self.arrived.append((card, card.values[0]))
            self.plays.append(Play(self.dealer, card, code, self.total, self.now, True, True))
            seat, direction = self.after(self.dealer, direction, card)
        while safe := [each for each in hands[seat] if each[0].safe_values(self.total)]:
            hands[seat].remove(chosen := random.choice(safe))
            self.wait(random.uniform(1, 3))
            self.take_turn(seat, *chosen)
            pile.insert(random.randrange(len(pile) // 2), chosen)
            hands[seat].append(pile.pop())
            seat, direction = self.after(seat, direction, chosen[0])
        self.let_the_slow_one_finish()
        self.wait(2)
        self.say_stuck(seat, rounds)
        self.counts["simply wrong"] += self.simply_counted() != (seat, self.total)
        self.dealer = next_seat(self.seats, self.dealer)
        return self.ended_on(seat, self.total, rounds)

    def take_turn(self, seat, card, code):
        random, children = self.random, self.children
        if self.unfinished and self.unfinished[0].seat == seat:
            self.let_the_slow_one_finish()
        self.plays[-1:] = [replace(play, told=True) for play in self.plays[-1:]]
        value = random.choice(card.safe_values(self.total))
        self.total = card.total_after(self.total, value)
        read = not children.keyed and random.random() >= children.unread
        self.plays.append(play := Play(seat, card, code, value, self.now, read, told=read))
        self.counts["turns"] += 1
        self.top = None
        if read:
            self.show(code)
        self.arrived += [(card, value)] * (read or (children.keyed and not self.unfinished))
        self.wait(random.uniform(1, 4) if makes_a_sum(card) else 0.5)
        by_its_key = not read and not makes_a_sum(card) and self.keys[card] in CARD_KEYS[10:]
        keys = [self.keys[card]] if by_its_key else keys_for(self.total)
        keys *= not read or makes_a_sum(card)
        if not self.unfinished and random.random() < children.races:
            types_late = read and random.random() < 0.5
            self.type(keys * (not types_late))
            self.unfinished = play, keys * types_late
        elif makes_a_sum(card):
            self.call(play)
        else:
            self.type(keys)
            self.press(play)
            if not self.has_counted(play):
                self.wait(2)
                self.call(play)

    def call(self, play):
        """They try until the table has taken a number, or has told them."""
        random, children = self.random, self.children
        for _ in range(3):
            number = self.total
            if random.random() < children.wrong_sums:
                number += random.choice((-10, -2, -1, 1, 2, 10))
            keys = keys_for(number)
            if random.random() < children.slips:
                place, slip = random.randrange(len(keys)), random.choice(CARD_KEYS[:10])
                rubbed_out = [Key.UNDO, keys[place]] * (random.random() < RUBBED_OUT)
                keys[place : place + 1] = [slip, *rubbed_out]
            self.type(keys)
            self.press(play)
            if self.has_counted(play) and self.stands(play):
                return
            self.wait(random.uniform(1.5, 3))
        if not self.has_counted(play):  # Somebody helps.
            self.wait(5)
            if not self.has_counted(play):
                self.type(keys_for(self.total))
                self.press(play)

    def press(self, play):
        random, slow = self.random, self.unfinished
        self.wait(random.uniform(0.3, 1))
        if slow:
            self.say_which_card(slow[0])
        if slow and not slow[1] and random.random() < 0.5:
            self.let_the_slow_one_finish()
        self.tap(play.seat)
        self.wait(random.uniform(0.1, 0.5))
        self.say_which_card(play)
        self.let_the_slow_one_finish()

    def let_the_slow_one_finish(self):
        if slow := self.unfinished:
            self.unfinished = None
            self.type(slow[1])
            self.tap(slow[0].seat)
            self.wait(self.random.uniform(0.1, 0.5))
            self.say_which_card(slow[0])

    def say_which_card(self, play):
        if items := getattr(self.referee.navigation.mode.screen(), "items", None):
            keys = dict(zip((name for name, _ in items), CARD_KEYS, strict=False))
            self.wait(1)
            self.key(keys.get(play.card.name, Key.UNDO))
            self.wait(0.7)

    def has_counted(self, play):
        """They go by the screen: it has moved on from their turn."""
        game = self.referee.table.game
        turn = game.turns[0] if game.turns else None
        is_new = turn and turn.number == len(self.plays)
        play.told = bool(is_new and turn.lay and not game.uncalled)
        return play.told

    def stands(self, play):
        """A wrong total that the table took is undone, or else goes unnoticed."""
        game = self.referee.table.game
        card = game.turns[0].lay.card
        same_way = (card.reverses, card.skips) == (play.card.reverses, play.card.skips)
        if game.total != self.total and same_way and self.random.random() >= OBJECTED_TO:
            self.arrived[-1:] = [(card, game.turns[0].lay.value)] * bool(self.arrived)
            self.total = game.total
        if game.total == self.total:
            return True
        self.wait(self.random.uniform(1, 2))
        self.key(Key.UNDO, 1)
        self.wait(1.2)
        play.told = False
        return False

    def type(self, keys):
        for key in keys:
            self.key(key)
            self.wait(self.random.uniform(0.2, 0.6))

    def show(self, code):
        self.top = code
        self.rest(code)

    def blamed(self, seat):
        self.counts["cards lost"] += 1


def main():
    with ProcessPoolExecutor() as pool:
        for title, (children, deck, most) in ROWS.items():
            play = partial(game, children, deck=deck, kind=CallingTable, more_rules=CALLED)
            counts = sum(pool.map(play, range(FIRST_SEED, FIRST_SEED + GAMES)), Counter())
            wrong, rounds = counts["wrong rounds"], counts["rounds"]
            row(
                f"{title}: wrong rounds",
                f"{wrong} of {rounds}",
                f"baseline {counts['simply wrong']}",
                f"target {most:.0%}" if most else "",
                most and wrong <= most * rounds,
            )
