"""The Chromium and the Firefox on PATH, driven by Playwright.

`open_page(url)` returns a page, and the test fails afterwards if a script on it raised, broke the
content security policy, or asked another server for anything.

A test runs in Chromium unless it is marked `@in_firefox` or `@in_both`. `TEST_BROWSER=firefox`
moves the unmarked ones to Firefox. Playwright reaches a stock Firefox through WebDriver BiDi, where
it has a mouse and a keyboard but no finger, and cannot ask for reduced motion.
"""

import asyncio
import os
from urllib.parse import urlsplit

import pytest

from tests import needs

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
TV = {"viewport": {"width": 1920, "height": 1080}}

_firefox = pytest.param("firefox", marks=pytest.mark.slow)  # It takes seconds to start.
in_firefox = pytest.mark.parametrize("browser", [_firefox], indirect=True)
in_both = pytest.mark.parametrize("browser", ["chromium", _firefox], indirect=True)

FIREFOX = {
    # It calls nobody. 127.0.0.1 and localhost need no look-up.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "browser.region.network.url": "",
    # It starts no process that a test does not need.
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
    "fission.autostart": False,
    # Its scroll bars take no room, as on a phone.
    "ui.useOverlayScrollbars": 1,
}


def expect(subject):
    """Playwright's own, with patience for a busy machine, and imported only once it is needed."""
    from playwright.sync_api import expect

    expect.set_options(timeout=20_000)
    return expect(subject)


def launch(playwright, name, **options):
    if name == "chromium":
        # The shell is the same engine without a browser's windows, and needs half the time.
        path = needs.program("chromium-headless-shell", "chromium", "chromium-browser")
        return playwright.chromium.launch(executable_path=path, **options)
    path = needs.program("firefox-esr", "firefox")
    return playwright.firefox.launch(
        channel="moz-firefox", executable_path=path, firefox_user_prefs=FIREFOX, **options
    )


class Browsers:
    """Each is launched when it is first wanted, and serves the rest of the run.

    Playwright leaves its event loop marked as running, which would forbid `asyncio.run` to every
    later test. So that mark is there only inside `with browsers`.
    """

    def __init__(self, playwright, downloads):
        self._playwright, self._launched = playwright, {}
        self.downloads = downloads  # Firefox tells Playwright of none that a script makes.
        self._loop = asyncio.get_running_loop()

    def __enter__(self):
        asyncio._set_running_loop(self._loop)

    def __exit__(self, *_):
        asyncio._set_running_loop(None)

    def __getitem__(self, name):
        if name not in self._launched:
            self._launched[name] = launch(self._playwright, name, downloads_path=self.downloads)
        return self._launched[name]

    def close(self):
        for browser in self._launched.values():
            browser.close()
        self._playwright.stop()


@pytest.fixture(scope="session")
def browsers(tmp_path_factory):
    needs.package("playwright")
    from playwright.sync_api import sync_playwright

    browsers = Browsers(sync_playwright().start(), tmp_path_factory.mktemp("downloads"))
    asyncio._set_running_loop(None)
    yield browsers
    with browsers:
        browsers.close()


@pytest.fixture
def browser(browsers, request):
    with browsers:
        yield browsers[getattr(request, "param", os.environ.get("TEST_BROWSER", "chromium"))]


def watched_page(browser, problems, **options):
    """A page in a context of its own, which adds whatever goes wrong on it to `problems`."""

    def on_console(message):
        if "content security policy" in message.text.lower().replace("-", " "):
            problems.append(message.text)

    def on_request(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1", "localhost"):
            problems.append(f"asked for {request.url}")

    if browser.browser_type.name == "firefox":
        options.pop("has_touch", None)  # So that `tap` fails. It would silently do nothing.
    page = browser.new_context(**options).new_page()
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("console", on_console)
    page.on("request", on_request)
    return page


@pytest.fixture
def open_page(browser):
    """Options are those of Playwright's `new_context`, such as `**PHONE`. No url: a blank page."""
    pages, problems = [], []

    def open_page(url=None, **options):
        pages.append(page := watched_page(browser, problems, **options))
        if url:
            page.goto(url)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert not problems
