"""WAV files of a tone, as a phone or Audacity would save them."""

import io
import math
import struct
import wave

PLAIN_SAMPLES = bytes.fromhex("0100000000001000800000aa00389b71")


def wav(seconds, hertz=440, *, rate=16_000, channels=1, width=2, pause=0.0, level=0.3):
    """`pause` is the silence before and after the tone. Only the last channel has the tone."""
    peak, quiet = level * 2 ** (8 * width - 1), [0] * round(pause * rate)
    tone = [int(peak * math.sin(math.tau * hertz * i / rate)) for i in range(int(seconds * rate))]
    others = bytes(width * (channels - 1))
    file = io.BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((channels, width, rate, 0, "NONE", ""))
        frames = (others + s.to_bytes(width, "little", signed=True) for s in quiet + tone + quiet)
        out.writeframes(b"".join(frames))
    return file.getvalue()


def extensible(plain):
    """The same sound under the longer heading that most programs give 24-bit files."""
    layout, samples = plain[22:36], plain[36:]
    more = struct.pack("<H", 22) + layout[-2:] + bytes(4) + PLAIN_SAMPLES
    body = b"WAVEfmt " + struct.pack("<IH", 40, 0xFFFE) + layout + more + samples
    return b"RIFF" + struct.pack("<I", len(body)) + body
