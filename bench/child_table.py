"""Simulated children at a table, for `children`. They keep their own cards and their own total.

They work the referee only by raw inputs. They take 2 to 5 s over a turn and reach their button 0.3
to 1.2 s after their card. They play on whatever the box says, answer its question in 1.5 to 4 s,
and never correct it unasked; if their card is already in, they say "nothing". The scanner reads the
top card twice a second while it rests. One player in ten is slow, and presses within 0.3 s before
to 0.5 s after the next one: a true race.

Where they key their own cards, a child who presses first finds the key 0.3 to 1.8 s later, which
may be after the next card has been laid. A fumbled key is undone, and the others wait for that.
"""

from collections import Counter
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count

from ninetynine_pi.english.screen import Text
from ninetynine_pi.rules.moves import Word
from ninetynine_pi.rules.seats import Direction, next_seat
from ninetynine_pi.signals.codes import codes_of
from ninetynine_pi.signals.inputs import Button, Keystroke, Scan
from ninetynine_pi.signals.keys import CARD_KEYS, Key, card_keys
from ninetynine_pi.signals.screens import Choice

SECOND = 1_000_000
RACES = 0.1
HASTE = (0.5, 2)
DEAD_HEAT = 0.001


@dataclass(frozen=True)
class Children:
    """The share of turns in which each thing happens."""

    unread: float = 0
    forgotten: float = 0
    fidgets: float = 0  # An idle press, a peeping card, or a card both keyed and scanned.
    keyed: bool = False
    late: tuple[float, float] = (0, 0)  # Seconds that a scorekeeper is behind.
    stalls: float = 0  # A scorekeeper looks away for 10 to 25 s, and then catches up.
    pace: tuple[float, float] = (2, 5)
    hasty: bool = False  # Whoever is stuck holds at once, before the last player has drawn.
    press_first: float | None = None  # They key their own cards, and this share press first.
    named: bool | None = None  # Whether the family has said that it has a scorekeeper, or none.
    fumbles: float = 0  # A wrong key, Undo, and then the right one.
    leans: float = 0  # Anyone keeps their button down for 1 to 4 s.
    stops: float = 0  # The whole table stops for a minute.
    ignored: float = 0  # The share of questions that wait 20 s for their answer.


@dataclass
class Play:
    seat: int
    card: object
    code: str
    value: int
    at: float
    read: bool
    told: bool
    pressed_at: float | None = None
    forgot: bool = False
    keyed_late: bool = False
    presses_first: bool = False
    slow: bool = False
    called_lost: bool = False


