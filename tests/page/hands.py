"""People at the table's page, by keyboard or by touch. Time passes only when they let it."""

import time
from pathlib import Path

from PIL import Image

from ninetynine_pi.page.keyboard import SEAT_KEYS
from tests.screen.reading import read_total

LAPTOP = {"viewport": {"width": 1366, "height": 680}}
TABLET = {"viewport": {"width": 1080, "height": 740}, "has_touch": True, "is_mobile": True}
PHONE = TABLET | {"viewport": {"width": 390, "height": 750}}
LISTEN = """
  window.heard = { sounds: 0, played: [] };
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      window.socket = this;
      this.addEventListener("message", ({ data }) => {
        if (typeof data === "string") Object.assign(heard, JSON.parse(data));
        else heard.sounds++;
      });
    }
  };
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function () {
    heard.played.push(this.buffer.duration);
    start.call(this);
  };
  window.soon = async (done) => {
    for (const end = Date.now() + 20000; !done(); await new Promise((go) => setTimeout(go))) {
      if (Date.now() > end) throw new Error(`it never happened: ${done}`);
    }
  };
"""
# Between two ticks only the events' own stamps move, so a page that ignored them would see no gap.
CLOCK = """
  let now = 1000;
  let stamp = now;
  let timer;
  let shields = [];
  window.stampless = false; // As keys are on some iPads. The clock then runs between ticks.
  performance.now = () => (stampless ? stamp : now);
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => (stampless ? 0 : stamp) });
  window.setInterval = (tick, every) => (timer = { tick, every });
  const later = setTimeout;
  window.setTimeout = (action, ms) => {
    if (ms === 500) return -shields.push({ action, due: stamp + ms });
    return later(action, ms === 1000 ? 20 : ms); // To connect again.
  };
  window.pass = (ms, ticking) => {
    now = ticking ? stamp : now;
    const end = stamp + ms;
    while (ticking && now + timer.every <= end + 0.001) {
      stamp = now += timer.every;
      timer.tick();
    }
    stamp = end;
    for (const { action, due } of shields) if (due <= stamp) action();
    shields = shields.filter(({ due }) => due > stamp);
  };
"""
SAY = "async (word) => { await soon(() => window.socket?.readyState === 1); socket.send(word) }"
CATCH_UP = """async (picture) => {
  const wanted = JSON.stringify(picture);
  await soon(() => JSON.stringify([heard.scene, heard.pixels]) === wanted);
  for (const each of document.getAnimations()) if (each.animationName === "arrive") each.finish();
}"""
RED_OF_EACH_PIXEL = """() => {
  const { data } = document.getElementById("oled").getContext("2d").getImageData(0, 0, 128, 64);
  return data.filter((_, index) => index % 4 === 0).join();
}"""
FLAWS = Path(__file__).with_name("flaws.js").read_text()
_TYPED = {"10": "0", "-10": "-", "99": "=", "Pass": "p", "Reverse": "r"}
_TYPED |= {"Undo": "Backspace", "Menu": "m"}


def soon(done):
    """For what another thread is about to do."""
    end = time.monotonic() + 20
    while not done():
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.001)


class Hands:
    """A switch is a seat's number, or the name of one of the box's keys."""

    def __init__(self, table, page):
        self.table, self.page = table, page
        page.add_init_script(LISTEN + CLOCK)

    @property
    def advice(self):
        return self.page.inner_text("#advice")

    @property
    def total(self):
        """As it is read off the picture of the box's screen."""
        pixels = bytes(map(int, self.page.evaluate(RED_OF_EACH_PIXEL).split(",")))
        return read_total(Image.frombytes("L", (128, 64), pixels))

    def pad(self, seat):
        return self.page.locator(f'.pad[data-seat="{seat}"]')

    def button(self, name):
        whole = self.page.get_by_role("button", name=name, exact=True)
        return (whole if whole.count() else self.page.get_by_role("button", name=name)).first

    def choose(self, *names):
        for name in names:
            self._click(self.button(name))
            self.wait(0.6)

    def set_up(self, seats, *choices):
        """From the set-up screen of a table that nobody has played at."""
        self.choose(*["Add a player"] * (seats - 2), *choices, "Play")
        self.wait(4)

    def wait(self, seconds):
        """Afterwards the table has heard all that was done, and the page shows it."""
        picture = self.table.table.picture
        self._be_heard()
        while True:
            self._pass(step := min(seconds, self.table.longest_step), ticking=True)
            self._be_heard()
            self.table.app.outputs.screen.work()
            self.page.evaluate(CATCH_UP, [picture["scene"], picture["pixels"]])
            if (seconds := seconds - step) < 0.001:
                return

    def until(self, done):
        for _ in range(200):
            if done():
                return
            self.wait(0.5)
        raise AssertionError(f"it never happened: {self.advice}")

    def tap(self, *switches, apart=0.0, then=0.0):
        for index, switch in enumerate(switches):
            if index:
                self._pass(apart)
            self.work(switch, True)
        self._pass(0.08)
        for switch in switches:
            self.work(switch, False)
        if then:
            self.wait(then)

    def hold(self, switch, seconds):
        self.work(switch, True)
        self.wait(seconds)
        self.work(switch, False)
        self.wait(0.5)

    def _pass(self, seconds, ticking=False):
        self.table.pass_time(seconds)
        self.page.evaluate("([ms, ticking]) => pass(ms, ticking)", [seconds * 1000, ticking])

    def _be_heard(self):
        """The table passes over this message, which arrives after all the others."""
        queued = self.table.table.inputs._queued
        self.page.evaluate(SAY, '["over"]')
        soon(lambda: ["over"] in [message for _, message, _ in list(queued)])
        self.table.wait(0)


class OnKeys(Hands):
    """What is not the name of a key of the box is typed as it is."""

    def work(self, switch, down):
        code = SEAT_KEYS[switch - 1] if isinstance(switch, int) else _TYPED.get(switch, switch)
        (self.page.keyboard.down if down else self.page.keyboard.up)(code)

    def _click(self, control):
        control.click()


class ByTouch(Hands):
    """In Chromium, which alone can be given several fingers."""

    def __init__(self, table, page):
        super().__init__(table, page)
        self._input, self._fingers = page.context.new_cdp_session(page), {}

    def work(self, switch, down):
        """A switch may come with a finger's name, as (2, "thumb")."""
        if down:
            which = switch[0] if isinstance(switch, tuple) else switch
            kind = "seat" if isinstance(which, int) else "key"
            place = self.page.locator(f'[data-{kind}="{which}"]').bounding_box()
            x, y = place["x"] + place["width"] / 2, place["y"] + place["height"] / 2
            free = min({*range(11)} - {finger["id"] for finger in self._fingers.values()})
            self._fingers[switch] = {"x": x, "y": y + 3 * free, "id": free}
        points = [*self._fingers.values()] if down else [self._fingers.pop(switch)]
        kind = "touchStart" if down else "touchEnd"
        self._input.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def _click(self, control):
        control.tap()
