"""Checks of the Pi itself: the service, who may use which device, and the stored games."""

import getpass
import grp
import os
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ...config import Settings, Web
from ...runtime.phones import THIS_COMPUTER
from ...store import database
from ...store.check import check
from ...store.errors import BadGame, Damaged, Newer, StoreError, explained
from ...store.store import LEAST_FREE
from .finding import Finding, Verdict

DEV = Path("/dev")
STOP = "sudo systemctl stop ninetynine"


def service_state() -> str | None:
    """As systemd calls it, or None if there is no such service."""
    command = ["systemctl", "show", "--property=LoadState,ActiveState", "ninetynine"]
    try:
        said = subprocess.run(command, capture_output=True, text=True, timeout=10).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    states = dict(line.partition("=")[::2] for line in said.splitlines())
    return states.get("ActiveState") if states.get("LoadState") == "loaded" else None


def service(state: str | None) -> Finding:
    match state:
        case "active":
            return Finding("service", Verdict.OK, "running")
        case None:
            fix = "to start the table at power-on, run sudo ./install.sh"
            return Finding("service", Verdict.NOTE, "not installed", fix)
        case "inactive" | "deactivating":
            return Finding("service", Verdict.NOTE, "stopped", "sudo systemctl start ninetynine")
    fix = "read why in journalctl -eu ninetynine, mend it, and sudo systemctl restart ninetynine"
    return Finding("service", Verdict.FAIL, "it has not managed to start", fix)


def may_use(device: Path) -> bool:
    return os.access(device, os.R_OK | os.W_OK, effective_ids=True)


def permissions(settings: Settings) -> Iterator[Finding]:
    wanted = {"gpio": ["gpiochip*"]} if any(settings.pins()) else {}
    if settings.display.interface == "i2c":
        wanted["i2c"] = [f"i2c-{settings.display.bus}"]
    wanted["spi"] = [f"spidev{port}.{device}" for port, device in settings.spi_devices().values()]
    if settings.hub.enabled or settings.scanner.kind in ("serial", "pn532"):
        wanted["dialout"] = ["ttyACM*", "ttyUSB*"]
    if settings.scanner.kind == "keyboard":
        wanted["input"] = ["input/event*"]
    if settings.scanner.kind == "camera":
        wanted["video"] = ["video*"]
    if settings.speaker.enabled:
        wanted["audio"] = ["snd/pcm*"]
    faults = []
    for group, patterns in wanted.items():
        devices = (device for pattern in patterns for device in sorted(DEV.glob(pattern)))
        if barred := next((device for device in devices if not may_use(device)), None):
            faults.append(
                Finding("permissions", Verdict.FAIL, f"{barred} is barred", join_group(group))
            )
    yield from faults or [Finding("permissions", Verdict.OK, "this user may use every device")]


def phone(web: Web) -> Finding:
    if web.host in THIS_COMPUTER:
        found = "they are on a page that only this Pi can open"
        return Finding("card keys", Verdict.NOTE, found, 'set [web] host = "0.0.0.0"')
    return Finding("card keys", Verdict.OK, "on a phone, since there is no keypad")


def store(folder: Path) -> Iterator[Finding]:
    if not os.path.exists(folder):
        yield Finding("store", Verdict.OK, f"no games yet; they will be kept in {folder}")
    elif not os.access(folder, os.R_OK | os.X_OK, effective_ids=True):
        yield Finding("store", Verdict.FAIL, f"{folder} is barred", join_group("ninetynine"))
    else:
        yield from _disk(folder)
        yield _database(folder / database.GAMES)
        for aside in sorted(folder.glob("damaged-*")):
            fix = "delete it if no game is missing; if this happens again, replace the SD card"
            yield Finding("store", Verdict.NOTE, f"a damaged file was set aside in {aside}", fix)


def join_group(group: str) -> str:
    user = getpass.getuser()
    with suppress(KeyError):
        if user in grp.getgrnam(group).gr_mem:
            return f"log out and in again, so that being in the group {group} takes effect"
    return f"sudo adduser {user} {group}, and then log out and in again"


def _disk(folder: Path) -> Iterator[Finding]:
    disk = os.statvfs(folder)
    if disk.f_flag & os.ST_RDONLY:
        fix = "restart the Pi; if it is still read-only, the SD card is failing"
        yield Finding("store", Verdict.FAIL, f"{folder} is on a read-only disk", fix)
    elif (free := disk.f_bavail * disk.f_frsize) < LEAST_FREE:
        fix = "make room, as with sudo apt clean"
        yield Finding("store", Verdict.FAIL, f"only {free // 10**6} MB of the disk is free", fix)
    owner = folder.stat()
    with suppress(FileNotFoundError):  # The service's journal comes and goes.
        if any(file.stat().st_uid != owner.st_uid for file in folder.glob("*.db*")):
            fix = f"sudo chown -R --reference={folder} {folder}"
            yield Finding("store", Verdict.FAIL, f"another user owns files in {folder}", fix)


def _database(path: Path) -> Finding:
    try:
        with explained(path):
            if not path.exists():
                return Finding("store", Verdict.OK, f"no games yet in {path.parent}")
        games = check(path.parent)
    except Damaged as error:
        path = error.path
        fix = f"{STOP}; sudo mv {path} {path}.bad; start it again, and it is made anew"
        return Finding("store", Verdict.FAIL, str(error), fix)
    except (Newer, BadGame) as error:
        return Finding.of("store", Verdict.FAIL, error)
    except StoreError as error:
        return Finding(
            "store", Verdict.FAIL, str(error), f"check ls -l {path.parent}, and the disk"
        )
    return Finding("store", Verdict.OK, f"{path} is sound; games stored: {games}")
