import subprocess
import sys
from pathlib import Path

ON_WINDOWS = """
import runpy, sys
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "termios"]))
runpy.run_module("first_boot.pack", run_name="__main__")
"""


def test_the_boot_files_are_made_with_nothing_installed_and_no_posix_modules(tmp_path):
    command = [sys.executable, "-S", "-c", ON_WINDOWS, tmp_path]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True, capture_output=True)
    made = sorted(file.name for file in tmp_path.iterdir())
    assert made == ["ninetynine.sh", "ninetynine.txt", "ninetynine.zip", "vendor-data"]
