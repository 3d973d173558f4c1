"""The two pages in a browser, and verbs for using them."""

from tests.browser import PHONE, expect

SMALL = {"viewport": {"width": 320, "height": 568}}
SIDEWAYS = {"viewport": {"width": 844, "height": 390}}

# A page's short waits, such as that for a second tap or before another try, pass at once. While
# `held` is a list they do not pass at all. Long ones, which are for giving up, are left alone.
NO_SHORT_WAITS = """
  const later = setTimeout;
  window.held = null;
  window.setTimeout = (action, ms) =>
    ms > 1500 ? later(action, ms) : held ? -held.push(action) : later(action, ms / 100);
"""
# `drawn(serial)` resolves once the page has been handed the state that carries that serial.
SERIALS = """
  const states = new EventTarget();
  window.sockets = 0;
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      sockets++;
      this.addEventListener("message", ({ data }) => {
        if (data) states.dispatchEvent(new Event((states.last = String(JSON.parse(data).serial))));
      });
    }
  };
  window.drawn = (serial) =>
    states.last === serial || new Promise((done) => states.addEventListener(serial, done));
"""
# Playwright cannot ask Firefox for reduced motion.
AT_REST = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { animation: none !important; transition: none !important }");
  document.adoptedStyleSheets = [sheet];
}"""


def hurried(page, url):
    page.add_init_script(NO_SHORT_WAITS + SERIALS)
    page.goto(url)
    return page


def parents_page(open_page, client, tab="", screen=PHONE):
    """Paired as `client` is, without the form."""
    page = open_page(**screen)
    name, _, value = client.cookie.partition("=")
    page.context.add_cookies([{"name": name, "value": value, "url": f"{client.url}/parent/"}])
    return hurried(page, f"{client.url}/parent{tab and '#'}{tab}")


def press(within, name):
    within.get_by_role("button", name=name).first.click()


def enter(field, text):
    expect(field.page.locator("form [aria-busy]")).to_have_count(0)
    field.fill(text)
    field.press("Enter")


def until(page, done):
    """For what the page itself does not show."""
    for _ in range(1200):
        if done():
            return
        page.evaluate("new Promise(requestAnimationFrame)")
    raise AssertionError("it never happened")


def agreeing(page):
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def declining(page):
    """The questions that it is asked, as they come."""
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    return asked


def show(served, page, state, screen=None):
    """Returns once the page has drawn this state, so that nothing is left of the one before."""
    if screen and page.viewport_size != screen["viewport"]:
        page.set_viewport_size(screen["viewport"])
    served.serial += 1
    served.publish({**state, "serial": served.serial})
    page.evaluate(
        """serial => Promise.race([
          drawn(serial), new Promise((_, fail) => setTimeout(() => fail("no state came"), 20000)),
        ]).then(() => {})""",
        str(served.serial),
    )
    return page


def sticks_out(page):
    """Whatever reaches past the side of the screen, by its words."""
    return page.evaluate(
        """() => [...document.querySelectorAll("main *")].filter((each) => {
          const { left, right, width } = each.getBoundingClientRect();
          return each.checkVisibility() && width && (left < 0 || right > innerWidth);
        }).map((each) => each.textContent)"""
    )
