"""Someone at the virtual table's page, for whom the table's clock waits."""

import time

from PIL import Image

from tests.screen.reading import read_total

LISTEN = """
  window.heard = { sounds: 0 };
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
  window.soon = async (done) => {
    for (const end = Date.now() + 20000; !done(); await new Promise((go) => setTimeout(go))) {
      if (Date.now() > end) throw new Error(`it never happened: ${done}`);
    }
  };
"""
SAY = "async (word) => { await soon(() => socket.readyState === 1); socket.send(word) }"
CATCH_UP = """async ([picture, hurry]) => {
  const wanted = JSON.stringify(picture);
  await soon(() => JSON.stringify([heard.scene, heard.pixels, heard.lit]) === wanted);
  if (hurry) for (const animation of document.getAnimations()) animation.finish();
}"""
RED_OF_EACH_PIXEL = """() => {
  const { data } = document.getElementById("oled").getContext("2d").getImageData(0, 0, 128, 64);
  return data.filter((_, index) => index % 4 === 0).join();
}"""


def total_on(page):
    pixels = bytes(map(int, page.evaluate(RED_OF_EACH_PIXEL).split(",")))
    return read_total(Image.frombytes("L", (128, 64), pixels))


def soon(done):
    """For what another thread is about to do."""
    end = time.monotonic() + 20
    while not done():
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.001)


class Visitor:
    """After `wait` or `until`, the table has heard all that was done, and the page shows it."""

    def __init__(self, table, page):
        self.table, self.page = table, page
        page.add_init_script(LISTEN)
        page.goto(table.url)
        self.wait(0)

    @property
    def advice(self):
        return self.page.inner_text("#advice")

    def seat(self, number):
        return self.page.locator(f'.seat[data-seat="{number}"]')

    def key(self, name):
        return self.page.locator(f'[data-key="{name}"]')

    def button(self, name):
        return self.page.locator("#front").get_by_role("button", name=name)

    def wait(self, seconds, hurry=True):
        self._be_heard()
        self.table.wait(seconds)
        self._catch_up(hurry)

    def until(self, done):
        self._be_heard()
        self.table.until(done)
        self._catch_up(True)

    def press(self, *keys, then=0.5):
        for key in keys:
            self.page.keyboard.press(key)
        self.wait(then)

    def type(self, keys):
        """With time for each key to come up."""
        for key in keys:
            self.press(key)

    def click(self, locator, then=0.5):
        locator.click()
        self.wait(then)

    def hold(self, key, seconds):
        self.page.keyboard.down(key)
        self.wait(seconds)
        self.page.keyboard.up(key)
        self.wait(0.3)

    def _be_heard(self):
        """The table passes over this message, which arrives after all the others."""
        self.page.evaluate(SAY, '"over"')
        soon(lambda: "over" in list(self.table.table._asked))

    def _catch_up(self, hurry):
        self.table.app.outputs.screen.work()
        picture = self.table.table.page._picture()
        self.page.evaluate(
            CATCH_UP, [[picture[part] for part in ("scene", "pixels", "lit")], hurry]
        )
