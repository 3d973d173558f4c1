"""The set-up on a scratch root, from the real boot files. The installer has tests of its own."""

import os
import shutil
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from first_boot import progress
from first_boot.pack import pack
from first_boot.setup import ARCHIVE, Setup
from first_boot.system import Failed, System
from ninetynine_pi.config import Display, load_settings
from ninetynine_pi.english.first_boot import Step
from ninetynine_pi.screen import render
from ninetynine_pi.virtual.panel import Panel
from tests import needs
from tests.appliance.test_install import Pi as ScratchRoot

DRAW = "from first_boot.setup import *; progress.draw(Step.MISTAKE, Display(bus=99))"


class PowerCut(Exception):
    pass


class Pi(System):
    """`outcomes` are those of the coming installs: an exception, or None if it works."""

    def __init__(self, root, files, source):
        super().__init__(root)
        self.boot, self.source = root / "boot/firmware", source
        shutil.copytree(files, self.boot)
        (self.boot / "config.txt").write_text("")
        self.outcomes, self.did, self.rests, self.screens = [], [], [], []
        self.offline_for, self.installed, self.well = 0, False, True

    def run(self, *command):
        self.did.append(" ".join(command))
        if command[0] == "ip":
            return 0, "" if len(self.rests) < self.offline_for else "default via 192.168.1.1"
        if "is-enabled" in command:
            return int(not self.installed), ""
        return (int(not self.well), "the doctor's findings") if "doctor" in command else (0, "")

    def rest(self, seconds):
        self.rests.append((seconds, self.report))

    def install(self, source):
        self.did.append("install")
        yield from ("Building dependency tree...\n", "Building /opt/it\n", "its last words\n")
        if self.outcomes and (outcome := self.outcomes.pop(0)):
            raise outcome
        (self.boot / "config.txt").write_text("dtparam=i2c_arm=on\n")
        self.installed = True

    def switch_on(self):
        self.did.clear()
        self.screens.clear()
        return Setup(self, self.source).run()

    def answer(self, text):
        (self.boot / "ninetynine.txt").write_text(text)

    def drop_newer_files(self):
        with ZipFile(self.boot / ARCHIVE, "a") as archive:
            archive.writestr("newer", "")

    @property
    def report(self):
        return (self.boot / "ninetynine-report.txt").read_text()

    @property
    def settings_file(self):
        return self.root / "etc/ninetynine/settings.toml"

    @property
    def settings(self):
        return load_settings(self.settings_file)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    pack(folder := tmp_path_factory.mktemp("boot-files"))
    return folder


@pytest.fixture(scope="module")
def source(files, tmp_path_factory):
    with ZipFile(files / ARCHIVE) as archive:
        archive.extractall(folder := tmp_path_factory.mktemp("source"))
    return folder


@pytest.fixture
def pi(tmp_path, files, source, monkeypatch):
    pi = Pi(tmp_path, files, source)
    monkeypatch.setattr(progress, "draw", lambda step, *_: pi.screens.append(step))
    monkeypatch.setattr(os, "sync", lambda: None)
    return pi


@pytest.fixture
def family(pi):
    pi.answer("build = family")
    assert not pi.switch_on()
    assert pi.switch_on()
    return pi


def build(source, name):
    return load_settings(source / "hardware" / name / "settings.toml")


def test_a_new_card_installs_a_starter_restarts_once_and_leaves_the_doctors_report(pi, source):
    assert not pi.switch_on()
    assert pi.did[-2:] == ["timeout 600 cloud-init status --wait", "systemctl reboot"]
    assert pi.screens == [Step.PACKAGES, Step.BUILDING]
    assert pi.settings == build(source, "starter")
    assert pi.switch_on()
    assert not {"install", "systemctl reboot"} & set(pi.did)
    assert b"the doctor's findings\r\n" in (pi.boot / "ninetynine-report.txt").read_bytes()


def test_it_waits_for_a_late_network_and_then_for_a_late_internet(pi):
    pi.offline_for, pi.outcomes = 2, [Failed] * 5
    pi.switch_on()
    assert [seconds for seconds, _ in pi.rests] == [3, 3, 30, 60, 120, 300, 300]
    assert "needs the internet" in pi.rests[0][1] and "its last words" in pi.rests[-1][1]
    assert pi.screens[0] is Step.WAITING and Step.RETRYING in pi.screens
    assert pi.installed


def test_after_a_power_cut_the_packages_are_mended_and_it_goes_on(pi):
    pi.outcomes = [PowerCut]
    with pytest.raises(PowerCut):
        pi.switch_on()
    assert "dpkg --configure --pending" not in pi.did
    pi.switch_on()
    assert pi.did.index("dpkg --configure --pending") < pi.did.index("install")
    assert pi.installed


def test_a_mistake_in_the_text_file_is_shown_and_nothing_is_installed(pi):
    pi.answer("build = famly")
    assert not pi.switch_on()
    assert "did you mean family?" in pi.report
    assert pi.screens == [Step.MISTAKE] and not pi.installed