class ChildTable:
    """Times are in seconds. `counts` adds up what happened."""

    def __init__(self, referee, seats, children, random):
        self.referee, self.seats, self.children, self.random = referee, seats, children, random
        self.deck = referee.table.rules.deck
        self.keys = {card: key for key, card in card_keys(self.deck).items()}
        self.counts = Counter()
        self.now = self.keyed_at = self.keys_free_at = 0.0
        self.to_key, self.fumbling = [], False
        self.agenda, self.order = [], count()
        self.plays, self.top, self.asked, self.choosing = [], None, None, False
        self.dealer, self.state = seats[0], referee.view.state
        self.pressing_first = set()
        if children.press_first is not None:
            self.pressing_first = {s for s in seats if random.random() < children.press_first}

    def round(self):
        """Plays one, and returns whether the box ended it on the right total and turn."""
        random, deck, rounds = self.random, self.deck, self.state["round"]
        pile = [(card, str(code)) for card, code in codes_of(deck)]
        random.shuffle(pile)
        hands = {seat: [pile.pop() for _ in range(3)] for seat in self.seats}
        self.plays, self.top, self.arrived, discards = [], None, [], []
        self.wait(random.uniform(6, 12))
        for _ in range((self.state["phase"] != "lobby") + (not deck.opening_card)):
            self.tap(self.dealer)
            self.wait(random.uniform(1.5, 3))
        seat, direction, total = self.dealer, Direction.LEFT, 0
        if not deck.opening_card:
            seat = next_seat(self.seats, seat)
        while True:
            opening = deck.opening_card and not self.plays
            hand = [pile.pop()] if opening else hands[seat]
            safe = [each for each in hand if each[0].safe_values(total)]
            if not safe:
                break
            card, code = chosen = random.choice(safe)
            hand.remove(chosen)
            value = random.choice(card.safe_values(total))
            total = card.total_after(total, value)
            self.lay(seat, card, code, value, total)
            seat, direction = self.after(seat, direction, card)
            hasty = self.children.hasty and not any(c.safe_values(total) for c, _ in hands[seat])
            if not opening:
                self.draw(slow=hasty)
                hand.append(pile.pop())
            discards.append(chosen)
            if len(pile) < 1:
                pile, discards = random.sample(discards[:-1], len(discards) - 1), discards[-1:]
            self.stray()
            self.wait(random.uniform(*(HASTE if hasty else self.children.pace)))
            while self.fumbling:
                self.wait(0.5)
            self.score_turn(total)
        self.say_stuck(seat, rounds)
        self.score_races()
        self.counts["simply wrong"] += self.simply_counted() != (seat, total)
        self.dealer = next_seat(self.seats, self.dealer)
        return self.ended_on(seat, total, rounds)

    def lay(self, seat, card, code, value, total):
        children, random = self.children, self.random
        read = random.random() >= children.unread
        self.plays.append(
            Play(seat, card, code, value, self.now, read, read and not children.keyed)
        )
        self.counts["turns"] += 1
        self.arrived += [(card, value)] * read
        covered, self.top = self.top, code if read and not children.keyed else None
        if children.press_first is not None:
            play, opening = self.plays[-1], self.deck.opening_card and len(self.plays) == 1
            play.presses_first = seat in self.pressing_first and not opening
            if read and not play.presses_first:
                self.key_own(play)
        elif read and children.keyed:
            self.keyed_at = max(self.keyed_at + 0.4, self.now + random.uniform(*children.late))
            if (
                children.stalls
                and self.keyed_at < self.now + 1
                and random.random() < children.stalls
            ):
                self.keyed_at += random.uniform(10, 25)
            self.plays[-1].keyed_late = self.keyed_at > self.now + 1
            self.to_key.append(self.plays[-1])
            self.at(self.keyed_at, self.keep_score)
        elif read:
            self.rest(code)
        self.wait(0)
        self.counts["told at once"] += self.state["total"] == total
        if random.random() < children.fidgets:
            self.fidget(card, covered)

    def keep_score(self):
        """A card that its player has been asked for meanwhile is keyed again half the time."""
        if self.choosing or self.now < self.keys_free_at:
            self.at(self.now + 0.2, self.keep_score)
            return
        play, self.keys_free_at = self.to_key.pop(0), self.now + 0.39
        if not play.told or self.random.random() < 0.5:
            play.told = True
            self.key(self.keys[play.card])

    def key_own(self, play):
        """One child at a time can use the keypad."""
        random = self.random
        if self.choosing or self.now < self.keys_free_at or self.fumbling:
            self.at(self.now + 0.1, self.key_own, play)
        elif not play.told:
            play.told, self.keys_free_at = True, self.now + 0.3
            right = self.keys[play.card]
            self.fumbling = random.random() < self.children.fumbles
            if self.fumbling:
                self.key(random.choice([key for key in self.keys.values() if key is not right]))
                self.at(self.now + random.uniform(0.6, 1.5), self.undo, right)
            else:
                self.key(right)

    def undo(self, right, length=0.08):
        """They hold Undo if the screen tells them to."""
        self.key(Key.UNDO, length)
        self.at(self.now + length + self.random.uniform(0.5, 1), self.key_again, right)

    def key_again(self, right):
        if getattr(self.referee.view.frame.screen, "headline", None) is Text.HOLD_UNDO:
            self.undo(right, 1)
        else:
            self.key(right)
            self.fumbling, self.keys_free_at = False, self.now + 0.3

    def stray(self):
        children, random = self.children, self.random
        if children.leans and random.random() < children.leans:
            seat, length = random.choice(self.seats), random.uniform(1, 4)
            self.at(self.now + random.uniform(0, 3.5), self.tap, seat, length)
        if children.stops and random.random() < children.stops:
            self.wait(60)

    def fidget(self, card, covered):
        random = self.random
        match random.choice(("press", "peep", "key")):
            case "press":
                self.at(self.now + random.uniform(0, 3.5), self.tap, random.choice(self.seats))
            case "peep" if covered:
                for _ in range(random.randint(1, 2)):
                    self.at(self.now + random.uniform(0.1, 3), self.feed, Scan, covered)
            case "key":
                self.at(self.now + random.uniform(0.2, 2), self.key, self.keys[card])
                self.arrived.append((card, self.plays[-1].value))

    def draw(self, *, slow):
        """They take a card whatever the verdict, so a hand is never really short."""
        *_, last, play = [None, *self.plays]
        random, reach = self.random, self.now + self.random.uniform(0.3, 1.2)
        racing = last and last.slow
        if racing:
            self.at(reach + random.uniform(-0.3, 0.5), self.tap, last.seat)
        play.slow = not (racing or play.presses_first) and (slow or random.random() < RACES)
        if play.presses_first and play.read:
            self.at(reach + random.uniform(0.3, 1.8), self.key_own, play)
        play.forgot = not (racing or play.slow) and random.random() < self.children.forgotten
        if not (play.slow or play.forgot):
            self.at(reach, self.tap, play.seat)

    def say_stuck(self, seat, rounds):
        """Again if nothing comes of it. Whoever was slow is waited for, unless they are hasty."""
        if self.plays[-1].slow and self.children.hasty:
            self.at(self.now + self.random.uniform(0.3, 4), self.tap, self.plays[-1].seat)
        elif self.plays[-1].slow:
            self.tap(self.plays[-1].seat)
            self.wait(0.5)
        if self.state["phase"] == "lobby":  # There, a hold would be leaving the table.
            self.wait_for_scorekeeper()
        for _ in range(3):
            self.tap(seat, 3.4)
            self.wait_for_scorekeeper()
            for _ in range(40):
                self.wait(0.5 if self.state.get("asking") else 0.25)
                if self.state["round"] != rounds:
                    self.top = None
                    return

    def wait_for_scorekeeper(self):
        while self.to_key:
            self.wait(0.5)

    def ended_on(self, seat, total, rounds):
        self.counts["rounds"] += 1
        live = self.referee.table.live_game
        step = live and live.game.undoable()
        before = live.game.before(step).round if step and step.move is Word.STUCK else None
        right = bool(before) and (before.turn, before.total) == (seat, total)
        right &= self.state["round"] == rounds + 1
        self.counts["wrong rounds"] += not right
        return right

    def simply_counted(self):
        """The baseline: each card that arrives, each code once, goes to whoever is on turn."""
        direction, total = Direction.LEFT, 0
        seat = self.dealer if self.deck.opening_card else next_seat(self.seats, self.dealer)
        for card, value in self.arrived:
            if value in card.safe_values(total):
                total = card.total_after(total, value)
                seat, direction = self.after(seat, direction, card)
        return seat, total

    def after(self, seat, direction, card):
        direction = direction.reversed if card.reverses else direction
        for _ in range(1 + card.skips):
            seat = next_seat(self.seats, seat, direction)
        return seat, direction

    def score_turn(self, total):
        shown = self.referee.view.state["total"]
        last = self.plays[-1]
        behind = self.to_key or (last.presses_first and last.read and not last.told)
        kind = "right" if shown == total else "untold" if shown is None else "wrong"
        self.counts[f"totals {'behind' if behind else kind}"] += 1

    def score_races(self):
        for play, rival in zip(self.plays, [*self.plays[1:], None], strict=True):
            on_time = not (play.keyed_late or (rival and rival.keyed_late))
            raced = play.slow and rival and rival.seat != play.seat
            loses = raced and play.pressed_at > rival.pressed_at + DEAD_HEAT
            if (
                raced
                and on_time
                and play.read
                and rival.read
                and not rival.presses_first
                and self.state["rules"]["race"] == "on"
            ):
                self.counts["races"] += 1
                self.counts["right verdicts"] += play.called_lost == loses
            if play.called_lost and not (on_time and (loses or play.forgot)):
                self.counts["cards taken"] += 1

    def look(self):
        """What they hear and see after anything has happened."""
        effects = self.referee.take_effects()
        if all(hasattr(effect, "input") for effect in effects) and not self.asked:
            return  # Nothing came of it.
        for effect in effects:
            for cue in getattr(effect, "cues", ()):
                if cue.call.name in ("LOST_CARD", "TOO_LATE"):
                    self.blamed(cue.who.seat)
                if cue.call.name == "CHOOSE" and not self.choosing:
                    self.choosing = True
                    self.at(self.now + self.random.uniform(0.5, 1), self.choose)
        self.state = self.referee.view.state
        asking = (self.state.get("asking") or {}).get("seat")
        if asking and asking != self.asked:
            self.counts["questions"] += 1
            self.counts["needless questions"] += not (play := self.untold(asking)) or play.read
            ignored = self.children.ignored and self.random.random() < self.children.ignored
            delay = 20 if ignored else self.random.uniform(1.5, 4)
            self.at(self.now + delay, self.answer, asking, self.counts["questions"])
        self.asked = asking

    def blamed(self, seat):
        """For their latest card that another has since been laid on."""
        play = next((p for p in reversed(self.plays[:-1]) if p.seat == seat), None)
        if play:
            play.called_lost = True
        else:
            self.counts["cards taken"] += 1

    def untold(self, seat):
        return next((play for play in self.plays if play.seat == seat and not play.told), None)

    def answer(self, seat, question):
        if (self.asked, self.counts["questions"]) != (seat, question):
            return
        if self.children.press_first is not None and (
            self.now < self.keys_free_at or self.fumbling
        ):
            self.at(self.now + 0.1, self.answer, seat, question)
            return
        if (play := self.untold(seat)) and self.children.press_first is not None:
            self.key_own(play)
        elif play:
            play.told = True
            shown = not self.children.keyed and self.random.random() < 0.5
            self.feed(Scan, play.code) if shown else self.key(self.keys[play.card])
        else:
            self.key(Key.UNDO)
        self.at(self.now + self.random.uniform(4, 6), self.answer, seat, question)

    def choose(self):
        self.choosing, screen = False, self.referee.navigation.mode.screen()
        if isinstance(screen, Choice):
            theirs = [play for play in self.plays if play.card == screen.card and play.told]
            play = next(
                (p for p in theirs[::-1] if p.seat == screen.who.seat), theirs and theirs[-1]
            )
            value = play.value if play and play.value in screen.values else screen.values[0]
            self.key(CARD_KEYS[screen.values.index(value)])
            self.keys_free_at = self.now + (0.6 if self.to_key else 1.6)

    def rest(self, code):
        if self.top == code:
            self.feed(Scan, code)
            self.at(self.now + 0.5, self.rest, code)

    def tap(self, seat, length=0.09):
        """Even an idle press is a hand on the pile, for a card that has not been drawn for."""
        for play in self.plays:
            if play.seat == seat and play.pressed_at is None:
                play.pressed_at = self.now
        self.feed(Button, seat, True)
        self.at(self.now + length, self.feed, Button, seat, False)

    def key(self, key, length=0.08):
        self.feed(Keystroke, key, True)
        self.at(self.now + length, self.feed, Keystroke, key, False)

    def feed(self, kind, *details):
        self.referee.feed(kind(round(self.now * SECOND), *details))
        self.look()

    def at(self, time, action, *arguments):
        heappush(self.agenda, (time, next(self.order), action, arguments))

    def wait(self, seconds):
        end = self.now + seconds
        while True:
            planned, due = self.agenda[0][0] if self.agenda else end + 1, self.referee.due
            if due is not None and due / SECOND <= min(planned, end):
                self.now = max(self.now, due / SECOND)
                self.referee.advance(due)
                self.look()
            elif planned <= end:
                time, _, action, arguments = heappop(self.agenda)
                self.now = max(self.now, time)
                action(*arguments)
            else:
                self.now = end
                return
