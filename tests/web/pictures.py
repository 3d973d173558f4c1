"""Redraws docs/pictures/web-*.png from the real pages: `python -m tests.web.pictures`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser import PHONE, launch
from tests.store.term import keep_a_term
from tests.web.served import Served
from tests.web.states import ASKING, LOBBY, OVER, PLAYING, QUIZ, SEASON

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
GAP = 16
UNFINISHED = [
    {"game": 12, "players": ["Mum", "Noor", "Zoë", "Grandpa"], "stage": None},
    {"game": 9, "players": ["Red", "Blue", "Green", "Yellow", "White"], "stage": "Group B"},
]


def shot(page):
    return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def save(name, *shots):
    width, height = shots[0].size
    sheet = Image.new("RGB", (len(shots) * (width + GAP) - GAP, height), "white")
    for index, each in enumerate(shots):
        sheet.paste(each, (index * (width + GAP), 0))
    sheet.save(FOLDER / f"web-{name}.png", optimize=True)


def draw(browser, served):
    tv = browser.new_page(viewport={"width": 1280, "height": 720})
    phone, phones = browser.new_page(**PHONE), []
    for page in (tv, phone):
        page.goto(served.url)
    for state in (PLAYING, OVER):
        served.publish(state)
        for page in (tv, phone):
            page.wait_for_selector(f"main.{state['phase']}")
        phones.append(shot(phone))
        if state is PLAYING:
            save("tv", shot(tv))
    save("phone", *phones)

    sums = []
    small = {"before": 8, "change": 5, "more_than": None, "less_than": 16}
    for picture, sum in ((".square", {}), (".line", small)):
        served.publish(QUIZ | {"sum": QUIZ["sum"] | sum})
        tv.wait_for_selector(picture)
        sums.append(shot(tv).resize((800, 450), Image.LANCZOS))
    save("sums", *sums)

    served.publish(PLAYING)
    phone.goto(f"{served.url}/parent")
    phone.get_by_label("Pairing code").fill(served.link.code)
    phone.keyboard.press("Enter")
    phone.wait_for_selector("nav")
    phone.wait_for_selector("#said p", state="detached")
    tabs = []
    for tab in ("Game", "Players", "Rules"):
        phone.get_by_role("button", name=tab, exact=True).click()
        if tab == "Players":
            phone.get_by_text("Own rules:").click()
        tabs.append(shot(phone))
    save("parent", *tabs)

    phone.get_by_role("button", name="Game", exact=True).click()
    served.publish(ASKING)
    phone.wait_for_selector(".asking")
    question = shot(phone)
    served.publish(PLAYING)
    phone.get_by_role("button", name="Turn 17").click()
    phone.wait_for_selector(".asked", state="detached")
    editor = shot(phone)
    served.publish({**LOBBY, "unfinished": UNFINISHED})
    phone.wait_for_selector(".unfinished")
    save("turns", editor, question, shot(phone))


def draw_progress(browser, served, folder):
    keep_a_term(folder)
    served.publish(SEASON)
    phone = browser.new_page(**PHONE)
    phone.goto(served.url)
    phone.wait_for_selector(".season")
    save("season", shot(phone))
    phone.goto(f"{served.url}/parent")
    phone.get_by_label("Pairing code").fill(served.link.code)
    phone.keyboard.press("Enter")
    phone.get_by_role("button", name="Sums", exact=True).click()
    phone.wait_for_selector(".plot")
    phone.wait_for_selector("#said p", state="detached")
    top = shot(phone)
    phone.evaluate("scrollTo(0, 9999)")
    save("progress", top, shot(phone))


def draw_keys(browser, folder):
    served = Served(folder, keys=True)
    served.publish(PLAYING)
    served.server.start()
    phone = browser.new_page(**PHONE)
    phone.goto(f"{served.url}/parent")
    phone.get_by_label("Pairing code").fill(served.link.code)
    phone.keyboard.press("Enter")
    phone.wait_for_selector(".keys")
    phone.wait_for_selector("#said p", state="detached")
    save("keys", shot(phone))
    served.server.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        served = Served(Path(folder))
        served.server.start()
        browser = launch(playwright, "chromium")
        draw(browser, served)
        draw_progress(browser, served, Path(folder))
        served.server.stop()
        draw_keys(browser, Path(folder))
