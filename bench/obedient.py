"""Children who have never seen the game, and do only what the voice and the lamps tell them.

They cannot read the screen or add up. Told to play, they lay a card that they have not tried yet,
and they are stuck once all have been refused. They wait for the voice to finish and then take 1 to
3 s, or 4 s for each hand that they deal. Those paces are assumed, not observed.
"""

from collections import Counter
from random import Random

from ninetynine_pi.referee.referee import Referee
from ninetynine_pi.rules.deckfile import shipped_deck
from ninetynine_pi.rules.house import HouseRules
from ninetynine_pi.signals.codes import codes_of
from ninetynine_pi.signals.cues import SMALL, Call, Sound
from ninetynine_pi.signals.inputs import Button, Keystroke, Scan
from ninetynine_pi.signals.keys import CARD_KEYS, Key, card_keys
from ninetynine_pi.signals.sources import Source
from ninetynine_pi.signals.storage import SavedState
from ninetynine_pi.signals.table_config import TableConfig
from ninetynine_pi.signals.views import Lamp
from ninetynine_pi.sound.audio import length
from ninetynine_pi.sound.calls import as_audio

SECOND = 1_000_000
GIVE_UP = 300  # Seconds in which nobody has been told to do anything.


class Obedient:
    """Times are in seconds."""

    def __init__(self, players, seed, *rules, deck="classic", scanner=True, practise=True):
        self.deck, self.random = shipped_deck(deck), Random(seed)
        sources = (Source.WIRED, Source.KEYPAD, *[Source.SCANNER] * scanner)
        config = TableConfig(HouseRules(self.deck).changed(*rules), sources=sources)
        self.referee, self.practise = Referee(config, SavedState(), 0), practise
        self.seats, self.heard = range(1, players + 1), Counter()
        self.now = self.speaks_until = 0.0
        self.told, self.keyed = [], False
        self.pile, self.discards, self.hands, self.refused = [], [], {}, set()
        self.listen()

    def until(self, *calls):
        """Obeys until one of these is heard once more. False if the table stops telling them."""
        before, since = sum(self.heard[call] for call in calls), self.now
        while sum(self.heard[call] for call in calls) == before:
            blinking = [seat for seat, lamp in self.referee.lamps.items() if lamp is Lamp.BLINK]
            if self.now < self.speaks_until or not (self.told or blinking):
                self.wait(0.5)
                if self.now - since > GIVE_UP:
                    return False
                continue
            told, self.told = self.told, []
            self.wait(self.random.uniform(1, 3))
            self.obey(told) if told else self.tap(blinking[0])
            since = self.now
        return True

    def obey(self, cues):
        calls, seat = {cue.call for cue in cues}, None
        self.keyed = Call.KEY_IT in calls or (self.keyed and Call.SHOW_IT not in calls)
        for cue in cues:
            seat = cue.who.seat if cue.who else seat
            match cue.call:
                case Call.HOW_TO_JOIN:
                    for each in self.seats:
                        self.tap(each)
                        self.wait(1)
                case Call.HOW_TO_PRACTISE if self.practise:
                    self.tap(*self.seats, length=2)
                case Call.HOW_TO_DEAL:
                    self.deal(cue.number)
                case Call.HOW_TO_DRAW if cue.who:
                    self.tap(seat)
                case Call.THEN_PRESS | Call.PRESS_AGAIN | Call.YOUR_BUTTON | Call.DRAW_FIRST:
                    self.tap(seat)
                case Call.TOP_CARD:
                    self.lay(None, *self.pile.pop())
                case Call.PLAY_A_CARD:
                    untried = [card for card in self.hands[seat] if card not in self.refused]
                    if untried:
                        self.lay(seat, *self.random.choice(untried))
                    elif Call.IF_STUCK in calls:
                        self.tap(seat, length=3.5)
                case Call.PRESS_ONE:
                    self.key(CARD_KEYS[0])
                case Call.TYPE_IT:
                    self.key(self.random.choice(CARD_KEYS[:9]))
                case Call.WHAT_CARD | Call.DID_YOU_PLAY:  # Every card of theirs is read.
                    self.key(Key.UNDO)

    def deal(self, hand):
        self.pile = [(card, str(code)) for card, code in codes_of(self.deck)]
        self.random.shuffle(self.pile)
        self.hands = {seat: [self.pile.pop() for _ in range(hand)] for seat in self.seats}
        self.discards, self.refused = [], set()
        self.wait(4 * len(self.seats))

    def lay(self, seat, card, code):
        """The card that they draw for it is taken here, since they always come to take it."""
        refusals = self.heard[Call.TOO_HIGH]
        if self.keyed:
            self.key({each: key for key, each in card_keys(self.deck).items()}[card])
        else:
            self.feed(Scan, code)
        if self.heard[Call.TOO_HIGH] > refusals:
            self.refused.add((card, code))
            return
        self.heard["cards"] += 1
        if not self.pile:
            self.pile, self.discards = self.random.sample(self.discards, len(self.discards)), []
        self.discards.append((card, code))
        self.refused = set()
        if seat:
            self.hands[seat].remove((card, code))
            self.hands[seat].append(self.pile.pop())

    def tap(self, *seats, length=0.1):
        for down in (True, False):
            for seat in seats:
                self.feed(Button, seat, down)
            self.wait(length * down)

    def key(self, key):
        self.feed(Keystroke, key, True)
        self.wait(0.1)
        self.feed(Keystroke, key, False)

    def feed(self, kind, *details):
        self.referee.feed(kind(round(self.now * SECOND), *details))
        self.listen()

    def wait(self, seconds):
        end = self.now + seconds
        while (due := self.referee.due) is not None and due / SECOND <= end:
            self.now = max(self.now, due / SECOND)
            self.referee.advance(due)
            self.listen()
        self.now = end

    def listen(self):
        """A new call cuts off the last, as it does at the table."""
        for sound in self.referee.take_effects():
            if isinstance(sound, Sound) and any(cue.call not in SMALL for cue in sound.cues):
                self.told, self.speaks_until = sound.cues, self.now + length(as_audio(sound))
                self.heard.update(cue.call for cue in sound.cues)


def main():
    print("  From switching on to the end of the practice round, in 40 games each")
    for players in (2, 4, 6, 10):
        tables = [Obedient(players, seed) for seed in range(40)]
        done = [table for table in tables if table.until(Call.PRACTISED)]
        minutes = sorted(table.now / 60 for table in done)
        cards = sorted(table.heard["cards"] - 1 for table in done)
        print(
            f"  {players:2} players: {len(done)} finish, median {minutes[len(done) // 2]:.1f} min,"
            f" nine in ten within {minutes[len(done) * 9 // 10]:.1f};"
            f" median {cards[len(done) // 2]} turns"
        )
