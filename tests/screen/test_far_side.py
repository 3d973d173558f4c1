"""What a larger panel shows to those across the table."""

from dataclasses import replace

import pytest
from PIL import Image

from ninetynine_pi.screen import render
from ninetynine_pi.screen.faces import HUGE
from ninetynine_pi.screen.lettering import label
from ninetynine_pi.signals.views import Frame
from tests.screen.examples import EXAMPLES, SCREENS

WIDE = 256, 64


def far_side(frame):
    return render(frame, WIDE).crop((128, 0, 256, 64)).rotate(180)


@pytest.mark.parametrize("total", [7, 68, 89, -10, None])
def test_a_wide_panel_has_the_total_the_right_way_up_for_the_far_side(total):
    far = far_side(Frame(replace(SCREENS["play"], total=total)))
    digits = label("?" if total is None else str(total), (HUGE,), 128)
    top = far.getbbox()[1]
    shown = far.crop((0, top, 128, top + digits.height))
    rows = b"".join((row << 128 - digits.width).to_bytes(16) for row in digits.rows)
    wanted = Image.frombytes("1", (128, digits.height), rows)
    assert shown.crop(shown.getbbox()).tobytes() == wanted.crop(wanted.getbbox()).tobytes()


@pytest.mark.parametrize("size", [WIDE, (128, 128), (128, 96), (128, 80)])
def test_the_near_side_has_every_screen_as_a_small_panel_does(size):
    for frame in EXAMPLES.values():
        near = render(frame, size).crop((0, size[1] - 64, 128, size[1]))
        assert near.tobytes() == render(frame).tobytes()


def test_the_far_side_has_the_lobby_but_no_menu_and_no_pairing_code():
    assert far_side(EXAMPLES["lobby"]).tobytes() == render(EXAMPLES["lobby"]).tobytes()
    assert not far_side(EXAMPLES["menu"]).getbbox()
    assert not far_side(EXAMPLES["phone-code"]).getbbox()
