"""`ninetynine run` on virtual hardware, in a process of its own, for `footprint` to watch.

It prints a line once the lobby is on the panel and a press has counted. Asked to, it plays on.
"""

import sys
import threading
import time
from dataclasses import replace

from ninetynine_pi.cli import main, run
from ninetynine_pi.runtime.loop import monotonic
from ninetynine_pi.runtime.outputs import Outputs
from ninetynine_pi.signals.keys import Key
from ninetynine_pi.virtual.header import Header
from ninetynine_pi.virtual.panel import Panel

real_hardware, real_show = run.hardware, Outputs.show
running, joined, shown = threading.Event(), threading.Event(), threading.Event()
lamps = {}


def hardware(settings):
    def pins():
        header = Header(settings, monotonic)
        threading.Thread(target=play, args=[header], daemon=True).start()
        return header.open()

    panel = Panel()
    panel.on_write = lambda size: time.sleep(size * 9 / 400_000)
    panel.on_change = lambda: panel.on and shown.set()
    return replace(real_hardware(settings), pins=pins, i2c=panel.connect)


def show(outputs, view):
    real_show(outputs, view)
    if running.is_set() and view.lamps != lamps:  # The press has been answered.
        joined.set()
    lamps.update(view.lamps)
    running.set()


def play(header):
    running.wait()
    header.button(3, True)
    joined.wait()
    shown.wait()
    print("ready", flush=True)
    header.button(3, False)
    if not sys.stdin.readline():
        return
    for seat, key in enumerate([Key.FIVE, Key.TEN, Key.REVERSE, Key.MINUS_TEN, Key.PASS] * 4):
        for down in (True, False):
            header.button(seat % 2 + 1, down)
            header.key(key, down)
            time.sleep(0.05)
    print("played", flush=True)


if __name__ == "__main__":
    run.hardware, Outputs.show = hardware, show
    run.goes_to_the_journal = lambda: True  # As the service runs.
    sys.exit(main(sys.argv[1:]))
