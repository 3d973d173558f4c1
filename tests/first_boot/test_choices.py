"""`ninetynine.txt` as people type and save it."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from first_boot.choices import ANSWERS, load_choices, with_choices
from ninetynine_pi.config import read_settings
from ninetynine_pi.rules.text import Unreadable

CHECKOUT = Path(__file__).parents[2]
BLANK = (CHECKOUT / "first_boot/files/ninetynine.txt").read_text()


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8", newline="\n"):
        (tmp_path / "ninetynine.txt").write_text(text, encoding, newline=newline)
        return load_choices(tmp_path / "ninetynine.txt")

    return load


def test_the_file_as_it_comes_chooses_nothing_and_nor_does_a_missing_one(load, tmp_path):
    assert load_choices(tmp_path / "ninetynine.txt") == load(BLANK) == {}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_it_is_read_however_notepad_saves_it(load, encoding):
    text = BLANK.replace("build =", "build = family  # Zoë\u2019s")
    assert load(text.rstrip(), encoding, "\r\n") == {"build": "family"}


@pytest.mark.parametrize(
    "typed",
    [
        "build=Family",
        " BUILD :\tfamily.",
        "build = \u201cfamily\u201d",
        "build =\nfamily",
        "Family",
    ],
)
def test_an_answer_may_be_typed_in_any_ordinary_way(load, typed):
    assert load(BLANK.replace("build =", typed)) == {"build": "family"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nbuild = famly", 'line 2: there is no build "famly"; did you mean family?'),
        ("biuld = party", 'line 1: "biuld" is not understood; did you mean build?'),
        ("build = party\nbuild = basic", "line 2: the build is already party; keep only one"),
        ("screen = big", 'there is no screen "big"; use ssd1306, ssd1309 or sh1106'),
        ("{\\rtf1\\ansi build = family}", "save it as plain text"),
        ("#" * 30_000, "20,000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_with_its_fix(load, text, message):
    with pytest.raises(Unreadable, match=r"^ninetynine\.txt: ") as raised:
        load(text)
    assert message in str(raised.value)


def test_every_build_is_on_offer():
    builds = {path.parent.name for path in CHECKOUT.glob("hardware/*/settings.toml")}
    assert set(ANSWERS["build"]) == builds


def test_every_kind_of_scanner_is_on_offer():
    with pytest.raises(Unreadable) as raised:
        read_settings('[scanner]\nkind = "?"')
    assert set(ANSWERS["scanner"]) == set(re.findall(r'"(\w+)"', str(raised.value)))


@pytest.mark.parametrize("scanner", [kind for kind in ANSWERS["scanner"] if kind != "rc522"])
@pytest.mark.parametrize("build", [*ANSWERS["build"], None])
def test_the_screen_and_the_scanner_change_no_other_setting(build, scanner):
    text = (CHECKOUT / f"hardware/{build}/settings.toml").read_text() if build else "[web]"
    old = read_settings(text)
    assert read_settings(
        with_choices(text, {"screen": "sh1106", "address": "0x3d", "scanner": scanner})
    ) == replace(
        old,
        display=replace(old.display, driver="sh1106", address=0x3D),
        scanner=replace(old.scanner, kind=scanner),
    )
