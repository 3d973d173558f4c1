"""The real evdev reads real event structures from a FIFO. Only its ioctls are faked."""

import errno
import logging
import os
import select
import shutil
import struct
from contextlib import closing

import pytest

from ninetynine_pi.devices.scanners import NoReader, find_scanner, keyboard_reader, keystrokes
from ninetynine_pi.devices.scanners.keystrokes import KeyDecoder
from ninetynine_pi.devices.scanners.lines import LineDecoder
from ninetynine_pi.signals.codes import CardCode
from tests import needs
from tests.devices.scanners.fakes import until
from tests.table import Table

FIVE, SIX = "99105192", str(CardCode(1, 6, 1))
ALL_KEYS = "1000000000007 ff9f207ac14057ff febeffdfffefffff fffffffffffffffe"
NAMES = {"\r": "ENTER", "]": "RIGHTBRACE", " ": "SPACE"}


@pytest.fixture(autouse=True)
def _evdev():
    needs.package("evdev")


def press(name, *inside):
    from evdev import ecodes

    key = ecodes.ecodes[f"KEY_{name}"]
    down = [(ecodes.EV_MSC, ecodes.MSC_SCAN, 0x70000), (ecodes.EV_KEY, key, 1), (0, 0, 0)]
    return [*down, *inside, (ecodes.EV_KEY, key, 0), (0, 0, 0)]


def typed(text, style=press):
    return [event for each in text for event in style(NAMES.get(each, each.upper()))]


def decoded(events):
    keys, lines = KeyDecoder(), LineDecoder()
    scans = [scan for event in events for scan in lines.feed(keys.feed(*event), 0)]
    return [scan.code for scan in scans]


class Keyboard:
    def __init__(self, root, event, name, product, keys):
        self.name, self.grabbed, self.gone = name, False, False
        self.path, self.folder = root / "dev/input" / event, root / "sys/class/input" / event
        self.fifo = root / "fifo"
        os.mkfifo(self.fifo)
        self.fd = os.open(self.fifo, os.O_RDWR)
        self.inode = os.fstat(self.fd).st_ino
        self.facts = f'PRODUCT={product}\nNAME="{name}"\nEV=120013\nKEY={keys}\n'

    def announce(self):
        (self.folder / "device").mkdir(parents=True)
        (self.folder / "device/uevent").write_text(self.facts)
        self.path.parent.mkdir(exist_ok=True)
        self.fifo.rename(self.path)

    def send(self, events):
        os.write(self.fd, b"".join(struct.pack("llHHi", 0, 0, *event) for event in events))

    def type(self, text, ms_a_key=0):
        """All in one write, with only the kernel's stamps to tell the pace."""
        stamped = (
            struct.pack("llHHi", *divmod(place * ms_a_key * 1000, 10**6), *event)
            for place, key in enumerate(text)
            for event in typed(key)
        )
        os.write(self.fd, b"".join(stamped))

    def unplug(self):
        shutil.rmtree(self.folder)
        self.path.unlink()
        self.gone = True
        self.send([(0, 0, 0)])


@pytest.fixture
def plug(machine, monkeypatch):
    from evdev import _input

    plugged = {}

    def behind(fd):
        return plugged[os.fstat(fd).st_ino]

    def grab(fd, on):
        if behind(fd).grabbed:
            raise OSError(errno.EBUSY, "Device or resource busy")
        behind(fd).grabbed = bool(on)

    def read(fd, real=_input.device_read_many):
        if behind(fd).gone:
            raise OSError(errno.ENODEV, "No such device")
        return real(fd)

    def plug(event, name="Cheap  Reader ", product="3/ffff/35/110", keys=ALL_KEYS):
        keyboard = Keyboard(machine.root, event, name, product, keys)
        plugged[keyboard.inode] = keyboard
        keyboard.announce()
        return keyboard

    monkeypatch.setattr(_input, "ioctl_devinfo", lambda fd: (3, 1, 2, 1, behind(fd).name, "", ""))
    monkeypatch.setattr(_input, "ioctl_EVIOCGVERSION", lambda fd: 0x10001)
    monkeypatch.setattr(_input, "ioctl_capabilities", lambda fd: {1: list(range(1, 128))})
    monkeypatch.setattr(_input, "ioctl_EVIOCGEFFECTS", lambda fd: 0)
    monkeypatch.setattr(_input, "ioctl_EVIOCGRAB", grab)
    monkeypatch.setattr(_input, "device_read_many", read)
    monkeypatch.setattr(keyboard_reader, "DEV", machine.dev / "input")
    monkeypatch.setattr(keyboard_reader, "SYS", machine.root / "sys/class/input")
    yield plug
    for keyboard in plugged.values():
        os.close(keyboard.fd)


