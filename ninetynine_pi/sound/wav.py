"""Speech from a WAV file, made like a shipped clip: mono, as loud, and with no silence round it."""

import io
import re
import wave
from array import array

from PIL import Image

from ..rules.text import Unreadable
from .audio import RATE, encode

PEAK = 24_000
FAINTEST = 200  # A file whose peak is below this holds only the microphone's hiss.
WINDOW = RATE // 50
SILENCE = 1 / 16  # A window at either end is silent if it stays below this share of the peak.
MARGIN = 3 * WINDOW  # Kept at each end, since a word may begin or end softly.
# Most 24-bit files label their plain samples "extensible", which `wave` takes only from Python
# 3.12. This finds that label, so that it can be changed for the plain one.
_EXTENSIBLE = re.compile(rb"(?<=fmt \x28\0\0\0)\xfe\xff(?=.{22}\x01\0)", re.DOTALL)
_EXPORT = "export it as WAV, 16-bit PCM"


def read_speech(file: bytes, longest_seconds: float) -> bytes:
    """Raises `Unreadable`, worded as "what is wrong; what to do"."""
    samples = _samples(file)
    peaks = [max(map(abs, samples[at : at + WINDOW])) for at in range(0, len(samples), WINDOW)]
    if (peak := max(peaks)) < FAINTEST:
        raise Unreadable("is silent; record it again, nearer to the microphone")
    loud = [index * WINDOW for index, each in enumerate(peaks) if each > peak * SILENCE]
    start, end = loud[0], loud[-1] + WINDOW
    if (seconds := (end - start) / RATE) > longest_seconds:
        raise Unreadable(f"takes {seconds:.2f} s to say; cut it to {longest_seconds:g} s or less")
    return encode(each * PEAK / peak for each in samples[max(0, start - MARGIN) : end + MARGIN])


def _samples(file: bytes) -> "array[float]":
    """Returns one channel at our own rate, on the 16-bit scale."""
    try:
        with wave.open(io.BytesIO(_EXTENSIBLE.sub(b"\x01\0", file, count=1))) as wav:
            channels, width, rate = wav.getnchannels(), wav.getsampwidth(), wav.getframerate()
            frames = wav.readframes(len(file) // (channels * width))
    except (wave.Error, EOFError, RuntimeError):  # The last is for a chunk of the wrong size.
        raise Unreadable(f"is not a WAV file of whole-number samples; {_EXPORT}") from None
    if width not in (2, 3, 4) or rate < RATE // 2:
        raise Unreadable(f"has {8 * width}-bit samples at {rate} Hz; {_EXPORT}, at 44100 Hz")
    count = len(frames) // (channels * width)
    if count * RATE // rate < WINDOW:
        raise Unreadable("has no sound in it; record it again")
    whole = frames[: count * channels * width]
    top_bytes = bytearray(2 * count * channels)
    top_bytes[0::2], top_bytes[1::2] = whole[width - 2 :: width], whole[width - 1 :: width]
    # As a picture with a column for each channel, Pillow mixes, filters and resamples it in C.
    picture = Image.frombytes("F", (channels, count), bytes(top_bytes), "raw", "F;16S")
    return array("f", picture.resize((1, count * RATE // rate), Image.Resampling.LANCZOS).tobytes())
