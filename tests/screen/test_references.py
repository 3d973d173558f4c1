from typing import get_args

import pytest
from PIL import Image

from ninetynine_pi.signals.screens import Notice, Picture, Screen
from tests.screen.examples import EXAMPLES, SCREENS
from tests.screen.references import FOLDER, REFERENCES, enlarged


@pytest.mark.parametrize("name", REFERENCES)
def test_a_screen_matches_its_reference_picture(name):
    drawn = enlarged(*REFERENCES[name])
    with Image.open(FOLDER / f"{name}.png") as reference:
        same = (reference.size, reference.tobytes()) == (drawn.size, drawn.tobytes())
    assert same, "if the change is meant, run: python -m tests.screen.references"


def test_every_screen_and_picture_has_an_example():
    assert {type(screen) for screen in SCREENS.values()} == set(get_args(Screen))
    assert {s.picture for s in SCREENS.values() if isinstance(s, Notice)} == set(Picture)


def test_no_reference_picture_is_left_over():
    assert {path.stem for path in FOLDER.glob("*.png")} == set(REFERENCES)


def test_no_two_examples_look_alike():
    assert len({enlarged(frame).tobytes() for frame in EXAMPLES.values()}) == len(EXAMPLES)
