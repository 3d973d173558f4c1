"""Checks of what plugs in: the hub, the scanner or camera, and the speaker."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from ... import config
from ...devices.camera import Camera, is_installed
from ...devices.hub import NoHub, find_hub
from ...devices.scanners import NoReader, find_scanner
from ...devices.soundcards import AUTO, NEED_A_LOGIN, NoSpeaker, find_output
from ...devices.speaker import Busy, Refused, try_output
from ...rules.seats import harmless
from ...rules.text import Unreadable
from ...runtime.loop import monotonic
from ...signals.cues import LOUDEST
from ...sound.audio import as_wav, silence
from ...sound.recordings import Recordings, folders_for
from .finding import Finding, Verdict

IN_USE = " is in use"  # How both kinds of port say that they are locked.


def hub(settings: config.Hub, running: bool) -> Finding:
    try:
        return Finding("hub", Verdict.OK, find_hub(settings.port))
    except NoHub as error:
        return _unreachable("hub", error, running, needed=True)


def scanner(settings: config.Settings, running: bool) -> Finding:
    reader, port = settings.scanner, settings.scanner_port
    if reader.kind == "rc522" and running:  # SPI has no lock, and two programs would garble it.
        return Finding("scanner", Verdict.HELD, "the service has it; see Menu > Device > Faults")
    try:
        return Finding("scanner", Verdict.OK, find_scanner(reader.kind, port, reader.baud))
    except NoReader as error:
        # The default settings suit a table that has only its keypad, too.
        needed = reader != config.Scanner() or not (
            settings.keypad.rows or settings.plug_in.enabled
        )
        return _unreachable("scanner", error, running, needed=needed)


def camera(settings: config.Scanner, running: bool) -> Finding:
    """Only one program can take pictures, so the service is not made to share."""
    device = Camera(settings.port, lambda input: None, lambda part, problem: None, monotonic)
    if running and is_installed():
        return Finding("camera", Verdict.HELD, "the service has it; see Menu > Device > Faults")
    device.start()
    try:
        status = device.first_status()
    finally:
        device.stop()
    if status.problem:
        return Finding.of("camera", Verdict.FAIL, NoReader(status.problem))
    return Finding("camera", Verdict.OK, status.camera)


def sound(settings: config.Speaker, running: bool) -> Iterator[Finding]:
    device = settings.device
    if device in NEED_A_LOGIN:
        found = f'on the desktop edition "{device}" needs a login, so the service will use "auto"'
        yield Finding("sound", Verdict.NOTE, found, 'set [speaker] device = "auto"')
        device = AUTO
    yield _speaker(device, running)
    if not shutil.which("espeak-ng"):
        found = "players will be called by colour, not by name"
        yield Finding("sound", Verdict.NOTE, found, "sudo apt install espeak-ng")


def recordings(data_folder: Path) -> Iterator[Finding]:
    problems: list[str] = []
    found = Recordings(folders_for(data_folder), problems.append)
    found.read_all()
    if found.files:
        yield Finding("recordings", Verdict.OK, f"{len(found.files)} found")
    if names := ", ".join(harmless(path.name) for path in found.names):
        fix = "if one is meant as a phrase, name it as `ninetynine phrases` does"
        yield Finding("recordings", Verdict.NOTE, f"taken for players' names: {names}", fix)
    for problem in problems:
        yield Finding.of("recordings", Verdict.NOTE, Unreadable(problem))


def _speaker(device: str, running: bool) -> Finding:
    try:
        output = find_output(device)
    except NoSpeaker as error:
        return Finding.of("sound", Verdict.NOTE if shutil.which("aplay") else Verdict.FAIL, error)
    if not output.certain:
        fix = "if no speaker is plugged in there, plug in a USB one"
        return Finding("sound", Verdict.NOTE, f"found only {output.name}", fix)
    try:
        # That could cut into a call, and the table shows for itself a card that will not play.
        if not (running and device == AUTO):
            try_output(output, as_wav(silence(0.1), LOUDEST))
    except Busy as error:
        if running:
            return Finding("sound", Verdict.HELD, "it is playing, for the service or the desktop")
        return Finding.of("sound", Verdict.FAIL, error)
    except (Refused, OSError) as error:
        return Finding.of("sound", Verdict.FAIL, error)
    return Finding("sound", Verdict.OK, output.name)


def _unreachable(part: str, error: Exception, running: bool, *, needed: bool) -> Finding:
    in_use = IN_USE in str(error)
    if in_use and running:
        return Finding(part, Verdict.HELD, "the service is using it")
    return Finding.of(part, Verdict.FAIL if needed or in_use else Verdict.NOTE, error)
