"""`play` on a fake clock, with pages that speak as the real one does across a network."""

from collections import deque
from urllib.parse import urlsplit

from ninetynine_pi.config import Scanner, Settings, read_settings
from ninetynine_pi.english.voice import sentence
from ninetynine_pi.play.table import PlayTable, play_settings
from tests.devices.plug_in.fakes import Linux

START = 1000  # Seconds, as are all times here.


def settings(rules="", port=0):
    given = Settings(scanner=Scanner(kind="none"), rules=read_settings(f"[rules]\n{rules}").rules)
    return play_settings(given, port)


def control(scene, label):
    """The one that the scene offers with this label."""
    choices = scene["choices"] or {"items": [], "ways_out": []}
    offered = [*choices["items"], *choices["ways_out"], *scene["actions"], *scene["turns"]]
    offered += [*scene["ways_back"], *filter(None, (scene["pause"], scene["same_again"]))]
    return {each["label"]: each for each in reversed(offered)}[label]


def player(name="", help=None, computer=False):
    """As the set-up screen sends one."""
    return {"name": name, "help": help, "computer": computer}


class Stepped:
    longest_step = 3600  # The referee waits for the page's ticks, however late they come.

    def __init__(self, folder, rules=""):
        self.now, self.pages, self.said = START * 10**6, [], []
        self.folder, self._rules, self._port = folder, rules, 0
        self.linux = Linux(folder / "root", lambda: self.now)
        self.start()

    def start(self):
        given = settings(self._rules, self._port)
        self.table = PlayTable(given, self.folder, plug_ins=self.linux, clock=lambda: self.now)
        self.app = self.table.app
        self.app.outputs.listeners.append(lambda s: self.said.extend(map(sentence, s.cues)))
        self.app.loop.step()

    def serve(self):
        """For a real browser, at the same port as before."""
        self.app.web.start()
        self.url = self.app.web.wait_url(60)
        self.address, self._port = self.table.address(self.url), urlsplit(self.url).port
        self.wait(0)
        return self

    def close(self):
        self.app.outputs.store.work()
        self.app.close()

    @property
    def state(self):
        return self.app.outputs.view.state

    @property
    def hands(self):
        return [player["cards"] for player in self.state["players"]]

    @property
    def scene(self):
        return self.table.picture["scene"]

    def ask(self, *message):
        self.table.hear(None, list(message))
        self.wait(1.2)

    def do(self, *labels):
        for label in labels:
            self.ask("do", control(self.scene, label)["id"])

    def open(self, name="one", *, insist=False, **options):
        page = Page(self, **options)
        self.pages.append(page)
        page.send("take", name, insist)
        self.wait(0.2)
        return page

    def until(self, done):
        for _ in range(60):
            if done():
                return
            self.wait(0.5)
        raise AssertionError(f"it never happened: {self.scene['advice']} {self.said[-6:]}")

    def pass_time(self, seconds):
        self.now += round(seconds * 1e6)

    def wait(self, seconds):
        end = self.now + round(seconds * 1e6)
        while True:
            for page in self.pages:
                page.work()
            self.app.loop.step()
            if self.now == end:
                self.app.loop.step()  # The scene follows the view by one step.
                return
            dues = [end, self.app.loop.due or end, *(page.due for page in self.pages)]
            self.now = max(self.now + 1, min(dues))


class Page:
    """`delay(now)` is how long a message takes. None overtakes another, as on one connection."""

    def __init__(self, table, delay=lambda now: 0.002, ahead=-900, rate=1.0):
        self.delay, self._table, self._ahead, self._rate = delay, table, ahead, rate
        self._flying, self._tick = deque(), table.now + 100_000

    @property
    def due(self):
        return min(self._tick, self._flying[0][0]) if self._flying else self._tick

    def send(self, kind, *details):
        now = self._table.now
        message = [kind, (now / 1e6 * self._rate + self._ahead) * 1000, *details]
        self._flying.append((now + round(self.delay(now / 1e6 - START) * 1e6), message))

    def work(self):
        now = self._table.now
        if self._tick <= now:
            self._tick = now + 100_000
            self.send("tick")
        while self._flying and self._flying[0][0] <= now:
            self._table.table.inputs.hear(self, self._flying.popleft()[1], now)

    def close(self):
        self._table.pages.remove(self)
        self._table.table.inputs.hear(self, None, self._table.now)

    def tap(self, switch, held=0.08, then=0.0):
        kind = "button" if isinstance(switch, int) else "key"
        self.send(kind, switch, True)
        self._table.wait(held)
        self.send(kind, switch, False)
        self._table.wait(then)

    def type(self, text, then=0.0):
        """On a US keyboard, at a person's pace."""
        for each in text:
            code = {"-": "Minus", "=": "Equal"}.get(each)
            code = code or (f"Digit{each}" if each.isdigit() else f"Key{each.upper()}")
            for down, lasts in (True, 0.08), (False, 0.17):
                self.send("type", code, down, each)
                self._table.wait(lasts)
        self._table.wait(then)

    def race(self, first, second, margin):
        self.send("button", first, True)
        self._table.wait(margin)
        self.tap(second)
        self.send("button", first, False)

    def begin(self, *seats, opening="5"):
        for seat in seats:
            self.tap(seat)
        self._table.wait(8)
        self.tap(opening, then=2)
