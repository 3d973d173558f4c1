"""The camera's view, which only a paired phone may see."""

import io
import threading

from PIL import Image

from tests.browser import expect
from tests.web.pages import parents_page, press, sticks_out
from tests.web.served import PATIENCE


def test_no_picture_is_even_taken_for_a_phone_that_is_not_paired(serve):
    pictures = [None, b"a picture"]
    served = serve(camera=pictures.pop)
    assert served.get("/parent/camera").status == 401 and len(pictures) == 2
    served.pair()
    assert served.get("/parent/choices").json["camera"] is True
    answer = served.get("/parent/camera?1")
    assert (answer.text, answer.headers["Content-Type"]) == ("a picture", "image/jpeg")
    assert answer.headers["Cache-Control"] == "no-store"
    assert "sends no picture" in served.get("/parent/camera?2").problem


def test_a_table_with_no_camera_says_so(paired):
    assert paired.get("/parent/choices").json["camera"] is False
    assert paired.get("/parent/camera").status == 404


def test_the_page_keeps_showing_the_latest_picture_and_says_when_there_is_none(serve, open_page):
    widths, first = [101], threading.Event()

    def view():
        if first.wait(PATIENCE) and (width := widths[-1]):
            Image.new("RGB", (width, 80)).save(jpeg := io.BytesIO(), "JPEG")
            return jpeg.getvalue()
        return None

    served = serve(camera=view)
    served.pair()
    page = parents_page(open_page, served)
    press(page, "Camera")
    picture = page.get_by_role("img", name="What the camera sees")
    expect(page.locator("main")).to_contain_text("Waiting for a picture")
    first.set()
    for width in (101, 480):
        widths.append(width)
        expect(picture).to_have_js_property("width", width)
    assert not sticks_out(page)
    widths.append(None)
    expect(page.locator("main")).to_contain_text("No picture is coming")
    expect(picture).to_be_hidden()
    widths.append(200)
    expect(picture).to_have_js_property("width", 200)
    served.send("unpair", "")
    expect(page.get_by_label("Pairing code")).to_be_visible()