def test_every_letter_and_digit_is_where_linux_says():
    text = "ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789"
    assert decoded(typed(text + "\r")) == [text]


def spelt(digit):
    return press("LEFTALT", *typed(f"{ord(digit):04}", lambda each: press(f"KP{each}")))


@pytest.mark.parametrize(
    "style",
    [
        lambda digit: press("LEFTSHIFT", *press(digit)),
        lambda digit: press("CAPSLOCK") + press(digit),
        lambda digit: press(f"KP{digit}"),
        lambda digit: press(digit, (keystrokes.EV_KEY, press(digit)[1][1], 2)),
        spelt,
    ],
    ids=["French", "caps lock", "keypad", "repeating", "Alt and a number"],
)
def test_a_card_is_the_same_however_its_digits_are_typed(style):
    assert decoded(typed(FIVE, style) + press("ENTER")) == [FIVE]


def test_any_key_that_stands_for_an_ending_is_one():
    for ending in (press("KPENTER"), press("TAB"), press("DOWN"), press("LEFTCTRL", *press("J"))):
        assert decoded(typed("]Q1" + FIVE) + ending) == [FIVE]


def test_a_code_from_which_the_kernel_dropped_keys_is_not_posted():
    events = [*typed("ABCD"), (0, keystrokes.SYN_DROPPED, 0), *typed(f"WXYZ\r{FIVE}\r")]
    assert decoded(events) == [FIVE]


def test_only_the_keyboard_that_types_a_card_is_taken_and_that_card_counts(
    plug, start, table, caplog
):
    caplog.set_level(logging.DEBUG)
    desk, reader = plug("event0", "Desk keyboard"), plug("event1")
    scanner = start("keyboard")
    desk.type("hunter2\r99105193\r")
    reader.type(f"hunter2\r{FIVE}\r0004567890\r")
    assert [table.code(), table.code(), table.problem()] == [FIVE, "0004567890", None]
    until(lambda: reader.grabbed)
    scanner.stop()
    assert not desk.grabbed
    assert table.scans.empty()
    assert "hunter" not in caplog.text.lower()


@pytest.mark.parametrize("ms_a_key", [60, 130, 400])
def test_a_cards_number_typed_by_hand_does_not_make_a_keyboard_the_reader(
    plug, start, table, ms_a_key
):
    desk, reader = plug("event0", "Desk keyboard"), plug("event1")
    scanner = start("keyboard")
    desk.type(f"{SIX}\r", ms_a_key)
    until(lambda: not select.select([desk.fd], [], [], 0)[0])
    reader.type(f"{FIVE}\r", ms_a_key=35)
    assert table.code() == FIVE
    until(lambda: reader.grabbed)
    scanner.stop()
    assert not desk.grabbed
    assert table.scans.empty()


def test_a_slow_reader_works_once_it_is_named(plug, start, table):
    reader = plug("event0")
    start("keyboard", "Cheap Reader")
    reader.type(f"{FIVE}\r", ms_a_key=100)
    assert table.code() == FIVE


def shifted(*names):
    return [event for name in names for event in press("LEFTSHIFT", *press(name))]


def alt_code(number):
    return press("LEFTALT", *typed(number, lambda each: press(f"KP{each}")))


@pytest.mark.parametrize(
    ("numbers", "meant"),
    [
        (["0246"], "K{246}LN"),
        (["148"], "K{148}LN"),
        (["269"], "K{269}LN"),
        (["195", "182"], "KöLN"),
    ],
)
def test_a_letter_that_is_spelt_by_its_number_spoils_no_code(numbers, meant):
    letter = [event for number in numbers for event in alt_code(number)]
    [code] = decoded(typed("K") + letter + typed("LN") + press("ENTER"))
    assert keystrokes.as_meant(code) == meant


def test_a_code_with_such_a_letter_can_be_taught_and_played(tmp_path):
    [code] = decoded(typed("K") + alt_code("0246") + typed("LN") + press("ENTER"))
    with closing(Table(tmp_path, draws=False)) as table:
        table.menu("Device", "Cards", "Teach new codes")
        table.read(keystrokes.as_meant(code))
        table.key("Menu")
        table.wait(4)  # The card is taken away.
        table.restart()
        table.tap(1, 2)
        table.read(keystrokes.as_meant(code))
        assert table.state["total"] == 1


def alt_gr(name):
    return press("RIGHTALT", *press(name))


