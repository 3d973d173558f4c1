"""The table's own Wi-Fi, as the service sees it.

The right to make a network in NetworkManager is also the right to read the family's Wi-Fi password.
So the service has neither. `systemd/50-ninetynine.rules` lets it start two units, which run
`__main__` as root, take nothing from it, and leave their answer in a file.
"""

import json
import logging
import subprocess
from pathlib import Path

from ...signals.phones import WiFi

ADDRESS = "10.42.0.1"
ANSWER = Path("/run/ninetynine-hotspot/answer.json")
PATIENCE_SECONDS = 100  # Longer than the unit's own.

log = logging.getLogger(__name__)


class Hotspot:
    address = ADDRESS

    def __init__(self, answer: Path = ANSWER) -> None:
        self._answer = answer

    def current(self) -> WiFi | None:
        """It outlasts a restart of the service, though not of the Pi."""
        answer = self._read()
        return WiFi(answer["name"], answer["password"]) if "password" in answer else None

    def up(self) -> WiFi:
        """Takes some seconds. Raises `OSError`, with a reason short enough for the screen."""
        _start("up")
        if wifi := self.current():
            return wifi
        raise OSError(self._read().get("problem", "it gave no answer"))

    def down(self) -> None:
        _start("down")

    def _read(self) -> dict[str, str]:
        try:
            return dict(json.loads(self._answer.read_text()))
        except (OSError, ValueError):
            return {}


def _start(job: str) -> None:
    command = ["systemctl", "--no-ask-password", "start", f"ninetynine-hotspot@{job}.service"]
    try:
        done = subprocess.run(
            command, capture_output=True, errors="replace", timeout=PATIENCE_SECONDS
        )
    except FileNotFoundError:
        raise OSError("this system has no systemd") from None
    except subprocess.TimeoutExpired:
        raise OSError("it took too long; try again") from None
    if done.returncode:
        refused = done.stderr.startswith("Failed to start")  # Otherwise it ran, and failed.
        cause = "not allowed; install the table again" if refused else "it failed; try again"
        log.warning("%s", done.stderr.strip())
        raise OSError(cause)
