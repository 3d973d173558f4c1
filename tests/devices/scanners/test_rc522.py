import sys

import pytest

from ninetynine_pi.devices.scanners import NoReader, find_scanner, rc522
from tests.devices.panels import spidev
from tests.devices.scanners.mfrc522 import Mfrc522, Tag, crc_a

PATH = "/dev/spidev0.0"


@pytest.fixture
def chip(monkeypatch):
    chip = Mfrc522()
    monkeypatch.setitem(sys.modules, "spidev", spidev({(0, 0): chip}))
    for wait, seconds in {"POLL": 0.002, "RETRY": 0.002, "STEP": 0}.items():
        monkeypatch.setattr(rc522, f"{wait}_SECONDS", seconds)
    return chip


@pytest.fixture
def reader(chip):
    reader = rc522.Rc522Finder(PATH).open(PATH)
    assert reader.describe() == f"RC522 on {PATH}"
    return reader


def test_the_check_bytes_are_those_of_the_well_known_halt_command():
    assert rc522.with_crc(b"\x50\x00")[2:] == crc_a(b"\x50\x00") == b"\x57\xcd"


@pytest.mark.parametrize("id", ["9EB36E66", "047BCB51962280", "0102030405060708090A"])
def test_a_resting_tag_is_posted_again_and_again_as_a_pn532_would_name_it(chip, start, table, id):
    chip.tag = Tag(id)
    start("rc522", PATH)
    assert table.problem() is None
    assert [table.code() for _ in range(3)] == [f"NFC-{id}"] * 3


def test_with_no_tag_nothing_is_read_and_the_field_is_left_off(chip, reader):
    assert reader.read_tag() is None and not chip.field_on


def test_no_wrong_bit_in_the_air_gives_another_tag(chip, reader):
    chip.tag = Tag("047BCB51962280")
    for bit in range(40):

        def spoil(answer, bit=bit):
            if len(answer) == 2:
                return answer
            return (int.from_bytes(answer) ^ 1 << bit % (8 * len(answer))).to_bytes(len(answer))

        chip.spoil = spoil
        assert reader.read_tag() is None


def test_two_tags_that_collide_are_no_tag(chip, reader):
    chip.tag, chip.error = Tag("9EB36E66"), 0x08
    assert reader.read_tag() is None


@pytest.mark.parametrize("idle_line", [0x00, 0xFF])
def test_a_board_that_is_pulled_off_is_named_and_works_once_back(chip, start, table, idle_line):
    start("rc522", PATH)
    assert table.problem() is None
    chip.idle_line, chip.plugged = idle_line, False
    assert "no RC522 answers" in table.problem()
    chip.power_on()
    chip.plugged, chip.tag = True, Tag("9EB36E66")
    assert table.problem() is None and table.code() == "NFC-9EB36E66"


def test_an_spi_that_is_off_gives_its_cure(chip):
    with pytest.raises(NoReader, match="dtoverlay=spi1-3cs"):
        find_scanner("rc522", "/dev/spidev1.2", None)
