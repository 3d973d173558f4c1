"""`ninetynine hub install`, through the real mpremote to real MicroPython."""

import contextlib

import pytest

from ninetynine_pi.cli import main
from ninetynine_pi.devices.hub import NoHub, find_hub
from ninetynine_pi.devices.hub.port import RASPBERRY_PI, open_port
from tests.devices.hub.prompt import PicoAtPrompt
from tests.firmware.pico import FIRMWARE, Socket


@pytest.fixture
def pico(tmp_path, usb):
    with contextlib.closing(PicoAtPrompt(tmp_path)) as pico:
        usb[pico.path] = RASPBERRY_PI
        yield pico


@pytest.fixture
def mute(tmp_path):
    with contextlib.closing(Socket(tmp_path / "mute")) as socket:
        yield str(socket.path)


@pytest.fixture
def patient(monkeypatch):
    """A busy machine may take far longer than a Pico to start MicroPython."""
    monkeypatch.setattr("ninetynine_pi.devices.hub.connection.GIVE_UP", 30_000_000)


def files(pico):
    return {path.name: path.read_text() for path in pico.flash.iterdir()}


def refusal(capsys, *words):
    assert main(["hub", "install", *words]) == 1
    return capsys.readouterr().err


def test_an_older_firmware_is_replaced_and_the_new_one_answers(pico, patient, capsys):
    (pico.flash / "main.py").write_text('"""The Ninety-Nine button hub, as it was."""')
    assert main(["hub", "install"]) == 0
    assert capsys.readouterr().out == f"Installed: button hub at {pico.path}, protocol 1\n"
    assert files(pico) == {"main.py": FIRMWARE.read_text()}


def test_someone_elses_program_is_kept(pico, patient, capsys):
    (pico.flash / "main.py").write_text("blink()")
    (pico.flash / "main.py.old").write_text("beep()")
    assert main(["hub", "install", "--port", str(pico.path)]) == 0
    assert "as main.py.old.old" in capsys.readouterr().out
    assert files(pico) == {
        "main.py": FIRMWARE.read_text(),
        "main.py.old": "beep()",
        "main.py.old.old": "blink()",
    }


def test_a_copy_that_fails_leaves_the_old_program_and_says_why(pico, capsys):
    (pico.flash / "main.py").write_text("blink()")
    (pico.flash / "main.py.new").symlink_to("no/such/folder")
    assert "was not copied" in refusal(capsys)
    assert (pico.flash / "main.py").read_text() == "blink()"


def test_a_hub_that_was_left_at_the_prompt_is_started_again(pico, patient):
    (pico.flash / "main.py").write_text(FIRMWARE.read_text())
    assert find_hub("auto").startswith("button hub")


def test_a_pico_with_no_firmware_is_named_as_such(pico, monkeypatch):
    monkeypatch.setattr("ninetynine_pi.devices.hub.connection.GIVE_UP", 200_000)
    with pytest.raises(NoHub, match="not running the hub's firmware; run `ninetynine hub install`"):
        find_hub("auto")


def test_with_no_pico_it_says_how_to_put_micropython_on_one(capsys):
    assert "BOOTSEL" in refusal(capsys)


def test_a_device_that_never_answers_is_given_up_on(mute, monkeypatch, capsys):
    monkeypatch.setattr("ninetynine_pi.devices.hub.install.LONGEST_SECONDS", 0.1)
    assert "MicroPython does not answer" in refusal(capsys, "--port", mute)


def test_with_two_picos_it_asks_which(usb, tmp_path, capsys):
    usb.update({tmp_path / "a": RASPBERRY_PI, tmp_path / "b": RASPBERRY_PI})
    assert f"--port {tmp_path}/a or --port {tmp_path}/b" in refusal(capsys)


def test_a_port_that_the_service_holds_names_the_command_that_frees_it(mute, capsys):
    with open_port(mute):
        assert "sudo systemctl stop ninetynine" in refusal(capsys, "--port", mute)
