"""The whole program on virtual hardware and a fake clock, with verbs for playing it."""

from collections import Counter
from dataclasses import fields, replace

from ninetynine_pi.config import read_settings
from ninetynine_pi.english.screen import Text, in_english
from ninetynine_pi.english.voice import sentence
from ninetynine_pi.referee.live.levels import POINTS
from ninetynine_pi.rules.refusal import Refusal
from ninetynine_pi.rules.text import SECOND
from ninetynine_pi.signals.codes import CardCode
from ninetynine_pi.signals.cues import TIPS
from ninetynine_pi.signals.inputs import Command, Scan
from ninetynine_pi.signals.keys import Key
from ninetynine_pi.signals.messages import Message
from ninetynine_pi.virtual.stepped import SteppedTable

RED, BLUE, GREEN, YELLOW = 1, 2, 3, 4
NO_WEB = "[web]\nenabled = false\n"


class Table(SteppedTable):
    """`settings` is TOML. The web is off unless it has a [web] section."""

    def __init__(self, folder, settings="", *, draws=True):
        self.copies = Counter()
        settings += "" if "[web]" in settings else f"\n{NO_WEB}"
        super().__init__(read_settings(settings), folder, draws=draws)

    def restart(self, after=30, held=()):
        self.close()
        self.now += round(after * SECOND)
        self.power_on(held)

    def until(self, done):
        """Take inputs from threads, with the clock standing, until something is so."""
        for _ in range(200):
            if done():
                return
            self.step(wait=0.1)
        raise AssertionError("it never happened")

    def wait(self, seconds):
        self.wait_until(self.now + round(seconds * SECOND))

    def down(self, seat):
        self.header.button(seat, True)
        self.step()

    def up(self, seat):
        self.header.button(seat, False)
        self.step()

    def tap(self, *seats):
        for seat in seats:
            self.hold(seat, 0.05)

    def hold(self, seat, seconds=3.1):
        self.down(seat)
        self.wait(seconds)
        self.up(seat)
        self.wait(0.05)

    def key(self, *keys, hold=0.05):
        for key in keys:
            self.header.key(Key(str(key)), True)
            self.wait(hold)
            self.header.key(Key(str(key)), False)
            self.wait(0.05)

    def code(self, card, copy=1, pack=1):
        return str(CardCode(pack, self.view.deck.named(str(card)).kind, copy))

    def scan(self, card, copy=1, pack=1):
        self.read(self.code(card, copy, pack))

    def read(self, code):
        """As a reader's thread would post it."""
        self.app.inbox.post(Scan(self.now, code))
        self.wait(0.1)

    def command(self, payload):
        """As the parent's page would. Returns the problem, if it is refused."""
        replies, outputs = [], self.app.outputs
        usual, outputs.reply = outputs.reply, replies.append
        self.app.inbox.post(Command(self.now, 1, payload))
        self.wait(0.1)
        outputs.reply = usual
        return replies[0].problem and in_english(replies[0].problem)

    def menu(self, *labels):
        """Open the menu, and choose these items one after another."""
        self.key("Menu")
        self.choose(*labels)

    def choose(self, *labels):
        for label in labels:
            index = [item for item, _ in self.screen.items].index(str(label))
            grave = self.app.referee.navigation.mode.items()[index].grave
            if index < 10 and self.settings.keypad.rows:
                self.key(index + 1)
                if not grave:
                    continue
            while self.screen.index != index:
                self.key("Menu")
            self.key("Menu", hold=1)
        if self.state["keypad"] == "cards":
            self.wait(1)  # Keys are not taken for cards at once.

    def begin(self, *seats, opening=5):
        self.tap(*seats)
        self.key(opening)

    def play(self, seat, card, *, read=True, press=True, keyed=False):
        """A child's turn of three seconds. Each scan is of a copy that has not been played yet."""
        self.copies[card] += 1
        if read:
            self.key(card) if keyed else self.scan(card, self.copies[card])
        self.wait(0.6 if read else 0.7)
        self.tap(seat) if press else self.wait(0.1)
        self.wait(2.2)

    def ask_every_sum(self):
        """Puts every seat at the level that includes those below zero."""
        levels = {f"seat {seat}": 7 * POINTS for seat in range(1, 11)}
        self.app.referee.table.preferences.set("levels", levels)

    def lay(self, *cards):
        """Each card is keyed in, and nobody draws. The same key twice at once would be one card."""
        for index, card in enumerate(cards):
            if index and card == cards[index - 1]:
                self.wait(1.5)
            self.key(card)

    def turn(self, *cards):
        """Each card is keyed in and drawn for."""
        for card in cards:
            seat = self.seat_on_turn
            self.key(card)
            self.tap(seat)
            self.wait(1.4)

    @property
    def view(self):
        return self.app.outputs.view

    @property
    def state(self):
        return self.view.state

    @property
    def screen(self):
        """With its messages in English."""
        screen = self.view.frame.screen
        said = {field.name: getattr(screen, field.name) for field in fields(screen)}
        if "items" in said:
            said["items"] = tuple(tuple(map(in_english, item)) for item in screen.items)
        worded = {
            k: in_english(v) for k, v in said.items() if isinstance(v, Text | Message | Refusal)
        }
        return replace(screen, **said | worded)

    @property
    def heard(self):
        """Every cue since `calls` or `said` was last asked."""
        return [cue for _, sound in self.sounds for cue in sound.cues]

    @property
    def seat_on_turn(self):
        return next(p["seat"] for p in self.state["players"] if p["name"] == self.state["turn"])

    def each(self, key):
        return [player[key] for player in self.state["players"]]

    def calls(self, *, tips=True):
        """The names of the calls since this was last asked."""
        heard = self.heard
        self.sounds.clear()
        return [cue.call.name for cue in heard if tips or cue.call not in TIPS]

    def said(self):
        """The same, as what the voice says."""
        heard = self.heard
        self.sounds.clear()
        return " ".join(filter(None, map(sentence, heard)))