def test_newer_files_with_a_blank_text_file_upgrade_it_and_change_nothing_else(family, files):
    family.settings_file.write_text("[rules]\nhand = 4\n")
    family.drop_newer_files()
    shutil.copy(files / "ninetynine.txt", family.boot)
    assert family.switch_on()
    assert "install" in family.did and "systemctl reboot" not in family.did
    assert family.screens == []
    family.answer("build = family")
    assert family.switch_on()
    assert family.settings_file.read_text() == "[rules]\nhand = 4\n"


def test_an_upgrade_that_fails_is_left_until_the_next_start(family):
    family.drop_newer_files()
    family.outcomes = [Failed] * 3
    assert not family.switch_on()
    assert "Not upgraded" in family.report
    assert family.switch_on() and "install" in family.did


def test_another_build_needs_no_network_and_the_old_settings_are_kept(family, source):
    family.offline_for = 1
    family.answer("build = party")
    assert family.switch_on()
    assert "systemctl restart ninetynine" in family.did and not family.rests
    assert family.settings == build(source, "party")
    assert load_settings(family.settings_file.with_suffix(".old")) == build(source, "family")


def test_a_camera_is_installed_for_and_another_screen_is_not(family):
    family.answer("screen = sh1106")
    assert family.switch_on() and "install" not in family.did
    family.answer("scanner = camera")
    assert family.switch_on() and "install" in family.did
    assert (family.settings.display.driver, family.settings.scanner.kind) == ("sh1106", "camera")


def test_the_installer_runs_again_to_turn_spi_on_for_an_rc522_and_off_without_it(pi):
    pi.switch_on()
    for scanner in ("rc522", "none"):
        pi.answer(f"scanner = {scanner}")
        pi.switch_on()
        assert "install" in pi.did and pi.settings.scanner.kind == scanner
        assert pi.switch_on() and "install" not in pi.did


def test_an_rc522_on_a_keypads_pins_is_a_mistake_that_changes_nothing(family, source):
    family.answer("scanner = rc522")
    assert not family.switch_on()
    assert "by the scanner (SPI) and by [keypad] rows" in family.report
    assert family.settings == build(source, "family")


def test_it_is_not_settled_while_the_doctor_finds_something_to_fix(family):
    family.well = False
    assert not family.switch_on()


@pytest.mark.parametrize(("driver", "upside_down"), [("ssd1306", True), ("sh1106", False)])
def test_a_step_reaches_the_panel_and_a_missing_one_stops_nothing(monkeypatch, driver, upside_down):
    progress.draw(Step.WAITING, Display(bus=99))
    panel = Panel(driver)
    bus = SimpleNamespace(write=lambda sent: panel.write_i2c_block_data(0x3C, sent[0], sent[1:]))
    monkeypatch.setattr(progress, "open_bus", lambda display: nullcontext(bus))
    progress.draw(Step.BUILDING, Display(driver=driver, upside_down=upside_down))
    drawn = render(progress.frame_of(Step.BUILDING)).rotate(180 * upside_down)
    assert panel.image().tobytes() == drawn.tobytes()


def test_the_archive_holds_all_that_the_installer_needs(source, tmp_path):
    root = ScratchRoot(tmp_path)
    assert "Installed." in "".join(System(tmp_path).install(source))
    assert root.read("etc/systemd/system/ninetynine.service")


def test_the_set_up_needs_no_library(source):
    subprocess.run([sys.executable, "-SBc", DRAW], cwd=source, check=True)


def test_shellcheck_finds_nothing(files):
    subprocess.run([needs.program("shellcheck"), files / "ninetynine.sh"], check=True)


def test_the_script_starts_the_set_up_only_when_there_is_something_to_do(tmp_path):
    boot, runs = tmp_path / "boot/firmware", tmp_path / "runs"
    for folder in (boot, tmp_path / "var/lib/ninetynine-setup"):
        folder.mkdir(parents=True)
    report = boot / "ninetynine-report.txt"
    with ZipFile(boot / ARCHIVE, "w") as archive:
        program = f"open('{runs}', 'a').write('x'); open('{report}', 'w').write('well')"
        archive.writestr("first_boot/__main__.py", program)

    def runs_after_a_start():
        script = ["sh", os.path.join(os.path.dirname(progress.__file__), "files/ninetynine.sh")]
        environment = {"PATH": os.environ["PATH"], "NINETYNINE_ROOT": str(tmp_path)}
        subprocess.run([*script, "--work"], env=environment, check=True)
        return len(runs.read_text())

    assert [runs_after_a_start(), runs_after_a_start()] == [1, 1]
    (boot / "ninetynine.txt").write_text("build = party")
    assert runs_after_a_start() == 2
    report.unlink()
    assert runs_after_a_start() == 3
    (boot / ARCHIVE).write_bytes((boot / ARCHIVE).read_bytes()[:-30])
    assert runs_after_a_start() == 3
    assert "missing or damaged" in report.read_text()
