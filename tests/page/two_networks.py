"""A laptop and a tablet, each in a network namespace of its own, with a cable between them.

`test_real_cards.py` runs this inside the first namespace, and it makes the second.
"""

import re
import subprocess
import sys

from playwright.sync_api import sync_playwright

from tests.browser import expect, launch
from tests.page.hands import TABLET

LAPTOPS, TABLETS = "10.99.0.1", "10.99.0.2"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}


def ip(*lines):
    subprocess.run(["ip", "-batch", "-"], input="\n".join(lines), text=True, check=True)


def laptop(folder):
    itself = ["unshare", "--net", sys.executable, "-m", __spec__.name]
    play = [sys.executable, "-m", "ninetynine_pi", "play", "--tablet", "--no-browser"]
    with subprocess.Popen(itself, **PIPES) as other:
        other.stdout.readline()  # Its namespace is there.
        ip(
            f"link add here type veth peer name there netns {other.pid}",
            f"address add {LAPTOPS}/24 dev here",
            "link set lo up",
            "link set here up",
            f"route add default via {TABLETS}",
        )
        with subprocess.Popen([*play, "--data", folder], **PIPES) as table:
            try:
                invitation = next(line for line in table.stdout if "On a tablet" in line)
                other.communicate(invitation)
            finally:
                table.terminate()
    return other.returncode


def tablet():
    print(flush=True)
    port, code = re.search(r":(\d+)/play and type (\d+)", input()).groups()
    ip(f"address add {TABLETS}/24 dev there", "link set lo up", "link set there up")
    with sync_playwright() as tool:
        page = launch(tool, "chromium").new_page(**TABLET)
        page.goto(f"http://{LAPTOPS}:{port}/play")
        page.get_by_label("Pairing code").fill(code)
        for name in ("Pair", "Play", "7"):
            page.get_by_role("button", name=name, exact=True).tap()
        expect(page.locator("#screen")).to_have_text("The total is 7")


if __name__ == "__main__":
    sys.exit(laptop(sys.argv[1]) if sys.argv[1:] else tablet())
