"""People at the real page, by keyboard or by touch. Time passes only when they let it."""

from ninetynine_pi.play.keyboard import MAIN_KEYS, SEAT_KEYS
from tests.browser import expect
from tests.sim.visitor import LISTEN, SAY, soon

LAPTOP = {"viewport": {"width": 1366, "height": 680}}
TABLET = {"viewport": {"width": 1080, "height": 740}, "has_touch": True, "is_mobile": True}
UPRIGHT = TABLET | {"viewport": {"width": 810, "height": 1010}}
# Between two ticks only the events' own stamps move, so a page that ignored them would see no gap.
CLOCK = """
  let now = 1000;
  let stamp = now;
  let timer;
  performance.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => stamp });
  window.setInterval = (tick, every) => (timer = { tick, every });
  const later = setTimeout;
  window.setTimeout = (action, ms) => later(action, ms === 1000 ? 20 : ms); // To connect again.
  window.pass = (ms, ticking) => {
    now = ticking ? stamp : now;
    stamp += ms;
    while (ticking && now + timer.every <= stamp + 0.001) {
      now += timer.every;
      timer.tick();
    }
  };
"""
CATCH_UP = """async (picture) => {
  const wanted = JSON.stringify(picture);
  await soon(() => JSON.stringify([heard.scene, heard.pixels]) === wanted);
}"""
PLACES = """() => [...document.querySelectorAll(".pad, .key")].map((each) => {
  const { x, y, width, height } = each.getBoundingClientRect();
  return { switch: +each.dataset.seat || each.dataset.key, x, y, width, height };
})"""
CODES = {key.value: code for code, key in MAIN_KEYS.items()}


class Hands:
    """A switch is a seat's number or a key's label."""

    def __init__(self, table, page):
        self.table, self.page = table, page
        page.add_init_script(LISTEN + CLOCK)

    def choose(self, name):
        self.page.get_by_role("button", name=name, exact=name.isdigit() or name == "Play").click()

    def sit_down(self, seats, cards=None):
        self.seats = seats
        for name in filter(None, ("Real cards", str(seats), cards, "Play")):
            self.choose(name)
        self.wait(0.2)
        expect(self.page.locator(".pad")).to_have_count(seats)

    def wait(self, seconds):
        """Afterwards the table has heard all that was done, and the page shows it."""
        table = self.table.table
        self._be_heard()
        self._pass(seconds, ticking=True)
        self._be_heard()
        self.table.app.outputs.screen.work()
        self.page.evaluate(CATCH_UP, [table._picture["scene"], table._picture["pixels"]])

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

    def pad(self, seat):
        return self.page.locator(f'.pad[data-seat="{seat}"]')

    def _pass(self, seconds, ticking=False):
        self.table.now += round(seconds * 1e6)
        self.page.evaluate("([ms, ticking]) => pass(ms, ticking)", [seconds * 1000, ticking])

    def _be_heard(self):
        """The table passes over this message, which arrives after all the others."""
        queued = self.table.table.inputs._queued
        self.page.evaluate(SAY, '["over"]')
        soon(lambda: ["over"] in [message for _, message, _ in list(queued)])
        self.table.wait(0)


class OnKeys(Hands):
    def work(self, switch, down):
        code = SEAT_KEYS[self.seats][switch - 1] if isinstance(switch, int) else CODES[switch]
        (self.page.keyboard.down if down else self.page.keyboard.up)(code)


class ByTouch(Hands):
    """In Chromium, which alone can be given several fingers."""

    def __init__(self, table, page):
        super().__init__(table, page)
        self._input, self._fingers = page.context.new_cdp_session(page), {}

    def sit_down(self, seats, cards=None):
        super().sit_down(seats, cards)
        self._places = {place["switch"]: place for place in self.page.evaluate(PLACES)}

    def work(self, switch, down):
        """A switch may come with a finger's name, as (2, "thumb")."""
        if down:
            place = self._places[switch[0] if isinstance(switch, tuple) else switch]
            x, y = place["x"] + place["width"] / 2, place["y"] + place["height"] / 2
            free = min({*range(11)} - {finger["id"] for finger in self._fingers.values()})
            self._fingers[switch] = {"x": x, "y": y + 3 * free, "id": free}
        points = [*self._fingers.values()] if down else [self._fingers.pop(switch)]
        kind = "touchStart" if down else "touchEnd"
        self._input.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
