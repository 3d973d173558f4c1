"""The Sums tab."""

from pathlib import Path

from tests.browser import expect
from tests.store.term import keep_sums
from tests.web.pages import parents_page, press, show
from tests.web.states import QUIZ


def test_a_parent_sees_plots_and_sums_to_practise_and_downloads_them(served, tmp_path, open_page):
    assert {served.get(f"/parent/{path}").status for path in ("progress", "sums.csv")} == {401}
    served.pair()
    page = parents_page(open_page, served, "sums")
    expect(page.get_by_text("No sums yet")).to_be_visible()
    keep_sums(tmp_path, (0, [(27, 8, [34], 9000), (3, -10, [7], None)]), (14, [(8, 5, [13], 4200)]))
    press(page, "Sums")
    expect(page.locator(".practise li")).to_have_text(["3 \u2212 10", "27 + 8"])
    crossing = page.get_by_role("region", name="Crossing a ten")
    expect(crossing.locator("figcaption b")).to_have_text(["100%", "4.2 s"])
    expect(crossing.locator("circle")).to_have_count(4)
    assert "NaN" not in page.locator("main").inner_html()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    with page.expect_download() as download:
        press(page, "Download every sum")
    assert len(Path(download.value.path()).read_text("utf-8").splitlines()) == 4


def test_it_follows_new_answers(served, tmp_path, open_page):
    served.pair()
    page = parents_page(open_page, served, "sums")
    show(served, page, QUIZ)
    expect(page.get_by_text("No sums yet")).to_be_visible()
    keep_sums(tmp_path, (0, [(27, 8, [34], 9000)]))
    show(served, page, {**QUIZ, "sum": None})
    expect(page.locator(".practise li")).to_have_text(["27 + 8"])
