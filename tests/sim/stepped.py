"""The virtual table on a fake clock, which moves only when a test waits."""

from dataclasses import replace
from random import Random

from ninetynine_pi.config import Scanner, Web, read_settings
from ninetynine_pi.rules.text import SECOND
from ninetynine_pi.signals.inputs import Button, Command, Keystroke
from ninetynine_pi.signals.keys import Key
from ninetynine_pi.sim.virtual import VirtualTable, virtual_settings
from tests.play.stepped import control, player

NO_KEYPAD = "[keypad]\nrows = []"


class Stepped:
    """`rules` are the lines of [rules], and `build` any other settings. No thread but the web's."""

    longest_step = 2  # Or the table would take the page for gone.

    def __init__(self, folder, rules="", build="", *, served=False, seed=7):
        usual = virtual_settings(read_settings(f"{build}\n[rules]\n{rules}"), port=0)
        settings = replace(usual, web=Web(enabled=served, port=0), scanner=Scanner(kind="none"))
        self.now, self.folder = 1000 * SECOND, folder
        self.table = VirtualTable(settings, folder, Random(seed), lambda: self.now)
        self.app = self.table.app
        if served:
            self.app.web.start()
            self.address = f"{self.app.web.wait_url(60)}/sim/"
        self.wait(1)

    @property
    def state(self):
        return self.app.outputs.view.state

    @property
    def scene(self):
        return self.table.picture["scene"]

    @property
    def hand(self):
        """The cards at the front of the page."""
        return self.scene["hand"]["cards"]

    @property
    def safe_cards(self):
        deck, total = self.app.outputs.view.deck, self.state["total"]
        return [card for card in self.hand if deck.named(card["name"]).safe_values(total)]

    @property
    def cards(self):
        return [player["cards"] for player in self.state["players"]]

    @property
    def actions(self):
        return [action["label"] for action in self.scene["actions"]]

    def close(self):
        self.app.outputs.store.work()
        self.app.close()

    def wait(self, seconds):
        end, loop = self.now + round(seconds * SECOND), self.app.loop
        loop.step()
        while (due := loop.due) is not None and due <= end:
            self.now = max(self.now, due)
            loop.step()
        self.now = end
        for _ in range(2):  # The scene follows the view by one step.
            loop.step()

    pass_time = wait

    def until(self, done):
        for _ in range(1200):
            if done():
                return
            self.wait(0.1)
        raise AssertionError(f"it never happened: {self.scene['advice']} {self.state}")

    def ask(self, *message, then=0.3):
        self.table.hear(None, list(message))
        self.wait(then)

    def do(self, label, then=0.3):
        self.ask("do", control(self.scene, label)["id"], then=then)

    def work(self, switch, down):
        """A seat's button, or a key."""
        kind, which = (Button, switch) if isinstance(switch, int) else (Keystroke, Key(switch))
        self.table.work(kind(self.now, which, down), self.now)

    def tap(self, switch, then=0.3):
        """As quickly as a click."""
        self.work(switch, True)
        self.work(switch, False)
        self.wait(then)

    def lay(self, card, then=1):
        self.ask("lay", card["code"], then=then)

    def command(self, payload):
        self.app.inbox.post(Command(self.now, 0, payload))
        self.wait(0.3)

    def start(self, people, computers=0):
        """The people have the first seats."""
        players = [player()] * people + [player(computer=True)] * computers
        self.ask("start", "form", players, self.state["deck"], "usual", then=5)
