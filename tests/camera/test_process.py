"""The camera's own process, on a stand-in for `rpicam-vid`, and the choice of a camera."""

import os
import queue
import signal
import subprocess
import sys

import cv2
import numpy as np
import pytest

from bench.film import Film
from ninetynine_pi.camera import capture
from ninetynine_pi.devices import camera as device
from ninetynine_pi.runtime.loop import monotonic
from ninetynine_pi.signals.camera import Watch
from tests.camera.pack import card, kept

PATIENCE = 60  # Seconds. Only a failing test waits this long.
# It sends the picture that is in a file beside it, at the rate asked for, until that file goes.
RPICAM_VID = """#!{python}
import os, pathlib, sys, time
here = pathlib.Path(__file__).parent
(here / "parent").write_text(str(os.getppid()))
option = dict(zip(sys.argv[1:], sys.argv[2:]))
assert (option["--codec"], option["--output"], option["--timeout"]) == ("yuv420", "-", "0")
while frame := (here / "view").read_bytes():
    assert len(frame) == int(option["--width"]) * int(option["--height"]) * 3 // 2
    sys.stdout.buffer.write(frame)
    sys.stdout.flush()
    time.sleep(1 / int(option["--framerate"]))
"""


class Rig:
    def __init__(self, folder):
        self.folder, self.film = folder, Film()
        self.inputs, self.reports = queue.Queue(), queue.Queue()
        self.camera = device.Camera(
            "pi", self.inputs.put, lambda part, problem: self.reports.put(problem), monotonic
        )

    def show(self, picture):
        planes = cv2.cvtColor(cv2.resize(picture, capture.PI_SIZE), cv2.COLOR_BGR2YUV_I420)
        (self.folder / "next").write_bytes(planes.tobytes())
        (self.folder / "next").replace(self.folder / "view")

    def until(self, problem):
        while self.reports.get(timeout=PATIENCE) != problem:
            pass


@pytest.fixture
def rig(tmp_path, monkeypatch):
    (tmp_path / "rpicam-vid").write_text(RPICAM_VID.format(python=sys.executable))
    (tmp_path / "rpicam-vid").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(device, "RETRY_SECONDS", 0.01)
    rig = Rig(tmp_path)
    rig.show(next(rig.film.wait(0.05))[0])
    yield rig
    rig.camera.stop()


def test_a_process_that_dies_is_started_again_with_what_it_was_taught(rig):
    rig.camera.watch(Watch({"seven": kept("7 heart")}))
    rig.camera.start()
    rig.until(None)
    os.kill(int((rig.folder / "parent").read_text()), signal.SIGKILL)
    rig.until(device.STOPPED)
    rig.until(None)
    seen = cv2.imdecode(np.frombuffer(rig.camera.view(PATIENCE), np.uint8), cv2.IMREAD_COLOR)
    assert seen.shape == (360, 480, 3) and seen[..., 2].mean() > seen[..., 0].mean()
    before = monotonic()
    rig.show(rig.film.photograph(card("7 heart")))
    laid = rig.inputs.get(timeout=PATIENCE)
    assert laid.face == "seven" and before <= laid.at <= monotonic()
    child = int((rig.folder / "parent").read_text())
    rig.camera.stop()
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)


def test_a_process_that_hangs_is_ended(rig, monkeypatch):
    monkeypatch.setattr(device, "HUNG_AFTER_SECONDS", 0.2)
    rig.camera.start()
    rig.until(None)
    os.kill(int((rig.folder / "parent").read_text()), signal.SIGSTOP)
    rig.until(device.STOPPED)


def test_without_opencv_the_fault_says_how_to_get_it(rig, monkeypatch):
    monkeypatch.setattr(device, "LIBRARIES", ("no_such_library",))
    rig.camera.start()
    assert "--camera" in rig.camera.first_status().problem


def test_a_table_with_a_camera_never_imports_opencv(tmp_path):
    program = f"""
import pathlib, sys
from tests.table import Table
table = Table(pathlib.Path({str(tmp_path)!r}), '[scanner]\\nkind = "camera"', draws=False)
table.menu("Device", "Cards", "Teach the camera")
assert table.app.camera and not {{"cv2", "numpy", "zxingcpp"}} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_last_webcam_is_chosen_and_no_other_stands_in_for_it(tmp_path, monkeypatch):
    monkeypatch.setattr(capture, "VIDEO_DEVICES", tmp_path)
    monkeypatch.setattr(capture, "_from_a_webcam", lambda port: port)

    def plug(number, name, index=0, bus="usb"):
        folder = tmp_path / f"video{number}"
        (folder / "device").mkdir(parents=True)
        (folder / "device/subsystem").symlink_to(f"../../bus/{bus}")
        (folder / "name").write_text(f"{name}\n")
        (folder / "index").write_text(f"{index}\n")
        return folder

    plug(0, "Integrated Camera")
    over_the_discards = plug(2, "C270 HD WEBCAM")
    plug(3, "C270 HD WEBCAM", index=1)
    plug(10, "bcm2835-codec-decode", bus="platform")
    cameras = capture.Cameras("auto")
    assert cameras.frames() == "/dev/video2"
    over_the_discards.rename(tmp_path / "gone")
    with pytest.raises(capture.NoCamera, match="plug one in"):
        cameras.frames()
    plug(4, "C270 HD WEBCAM")
    assert cameras.frames() == "/dev/video4"


def test_a_port_that_is_no_camera_says_so(tmp_path):
    (tmp_path / "file").touch()
    for port, problem in (("gone", "there is no camera at"), ("file", "will not open")):
        with pytest.raises(capture.NoCamera, match=problem):
            next(capture.Cameras(str(tmp_path / port)).frames())


def test_a_frame_that_comes_as_one_row_of_bytes_is_put_back_into_rows():
    picture = Film().photograph(card("2 club"))
    assert np.array_equal(capture._usable(picture.reshape(1, -1), 640), picture)
    with pytest.raises(capture.NoCamera, match="unknown kind"):
        capture._usable(picture.reshape(1, -1)[:, :5000], 640)
