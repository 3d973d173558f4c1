"""The start: only heavy or optional libraries are loaded late."""

import subprocess
import sys


def test_the_lobby_waits_for_no_heavy_library():
    script = "import sys, ninetynine_pi.cli.run; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"aiohttp", "cv2", "reportlab", "segno"} & set(loaded)
