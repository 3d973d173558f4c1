"""The PN532's serial protocol. Pure.

A frame is `00 00 FF LEN LCS TFI data DCS 00`. LCS makes LEN sum to zero, and DCS does the same
for TFI and the data. The chip acknowledges each command, then answers with its number plus one.
"""

import re

TO_CHIP = 0xD4  # TFI. From the chip it is D5.
ACK = bytes.fromhex("00 00 FF 00 FF 00")  # From the host, it abandons the command in hand.
WAKE = b"\x55\x55" + bytes(14)
LONGEST = 262

NORMAL_MODE = bytes.fromhex("14 01")  # SAMConfiguration, which must follow the wake.
FEW_RETRIES = bytes.fromhex("32 05 FF 01 01")  # Or a poll that finds no tag never answers.
POLL = bytes.fromhex("4A 01 00")  # InListPassiveTarget: one tag, of ISO 14443 type A.


def frame(command: bytes) -> bytes:
    body = bytes([TO_CHIP]) + command
    return bytes([0, 0, 0xFF, len(body), -len(body) % 256, *body, -sum(body) % 256, 0])


def tag_code(answer: bytes) -> str | None:
    """The tag in the answer to a poll. Its id alone could happen to spell one of our cards."""
    # 4B, how many tags, then the tag's number, two bytes of ATQA, SAK, the id's length and the id.
    if len(answer) < 7 or answer[:2] != b"\x4b\x01":
        return None
    size, rest = answer[6], answer[7:]
    return code_of(rest[:size]) if size in (4, 7, 10) and len(rest) >= size else None


def code_of(tag: bytes) -> str:
    """A tag has the same code on every kind of reader, so a deck that was taught carries over."""
    return f"NFC-{tag.hex().upper()}"


class FrameDecoder:
    """Gives the data of each sound frame from the chip, and passes over all else."""

    def __init__(self) -> None:
        self._bytes = b""

    def feed(self, data: bytes) -> list[bytes]:
        self._bytes += data
        answers, used = [], 0
        # Every start is tried, so that noise which looks like one cannot swallow a real frame.
        for start in re.finditer(rb"\x00\xff(?=(.)(.)\xd5)", self._bytes, re.DOTALL):
            size, check = start[1][0], start[2][0]
            body = self._bytes[start.end() + 2 : start.end() + 4 + size]
            whole = size > 1 and size + check == 256 and len(body) == size + 2
            if whole and sum(body) % 256 == 0 and body[-1] == 0:
                answers.append(body[1:size])
                used = start.end()
        self._bytes = self._bytes[used:][-LONGEST:]
        return answers
