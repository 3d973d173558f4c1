"""The results as a download."""

from pathlib import Path

from tests.web.pages import parents_page, press


def test_the_results_download_as_a_file_for_a_paired_phone_only(served, keep, open_page):
    keep("players Zoë, =Bo; deal 5")
    assert served.get("/parent/results.csv").status == 401
    served.pair()
    page = parents_page(open_page, served, "past")
    with page.expect_download() as download:
        press(page, "Download all results")
    assert download.value.suggested_filename == "results.csv"
    lines = Path(download.value.path()).read_text("utf-8").splitlines()
    assert lines[0].startswith("\ufeffgame,") and len(lines) == 3
    assert lines[2].endswith(",2,'=Bo,0,not finished,0,0,")