LAYOUTS = {  # "]Q1" and a card.
    "German": lambda: alt_gr("9") + shifted("Q") + typed("1" + FIVE),
    "German, by Ctrl and Alt": lambda: (
        press("LEFTCTRL", *press("LEFTALT", *press("9"))) + shifted("Q") + typed("1" + FIVE)
    ),
    "French": lambda: alt_gr("MINUS") + shifted("A", "1", *FIVE),
    "Spanish": lambda: alt_gr("RIGHTBRACE") + shifted("Q") + typed("1" + FIVE),
    "Czech": lambda: alt_gr("G") + shifted("Q", "1", *FIVE),
    "Hungarian": lambda: (
        alt_gr("G") + shifted("Q") + typed("1991") + press("GRAVE") + typed("5192")
    ),
    "Japanese": lambda: press("BACKSLASH") + shifted("Q") + typed("1" + FIVE),
    "Dvorak": lambda: press("EQUAL") + shifted("X") + typed("1" + FIVE),
    "Turkish F": lambda: alt_gr("9") + shifted("LEFTBRACE") + typed("1" + FIVE),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_card_after_an_aim_id_counts_in_any_layout(plug, start, table, layout):
    reader = plug("event0")
    start("keyboard")
    reader.send(LAYOUTS[layout]() + press("ENTER"))
    assert table.code() == FIVE


@pytest.mark.parametrize("code", ["40063" + FIVE, "123" + FIVE, "SHELF" + FIVE, "9Q14006381333931"])
def test_another_barcode_that_ends_in_a_cards_digits_stays_itself(plug, start, table, code):
    reader = plug("event0")
    start("keyboard", "Cheap Reader")
    reader.type(code + "\r")
    assert table.code() == code


def test_a_code_that_cannot_be_used_is_a_fault_with_its_reason(plug, start, table):
    reader = plug("event0")
    start("keyboard", "Cheap Reader")
    assert table.problem() is None
    reader.type("A1\r")
    assert "too short" in table.problem()


def test_the_grab_waits_until_enter_is_let_go(plug, start, table):
    reader = plug("event0")
    start("keyboard")
    events = typed(FIVE + "\r")
    reader.send(events[:-2])
    assert table.code() == FIVE
    reader.type(FIVE)  # With no ending it is posted after a silence, so after any grab.
    assert table.code() == FIVE
    assert not reader.grabbed
    reader.send(events[-2:])
    until(lambda: reader.grabbed)


@pytest.mark.parametrize("port", ["cheap reader", "event1", "by-id"])
def test_a_named_keyboard_is_taken_at_once_and_followed_when_its_number_changes(
    plug, start, table, machine, port
):
    desk, reader = plug("event0", "Desk keyboard"), plug("event1")
    (machine.dev / "input/by-id").symlink_to("event1")
    start("keyboard", port if " " in port else machine.dev / "input" / port)
    assert (reader.grabbed, desk.grabbed, table.problem()) == (True, False, None)
    reader.unplug()
    assert "plug it in" in table.problem()
    usurper, reader = plug("event1", "Another keyboard"), plug("event2")
    assert table.problem() is None
    reader.type("0004567890\r")
    assert table.code() == "0004567890"
    assert (reader.grabbed, usurper.grabbed) == (True, False)


def test_a_reader_that_returns_ends_the_fault_but_must_type_a_card_again(plug, start, table):
    plug("event0", "Desk keyboard")
    reader = plug("event1")
    start("keyboard")
    reader.type(FIVE + "\r")
    assert [table.code(), table.problem()] == [FIVE, None]
    reader.unplug()
    assert "plug it in" in table.problem()
    reader = plug("event2")
    assert table.problem() is None
    reader.type(f"hunter2\r{FIVE}\r")
    assert table.code() == FIVE


def test_a_power_button_and_a_television_are_not_readers(plug, start, table):
    plug("event0", "pwr_button", "19/1/1/100", "10000000000000 0")
    plug("event1", "vc4-hdmi-0", "1e/0/0/1")
    start("keyboard")
    assert "plug it in" in table.problem()


def test_doctor_lists_the_keyboards_and_takes_none(plug):
    reader = plug("event3")
    assert '"Cheap  Reader" at' in find_scanner("keyboard", "auto", None)
    assert not reader.grabbed


def test_a_keyboard_that_another_program_holds_is_reported(plug):
    plug("event0").grabbed = True
    with pytest.raises(NoReader, match="in use"):
        find_scanner("keyboard", "Cheap Reader", None)


def test_a_forbidden_keyboard_names_the_group(plug, monkeypatch):
    def forbidden(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    plug("event0")
    with monkeypatch.context() as patch, pytest.raises(NoReader, match="group input"):
        patch.setattr(os, "open", forbidden)
        find_scanner("keyboard", "auto", None)


def test_without_evdev_the_fault_says_what_to_install(plug, start, table, monkeypatch):
    plug("event0")
    monkeypatch.setattr(keyboard_reader, "find_spec", lambda name: None)
    start("keyboard")
    assert "python3-evdev" in table.problem()
