"""Menu > Device > Phones, down to stand-ins for systemctl and nmcli."""

import configparser
import subprocess

import pytest

from ninetynine_pi.devices.hotspot import Hotspot
from ninetynine_pi.devices.hotspot.network_manager import NAME, NetworkManager
from ninetynine_pi.signals.inputs import PairingInfo
from ninetynine_pi.signals.phones import Reach
from ninetynine_pi.signals.screens import JoinWiFi, Notice, Phone, Play
from ninetynine_pi.trace.lines import read_line, write_event, write_line
from tests.table import BLUE, RED, Table

WEB = "[web]\nport = 0\n"


class Pi:
    def __init__(self, folder):
        self.profile, self.answer = folder / "profile", folder / "answer"
        self.active, self.ran = False, []
        self.devices, self.radio, self.allowed, self.up_status = "wifi\n", "enabled\n", True, 0

    def run(self, command, **_):
        self.ran.append(" ".join(command))
        status, said, complaint = 0, "", ""
        match command:
            case ["systemctl", *_] if not self.allowed:
                status, complaint = 4, "Failed to start it: Interactive authentication required."
            case ["systemctl", *_, unit]:
                manager = NetworkManager(self.profile, self.answer)
                manager.up() if "@up" in unit else manager.down()
            case ["nmcli", *_, "--active"]:
                said = f"{NAME}\n" if self.active else "Home\n"
            case ["nmcli", *_, "device"]:
                said = self.devices
            case ["nmcli", "radio", "wifi"]:
                said = self.radio
            case ["nmcli", *_, "up", "id", _]:
                status, self.active = self.up_status, not self.up_status
            case ["nmcli", "connection", "delete", *_]:
                status, self.active = 0 if self.profile.exists() else 10, False
        return subprocess.CompletedProcess(command, status, said, complaint)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = Pi(tmp_path)
    monkeypatch.setattr(subprocess, "run", pi.run)
    return pi


@pytest.fixture
def new_game(pi, new_table, monkeypatch):
    """The server is not started, so nothing listens on the hosts that it is given."""
    monkeypatch.setattr(Table, "hotspot", Hotspot(pi.answer))

    def new_game(settings=WEB):
        table = new_table(settings, draws=False)
        table.begin(RED, BLUE)
        return table

    return new_game


@pytest.fixture
def game(new_game):
    return new_game()


def choose(table, label):
    table.key(*["Undo"] * len(table.app.referee.navigation._controls.opened))
    table.wait(2)
    table.menu("Device", "Phones", label)


def host(table):
    return table.app.web._host


def test_nothing_is_raised_or_opened_until_it_is_asked_for_with_a_hold(game, pi):
    game.menu("Device", "Phones")
    game.key(3, 3, 2, 2)
    assert game.screen.items[0] == ("Keep out", "now")
    assert not pi.ran and host(game) == "127.0.0.1"


def test_its_own_wifi_is_protected_by_the_password_on_the_screen(game, pi):
    choose(game, "Its own Wi-Fi")
    profile = configparser.ConfigParser()
    profile.read(pi.profile)
    assert game.screen == JoinWiFi(profile["wifi"]["ssid"], profile["wifi-security"]["psk"])
    assert pi.profile.stat().st_mode & 0o077 == 0
    assert host(game) == "10.42.0.1"
    password = game.screen.password
    game.wait(2)
    stored = b"".join(path.read_bytes() for path in game.folder.iterdir() if path.is_file())
    assert b"phones own" in stored
    assert password not in f"{pi.ran} {game.state} {stored}"


def test_a_key_goes_on_from_joining_to_the_scoreboards_code(game):
    game.app.inbox.post(PairingInfo(game.now, "http://10.42.0.1:8099", "314159"))
    game.menu("Phone")
    assert game.screen.kept_out
    choose(game, "Its own Wi-Fi")
    game.key(1)
    assert game.screen == Phone("http://10.42.0.1:8099", "314159")


def test_the_password_lasts_while_it_is_up_and_is_new_the_next_time(game, pi):
    choose(game, "Its own Wi-Fi")
    first = game.screen
    game.restart()
    assert host(game) == "10.42.0.1"
    choose(game, "Its own Wi-Fi")
    assert game.screen == first
    choose(game, "Keep out")
    assert not pi.active and not pi.profile.exists() and host(game) == "127.0.0.1"
    choose(game, "Its own Wi-Fi")
    assert game.screen.password != first.password


def test_after_a_power_cut_home_wifi_is_remembered_and_its_own_is_off(game, pi):
    choose(game, "Home Wi-Fi")
    assert host(game) == "0.0.0.0" and not pi.ran
    choose(game, "Its own Wi-Fi")
    pi.answer.unlink()  # With all else in /run.
    game.restart()
    assert host(game) == "0.0.0.0"


def test_the_settings_hold_until_the_menu_says_otherwise(new_game):
    game = new_game(f'{WEB}host = "192.168.1.5"')
    assert host(game) == "192.168.1.5"
    choose(game, "Keep out")
    game.restart()
    assert host(game) == "127.0.0.1"
    choose(game, "Home Wi-Fi")
    assert host(game) == "192.168.1.5"


@pytest.mark.parametrize(
    ("part", "state", "said"),
    [
        ("devices", "ethernet\nloopback\n", "this Pi has no Wi-Fi"),
        ("radio", "disabled\n", "Wi-Fi is off; set its country"),
        ("up_status", 4, "the radio would not start"),
        ("up_status", 8, "NetworkManager is not running"),
        ("allowed", False, "not allowed; install the table again"),
    ],
)
def test_a_failure_is_named_and_leaves_all_as_it_was(game, pi, part, state, said):
    setattr(pi, part, state)
    before = game.state
    choose(game, "Its own Wi-Fi")
    assert game.screen.detail == said
    game.key(*["Undo"] * 4)
    assert isinstance(game.screen, Play) and game.state == before
    assert not pi.profile.exists() and host(game) == "127.0.0.1"


def test_a_table_with_no_pages_says_so(new_game, pi):
    game = new_game("")
    choose(game, "Its own Wi-Fi")
    assert isinstance(game.screen, Notice) and game.screen.headline == "Not here"
    assert not pi.ran


@pytest.mark.parametrize("reach", Reach)
@pytest.mark.parametrize("problem", ["", ' "it failed; try again"'])
def test_a_trace_holds_each_answer(reach, problem):
    line = read_line(f"3 phones {reach.value}{problem}")
    assert write_event(line) == f"phones {reach.value}{problem}"
    assert read_line(write_line(line)) == line
