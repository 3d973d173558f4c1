"""Start-up, memory, and the cost of a quiet table.

Each is of a separate process, with the default (Basic) settings, read from /proc. All but
the first start find their database already made.
"""

import compileall
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

from .rows import ratio, row

IMPORTS = "import gpiozero, luma.oled.device, serial, sqlite3, asyncio"
STARTS, QUIET, WATCHED = 21, 10, 20


@contextmanager
def process(*words):
    """Yields the process and the seconds until its first line."""
    began = time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, *words], **pipes) as child:
        try:
            assert child.stdout.readline()
            yield child, time.perf_counter() - began
        finally:
            child.kill()


def baseline(more=""):
    return process("-c", f"{IMPORTS}{more}; print(flush=True); input()")


@contextmanager
def device(folder, web):
    settings = Path(folder, "settings.toml")
    settings.write_text(f"web = {{enabled = {str(web).lower()}, port = 0}}")
    with process("-m", "bench.device", "run", "--config", settings, "--data", folder) as started:
        yield started


def number(child, file, name):
    return int(re.search(rf"{name}:\s*(\d+)", Path(f"/proc/{child.pid}/{file}").read_text())[1])


def cpu_seconds(child):
    threads = Path(f"/proc/{child.pid}/task").iterdir()
    return sum(int((each / "schedstat").read_text().split()[0]) for each in threads) / 1e9


def main():
    with TemporaryDirectory(dir=".") as folder:
        measure(folder)


def measure(folder):
    compileall.compile_dir("ninetynine_pi", quiet=1)  # As pip does when it installs.
    ours, theirs = [], []
    for _ in range(STARTS):
        starts = device(folder, web=True), baseline()
        for times, starting in zip((ours, theirs), starts, strict=True):
            with starting as (_, seconds):
                times.append(seconds * 1000)
    ratio(
        f"start to lobby and a press, median of {STARTS}", median(ours), median(theirs), "ms", 2.5
    )
    for web, more in ((False, ""), (True, ", aiohttp.web")):
        with baseline(more) as (child, _):
            imports = number(child, "status", "VmRSS")
        with device(mkdtemp(dir=folder), web) as (child, _):
            child.stdin.write(b"play\n")
            child.stdin.flush()
            child.stdout.readline()
            time.sleep(QUIET)
            memory = number(child, "status", "VmRSS")
            ratio(
                f"memory, web {'on' if web else 'off'}", memory / 1024, imports / 1024, "MB", 1.25
            )
            if web:
                quiet_table(child)


def quiet_table(child):
    cpu, written = cpu_seconds(child), number(child, "io", "wchar")
    time.sleep(WATCHED)
    share = (cpu_seconds(child) - cpu) / WATCHED * 100
    written = number(child, "io", "wchar") - written
    row(
        f"CPU over {WATCHED} s, after {QUIET} quiet",
        f"{share:.3f}%",
        "",
        "target 0.1%",
        share <= 0.1,
    )
    row("bytes written meanwhile", f"{written}", "", "target 0", written == 0)
